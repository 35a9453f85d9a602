"""A module's `dlti.dl_spec` in LLVM's notation."""

from __future__ import annotations

from pyopt.dialects.dlti import DataLayoutSpecAttr, FunctionPointerAlignmentAttr
from pyopt.dialects.llvm.data_layout import layout_problem
from pyopt.dialects.llvm.types import PointerType, StructType
from pyopt.ir import (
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
)

_LETTERS = {
    "dlti.alloca_memory_space": "A",
    "dlti.global_memory_space": "G",
    "dlti.program_memory_space": "P",
    "dlti.stack_alignment": "S",
}


def layout_string(module: Operation) -> str:
    """The layout of a module that is translated: the settings come first, then the types."""
    spec = module.attr("dlti.dl_spec")
    if not isinstance(spec, DataLayoutSpecAttr):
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
