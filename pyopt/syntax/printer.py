"""Writes ops, regions and blocks."""

from __future__ import annotations

from pyopt.hints import Collection, Final, Iterable, Sequence, final
from pyopt.ir.attributes import Attribute
from pyopt.ir.block import Block, Region
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.elements import ExternalResources
from pyopt.ir.operation import Operation, parent_op, properties_of
from pyopt.ir.signature import Signature, signature_of, stand_in
from pyopt.ir.traits import ISOLATED, TERMINATOR
from pyopt.ir.types import Type
from pyopt.ir.value import Value
from pyopt.ir.verifier import verify
from pyopt.syntax.attribute_printer import AttributePrinter, PrintOptions
from pyopt.syntax.attribute_printer import describe as describe
from pyopt.syntax.names import Names
from pyopt.syntax.op_syntax import OpSyntax, syntax_of
from pyopt.syntax.placeholders import packed
from pyopt.syntax.printout import Printout

_OPERAND_MARK: Final = chr(0xD800)  # a lone surrogate that no decoded text has
OP_MARK: Final = chr(0xD801)
_USES_WORTH_A_TEMPLATE: Final = 4
_MOST_UNPACKED: Final = 2 << 20
_MOST_LOOSE_PIECES: Final = 4096  # more are joined, while they are still in the processor's cache


def print_op(
    op: Operation,
    options: PrintOptions,
    external_resources: ExternalResources | None = None,
) -> list[str]:
    """The text of `op`, in pieces. Unless `options.generic` is set, `op` must be valid."""
    return printout_of(op, options, external_resources).spelled_out()


def printout_of(
    op: Operation,
    options: PrintOptions,
    external_resources: ExternalResources | None = None,
    marked: list[Operation] | None = None,
) -> Printout:
    """As `print_op`, for text that is to be written out. See `Printer.marked`."""
    is_whole_file = op.parent is None and not options.local_scope
    scope = _naming_scope(op, options.local_scope)
    printer = Printer(Names(scope, options, scope is op and not options.value_users), options)
    printer.use_aliases = is_whole_file
    printer.external_resources = external_resources or {}
    printer.marked = marked
    printer.mark(op)
    printer.operation(op)
    if is_whole_file:
        printer.write("\n")
    return printer.finish()


def text_with_positions(
    op: Operation, options: PrintOptions
) -> tuple[str, dict[Operation, tuple[int, int]]]:
    """The text of `op`, and the line and the indentation of each op that it shows."""
    marked: list[Operation] = []
    stretches = "".join(printout_of(op, options, None, marked).spelled_out()).split(OP_MARK)
    positions: dict[Operation, tuple[int, int]] = {}
    line = 1
    for nested, before in zip(marked, stretches):
        line += before.count("\n")
        positions[nested] = line, len(before) - before.rfind("\n") - 1
    return "".join(stretches), positions


def op_text(op: Operation, options: PrintOptions | None = None) -> str:
    """The text of `op`, which may be invalid: then it is in generic form."""
    options = options or PrintOptions()
    if not options.generic:
        try:
            verify(_naming_scope(op, options.local_scope))
        except CompileError:
            options = PrintOptions(generic=True, local_scope=options.local_scope)
    return "".join(print_op(op, options))


def diagnostic_text(op: Operation) -> str:
    """`op` as an error message shows it."""
    text = op_text(op, PrintOptions(generic=True, local_scope=True, elide_elements_above=16))
    return "\n" + text if "\n" in text else text


def _naming_scope(op: Operation, is_local: bool) -> Operation:
    while not (is_local and op.definition.traits & ISOLATED):
        parent = parent_op(op)
        if parent is None:
            break
        op = parent
    return op


@final
class _Template:
    """The text of an op: a head, then each of these operands with the text that follows it."""

    def __init__(self, syntax: OpSyntax, texts: list[str], operands: list[int]) -> None:
        self.head = syntax.definition.name + texts[0]
        self.short_head = syntax.short_name + texts[0]
        self.texts = texts[1:]
        self.operands = operands


