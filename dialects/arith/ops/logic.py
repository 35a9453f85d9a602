"""Comparisons and selection."""

from __future__ import annotations

from pyopt.define import Derived, Op, Same, attribute, operand, result
from pyopt.define.types import any_type, bool_like, float_like, int_like
from pyopt.dialects.arith.attributes import (
    FASTMATH_SYNTAX,
    FLOAT_PREDICATE,
    INT_PREDICATE,
    NO_FLAGS,
    fastmath_flags,
)
from pyopt.interfaces.views import Selection
from pyopt.ir import ELEMENTWISE, I1, PURE, BaseTensorType, ShapedType, Value, VectorType

_INT, _FLOAT, _T = Same(int_like), Same(float_like), Same(any_type)


def bools_shaped_like(source: str) -> Derived:
    """The type with an `i1` for each element of the field `source`."""
    summary = "result type has i1 element type and same shape as operands"
    return Derived(bool_like, source, lambda type: type.with_element_type(I1), summary)


class CmpI(Op, name="arith.cmpi", traits=PURE | ELEMENTWISE):
    """Compares integers."""

    predicate: str = attribute(INT_PREDICATE.as_integer("predicate"))
    lhs: Value = operand(_INT)
    rhs: Value = operand(_INT)
    result: Value = result(bools_shaped_like("lhs"))
    syntax = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"


class CmpF(Op, name="arith.cmpf", traits=PURE | ELEMENTWISE):
    """Compares floats. With a NaN, the "o" predicates are false and the "u" ones true."""

    predicate: str = attribute(FLOAT_PREDICATE.as_integer("predicate"))
    lhs: Value = operand(_FLOAT)
    rhs: Value = operand(_FLOAT)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    result: Value = result(bools_shaped_like("lhs"))
    syntax = f"$predicate `,` $lhs `,` $rhs {FASTMATH_SYNTAX} attr-dict `:` type($lhs)"


class Select(Selection, name="arith.select", traits=PURE | ELEMENTWISE):
    """One of two values, chosen whole by an `i1` or element by element by a mask."""

    condition: Value = operand(bool_like)
    true_value: Value = operand(_T)
    false_value: Value = operand(_T)
    result: Value = result(_T)
    syntax = """$condition `,` $true_value `,` $false_value attr-dict `:`
        custom<select_types>(type($condition), type($result))"""

    @property
    def choices(self) -> list[Value]:
        return [self.true_value, self.false_value]

    def verify_types(self) -> None:
        mask = self.condition.type
        if mask is I1:
            return
        type = self.type
        if not isinstance(type, ShapedType) or mask.shape != type.shape:
            raise self.error("failed to verify that condition is signless i1 or has matching shape")
        if not isinstance(type, (VectorType, BaseTensorType)):
            raise self.error(f"expected condition to be a signless i1, but got '{mask}'")
        expected = type.with_element_type(I1)
        if mask is not expected and mask.__class__ is type.__class__:
            raise self.error(
                "expected condition type to have the same shape as the result type, "
                f"expected '{expected}', but got '{mask}'"
            )
