"""arith.constant."""

from __future__ import annotations

from pyopt.define import Derived, Op, attribute, attrs, result
from pyopt.define.types import any_type
from pyopt.hints import Sequence
from pyopt.ir import (
    CONSTANT,
    I1,
    INDEX,
    NONE,
    PURE,
    Attribute,
    DenseElementsAttr,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Type,
    Value,
    VectorType,
    pure,
)
from pyopt.ir.integers import decimal_text

_of_value = Derived(any_type, "value", lambda type: type, "all of {value, result} have same type")


class Constant(Op, name="arith.constant", traits=PURE | CONSTANT):
    """A number, or a vector or tensor of them."""

    value: Attribute = attribute(attrs.typed_attribute)
    result: Value = result(_of_value)
    syntax = "attr-dict $value"

    @staticmethod
    def can_hold(value: Attribute, type: Type) -> bool:
        if value.type is not type or (isinstance(type, IntegerType) and type.signedness):
            return False
        return isinstance(value, (IntegerAttr, FloatAttr, ElementsAttr))

    def verify_types(self) -> None:
        value, type = self.value, self.type
        if value.type is None and type is not NONE:
            raise self.error(f"failed to verify that {_of_value.summary}")
        if isinstance(type, IntegerType) and type.signedness:
            raise self.error("integer return type must be signless")
        if isinstance(value, (IntegerAttr, FloatAttr)):
            return
        if not isinstance(value, ElementsAttr):
            raise self.error("value must be an integer, float, or elements attribute")
        is_splat = isinstance(value, DenseElementsAttr) and value.is_splat
        if isinstance(type, VectorType) and type.is_scalable and not is_splat:
            raise self.error(
                "initializing scalable vectors with elements attribute is not supported unless "
                "it's a vector splat"
            )

    @pure
    def result_names(self) -> Sequence[str]:
        value = self.value
        if not isinstance(value, IntegerAttr):
            return ("cst",)
        type = value.type
        if type is I1:
            return ("true" if value.value else "false",)
        digits = decimal_text(value.value)
        return (f"c{digits}" if type is INDEX else f"c{digits}_{type.plain_text}",)
