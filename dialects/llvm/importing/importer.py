"""The state of an import, and the table of what each instruction becomes."""

from __future__ import annotations

from pyopt.dialects.llvm.importing.debug_info import DebugInfo
from pyopt.dialects.llvm.importing.listing import Listing, text_of
from pyopt.dialects.llvm.importing.reader import Keywords, Node, Operand, Reader, Scope
from pyopt.hints import Callable, TypeVar
from pyopt.ir import (
    Attribute,
    Block,
    CompileError,
    Diagnostic,
    Location,
    Operation,
    Type,
    Value,
    current_context,
)
from pyopt.rewrite import Builder

T = TypeVar("T")


class ImportOptions:
    """What mlir-translate's flags of the same names say."""

    def __init__(
        self,
        emit_expensive_warnings: bool = False,
        drop_di_composite_type_elements: bool = False,
        prefer_unregistered_intrinsics: bool = False,
        import_structs_as_literals: bool = False,
        convert_debug_rec_to_intrinsics: bool = False,
    ) -> None:
        self.warns_of_losses = emit_expensive_warnings
        self.drops_elements = drop_di_composite_type_elements
        self.prefers_unregistered_intrinsics = prefer_unregistered_intrinsics
        self.has_literal_structs = import_structs_as_literals
        self.keeps_all_records = convert_debug_rec_to_intrinsics


class Instruction(Reader):
    """A line of a function, or a constant expression, read up to its first type."""

    def __init__(self, tokens: list[str], scope: Scope) -> None:
        self.name = tokens[0] if tokens[1:2] == ["="] else ""
        self.attachments: dict[str, Node] = {}
        end = len(tokens)
        while end > 3 and tokens[end - 3] == "," and _is_metadata_kind(tokens[end - 2]):
            self.attachments[text_of(tokens[end - 2])] = scope.nodes[tokens[end - 1]]
            end -= 3
        super().__init__(tokens[2 * bool(self.name) : end], scope)
        self.tail_kind = self.take() if self.next.endswith("tail") else "none"
        self.opcode = self.take()
        self.flags: Keywords = {} if self.opcode[0] == "#" else self.keywords()
        self._whole = tokens

    def __str__(self) -> str:
        text = " ".join(self._whole).replace(" ,", ",").replace(" )", ")")
        return text.replace("( ", "(").replace(" (", "(")


def _is_metadata_kind(token: str) -> bool:
    return token[0] == "!" and not token[1:].isdigit() and not token.endswith('"')


class Callee:
    """What a direct call needs to know of a function or an ifunc."""

    def __init__(self, type: Type, attributes: Keywords) -> None:
        self.type = type
        self.attributes = attributes


class Importer:
    def __init__(self, listing: Listing, location: Location, options: ImportOptions) -> None:
        self.listing = listing
        self.location = location  # of whatever has none of its own
        self.options = options
        self.scope = Scope(listing, options.has_literal_structs)
        self.debug_info = DebugInfo(options.drops_elements)
        lists = [self.scope.nodes[name] for name in listing.attached & self.scope.nodes.keys()]
        self.attached = {*lists, *[item for node in lists for item in node.items]}
        """The alias scopes and access groups that some access is in."""
        self.callees: dict[str, Callee] = {}
        self.annotations: dict[tuple[object, Node], Attribute | None] = {}
        self.b = Builder(location=location)
        self._nameless: dict[str, str] = {}
        self._nameless_functions = [f.name for f in listing.functions if f.name[1:].isdigit()]
        # Of the current function or initializer:
        self.locals: dict[str, Value] = {}
        self.constants: dict[Operand, Value] = {}
        self.last_constant: Operation | None = None
        self.entry = Block()
        self.blocks: dict[str, Block] = {}
        self.phis: dict[str, list[dict[str, Operand]]] = {}  # of each block, by predecessor
        self.label = ""

    def start_region(self, entry: Block) -> None:
        self.locals, self.constants, self.last_constant, self.entry = {}, {}, None, entry

    def symbol(self, name: str) -> str:
        if not name[1:].isdigit():
            return text_of(name)
        if self._nameless_functions == [name]:
            return ""
        return self._nameless.setdefault(name, f"mlir.llvm.nameless_global_{len(self._nameless)}")

    def reader(self, tokens: list[str]) -> Reader:
        return Reader(tokens, self.scope)

    @property
    def _place(self) -> Location:
        return self.location if self.b.location.is_unknown() else self.b.location

    def error(self, message: str) -> CompileError:
        return CompileError(self._place, message)

    def warn(self, message: str) -> None:
        current_context().report(Diagnostic("warning", self._place, message))

    def warn_of_loss(self, message: str) -> None:
        if self.options.warns_of_losses:
            self.warn(message)


conversions: dict[str, Callable[[Instruction, Importer], Operation | None]] = {}
"""By opcode: what gives the op for an instruction, inserted or not, or None to drop it."""


def converts(opcodes: str) -> Callable[[T], T]:
    def register(conversion: T) -> T:
        conversions.update(dict.fromkeys(opcodes.split(), conversion))  # type: ignore[arg-type]
        return conversion

    return register


def convert(instruction: Instruction, im: Importer) -> Operation | None:
    """Inserts the op for `instruction`."""
    if instruction.opcode not in conversions:
        raise im.error(f"unhandled instruction: {instruction}")
    op = conversions[instruction.opcode](instruction, im)
    return op if op is None or op.parent_op is not None else im.b.insert(op)
