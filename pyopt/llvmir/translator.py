"""The state of a translation to LLVM IR, and what every dialect's translations may ask of it."""

from __future__ import annotations

from pyopt.hints import Any, Callable, Iterable, Mapping, Sequence, TypeVar
from pyopt.ir import (
    Attribute,
    Block,
    CompileError,
    FloatType,
    IntegerType,
    Location,
    Operation,
    Region,
    Type,
    Value,
    VectorType,
)
from pyopt.ir.purity import is_pure
from pyopt.ir.signature import Signature, signature_of, stand_in
from pyopt.llvmir import intrinsics, types
from pyopt.llvmir.constants import Constant
from pyopt.llvmir.emitter import LOCAL, Emitter
from pyopt.llvmir.function import Function
from pyopt.llvmir.layout import DataLayout
from pyopt.llvmir.metadata import Node, attachments_text
from pyopt.llvmir.module import Module
from pyopt.llvmir.tables import (
    Additions,
    attribute_translations,
    is_implied_cast,
    translations,
    type_conversions,
    type_translations,
)
from pyopt.llvmir.text import identifier
from pyopt.llvmir.types import VOID, IRType
from pyopt.pipeline.registry import registered_passes
from pyopt.syntax.versions import explain_unlowered

T = TypeVar("T")


class UntranslatableError(Exception):
    """Something has no counterpart in LLVM IR. The op being translated gives it a location."""


