"""Conversions between types."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, attribute, flag, operand, optional_attribute, result
from pyopt.define.types import (
    any_float,
    any_of,
    fixed_width_int_like,
    float_like,
    signless_integer,
    signless_integer_or_index,
)
from pyopt.dialects.arith.attributes import (
    FASTMATH_SYNTAX,
    NO_FLAGS,
    OVERFLOW_SYNTAX,
    ROUNDING_SYNTAX,
    fastmath_flags,
    overflow_flags,
    rounding_mode,
)
from pyopt.hints import ClassVar
from pyopt.ir import (
    CAST,
    ELEMENTWISE,
    INDEX,
    PURE,
    BaseTensorType,
    TensorType,
    Type,
    UnrankedMemRefType,
    Value,
)
from pyopt.ir.invariants import shapes_are_compatible

_TYPES = "attr-dict `:` type($input) `to` type($result)"
_SCALED_TYPES = "attr-dict `:` type($input) `,` type($scale) `to` type($result)"


def _like_or_memref(element: TypeConstraint, summary: str) -> TypeConstraint:
    return TypeConstraint(
        summary,
        lambda type: (
            element.accepts(type.element_type) and not isinstance(type, UnrankedMemRefType)
        ),
    )


_index_castable = _like_or_memref(
    signless_integer_or_index, "signless-integer-like or memref of signless-integer"
)
_bitcastable = _like_or_memref(
    any_of(signless_integer, any_float),
    "signless-integer-or-float-like or memref of signless-integer or float",
)


def _tensor_sizes(type: Type) -> tuple[int, ...]:
    return type.shape if isinstance(type, BaseTensorType) else ()


def _have_same_encoding(source: Type, target: Type) -> bool:
    if isinstance(source, TensorType) and isinstance(target, TensorType):
        return source.encoding is target.encoding
    return True


class Cast(Op, traits=PURE | ELEMENTWISE | CAST):
    """Converts each element of `input`."""

    input: Value = operand(fixed_width_int_like, name="in")
    result: Value = result(fixed_width_int_like, name="out")
    syntax = f"$input {_TYPES}"

    def converts(self, source: Type, target: Type) -> bool:
        """Whether the op goes between these element types, given that each is allowed."""
        return True

    def verify_types(self) -> None:
        source, target = self.input.type, self.type
        if source.element_type is source and target.element_type is target:
            is_valid = self.converts(source, target)
        else:
            if _tensor_sizes(source) != _tensor_sizes(target):
                raise self.error(
                    "failed to verify that input and output have the same tensor dimensions"
                )
            is_valid = shapes_are_compatible([source, target])
            if not is_valid and len(self.uses) == 1:
                raise self.error("requires the same shape for all operands and results")
            is_valid &= _have_same_encoding(source, target)
            is_valid &= self.converts(source.element_type, target.element_type)
        if not is_valid:
            noun = "type" if len(self.uses) == 1 else "types"
            inputs = ", ".join([f"'{type}'" for type in self.operand_types])
            raise self.error(
                f"operand {noun} {inputs} and result type '{target}' are cast incompatible"
            )


class Extension(Cast):
    """A cast to a wider type."""

    def converts(self, source: Type, target: Type) -> bool:
        return source.width < target.width


class Truncation(Cast):
    """A cast to a narrower type."""

    def converts(self, source: Type, target: Type) -> bool:
        return source.width > target.width


class FromUnsigned(Cast):
    """Reads `input` as unsigned. `nneg` promises that its top bit is clear."""

    nneg: bool = flag(name="nonNeg")
    newer_attributes: ClassVar[tuple[str, ...]] = ("nonNeg",)
    syntax = f"$input (`nneg` $nneg^)? {_TYPES}"


class ExtUI(Extension, FromUnsigned, name="arith.extui"):
    """Widens an integer with zeros."""


class ExtSI(Extension, name="arith.extsi"):
    """Widens an integer with its sign."""


class TruncI(Truncation, name="arith.trunci"):
    """Keeps the low bits of an integer."""

    overflow: frozenset[str] = attribute(overflow_flags, name="overflowFlags", default=NO_FLAGS)
    syntax = f"$input {OVERFLOW_SYNTAX} {_TYPES}"


class ExtF(Extension, name="arith.extf"):
    """Widens a float."""

    input: Value = operand(float_like, name="in")
    fastmath: frozenset[str] | None = optional_attribute(fastmath_flags)
    result: Value = result(float_like, name="out")
    syntax = f"$input {FASTMATH_SYNTAX} {_TYPES}"


class FloatRounding(Cast):
    """Rounds a float to another type."""

    input: Value = operand(float_like, name="in")
    roundingmode: str | None = optional_attribute(rounding_mode)
    fastmath: frozenset[str] | None = optional_attribute(fastmath_flags)
    result: Value = result(float_like, name="out")
    syntax = f"$input {ROUNDING_SYNTAX} {FASTMATH_SYNTAX} {_TYPES}"


class TruncF(FloatRounding, Truncation, name="arith.truncf"):
    """Rounds a float to a narrower type."""


class ConvertF(FloatRounding, name="arith.convertf"):
    """Rounds a float to another type of the same width."""

    def converts(self, source: Type, target: Type) -> bool:
        return source is not target and source.width == target.width


class ScalingExtF(Extension, name="arith.scaling_extf"):
    """Widens a float and multiplies it by the power of two in `scale`."""

    input: Value = operand(float_like, name="in")
    scale: Value = operand(float_like)
    fastmath: frozenset[str] | None = optional_attribute(fastmath_flags)
    result: Value = result(float_like, name="out")
    syntax = f"$input `,` $scale {FASTMATH_SYNTAX} {_SCALED_TYPES}"


class ScalingTruncF(Truncation, name="arith.scaling_truncf"):
    """Divides a float by the power of two in `scale` and rounds it to a narrower type."""

    input: Value = operand(float_like, name="in")
    scale: Value = operand(float_like)
    roundingmode: str | None = optional_attribute(rounding_mode)
    fastmath: frozenset[str] | None = optional_attribute(fastmath_flags)
    result: Value = result(float_like, name="out")
    syntax = f"$input `,` $scale {ROUNDING_SYNTAX} {FASTMATH_SYNTAX} {_SCALED_TYPES}"


class IntToFloat(Cast):
    """Gives the float nearest to an integer."""

    result: Value = result(float_like, name="out")


class UIToFP(IntToFloat, FromUnsigned, name="arith.uitofp"):
    """From an unsigned integer."""


class SIToFP(IntToFloat, name="arith.sitofp"):
    """From a signed integer."""


class FloatToInt(Cast):
    """Rounds a float toward zero."""

    input: Value = operand(float_like, name="in")


class FPToUI(FloatToInt, name="arith.fptoui"):
    """To an unsigned integer."""


class FPToSI(FloatToInt, name="arith.fptosi"):
    """To a signed integer."""


class IndexConversion(Cast):
    """A cast between `index` and an integer type, either way."""

    input: Value = operand(_index_castable, name="in")
    result: Value = result(_index_castable, name="out")

    def converts(self, source: Type, target: Type) -> bool:
        return (source is INDEX) != (target is INDEX)


class IndexCast(IndexConversion, name="arith.index_cast"):
    """Widens with the sign, or truncates."""


class IndexCastUI(IndexConversion, FromUnsigned, name="arith.index_castui"):
    """Widens with zeros, or truncates."""


class Bitcast(Cast, name="arith.bitcast"):
    """The same bits as another type."""

    input: Value = operand(_bitcastable, name="in")
    result: Value = result(_bitcastable, name="out")

    def converts(self, source: Type, target: Type) -> bool:
        return source.width == target.width
