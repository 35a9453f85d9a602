"""What is written inside `loc(...)`."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING
from pyopt.ir.attributes import Attribute
from pyopt.ir.locations import (
    UNKNOWN,
    CallSiteLocation,
    FileLocation,
    Location,
    NameLocation,
    fused,
)
from pyopt.syntax.lexer import ATTRIBUTE_ID, INTEGER, STRING

if TYPE_CHECKING:
    from pyopt.syntax.attribute_parser import AttributeParser


def parse_location(p: AttributeParser) -> Location:
    if p.kind == ATTRIBUTE_ID:
        attribute = p.attribute()
        if not isinstance(attribute, Location):
            raise p.plain_error(f"expected location attribute, but got{attribute}")
        return attribute
    if p.kind == STRING:
        name = p.string()
        return _file_range(p, name) if p.accept(":") else _named(p, name)
    if p.accept("unknown"):
        return UNKNOWN
    if p.accept("callsite"):
        return _call_site(p)
    if p.accept("fused"):
        return _fusion(p)
    raise p.wrong_token("expected location instance")


def _nested(p: AttributeParser) -> Location:
    p.enter()
    location = parse_location(p)
    p.leave()
    return location


def _number(p: AttributeParser, what: str) -> int:
    value = p.integer_value() if p.kind == INTEGER else -1
    if value < 0 or value.bit_length() > 32:
        raise p.wrong_token(f"expected integer {what} number in FileLineColRange")
    p.advance()
    return value


def _file_range(p: AttributeParser, filename: str) -> Location:
    line = _number(p, "line")
    if not p.accept(":"):
        return FileLocation(filename, line, 0)
    column = _number(p, "column")
    if not p.accept("to"):
        return FileLocation(filename, line, column)
    end_line = _number(p, "line") if p.kind == INTEGER else line
    p.require(":", "expected either integer or `:` post `to` in FileLineColRange")
    return FileLocation(filename, line, column, end_line, _number(p, "column"))


def _named(p: AttributeParser, name: str) -> Location:
    if not p.accept("("):
        return NameLocation(name)
    child = _nested(p)
    p.expect(")", " after child location of NameLoc")
    return NameLocation(name, child)


def _call_site(p: AttributeParser) -> Location:
    p.expect("(", " in callsite location")
    callee = _nested(p)
    p.require("at", "expected 'at' in callsite location")
    caller = _nested(p)
    p.expect(")", " in callsite location")
    return CallSiteLocation(callee, caller)


def _fusion(p: AttributeParser) -> Location:
    metadata: Attribute | None = None
    p.enter()
    if p.accept("<"):
        metadata = p.attribute()
        p.expect(">", " after fused location metadata")
    locations = p.list_of(p.location_instance, "[]", " in fused location")
    p.leave()
    return fused(locations, metadata)