class Translator:
    """`target` is the layout of the machine that the IR is for, if it is for a known one."""

    def __init__(self, module: Module, target: str = "") -> None:
        self.module = module
        self.target = target
        self.layout = DataLayout(module.data_layout)  # for the alignment of accesses
        self.sizes = DataLayout(target) if target else self.layout  # for folding
        self.symbols: dict[str, Constant] = {}
        self.types: dict[Type, IRType] = {}
        self.emitter = Emitter()
        self.values = self.emitter.values
        self.locate: Callable[[Location], Node | None] | None = None  # if there is debug info
        self._op: Operation | None = None
        self._states: dict[object, Any] = {}
        self._intrinsics: dict[tuple[str, ...], intrinsics.Intrinsic] = {}
        self._alignments: dict[Type, int] = {}
        self._reusable: set[Signature] = set()  # met once, and found to be one instruction
        self._slots: dict[Block, int] = {}  # the successors of the op that a template is made from

    def state(self, kind: Callable[[Translator], T]) -> T:
        """The one `kind(self)`, in which a dialect keeps what lasts for the whole module."""
        if kind not in self._states:
            self._states[kind] = kind(self)
        state: T = self._states[kind]
        return state

    # Types

    def type(self, type: Type) -> IRType:
        translated = self.types.get(type)
        if translated is None:
            translated = self.types[type] = self._translate_type(type)
        return translated

    def alignment(self, type: Type) -> int:
        """What an access may assume by default."""
        alignment = self._alignments.get(type)
        if alignment is None:
            layouts = (self.layout, self.sizes)
            alignment = min([layout.alignment(self.type(type)) for layout in layouts])
            self._alignments[type] = alignment
        return alignment

    def result_type(self, op: Operation) -> IRType:
        return self.type(op.type) if op.results else VOID

    def _translate_type(self, type: Type) -> IRType:
        match type:
            case IntegerType():
                return types.integer_type(type.width)
            case FloatType() if type.name in types.FLOAT_NAMES:
                return types.float_type(type.name)
            case VectorType() if type.rank == 1:
                element = self.type(type.element_type)
                return types.vector_type(element, type.shape[0], type.is_scalable)
        if translate := type_translations.for_type(type):
            return translate(type, self)
        if convert := type_conversions.for_type(type):
            return self.type(convert(type))
        raise UntranslatableError(f"LLVM IR has no type '{type}'")

    # Values

    def typed(self, value: Value) -> str:
        return f"{self.type(value.type).text} {self.values[value]}"

    def all_typed(self, values: Iterable[Value]) -> str:
        return ", ".join([self.typed(value) for value in values])

    def constants(self, values: Sequence[Value]) -> list[Constant] | None:
        """The translations of `values`, if all are constants."""
        found = []
        for value in values:
            constant = self.values[value]
            if not isinstance(constant, Constant):
                return None
            found.append(constant)
        return found

    def edge(self, target: Block) -> str:
        """`label %target`, recording that the current block branches there."""
        if target in self._slots:
            return f"label %{LOCAL}{self._slots[target]}{LOCAL}"
        return f"label %{self.emitter.edge(target)}"

    # Instructions

    def write(self, instruction: str) -> None:
        """Writes an instruction without a result, before the one that a translation returns."""
        assert self._op is not None
        self.emitter.block.lines.append(self.located(instruction, self._op.location))

    def emit(self, instruction: str, type: Type) -> Value:
        """Writes an instruction, and returns a value that stands for its result."""
        result = Value(type)
        self.write(f"{self.emitter.define(result)} = {instruction}")
        return result

    def call(self, name: str, arguments: Sequence[Value], type: Type | None = None) -> str:
        """The instruction that calls an intrinsic or a C function, which is declared if need be."""
        result = self.type(type) if type else VOID
        parameters = [self.type(argument.type) for argument in arguments]
        spelled = result.text
        if name.startswith("llvm."):
            intrinsic = self.intrinsic(name, result, parameters)
            name, spelled = intrinsic.name, intrinsic.variadic_type or spelled
        elif name not in self.symbols:
            listed = ", ".join(map(str, parameters))
            header = f"declare {result} {identifier('@', name)}({listed})"
            self.module.functions.setdefault(name, Function(header, []))
        return f"call {spelled} {identifier('@', name)}({self.all_typed(arguments)})"

    def intrinsic(
        self,
        name: str,
        result: IRType,
        parameters: Sequence[IRType],
        overloads: Sequence[Type] | None = None,
    ) -> intrinsics.Intrinsic:
        """An overload, declared on first use. Given the types in its name, LLVM is seldom asked."""
        key = (name, result.text, *[type.text for type in parameters])
        intrinsic = self._intrinsics.get(key)
        if intrinsic is None:
            if overloads is not None and intrinsics.is_common(name, result, parameters):
                suffixes = [self.type(type) for type in overloads]
                intrinsic = intrinsics.common_intrinsic(name, result, parameters, suffixes)
            else:
                try:
                    intrinsic = intrinsics.any_intrinsic(name, result, parameters)
                except ValueError as problem:
                    message = f"cannot call the intrinsic {name}: {problem}"
                    raise UntranslatableError(message) from None
            self._intrinsics[key] = intrinsic
            self.module.functions.setdefault(intrinsic.name, intrinsic.declaration)
        return intrinsic

    def located(self, text: str, location: Location) -> str:
        """`text` with its place in the source, which comes before other metadata."""
        place = self.locate and self.locate(location)
        if place is None:
            return text
        others = text.find(", !", text.rfind('"') + 1)
        split = len(text) if others < 0 else others
        return f"{text[:split]}, !dbg {place}{text[split:]}"

    def additions(self, attrs: Mapping[str, Attribute]) -> Additions | None:
        """What their dialects make of the discardable attributes among `attrs`, if anything."""
        additions = None
        for name, value in attrs.items():
            if "." in name and (translate := attribute_translations.for_name(name)):
                additions = additions or Additions()
                translate(name, value, additions, self)
        return additions

    # Ops

    def translate_op(self, op: Operation) -> None:
        """Appends the instructions for `op`, which is in no function, to the current block."""
        self.emitter.emit(op, self._translate, None)

    def translate_blocks(self, body: Region) -> list[Block]:
        """Writes all of a function but its phis. Returns the blocks that need those."""
        finish = (lambda text, op: self.located(text, op.location)) if self.locate else None
        return self.emitter.emit_blocks(body, self._translate, finish)

    def _translate(self, op: Operation) -> str | None:
        translation, emitter = translations.get(op), self.emitter
        if translation is None:
            raise not_lowered(op)
        self._op, lines, may_fold = op, emitter.block.lines, emitter.may_fold(op)
        if not may_fold and signature_of(op) in self._reusable:
            emitter.remember_template(op, self._template(op, translation))
            return emitter.recall(op)
        length = len(lines)
        try:
            text = translation(op, self)
            additions = self.additions(op.attr_table)
        except UntranslatableError as problem:
            raise op.plain_error(str(problem)) from None
        is_constant = isinstance(text, Constant)
        if text is not None and additions and not is_constant:
            return text + attachments_text(additions.metadata)
        if text is not None and is_pure(translation) and len(lines) == length:
            if may_fold and not getattr(text, "drafted", None):
                emitter.remember_folded(op, text)
            elif not is_constant and not may_fold:
                self._reusable.add(signature_of(op))
        return text

    def _template(self, op: Operation, translation: Callable[..., str | None]) -> str:
        """The text of `op`, with the indices of its operands and successors in place of those."""
        twin = stand_in(op)
        twin.successors = tuple([Block() for _ in op.successors])
        self._slots = {block: len(op.uses) + i for i, block in enumerate(twin.successors)}
        self.values.update({use.value: f"{LOCAL}{use.index}{LOCAL}" for use in twin.uses})
        return str(translation(twin, self))


@translations.on("builtin.unrealized_conversion_cast")
def translate_implied_cast(op: Operation, t: Translator) -> None:
    if not is_implied_cast(op):
        raise not_lowered(op)
    t.values[op.result] = t.values[op.uses[0].value]


def not_lowered(op: Operation) -> CompileError:
    """The error for an op that has no translation, with the pass that would remove it."""
    message = f"cannot be converted to LLVM IR: '{op.name}' has not been lowered"
    for subject in (op.name, op.dialect_name):
        for flag, entry in registered_passes().items():
            if subject in entry.consumes:
                error = op.plain_error(f"{message}; run --{flag} first")
                return error.advise(explain_unlowered(op))
    return op.plain_error(f"{message}, and no pass lowers it")
