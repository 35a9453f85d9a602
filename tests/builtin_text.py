"""Reads and writes single types and attributes, for the tests of the builtin ones."""

import pytest

from pyopt.ir.context import Context
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.source import Source
from pyopt.syntax.attribute_parser import AttributeParser
from pyopt.syntax.attribute_printer import AttributePrinter, PrintOptions
from pyopt.syntax.lexer import ATTRIBUTE_ID, END, TYPE_ID


def parse_attribute(text, aliases=""):
    """The attribute `text`, which may use `aliases` and be followed by resources."""
    data = f"{aliases}={text}".encode() if aliases else text.encode()
    with Context(allow_unregistered=True):
        parser = AttributeParser(Source("input", data), 0, len(data))
        parser.advance()
        while aliases and parser.kind in (ATTRIBUTE_ID, TYPE_ID):
            parser.alias_definition()
        parser.accept("=")
        attribute = parser.attribute()
        if parser.at("{-#"):
            parser.file_metadata()
        assert parser.kind == END
        return attribute


def parse_type(text):
    return parse_attribute(text).value


def first_error(text, aliases=""):
    """The column and the message of the error in `text`."""
    with pytest.raises(CompileError) as caught:
        parse_attribute(text, aliases)
    error = caught.value.diagnostics[0]
    return error.location.file_position().column, error.message


def file_text(attribute, **options):
    """What a file that holds only `attribute` would look like."""
    printer = AttributePrinter(PrintOptions(**options))
    printer.use_aliases = True
    printer.attribute(attribute)
    printer.write("\n")
    return "".join(printer.finish().spelled_out())
