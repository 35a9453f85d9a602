"""Conversions between types. Their constructors need `type=`."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, attribute, flag, operand, optional_attribute, result
from pyopt.dialects.llvm import constraints, enums
from pyopt.dialects.llvm.constraints import aggregate, compatible, floats, integers, pointers
from pyopt.dialects.llvm.types import PointerType
from pyopt.hints import TYPE_CHECKING, ClassVar
from pyopt.ir import PURE, Attribute, Type, Value, VectorType

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

_TYPES = "attr-dict `:` type($arg) `to` type($result)"
_NON_NEGATIVE = f"(`nneg` $non_neg^)? $arg {_TYPES}"
_SCALAR = TypeConstraint(
    "LLVM-compatible non-aggregate type",
    lambda type: compatible.accepts(type) and not aggregate.accepts(type),
)


class Cast(Op, traits=PURE):
    """An instruction that converts one value."""

    arg: Value = operand(_SCALAR)
    result: Value = result(_SCALAR, name="res")
    syntax = f"$arg {_TYPES}"


class Bitcast(Cast, name="llvm.bitcast"):
    """The same bits as another type."""

    def verify_types(self) -> None:
        source, target = self.arg.type, self.type
        from_pointer, to_pointer = source.element_type, target.element_type
        if isinstance(from_pointer, PointerType) != isinstance(to_pointer, PointerType):
            raise self.error("can only cast pointers from and to pointers")
        if not isinstance(to_pointer, PointerType):
            return
        if isinstance(target, VectorType) and not isinstance(source, VectorType):
            raise self.error("cannot cast pointer to vector of pointers")
        if isinstance(source, VectorType) and not isinstance(target, VectorType):
            raise self.error("cannot cast vector of pointers to pointer")
        if from_pointer is not to_pointer:
            raise self.error(
                "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
            )


class AddrSpaceCast(Cast, name="llvm.addrspacecast"):
    """The same address in another address space."""

    arg: Value = operand(pointers)
    result: Value = result(pointers, name="res")


class IntToPtr(Cast, name="llvm.inttoptr"):
    """The pointer to an address."""

    arg: Value = operand(integers)
    dereferenceable: Attribute | None = optional_attribute(constraints.dereferenceable)
    result: Value = result(pointers, name="res")
    syntax = f"$arg (`dereferenceable` `` $dereferenceable^)? {_TYPES}"

    def verify_types(self) -> None:
        verify_dereferenceable(self)


def verify_dereferenceable(op: Op) -> None:
    if op.attr("dereferenceable") is not None and not isinstance(op.type, PointerType):
        raise op.error("expected op to return a single LLVM pointer type")


class PtrToInt(Cast, name="llvm.ptrtoint"):
    """The address of a pointer."""

    arg: Value = operand(pointers)
    result: Value = result(integers, name="res")


class PtrToAddr(Cast, name="llvm.ptrtoaddr"):
    """The address of a pointer, from which no pointer to its memory can be made."""

    arg: Value = operand(pointers)
    result: Value = result(integers, name="res")


class _IntegerCast(Cast):
    arg: Value = operand(integers)
    result: Value = result(integers, name="res")


class _Extension(_IntegerCast):
    def verify_types(self) -> None:
        source, target = self.arg.type, self.type
        if isinstance(source, VectorType):
            if not isinstance(target, VectorType):
                raise self.plain_error("input type is a vector but output type is an integer")
            if (source.shape, source.scalable) != (target.shape, target.scalable):
                raise self.plain_error("input and output vectors are of incompatible shape")
        elif isinstance(target, VectorType):
            raise self.plain_error("input type is an integer but output type is a vector")
        if target.element_type.width <= source.element_type.width:
            raise self.plain_error(
                "integer width of the output type is smaller or equal to the integer width of "
                "the input type"
            )


class SExt(_Extension, name="llvm.sext"):
    """Widens an integer, keeping its sign."""


class ZExt(_Extension, name="llvm.zext"):
    """Widens an integer with zeros."""

    non_neg: bool = flag(name="nonNeg")
    syntax = _NON_NEGATIVE


class Trunc(_IntegerCast, name="llvm.trunc"):
    """The low bits of an integer."""

    overflow: frozenset[str] = attribute(
        enums.overflow, name="overflowFlags", default=enums.NO_FLAGS
    )
    syntax = f"$arg ($overflow^)? {_TYPES}"


class _IntegerToFloat(Cast):
    arg: Value = operand(integers)
    result: Value = result(floats, name="res")


class SIToFP(_IntegerToFloat, name="llvm.sitofp"):
    """The float nearest to a signed integer."""


class UIToFP(_IntegerToFloat, name="llvm.uitofp"):
    """The float nearest to an unsigned integer."""

    non_neg: bool = flag(name="nonNeg")
    syntax = _NON_NEGATIVE


class _FloatToInteger(Cast):
    arg: Value = operand(floats)
    result: Value = result(integers, name="res")


class FPToSI(_FloatToInteger, name="llvm.fptosi"):
    """Rounds a float towards zero, to a signed integer."""


class FPToUI(_FloatToInteger, name="llvm.fptoui"):
    """Rounds a float towards zero, to an unsigned integer."""


class _FloatCast(Cast):
    newer_attributes: ClassVar[tuple[str, ...]] = ("fastmathFlags",)
    arg: Value = operand(floats)
    fastmath: frozenset[str] | None = optional_attribute(enums.fastmath, name="fastmathFlags")
    result: Value = result(floats, name="res")
    syntax = f"$arg (`fastmath` `` $fastmath^)? {_TYPES}"


class FPExt(_FloatCast, name="llvm.fpext"):
    """Widens a float."""


class FPTrunc(_FloatCast, name="llvm.fptrunc"):
    """Rounds a float to a narrower type."""


def reinterpret(b: Builder, value: Value, type: Type) -> Value:
    """The bits of `value` as a `type`, by a bitcast unless it is one."""
    return value if value.type is type else b.emit(Bitcast(value, type=type))


def resize_integer(b: Builder, value: Value, type: Type, is_signed: bool) -> Value:
    """`value` extended or truncated to `type`."""
    source, target = value.type.element_type.width, type.element_type.width
    if source == target:
        return value
    kind = Trunc if source > target else SExt if is_signed else ZExt
    return b.emit(kind(value, type=type))
