"""The types and attributes of the emitc dialect."""

from __future__ import annotations

from pyopt.define import AttrConstraint, TypeConstraint
from pyopt.define.terms import (
    INTEGER,
    STRING,
    TYPE,
    DialectAttribute,
    DialectType,
    list_of,
    parameter,
)
from pyopt.define.types import any_of
from pyopt.hints import Self, Sequence
from pyopt.ir import (
    BF16,
    F16,
    F32,
    F64,
    INDEX,
    IntegerType,
    StringAttr,
    TensorType,
    TupleType,
    Type,
)
from pyopt.syntax import AttributeParser, AttributePrinter


class OpaqueAttr(DialectAttribute, name="emitc.opaque"):
    """A value that is written out as it is."""

    text: str = parameter(STRING)
    syntax = "`<` $text `>`"


class OpaqueType(DialectType, name="emitc.opaque"):
    """A type that is written out as it is."""

    text: str = parameter(STRING)
    syntax = "`<` $text `>`"

    def problem(self) -> str | None:
        if not self.text:
            return "expected non empty string in !emitc.opaque type"
        if self.text.endswith("*"):
            return "pointer not allowed as outer type with !emitc.opaque, use !emitc.ptr instead"
        return None


class ArrayType(DialectType, name="emitc.array"):
    """A C array."""

    sizes: Sequence[int] = parameter(list_of(INTEGER))
    element: Type = parameter(TYPE)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        sizes = p.dimension_list(allow_dynamic=False)
        start, element = p.start, p.type()
        if not is_supported(element) or isinstance(element, ArrayType):
            raise p.error(f"invalid array element type '{element}'", start)
        p.expect(">")
        return cls(sizes, element)

    def print_body(self, p: AttributePrinter) -> None:
        p.write(f"<{''.join([f'{size}x' for size in self.sizes])}")
        p.type(self.element)
        p.write(">")

    def problem(self) -> str | None:
        return None if self.sizes else "shape must not be empty"


class LValueType(DialectType, name="emitc.lvalue"):
    """A place that holds a value."""

    held: Type = parameter(TYPE)
    syntax = "`<` $held `>`"

    def problem(self) -> str | None:
        if not is_supported(self.held):
            return f"!emitc.lvalue must wrap supported emitc type, but got '{self.held}'"
        if isinstance(self.held, ArrayType):
            return "!emitc.lvalue cannot wrap !emitc.array type"
        return None


class PointerType(DialectType, name="emitc.ptr"):
    """A pointer."""

    pointee: Type = parameter(TYPE)
    syntax = "`<` $pointee `>`"

    def problem(self) -> str | None:
        return (
            "pointers to lvalues are not allowed" if isinstance(self.pointee, LValueType) else None
        )


class PointerWide(DialectType):
    """An integer as wide as a pointer."""


class SizeType(PointerWide, name="emitc.size_t"):
    """`size_t`."""


class SignedSizeType(PointerWide, name="emitc.ssize_t"):
    """`ssize_t`."""


class PointerDifferenceType(PointerWide, name="emitc.ptrdiff_t"):
    """`ptrdiff_t`."""


def is_integer(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.width in (1, 8, 16, 32, 64)


def is_float(type: Type) -> bool:
    return type in (F16, BF16, F32, F64)


def is_integral(type: Type) -> bool:
    return type is INDEX or is_integer(type) or isinstance(type, OpaqueType | PointerWide)


def is_supported(type: Type) -> bool:
    if isinstance(type, PointerType):
        return is_supported(type.pointee)
    if isinstance(type, TensorType | TupleType):
        parts = type.parts() if isinstance(type, TupleType) else [type.element_type]
        is_sized = isinstance(type, TupleType) or type.has_static_shape
        return is_sized and all(isinstance(t, Type) and is_plain(t) for t in parts)
    return is_integral(type) or is_float(type) or isinstance(type, ArrayType)


def is_plain(type: Type) -> bool:
    """Whether values of `type` can be copied."""
    return is_supported(type) and not isinstance(type, ArrayType)


c_type = TypeConstraint("type supported by EmitC", is_supported)
integral = TypeConstraint("integer, index or opaque type supported by EmitC", is_integral)
arithmetic = any_of(TypeConstraint("floating-point type supported by EmitC", is_float), integral)
array = ArrayType.constraint("EmitC array type")
lvalue = LValueType.constraint("EmitC lvalue type")
opaque = OpaqueType.constraint("EmitC opaque type")
pointer = PointerType.constraint("EmitC pointer type")
place = any_of(array, lvalue)
value_or_place = any_of(c_type, lvalue)
initial_value = AttrConstraint(
    "An opaque attribute or TypedAttr instance",
    test=lambda value: value.type is not None or isinstance(value, OpaqueAttr | StringAttr),
)
