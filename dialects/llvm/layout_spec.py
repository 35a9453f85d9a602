"""A `dlti.dl_spec` in LLVM's notation, and back."""

from __future__ import annotations

from pyopt.dialects.dlti import (
    DataLayoutEntryAttr,
    DataLayoutSpecAttr,
    FunctionPointerAlignmentAttr,
)
from pyopt.dialects.llvm.data_layout import layout_problem
from pyopt.dialects.llvm.types import PointerType, StructType
from pyopt.ir import (
    I32,
    I64,
    INDEX,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    VectorType,
)

_LETTERS = {
    "dlti.alloca_memory_space": "A",
    "dlti.global_memory_space": "G",
    "dlti.program_memory_space": "P",
    "dlti.stack_alignment": "S",
}
_DEFAULTS = "e-p:64:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f64:64-f128:128"


def layout_string(module: Operation) -> str:
    """The layout of a module that is translated: the settings come first, then the types."""
    spec = module.attr("dlti.dl_spec")
    if spec is None or not isinstance(spec, DataLayoutSpecAttr):
        return ""
    parts = []
    for entry in sorted(spec.entries, key=lambda entry: isinstance(entry.key, Type)):
        part = entry_text(entry.key, entry.value)
        if part is None or isinstance(entry.key, StructType):
            raise module.plain_error(_complaint(entry.key))
        parts.append(part)
    layout = "-".join(filter(None, parts))
    if problem := layout_problem(layout):
        raise module.error(f"has an invalid data layout: {problem}")
    return layout


def entry_text(key: Type | str, value: Attribute) -> str | None:
    """None if LLVM's notation cannot say it."""
    return _setting(key, value) if isinstance(key, str) else _alignments(key, value)


def _complaint(key: Type | str) -> str:
    if isinstance(key, str):
        return f"unsupported data layout key {StringAttr(key)}"
    if isinstance(key, IntegerType):
        return f"unsupported data layout for non-signless integer '{key}'"
    return f"unsupported type in data layout: '{key}'"


def _setting(key: str, value: Attribute) -> str | None:
    match key, value:
        case "dlti.endianness", StringAttr():
            return "E" if value.value == "big" else "e"
        case "dlti.mangling_mode", StringAttr():
            return f"m:{value.value}"
        case "dlti.legal_int_widths", DenseArrayAttr():
            return "n" + ":".join(map(str, value.values))
        case "dlti.function_pointer_alignment", FunctionPointerAlignmentAttr():
            kind = "n" if value.function_dependent else "i"
            return f"F{kind}{value.alignment}" if value.alignment else ""
        case _, IntegerAttr() if key in _LETTERS:
            return f"{_LETTERS[key]}{value.value}" if value.value else ""
    return None


def _alignments(key: Type, value: Attribute) -> str | None:
    if key is INDEX:
        return ""
    numbers = value.integers() if isinstance(value, DenseElementsAttr) else []
    if isinstance(key, PointerType) and len(numbers) > 2:
        return f"p{key.address_space}:" + ":".join(map(str, [*numbers, numbers[0]][:4]))
    is_integer = isinstance(key, IntegerType) and not key.signedness
    is_float = isinstance(key, FloatType) and key.name in ("f16", "f32", "f64", "f80", "f128")
    if not numbers or not (is_integer or is_float or isinstance(key, StructType)):
        return None
    name = "a" if isinstance(key, StructType) else str(key)
    return ":".join([name, *map(str, dict.fromkeys(numbers))])


def spec_of(layout: str) -> tuple[DataLayoutSpecAttr, list[str]]:
    """A valid layout with LLVM's defaults, and the parts of it that a spec cannot hold."""
    entries: dict[Type | str, Attribute] = {}
    unhandled = []
    for part in filter(None, f"{layout}-{_DEFAULTS}".split("-")):
        entry = _entry(part[0], part[1:].split(":"))
        if entry is None:
            unhandled.append(part)
        elif entry[1] is not None:
            entries.setdefault(entry[0], entry[1])
    keys = sorted(entries, key=lambda key: isinstance(key, str))
    return DataLayoutSpecAttr(tuple([DataLayoutEntryAttr(k, entries[k]) for k in keys])), unhandled


def _entry(letter: str, fields: list[str]) -> tuple[Type | str, Attribute | None] | None:
    """The value is None where it is the default, which goes unsaid."""
    if letter in "eE":
        return "dlti.endianness", StringAttr("big" if letter == "E" else "little")
    if letter == "m":
        return "dlti.mangling_mode", StringAttr(fields[1])
    if letter == "F":
        alignment = FunctionPointerAlignmentAttr(int(fields[0][1:]), fields[0][0] == "n")
        return "dlti.function_pointer_alignment", alignment
    if not all(field.isdigit() or not field for field in fields):
        return None
    first, *rest = [int(field or 0) for field in fields]
    if letter == "n":
        return "dlti.legal_int_widths", DenseArrayAttr([first, *rest], I32)
    if letter in _LETTERS.values():
        key = next(key for key in _LETTERS if _LETTERS[key] == letter)
        return key, IntegerAttr(
            first, I64 if letter == "S" else IntegerType(64, "u")
        ) if first else None
    if letter == "p":
        size, required = rest[:2]
        return PointerType(first), _vector([*rest, *[required, size][len(rest) - 2 :]])
    if letter == "i" or (letter == "f" and first in (16, 32, 64, 80, 128)):
        type = IntegerType(first) if letter == "i" else FloatType(f"f{first}")
        return type, _vector([rest[0], rest[-1]])
    return None


def _vector(numbers: list[int]) -> Attribute:
    return DenseElementsAttr.from_values(VectorType([len(numbers)], I64), numbers)
