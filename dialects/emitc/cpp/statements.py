"""The C for functions, control flow and declarations."""

from __future__ import annotations

from pyopt.builtin import Module
from pyopt.dialects import cf, emitc, func
from pyopt.dialects.emitc.cpp.expressions import Values, is_inlined
from pyopt.dialects.emitc.cpp.terms import (
    attribute_text,
    declaration,
    identifier,
    result_text,
    type_text,
)
from pyopt.hints import Iterable
from pyopt.interfaces.functions import Function
from pyopt.ir import Block, Operation, Region, SymbolTables, Value


def write_cpp(root: Operation, declares_at_top: bool = False, file_id: str = "") -> str:
    writer = _Writer(declares_at_top, file_id)
    writer.statement(root)
    return "".join(writer.lines)


def _is_simple(op: Operation) -> bool:
    return isinstance(op, emitc.Assign) or (bool(op.results) and not is_inlined(op))


class _Writer:
    def __init__(self, declares_at_top: bool, file_id: str) -> None:
        self.lines: list[str] = []
        self._declares_at_top = declares_at_top
        self._file_id = file_id
        self._indent = ""
        self._loops = 0
        self._values = Values()
        self._labels: dict[Block, str] = {}
        self._symbols = SymbolTables()

    def line(self, text: str = "") -> None:
        self.lines += [f"{self._indent if part else ''}{part}\n" for part in text.split("\n")]

    def nested(self, opening: str, ops: Iterable[Operation], *last: str) -> None:
        self.line(opening)
        self._indent += "  "
        for op in ops:
            self.statement(op)
        for text in last:
            self.line(text)
        self._indent = self._indent[2:]

    def statement(self, op: Operation) -> None:
        use = self._values.use
        match op:
            case emitc.Yield():
                pass
            case Module() | emitc.File():
                for inner in (
                    op.body.ops if isinstance(op, Module) or op.id == self._file_id else ()
                ):
                    self.statement(inner)
                self.line()
            case emitc.Func() | func.Func():
                self._function(op)
            case emitc.Return() | func.Return():
                values = self._values.uses(op)
                values = f"std::make_tuple({values})" if len(op.uses) > 1 else values
                self.line(f"return {values}".rstrip() + ";")
            case emitc.Assign():
                self.line(f"{use(op.target)} = {use(op.value)};")
            case emitc.Verbatim():
                operands = [*map(use, op.arguments), ""]
                self.line("".join([text + value for text, value in zip(op.pieces(), operands)]))
            case emitc.For() | emitc.If() | emitc.Switch() | emitc.Do():
                self._control(op)
            case cf.Branch():
                self._jump(op, 0)
            case cf.CondBranch():
                for index, opening in enumerate([f"if ({use(op.condition)}) {{", "} else {"]):
                    self.line(opening)
                    self._indent += "  "
                    self._jump(op, index)
                    self._indent = self._indent[2:]
                self.line("}")
            case emitc.Include() | emitc.DeclareFunc() | emitc.Storage() | emitc.Class():
                self._declaration(op)
            case _ if not is_inlined(op):
                self._definition(op)
        if isinstance(op.parent_op, Module | emitc.File) and _is_simple(op):
            self.lines[-1] = self.lines[-1].removesuffix(";\n") + "\n"  # as MLIR does

    def _definition(self, op: Operation) -> None:
        if not isinstance(op, emitc.Subexpression | emitc.Expression | emitc.Variable | func.Call):
            raise op.error("unable to find printer for op")
        names = [self._values.name(result) for result in op.results]
        declared = [declaration(op, r.type, name) for r, name in zip(op.results, names)]
        value = self._values.compute(op)
        if len(names) == 1:
            target = names[0] if self._declares_at_top else declared[0]
            self.line(
                f"{target} = {value};" if value else ";" if self._declares_at_top else f"{target};"
            )
            return
        for text in () if self._declares_at_top else declared:
            self.line(f"{text};")
        self.line(f"std::tie({', '.join(names)}) = {value};" if names else f"{value};")

    def _control(self, op: Operation) -> None:
        use = self._values.use
        if isinstance(op, emitc.For):
            (variable,) = op.body.arguments
            name = self._values.name(variable, chr(min(ord("i") + self._loops, ord("z"))))
            start, end = (
                f"{type_text(op, variable.type)} {name} = {use(op.lower_bound)}",
                op.upper_bound,
            )
            is_compound = isinstance(end.producer, emitc.Expression) and is_inlined(end.producer)
            limit = f"({use(end)})" if is_compound else use(end)
            self._loops += 1
            self.nested(
                f"for ({start}; {name} < {limit}; {name} += {use(op.step)}) {{", op.body.ops
            )
            self._loops -= 1
        elif isinstance(op, emitc.If):
            self.nested(f"if ({use(op.condition)}) {{", op.then_region.ops)
            if not op.else_region.is_empty:
                self.nested("} else {", op.else_region.ops)
        elif isinstance(op, emitc.Switch):
            self.line(f"switch ({use(op.selector)}) {{")
            labels = [*[f"case {case}" for case in op.cases], "default"]
            for label, region in zip(labels, [*op.case_regions, op.default_region]):
                self.nested(f"{label}: {{", region.ops, "break;")
                self.line("}")
        elif isinstance(op, emitc.Do):
            self.nested("do {", op.body.ops)
            self.line(f"}} while ({self._values.compute(op.condition.ops[0])});")
            return
        self.line("}")

    def _jump(self, op: Operation, index: int) -> None:
        block, values = op.successors[index], op.successor_operands(index)
        sources = [self._values.use(value) for value in values]
        # C assigns one at a time, so an argument that is overwritten before it is read is saved.
        saved = [i for i, value in enumerate(values) if value.owner is block and value.index < i]
        for position in saved:
            name = f"t{position}"
            self.line(f"{{ {declaration(op, values[position].type, name)} = {sources[position]};")
            sources[position] = name
        for argument, source in zip(block.arguments, sources):
            self.line(f"{self._values.name(argument)} = {source};")
        self.line(f"goto {self._labels[block]};" + " }" * len(saved))

    def _declaration(self, op: Operation) -> None:
        if isinstance(op, emitc.Include):
            opening, closing = "<>" if op.is_standard_include else '""'
            if closing in op.include or not op.include.isprintable():
                raise op.error(f"cannot be written as C, since {op.include!r} is not a file name")
            self.line(f"#include {opening}{op.include}{closing}")
        elif isinstance(op, emitc.DeclareFunc):
            function = self._symbols.lookup(op, op.function)
            assert isinstance(function, Function)
            self.line(f"{self._header(function)};")
        elif isinstance(op, emitc.Class):
            final = " final" if op.final_specifier else ""
            self.nested(f"class {identifier(op, op.sym_name)}{final} {{\n public:", op.body.ops)
            self.line("};")
        elif isinstance(op, emitc.Storage):
            words = [w for w in ("extern", "static", "const") if op.attr(f"{w}_specifier")]
            text = " ".join([*words, declaration(op, op.value_type, identifier(op, op.sym_name))])
            value = op.initial_value
            self.line(f"{text};" if value is None else f"{text} = {attribute_text(op, value)};")

    def _header(self, op: Function) -> str:
        self._values = Values()
        if op.is_declaration:
            parameters = [type_text(op, type) for type in op.argument_types]
        else:
            parameters = [self._declared(op, argument) for argument in op.function_body.arguments]
        specifiers = op.specifiers or () if isinstance(op, emitc.Func) else ()
        words = [*specifiers, result_text(op, op.result_types), identifier(op, op.symbol)]
        return f"{' '.join(words)}({', '.join(parameters)})"

    def _declared(self, op: Operation, value: Value) -> str:
        return declaration(op, value.type, self._values.name(value))

    def _function(self, op: emitc.Func | func.Func) -> None:
        blocks = op.body.blocks
        if len(blocks) > 1 and not self._declares_at_top:
            raise op.error("with multiple blocks needs variables declared at top")
        if any(isinstance(type, emitc.ArrayType) for type in op.result_types):
            raise op.error("cannot emit array type as result type")
        if op.is_declaration:
            self.line(f"{self._header(op)};")
            return
        self.line(f"{self._header(op)} {{")
        self._labels = {block: f"label{number + 1}" for number, block in enumerate(blocks)}
        self._body(op, op.body)
        self.line("}")

    def _body(self, op: Operation, body: Region) -> None:
        self._indent += "  "
        early = [
            result
            for inner in (body.walk() if self._declares_at_top else ())
            if not is_inlined(inner) and not isinstance(inner.parent_op, emitc.Expression)
            for result in inner.results
        ]
        for value in [*early, *[a for block in body.blocks[1:] for a in block.arguments]]:
            self.line(f"{self._declared(op, value)};")
        for block in body.blocks:
            if block.predecessors:
                self.lines.append(f"{self._labels[block]}:\n")
            for inner in block.ops:
                self.statement(inner)
        self._indent = self._indent[2:]
