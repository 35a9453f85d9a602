"""Constants, and those that the host may replace when it loads a module."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, result
from pyopt.dialects.spirv import types
from pyopt.dialects.spirv.attributes import references
from pyopt.dialects.spirv.ops.base import InModule, Instruction
from pyopt.hints import Sequence
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    CONSTANT,
    I1,
    PURE,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    SymbolTables,
    Type,
    Value,
    VectorType,
    pure,
)
from pyopt.rewrite.folding import constant_attr


def fits(value: Attribute, type: Type) -> bool:
    """Whether a constant of `type` can have this `value`."""
    if isinstance(value, ArrayAttr) and isinstance(type, types.ArrayType):
        return len(value.items) == type.length and all(fits(v, type.element) for v in value.items)
    if isinstance(value, DenseElementsAttr) and isinstance(type, types.ArrayType):
        count, element = type.length, type.element
        while isinstance(element, types.ArrayType):
            count, element = count * element.length, element.element
        return value.type.element_type is element and value.type.num_elements == count
    return isinstance(value, IntegerAttr | FloatAttr | DenseElementsAttr) and value.type is type


class Constant(Instruction, name="spirv.Constant", traits=PURE | CONSTANT):
    """A scalar, vector or array that is known."""

    value: Attribute = attribute(attrs.any_attribute)
    result: Value = result(types.any_value, name="constant")

    def verify_types(self) -> None:
        if not fits(self.value, self.type):
            raise self.error(
                f"result type ('{self.type}') does not match value type ('{self.value.type}')"
            )

    @pure
    def result_names(self) -> Sequence[str | None]:
        value, type = self.value, self.type
        if isinstance(value, IntegerAttr):
            truth = "true" if value.value else "false"
            return [truth if type is I1 else f"cst{value.value}_{type}"]
        if isinstance(type, VectorType):
            return [f"cst_vec_{type.shape[0]}x{type.element_type}"]
        return [f"cst_{type}" if types.is_scalar(type) else "cst"]


def constant(number: float, type: Type) -> Constant:
    """A scalar, or a vector with `number` everywhere."""
    value = constant_attr(
        float(number) if isinstance(type.element_type, FloatType) else int(number), type
    )
    assert value is not None
    return Constant(value, type=type)


class Undef(Instruction, name="spirv.Undef", traits=PURE):
    """Any value of its type."""

    result: Value = result(types.any_value)
    syntax = "attr-dict `:` type($result)"
    opcode = 1


class Specialization(Symbol, InModule):
    """A constant at the level of the module, of the type `value_type`."""

    sym_name: str = attribute(attrs.string)


class SpecConstant(Specialization, name="spirv.SpecConstant"):
    """A scalar, which the host can replace if it has a `spec_id`."""

    default_value: Attribute = attribute(attrs.any_attribute)

    @property
    def value_type(self) -> Type:
        assert self.default_value.type is not None
        return self.default_value.type

    def verify_types(self) -> None:
        if isinstance(id := self.attr("spec_id"), IntegerAttr) and id.value < 0:
            raise self.error("SpecId cannot be negative")
        if not isinstance(self.default_value, IntegerAttr | FloatAttr):
            raise self.error("default value can only be a bool, integer, or float scalar")
        if not types.is_scalar(self.value_type):
            raise self.error("default value bitwidth disallowed")


class SpecConstantComposite(Specialization, name="spirv.SpecConstantComposite"):
    """A composite of specialization constants."""

    value_type: Type = attribute(attrs.any_type, name="type")
    constituents: Sequence[str] = attribute(references)

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        count = types.member_count(self.value_type)
        if count is None:
            raise self.plain_error(
                f"result type must be a composite type, but provided '{self.value_type}'"
            )
        if count != len(self.constituents):
            raise self.plain_error(
                f"has incorrect number of operands: expected {count}, but provided "
                f"{len(self.constituents)}"
            )
        for index, name in enumerate(self.constituents):
            given, due = _type_of(self, name, symbols), types.member_type(self.value_type, index)
            if given is not due:
                raise self.plain_error(
                    f"has incorrect types of operands: expected '{due}', but provided '{given}'"
                )


def _type_of(user: Op, name: str, symbols: SymbolTables) -> Type:
    constant = symbols.lookup(user, name)
    if not isinstance(constant, SpecConstant | SpecConstantComposite):
        raise user.error("expected spirv.SpecConstant or spirv.SpecConstantComposite symbol")
    return constant.value_type


class ReferenceOf(Op, name="spirv.mlir.referenceof", traits=PURE):
    """The value of a specialization constant."""

    spec_const: str = attribute(attrs.flat_symbol_ref)
    result: Value = result(types.any_value, name="reference")
    syntax = "$spec_const attr-dict `:` type($result)"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if _type_of(self, self.spec_const, symbols) is not self.type:
            raise self.error(
                "result type mismatch with the referenced specialization constant's type"
            )
