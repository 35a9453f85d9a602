"""How each op is written: by its assembly format, or by functions in its dialect's `syntax.py`."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, Final, final
from pyopt.ir.definition import OpDefinition
from pyopt.ir.kind_map import KindMap
from pyopt.ir.op_table import OpTable
from pyopt.ir.operation import Operation
from pyopt.ir.purity import is_pure
from pyopt.syntax.format.compiler import compile_format
from pyopt.syntax.format.op_format import OpFormat

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser
    from pyopt.syntax.printer import Printer

parsers: Final[OpTable[Callable[[Parser, Any], Operation]]] = OpTable("syntax")
"""`parse(p, cls)` reads what follows the op's name and returns a new op of the class `cls`."""
printers: Final[OpTable[Callable[[Printer, Any], None]]] = OpTable("syntax")
"""`print(p, op)` writes what follows the op's name."""

_SYNTAXES: Final[KindMap[OpSyntax]] = KindMap()


@final
class OpSyntax:
    def __init__(self, definition: OpDefinition) -> None:
        self.definition = definition
        self.error_prefix = f"custom op '{definition.name}' "
        mnemonic = definition.name.partition(".")[2]
        self.short_name = definition.name if "." in mnemonic else mnemonic  # in its own dialect
        self.is_declarative = bool(definition.syntax) and "custom<" not in definition.syntax
        self.format: OpFormat | None = None
        self.parser: Callable[[Parser, Any], object] | None = None
        self.printer: Callable[[Printer, Any], None] | None = None
        self.has_pure_parser = False
        self.has_pure_printer = False
        if definition.syntax:
            self.format = compile_format(definition)
            is_inferred = self.format.asks_op and not is_pure(definition.infer_types)
            self.has_pure_parser = self.format.is_pure and not is_inferred
            has_parts = bool(definition.layout.regions or definition.layout.successors)
            is_one_line = not has_parts and not self.format.has_newline
            self.has_pure_printer = self.format.is_pure and is_one_line
        elif definition.registered:
            self.parser = parsers.for_definition(definition)
            self.printer = printers.for_definition(definition)
            self.has_pure_parser = is_pure(self.parser)
            self.has_pure_printer = is_pure(self.printer)

    def parse(self, p: Parser) -> Operation:
        if self.format is not None:
            return self.format.parse(p)
        if self.parser is None:
            raise p.error("has no custom assembly form", p.name_offset)
        op = self.parser(p, self.definition.op_class)
        if not isinstance(op, Operation):
            error = TypeError(f"expected a '{self.definition.name}' op, not {op!r}")
            setattr(error, "pyopt_hook", self.parser)  # noqa: B010
            raise error
        return op

    def print(self, p: Printer, op: Operation) -> None:
        if self.format is not None:
            self.format.print(p, op)
        elif self.printer is not None:
            self.printer(p, op)


def syntax_of(definition: OpDefinition) -> OpSyntax:
    if not _SYNTAXES.has(definition):
        _SYNTAXES.set(definition, OpSyntax(definition))
    return _SYNTAXES.get(definition)
