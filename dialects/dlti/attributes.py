"""The attributes of the dlti dialect, which are tables keyed by types and strings."""

from __future__ import annotations

from pyopt.define.terms import (
    ATTRIBUTE,
    BOOLEAN,
    INTEGER,
    Codec,
    DialectAttribute,
    list_of,
    parameter,
)
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import (
    Attribute,
    StringAttr,
    Type,
)

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser, AttributePrinter


def _optional_key(p: AttributeParser) -> Type | str | None:
    return p.optional_type() or p.optional_string()


def _parse_key(p: AttributeParser) -> Type | str:
    key = _optional_key(p)
    if key is None:
        raise p.error("expected a type or a quoted string")
    return key


def _print_key(p: AttributePrinter, key: Type | str) -> None:
    if isinstance(key, str):
        p.string(key)
    else:
        p.type(key)


class DataLayoutEntryAttr(DialectAttribute, name="dlti.dl_entry"):
    """One row of a table."""

    key: Type | str = parameter(Codec(_parse_key, _print_key))
    value: Attribute = parameter(ATTRIBUTE)
    syntax = "`<` $key `,` $value `>`"


def _parse_entry(p: AttributeParser) -> Attribute:
    """`key = value`, or an `#dlti.dl_entry`."""
    start = p.start
    key = _optional_key(p)
    if key is not None:
        p.expect("=")
        return DataLayoutEntryAttr(key, p.attribute())
    entry = p.attribute()
    if not isinstance(entry, DataLayoutEntryAttr):
        raise p.error("invalid kind of attribute specified", start)
    return entry


def _print_entry(p: AttributePrinter, entry: DataLayoutEntryAttr) -> None:
    _print_key(p, entry.key)
    p.write(" = ")
    p.attribute(entry.value)


class Table(DialectAttribute):
    entries: Sequence[DataLayoutEntryAttr] = parameter(
        list_of(Codec(_parse_entry, _print_entry), "<>")
    )
    syntax = "`` $entries"

    def get(self, key: Type | str) -> Attribute | None:
        return next((entry.value for entry in self.entries if entry.key == key), None)

    def problem(self) -> str | None:
        seen = set()
        for entry in self.entries:
            key = entry.key
            if key == "":
                return "empty string as DLTI key is not allowed"
            if key in seen:
                return f"repeated DLTI key: {StringAttr(key) if isinstance(key, str) else key}"
            seen.add(key)
        return None

    def _type_key(self) -> Type | None:
        return next((entry.key for entry in self.entries if isinstance(entry.key, Type)), None)


class MapAttr(Table, name="dlti.map"):
    """A table with no meaning of its own."""


class DataLayoutSpecAttr(Table, name="dlti.dl_spec"):
    """The sizes and alignments of types, and settings like "dlti.endianness"."""


class TargetDeviceSpecAttr(Table, name="dlti.target_device_spec"):
    """The properties of one device."""

    def problem(self) -> str | None:
        key = self._type_key()
        return f"type as DLTI key is not allowed: '{key}'" if key else super().problem()


class TargetSystemSpecAttr(Table, name="dlti.target_system_spec"):
    """Devices by name."""

    def problem(self) -> str | None:
        if self._type_key():
            return "non-string key of DLTI system spec"
        for entry in self.entries:
            if not isinstance(entry.value, TargetDeviceSpecAttr):
                return f'value associated with key "{entry.key}" is not a DLTI device spec'
        return super().problem()


class FunctionPointerAlignmentAttr(DialectAttribute, name="dlti.function_pointer_alignment"):
    alignment: int = parameter(INTEGER)
    function_dependent: bool = parameter(BOOLEAN)
    syntax = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`"
