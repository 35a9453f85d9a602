"""The checks of attributes named `llvm.*`, on any op and on the parameters of any function."""

from __future__ import annotations

from pyopt.dialects.llvm.data_layout import layout_problem
from pyopt.dialects.llvm.types import PointerType, is_compatible
from pyopt.interfaces.functions import Function
from pyopt.ir import (
    Attribute,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    Type,
    TypeAttr,
    UnitAttr,
)

# The kind of their value, the kind of type that they may be on, and the attributes.
_PARAMETER_RULES = (
    (UnitAttr, PointerType, "noalias readonly readnone writeonly nest nocapture nofree nonnull"),
    (TypeAttr, PointerType, "sret byval byref elementtype inalloca preallocated"),
    (UnitAttr, IntegerType, "signext zeroext"),
    (IntegerAttr, PointerType, "align dereferenceable dereferenceable_or_null"),
    (IntegerAttr, Type, "alignstack"),
    (UnitAttr, Type, "noundef inreg returned"),
)
_PARAMETERS = {
    f"llvm.{name}": (value, type)
    for value, type, names in _PARAMETER_RULES
    for name in names.split()
}
_NOT_ON_RESULTS = (
    *("allocalign", "allocptr", "alignstack", "byref", "byval", "inalloca", "nest", "nocapture"),
    *("nofree", "preallocated", "readnone", "readonly", "returned", "sret", "writeonly"),
)
_NOUNS = {UnitAttr: "a unit", TypeAttr: "a type", IntegerAttr: "an integer"}


def verify_signature_attribute(
    op: Operation, index: int, is_result: bool, name: str, value: Attribute
) -> None:
    assert isinstance(op, Function)
    if is_result and name.removeprefix("llvm.") in _NOT_ON_RESULTS:
        raise op.plain_error(f'"{name}" is not a valid result attribute')
    if name not in _PARAMETERS:
        return
    value_kind, type_kind = _PARAMETERS[name]
    if not isinstance(value, value_kind):
        raise op.plain_error(f'"{name}" should be {_NOUNS[value_kind]} attribute')
    type = (op.result_types if is_result else op.argument_types)[index]
    if is_compatible(type) and not isinstance(type, type_kind):  # others are yet to be lowered
        noun = "pointer" if type_kind is PointerType else "integer"
        raise op.plain_error(f'"{name}" attribute attached to non-{noun} LLVM type')


def verify_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name != "llvm.data_layout":
        return
    if not isinstance(value, StringAttr):
        raise op.error(f"expected '{name}' to be a string attributes")
    problem = layout_problem(value.value)
    if problem:
        raise op.error(f"invalid data layout descriptor: {problem}")
