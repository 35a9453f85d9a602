"""A module's `dlti.dl_spec` in LLVM's notation."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.dlti import DataLayoutSpecAttr, FunctionPointerAlignmentAttr
from pyopt.dialects.llvm.data_layout import layout_problem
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
    """The settings come first, then the types."""
    spec = module.attr("dlti.dl_spec")
    if not isinstance(spec, DataLayoutSpecAttr):
        return ""
    entries = [(entry.key, entry.value) for entry in spec.entries]
    parts = [_setting(module, key, value) for key, value in entries if isinstance(key, str)]
    parts += [_alignments(module, key, value) for key, value in entries if isinstance(key, Type)]
    layout = "-".join(filter(None, parts))
    if problem := layout_problem(layout):
        raise module.error(f"has an invalid data layout: {problem}")
    return layout


def _setting(module: Operation, key: str, value: Attribute) -> str:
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
    raise module.plain_error(f"unsupported data layout key {StringAttr(key)}")


def _alignments(module: Operation, key: Type, value: Attribute) -> str:
    if key is INDEX:
        return ""
    numbers = value.integers() if isinstance(value, DenseElementsAttr) else []
    if isinstance(key, llvm.PointerType):
        return f"p{key.address_space}:" + ":".join(map(str, [*numbers, numbers[0]][:4]))
    if isinstance(key, IntegerType) and key is not IntegerType(key.width):
        raise module.plain_error(f"unsupported data layout for non-signless integer '{key}'")
    is_float = isinstance(key, FloatType) and key.name in ("f16", "f32", "f64", "f80", "f128")
    if not (is_float or isinstance(key, IntegerType)):
        raise module.plain_error(f"unsupported type in data layout: '{key}'")
    return ":".join([str(key), *map(str, dict.fromkeys(numbers))])
