"""The ops of the complex dialect."""

from __future__ import annotations

from pyopt.define import (
    Derived,
    Op,
    Same,
    TypeConstraint,
    attribute,
    attrs,
    operand,
    optional_attribute,
    result,
)
from pyopt.define.types import any_complex, any_float, any_type, i1, signless_integer
from pyopt.dialects.arith import FASTMATH_SYNTAX, NO_FLAGS, fastmath_flags
from pyopt.ir import (
    CONSTANT,
    ELEMENTWISE,
    PURE,
    ArrayAttr,
    ComplexType,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Type,
    Value,
)

_complex = TypeConstraint(
    "complex type with floating-point elements",
    lambda type: isinstance(type.part_type, FloatType),
    ComplexType,
)
_T = Same(_complex)


def _part_of(role: str) -> Derived:
    summary = f"complex element type matches {role} type"
    return Derived(any_float, "complex", lambda type: type.part_type, summary)


class Constant(Op, name="complex.constant", traits=PURE | CONSTANT):
    """A complex number, given as its two parts."""

    value: ArrayAttr = attribute(attrs.any_array)
    complex: Value = result(any_complex, hint="cst")
    syntax = "$value attr-dict `:` type($complex)"

    def verify(self) -> None:
        parts, type = self.value.items, self.type
        assert isinstance(type, ComplexType)
        if len(parts) != 2:
            raise self.error(
                "requires 'value' to be a complex constant, represented as array of two values"
            )
        if not all(isinstance(part, (FloatAttr, IntegerAttr)) for part in parts):
            raise self.error("requires attribute's elements to be float or integer attributes")
        if any(part.type is not type.part_type for part in parts):
            raise self.error(
                f"requires attribute's element types ('{parts[0].type}', '{parts[1].type}') to "
                f"match the element type of the op's return type ('{type.part_type}')"
            )


class Create(Op, name="complex.create", traits=PURE):
    """Makes a complex number of two floats."""

    real: Value = operand(_part_of("real operand"))
    imaginary: Value = operand(_part_of("imaginary operand"))
    complex: Value = result(_complex)
    syntax = "$real `,` $imaginary attr-dict `:` type($complex)"

    def infer_types(self) -> list[Type]:
        return [ComplexType(self.real.type)]


class Bitcast(Op, name="complex.bitcast", traits=PURE):
    """The bits of a complex number as an integer or float, or the reverse."""

    operand: Value = operand(any_type)
    result: Value = result(any_type)
    syntax = "$operand attr-dict `:` type($operand) `to` type($result)"

    def verify(self) -> None:
        source, target = self.operand.type, self.type
        if source is target:
            return
        for role, type in ("operand", source), ("result", target):
            if not isinstance(type, (IntegerType, FloatType, ComplexType)):
                raise self.error(f"{role} must be int/float/complex")
        pair, number = (source, target) if isinstance(source, ComplexType) else (target, source)
        if not isinstance(pair, ComplexType) or isinstance(number, ComplexType):
            raise self.error("requires that either input or output has a complex type")
        if 2 * pair.part_type.width != number.width:
            raise self.error("casting bitwidths do not match")


class Unary(Op, traits=PURE | ELEMENTWISE):
    """One complex number makes another."""

    complex: Value = operand(_T)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    result: Value = result(_T)
    syntax = f"$complex {FASTMATH_SYNTAX} attr-dict `:` type($complex)"


class Measure(Op, traits=PURE | ELEMENTWISE):
    """A complex number makes a float."""

    complex: Value = operand(_complex)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    result: Value = result(_part_of("result"))
    syntax = Unary.syntax


class Binary(Op, traits=PURE | ELEMENTWISE):
    """Two complex numbers make a third."""

    lhs: Value = operand(_T)
    rhs: Value = operand(_T)
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    result: Value = result(_T)
    syntax = f"$lhs `,` $rhs {FASTMATH_SYNTAX} attr-dict `:` type($result)"


_COMPARED = Same(_complex, "failed to verify that all of {lhs, rhs} have same type")


class Comparison(Op, traits=PURE | ELEMENTWISE):
    """Compares both parts."""

    lhs: Value = operand(_COMPARED)
    rhs: Value = operand(_COMPARED)
    result: Value = result(i1)
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)"


class Powi(Op, name="complex.powi", traits=PURE | ELEMENTWISE):
    """A complex number to a signed integer power."""

    lhs: Value = operand(_T)
    rhs: Value = operand(signless_integer)
    fastmath: frozenset[str] | None = optional_attribute(fastmath_flags)
    result: Value = result(_T)
    syntax = f"$lhs `,` $rhs {FASTMATH_SYNTAX} attr-dict `:` type($result) `,` type($rhs)"


class Re(Measure, name="complex.re"):
    """The real part."""


class Im(Measure, name="complex.im"):
    """The imaginary part."""


class Abs(Measure, name="complex.abs"):
    """The distance from zero."""


class Angle(Measure, name="complex.angle"):
    """The angle from the positive real axis."""


class Conj(Unary, name="complex.conj"):
    """Negates the imaginary part."""


class Cos(Unary, name="complex.cos"):
    """Cosine."""


class Exp(Unary, name="complex.exp"):
    """e ** z."""


class Expm1(Unary, name="complex.expm1"):
    """e ** z - 1."""


class Log(Unary, name="complex.log"):
    """Natural logarithm."""


class Log1p(Unary, name="complex.log1p"):
    """log(1 + z)."""


class Neg(Unary, name="complex.neg"):
    """Negation."""


class Rsqrt(Unary, name="complex.rsqrt"):
    """1 / sqrt(z)."""


class Sign(Unary, name="complex.sign"):
    """z / abs(z)."""


class Sin(Unary, name="complex.sin"):
    """Sine."""


class Sqrt(Unary, name="complex.sqrt"):
    """Square root."""


class Tan(Unary, name="complex.tan"):
    """Tangent."""


class Tanh(Unary, name="complex.tanh"):
    """Hyperbolic tangent."""


class Add(Binary, name="complex.add"):
    """Addition."""


class Sub(Binary, name="complex.sub"):
    """Subtraction."""


class Mul(Binary, name="complex.mul"):
    """Multiplication."""


class Div(Binary, name="complex.div"):
    """Division."""


class Pow(Binary, name="complex.pow"):
    """lhs ** rhs."""


class Atan2(Binary, name="complex.atan2"):
    """Inverse tangent of lhs / rhs."""


class Equal(Comparison, name="complex.eq"):
    """Whether both parts are equal."""


class NotEqual(Comparison, name="complex.neq"):
    """Whether either part differs."""
