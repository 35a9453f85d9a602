"""What the attributes of the dlti dialect must satisfy on an op."""

from __future__ import annotations

from pyopt.dialects.dlti.attributes import (
    DataLayoutEntryAttr,
    DataLayoutSpecAttr,
    MapAttr,
    TargetSystemSpecAttr,
)
from pyopt.ir import (
    I64,
    INDEX,
    Attribute,
    DenseElementsAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    declare_dialect,
)

_OP_ATTRIBUTES = {
    "dlti.dl_spec": DataLayoutSpecAttr,
    "dlti.target_system_spec": TargetSystemSpecAttr,
    "dlti.map": MapAttr,
}
_SETTINGS = (
    *("alloca_memory_space", "default_memory_space", "global_memory_space", "program_memory_space"),
    *("function_pointer_alignment", "legal_int_widths", "mangling_mode", "stack_alignment"),
    "endianness",
)


_MISORDERED = "preferred alignment is expected to be at least as large as ABI alignment"


def _number_problem(entry: DataLayoutEntryAttr) -> str | None:
    """The entry of a number's type has its required alignment, and perhaps a preferred one."""
    value = entry.value
    if not isinstance(value, DenseElementsAttr) or value.type.element_type is not I64:
        problem = "expected a dense i64 elements attribute"
    elif value.type.num_elements not in (1, 2):
        problem = "expected 1 or 2 elements"
    elif value.integers()[-1] < value.integers()[0]:
        problem = "preferred alignment is expected to be greater than or equal to the abi alignment"
    else:
        return None
    return f"{problem} in the data layout entry {entry}"


def _integers(value: Attribute, counts: tuple[int, int]) -> DenseElementsAttr | None:
    if not isinstance(value, DenseElementsAttr) or value.type.num_elements not in counts:
        return None
    return value if isinstance(value.type.element_type, IntegerType) else None


def _llvm_problem(key: Type, value: Attribute) -> str | None:
    """A pointer has a size, two alignments and perhaps an index width; a struct has alignments."""
    from pyopt.dialects import llvm  # which imports this dialect

    expected = f"expected layout attribute for '{key}' to be a dense integer elements attribute"
    if isinstance(key, llvm.PointerType):
        if (numbers := _integers(value, (3, 4))) is None:
            return f"{expected} with 3 or 4 elements"
        if numbers.type.element_type is not I64:
            return f"expected i64 parameters for '{key}'"
        return _MISORDERED if numbers.integers()[2] < numbers.integers()[1] else None
    if isinstance(key, llvm.StructType):
        if (numbers := _integers(value, (1, 2))) is None:
            return f"{expected} of 1 or 2 elements"
        if numbers.type.element_type is not I64:
            return f"expected i64 entries for '{key}'"
        if key is not llvm.StructType(()):
            return f"unexpected layout attribute for struct '{key}'"
        return _MISORDERED if numbers.integers()[-1] < numbers.integers()[0] else None
    if isinstance(key, llvm.ArrayType):
        return None
    return "data layout specified for a type that does not support it"


def _entry_problem(entry: DataLayoutEntryAttr) -> str | None:
    key, value = entry.key, entry.value
    if key == "dlti.endianness" and value not in (StringAttr("big"), StringAttr("little")):
        return "'dlti.endianness' data layout entry is expected to be either 'big' or 'little'"
    if isinstance(key, str):
        dialect, _, setting = key.partition(".")
        is_unknown = dialect == "dlti" and setting not in _SETTINGS
        return f"unknown data layout entry name: {key}" if is_unknown else None
    if key is INDEX:
        problem = "expected integer attribute in the data layout entry for 'index'"
        return None if isinstance(value, IntegerAttr) else problem
    if isinstance(key, IntegerType | FloatType):
        return _number_problem(entry)
    if not str(key).startswith("!"):
        return "unexpected data layout for a built-in type"
    return _llvm_problem(key, value)


def _verify_layout(op: Operation, layout: DataLayoutSpecAttr) -> None:
    for entry in layout.entries:
        if problem := _entry_problem(entry):
            raise op.plain_error(problem)
    settings = [entry for entry in layout.entries if isinstance(entry.key, str)]
    for outer in op.ancestors:
        around = outer.attr("dlti.dl_spec")
        if isinstance(around, DataLayoutSpecAttr) and any(
            around.get(entry.key) not in (None, entry.value) for entry in settings
        ):
            error = op.plain_error("data layout does not combine with layouts of enclosing ops")
            raise error.note("enclosing op with data layout", outer.location)


def _verify_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name not in _OP_ATTRIBUTES:
        raise op.plain_error(f"attribute '{name}' not supported by dialect")
    if not isinstance(value, _OP_ATTRIBUTES[name]):
        raise op.plain_error(f"'{name}' is expected to be a #{name} attribute")
    if isinstance(value, DataLayoutSpecAttr) and op.name == "builtin.module":
        _verify_layout(op, value)


declare_dialect("dlti").verify_op_attribute = _verify_op_attribute
