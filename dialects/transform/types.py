"""The types of handles, each of which stands for a list of ops, of values or of attributes."""

from __future__ import annotations

from pyopt.define import TypeConstraint
from pyopt.define.terms import STRING, TYPE, DialectType, parameter
from pyopt.define.types import any_of
from pyopt.dialects.pdl import OperationType as PDLOperationType
from pyopt.hints import Any
from pyopt.ir import AffineMapAttr, IntegerAttr, IntegerType, Type, TypeAttr


class Handle(DialectType):
    """Any of the types below."""

    def misfit(self, item: Any) -> str | None:
        """Why a handle of this type cannot stand for `item`, if it cannot."""
        return None


class OpHandle(Handle):
    """Stands for ops."""


class Parameter(Handle):
    """Stands for attributes."""


class AnyOpType(OpHandle, name="transform.any_op"):
    """Ops of any kind."""


class OperationType(OpHandle, name="transform.op"):
    """Ops of one kind."""

    op_name: str = parameter(STRING)
    syntax = "`<` $op_name `>`"

    def misfit(self, item: Any) -> str | None:
        if item.name == self.op_name:
            return None
        return f"incompatible payload operation name expected {self.op_name} vs {item.name}"


class AnyValueType(Handle, name="transform.any_value"):
    """Values of any type."""


class AnyParamType(Parameter, name="transform.any_param"):
    """Attributes of any kind."""


class ParamType(Parameter, name="transform.param"):
    """Integers of one type."""

    integer: Type = parameter(TYPE)
    syntax = "`<` $integer `>`"

    def problem(self) -> str | None:
        if isinstance(self.integer, IntegerType) and self.integer.width <= 64:
            return None
        return "only supports integer types with width <=64"

    def misfit(self, item: Any) -> str | None:
        if not isinstance(item, IntegerAttr):
            return f"expected parameter to be an integer attribute, got {item}"
        if item.type is self.integer:
            return None
        return (
            f"expected the type of the parameter attribute ('{item.type}') to match the parameter "
            f"type ('{self.integer}')"
        )


class TypeParamType(Parameter, name="transform.type"):
    """Types."""

    def misfit(self, item: Any) -> str | None:
        return None if isinstance(item, TypeAttr) else f"expected type attribute, got {item}"


class AffineMapParamType(Parameter, name="transform.affine_map"):
    """Affine maps."""

    def misfit(self, item: Any) -> str | None:
        is_map = isinstance(item, AffineMapAttr)
        return None if is_map else f"expected affine map attribute, got {item}"


def _family(kind: type[Type] | tuple[type[Type], ...], summary: str) -> TypeConstraint:
    return TypeConstraint(summary, lambda type: isinstance(type, kind))


def handle_to(op_name: str) -> TypeConstraint:
    summary = f"Transform IR handle to {op_name} operations"
    return TypeConstraint(summary, lambda type: type is OperationType(op_name))


op_handle = _family((OpHandle, PDLOperationType), "TransformHandleTypeInterface instance")
value_handle = _family(AnyValueType, "TransformValueHandleTypeInterface instance")
param_handle = _family(Parameter, "TransformParamTypeInterface instance")
any_handle = _family((Handle, PDLOperationType), "any transform handle or parameter")
op_or_value_handle = any_of(op_handle, value_handle, summary="transform operation or value handle")
op_or_param_handle = any_of(
    op_handle, param_handle, summary="transform any param type or any handle type"
)


def same_family(first: Type, second: Type) -> bool:
    """Whether both stand for ops, both for values or both for attributes."""
    families = (op_handle, value_handle, param_handle)
    return any(family.accepts(first) and family.accepts(second) for family in families)