@final
class Printer(AttributePrinter):
    """The printer that an op's own syntax is given. Nothing adds spaces that is not asked to."""

    def __init__(self, names: Names, options: PrintOptions) -> None:
        super().__init__(options)
        self.names = names
        self.line_start = "\n"  # a newline and the current indentation
        self.default_dialect = "builtin"
        self.marked: list[Operation] | None = None  # if set, gains each op, which gets an OP_MARK
        self._joined_size = 0
        self._templates: dict[Signature, _Template] = {}

    # Pieces

    def newline(self) -> None:
        self.out.append(self.line_start)

    def mark(self, op: Operation) -> None:
        if self.marked is not None:
            self.marked.append(op)
            self.out.append(OP_MARK)

    def indent(self) -> None:
        self.line_start += "  "

    def dedent(self) -> None:
        self.line_start = self.line_start[:-2]

    def name_of(self, value: Value) -> str:
        return self.names.values.get(value, "<<UNKNOWN SSA VALUE>>")

    def shadow(self, arguments: Sequence[Value], outer: Sequence[Value]) -> None:
        """Gives the arguments of an isolated region the names of the values that they stand for."""
        for argument, value in zip(arguments, outer):
            self.names.values[argument] = self.name_of(value)

    def operand(self, value: Value) -> None:
        self.out.append(self.name_of(value))

    def operands(self, values: Iterable[Value]) -> None:
        self.out.append(", ".join([self.name_of(value) for value in values]))

    def typed_operands(self, values: Sequence[Value]) -> None:
        """`%a, %b : i32, f32`, or nothing."""
        if values:
            self.operands(values)
            self.write(" : ")
            self.types([value.type for value in values])

    def assignments(self, arguments: Iterable[Value], values: Iterable[Value]) -> None:
        """`(%a = %x, %b = %y)`."""
        pairs = [f"{self.name_of(a)} = {self.name_of(v)}" for a, v in zip(arguments, values)]
        self.write(f"({', '.join(pairs)})")

    def argument(self, value: Value, attrs: dict[str, Attribute] | None = None) -> None:
        """`%name: type {attrs} loc(...)`."""
        self.operand(value)
        self.out.append(": ")
        self.type(value.type)
        if attrs:
            self.write(" ")
            self.is_visiting = False
            self.attribute_dict(attrs)
            self.is_visiting = True
        if self.options.debug_info:
            self.write(" ")
            self.location(value.location, False)

    def successor(self, block: Block) -> None:
        self.write(self._label(block))

    def _label(self, block: Block) -> str:
        number = self.names.blocks.get(block, -1)
        if number < 0:
            return "INVALIDBLOCK"
        return self.names.labels.get(block) or "^bb" + str(number)

    def arrow_types(self, types: Sequence[Type]) -> None:
        """` -> types`, or nothing if there are none."""
        if types:
            self.write(" -> ")
            self.function_results(types)

    def optional_attribute_dict(
        self, op: Operation, omit: Collection[str] = (), keyword: bool = False
    ) -> None:
        """` {...}` or ` attributes {...}` with the attributes of `op` not in `omit`, if any."""
        table = op.attr_table
        entries = {name: table[name] for name in table if name not in omit}
        if entries:
            self.write(" attributes " if keyword else " ")
            self.attribute_dict(entries)

    # Ops

    def operation(self, op: Operation) -> None:
        options = self.options
        if op.results:
            is_single = len(op.results) == 1
            self.out.append(
                self.name_of(op.results[0]) if is_single else self.names.definitions[op]
            )
            self.out.append(" = ")
        self.op_without_results(op)
        if options.debug_info:
            self.write(" ")
            self.location(op.location)
        if options.value_users:
            self._comment_on_users(op)

    def op_without_results(self, op: Operation) -> None:
        """What follows `%result = `, up to the location."""
        if op.regions:
            self.names.prepare(op)
        if self.options.debug_info:
            self.visit_location(op.location)
        if self.options.generic or not self._custom_op(op):
            self.generic_op(op)

    def _custom_op(self, op: Operation) -> bool:
        definition = op.definition
        syntax = syntax_of(definition)
        if syntax.format is None and syntax.printer is None:
            return False
        if syntax.has_pure_printer:  # its text follows from the signature, and is reused
            signature = signature_of(op)
            signature.times_printed += 1
            if signature.times_printed >= _USES_WORTH_A_TEMPLATE:
                template = self._templates.get(signature)
                if template is None:
                    template = self._templates[signature] = self._template(op, syntax)
                self._fill_in(template, op)
                return True
        is_short = definition.dialect_name == self.default_dialect
        self.out.append(syntax.short_name if is_short else definition.name)
        syntax.print(self, op)
        return True

    def _fill_in(self, template: _Template, op: Operation) -> None:
        out, operands = self.out, template.operands
        is_short = op.definition.dialect_name == self.default_dialect
        out.append(template.short_head if is_short else template.head)
        for index in range(len(operands)):
            out.append(self.name_of(op.uses[operands[index]].value))
            out.append(template.texts[index])

    def _template(self, op: Operation, syntax: OpSyntax) -> _Template:
        """Prints a twin of `op` whose operands are named by position."""
        twin = stand_in(op)
        for use in twin.uses:
            self.names.values[use.value] = f"{_OPERAND_MARK}{use.index}{_OPERAND_MARK}"
        out, self.out = self.out, []
        syntax.print(self, twin)
        parts, self.out = "".join(self.out).split(_OPERAND_MARK), out
        return _Template(syntax, parts[::2], [int(index) for index in parts[1::2]])

    def generic_op(self, op: Operation) -> None:
        self.string(op.definition.name)
        self.write("(")
        self.operands([use.value for use in op.uses])
        self.write(")")
        for index, block in enumerate(op.successors):
            self.write(", " if index else "[")
            self.successor(block)
        if op.successors:
            self.write("]")

        # Aliases are numbered as if regions, types and attributes came in that order.
        head = self.out
        self.out = []
        for index, region in enumerate(op.regions):
            self.write(", " if index else " (")
            self.region(region, label_empty_entry=True)
        if op.regions:
            self.write(")")
        regions, self.out = self.out, head
        inputs, outputs = [use.value.type for use in op.uses], [r.type for r in op.results]
        for type in inputs + outputs:
            self.visit(type)
        for name in sorted(op.attr_table):
            self.visit(op.attr_table[name])

        inherent = op.definition.inherent_names
        properties = {name: value for name, value in op.attr_table.items() if name in inherent}
        opaque = properties_of(op)
        if properties or opaque is not None:
            self.write(" <")
            if opaque is not None:
                self.is_visiting = False
                self.attribute(opaque)
                self.is_visiting = True
            else:
                self.attribute_dict(properties)
            self.write(">")
        self.out.extend(regions)
        self.optional_attribute_dict(op, inherent)
        self.write(" : ")
        self.function_type(inputs, outputs)

    # Regions

    def region(
        self,
        region: Region,
        entry_arguments: bool = True,
        terminator: bool = True,
        label_empty_entry: bool = False,
    ) -> None:
        """`{ ... }`. The entry block's arguments and terminator can be left out."""
        if self.options.skip_regions:
            self.write("{...}")
            return
        self.write("{")
        outer = self.default_dialect
        self.default_dialect = region.op.definition.default_dialect
        block = region.first
        while block is not None:
            if block.previous is not None or (
                (entry_arguments and block.arguments) or (label_empty_entry and block.first is None)
            ):
                self._block_header(block)
            self._block_body(block, terminator or block.previous is not None)
            block = block.next
        self.default_dialect = outer
        self.newline()
        self.write("}")

    def _block_header(self, block: Block) -> None:
        self.newline()
        self.successor(block)
        for argument in block.arguments:
            self.write(", " if argument.index else "(")
            self.argument(argument)
        self.write("):" if block.arguments else ":")
        sources = block.predecessors
        if len(sources) > 1:
            sources.sort(key=lambda source: self.names.blocks.get(source, -1))
        if sources:
            label = "pred" if len(sources) == 1 else f"{len(sources)} preds"
            self.write(f"  // {label}: " + ", ".join([self._label(source) for source in sources]))
        elif block.previous is not None:
            self.write("  // no predecessors")

    def _block_body(self, block: Block, terminator: bool) -> None:
        outer = self.line_start
        self.indent()
        if self.options.value_users:
            for argument in block.arguments:
                self.newline()
                usage = f"used by {self._users_of(argument)}" if argument.is_used else "unused"
                self.write(f"// {self.name_of(argument)} is {usage}")
        op, loose = block.first, len(self.out)
        while op is not None:
            if len(self.out) - loose > _MOST_LOOSE_PIECES:
                self.out[loose:] = [self._condensed(self.out[loose:])]
                loose += 1
            if terminator or op.next is not None or not op.definition.traits & TERMINATOR:
                self.newline()
                self.mark(op)
                self.operation(op)
            op = op.next
        self.line_start = outer

    def _condensed(self, pieces: list[str]) -> str:
        text = "".join(pieces)
        self._joined_size += len(text)
        return packed(text, self._numbered) if self._joined_size > _MOST_UNPACKED else text

    # --mlir-print-value-users

    def _comment_on_users(self, op: Operation) -> None:
        users = set(op.users)
        if not op.results:
            if op.uses:
                self.write(f" // id: {self.names.op_ids[op]}")
        elif not users:
            self.write(" // unused")
        elif len(op.results) > 1:
            self.write(" // users: " + ", ".join([f"({self._users_of(r)})" for r in op.results]))
        else:
            is_single = len(users) == 1 and len(users.pop().results) <= 1
            self.write(f" // {'user' if is_single else 'users'}: {self._users_of(op.results[0])}")

    def _users_of(self, value: Value) -> str:
        names: list[str] = []
        for user in dict.fromkeys(value.users):
            names += [self.name_of(r) for r in user.results] or [self.names.op_ids.get(user, "?")]
        return ", ".join(names) or "unused"
