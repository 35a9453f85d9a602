"""The `{-# ... #-}` section of a file, which holds resources."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Callable, Final
from pyopt.ir.dialect import find_dialect
from pyopt.ir.elements import Resource
from pyopt.syntax.elements_parser import hex_string
from pyopt.syntax.lexer import STRING

if TYPE_CHECKING:
    from pyopt.syntax.attribute_parser import AttributeParser

_ALIGNMENT_BYTES: Final = 4


def parse_file_metadata(p: AttributeParser) -> None:
    p.advance()
    _entries(p, "#-}", _section)


def _entries(p: AttributeParser, closer: str, entry: Callable[[AttributeParser], None]) -> None:
    more = not p.accept(closer)
    while more:
        entry(p)
        more = p.more_until(closer)


def _key(p: AttributeParser, key: str | None, place: str) -> str:
    if key is None:
        raise p.plain_error(f"expected identifier key {place}")
    p.expect(":")
    return key


def _section(p: AttributeParser) -> None:
    start = p.start
    key = _key(p, p.optional_keyword(), "in file metadata dictionary")
    if key != "dialect_resources" and key != "external_resources":
        raise p.plain_error(f"unknown key '{key}' in file metadata dictionary", start)
    p.expect("{")
    _entries(p, "}", _dialect_group if key == "dialect_resources" else _external_group)


def _open_group(p: AttributeParser) -> str:
    name = _key(p, p.optional_keyword(), "for 'resource' entry")
    p.expect("{")
    return name


def _dialect_group(p: AttributeParser) -> None:
    start = p.start
    name = _open_group(p)
    if name != "builtin":
        if find_dialect(name) is None:
            raise p.plain_error(f"dialect '{name}' is unknown", start)
        raise p.plain_error(f"unexpected 'resource' section for dialect '{name}'")
    _entries(p, "}", _builtin_entry)


def _builtin_entry(p: AttributeParser) -> None:
    resource = p.resource()
    p.expect(":")
    _read_blob(p, resource)


def _read_blob(p: AttributeParser, resource: Resource) -> None:
    complaint = f"expected hex string blob for key '{resource.name}'"
    if p.kind != STRING or p.end - p.start < len('"0x"') + 2 * _ALIGNMENT_BYTES:
        if p.kind == STRING and hex_string(p, p.start, p.end) is not None:
            complaint += " to encode alignment in first 4 bytes"
        raise p.plain_error(complaint)
    blob = hex_string(p, p.start, p.end)
    if blob is None:
        raise p.plain_error(complaint)
    alignment = int.from_bytes(blob[:_ALIGNMENT_BYTES], "little")
    if alignment & (alignment - 1):
        raise p.plain_error(
            f"{complaint} to encode alignment in first 4 bytes, "
            f"but got non-power-of-2 value: {alignment}"
        )
    resource.alignment = alignment
    resource.data = blob[_ALIGNMENT_BYTES:]
    p.advance()


def _external_group(p: AttributeParser) -> None:
    group = p.external_resources.setdefault(_open_group(p), {})
    more = not p.accept("}")
    while more:
        key = _key(p, p.optional_keyword_or_string(), "for 'external_resources' entry")
        if p.at("true") or p.at("false"):
            group[key] = p.integer() == 1
        elif p.data.startswith(b'"0x', p.start):
            blob = group[key] = Resource(key)
            _read_blob(p, blob)
        elif p.kind == STRING:
            group[key] = p.string()
        else:
            raise p.plain_error(f"expected string value for key '{key}'")
        more = p.more_until("}")
