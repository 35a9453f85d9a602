"""The text form of the IR: lexer, parser, printer and assembly formats."""

# Compiled modules that import each other load faster than when Python has to find them.
import pyopt.syntax.format
import pyopt.syntax.functions
import pyopt.syntax.loading  # noqa: F401
from pyopt.syntax.attribute_parser import AttributeParser
from pyopt.syntax.attribute_printer import AttributePrinter, PrintOptions
from pyopt.syntax.op_syntax import parsers, printers
from pyopt.syntax.parser import Parser
from pyopt.syntax.printer import Printer
from pyopt.syntax.scopes import Argument, OperandRef

__all__ = [
    "Argument",
    "AttributeParser",
    "AttributePrinter",
    "OperandRef",
    "Parser",
    "PrintOptions",
    "Printer",
    "parsers",
    "printers",
]
