"""Common type constraints. Their summaries appear in diagnostics, so they are MLIR's."""

from __future__ import annotations

from pyopt.ir.constraints import TypeConstraint
from pyopt.ir.types import (
    F32,
    F64,
    I1,
    I8,
    I32,
    I64,
    INDEX,
    BaseMemRefType,
    BaseTensorType,
    ComplexType,
    FloatType,
    FunctionType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
    Type,
    VectorType,
)


def exactly(type: Type, summary: str) -> TypeConstraint:
    return TypeConstraint(summary, only=type)


def any_of(*choices: TypeConstraint, summary: str = "") -> TypeConstraint:
    summary = summary or " or ".join([choice.summary for choice in choices])
    return TypeConstraint(summary, lambda type: any(choice.accepts(type) for choice in choices))


def container_of(kind: type[ShapedType], noun: str, element: TypeConstraint) -> TypeConstraint:
    """As in `container_of(MemRefType, "memref", i8)`."""
    summary = f"{noun} of {element.summary} values"
    return TypeConstraint(summary, lambda type: element.accepts(type.element_type), kind)


def like(element: TypeConstraint, summary: str) -> TypeConstraint:
    """`element`, or a vector or tensor of it."""
    return TypeConstraint(
        summary,
        lambda type: not isinstance(type, BaseMemRefType) and element.accepts(type.element_type),
    )


def is_signless_integer(type: Type) -> bool:
    return isinstance(type, IntegerType) and not type.signedness


any_type = TypeConstraint("any type")
index = exactly(INDEX, "index")
i1 = exactly(I1, "1-bit signless integer")
i8 = exactly(I8, "8-bit signless integer")
i32 = exactly(I32, "32-bit signless integer")
i64 = exactly(I64, "64-bit signless integer")
f32 = exactly(F32, "32-bit float")
f64 = exactly(F64, "64-bit float")
any_integer = TypeConstraint("integer", kind=IntegerType)
signless_integer = TypeConstraint("signless integer", is_signless_integer, IntegerType)
signless_integer_or_index = any_of(signless_integer, index, summary="signless integer or index")
any_float = TypeConstraint("floating-point", kind=FloatType)
any_complex = TypeConstraint("complex-type", kind=ComplexType)
any_function = TypeConstraint("function type", kind=FunctionType)

bool_like = like(i1, "bool-like")
int_like = like(signless_integer_or_index, "signless-integer-like")
fixed_width_int_like = like(signless_integer, "signless-fixed-width-integer-like")
float_like = like(any_float, "floating-point-like")

any_shaped = container_of(ShapedType, "shaped", any_type)
any_vector = container_of(VectorType, "vector", any_type)
any_tensor = container_of(BaseTensorType, "tensor", any_type)
ranked_tensor = container_of(TensorType, "ranked tensor", any_type)
ranked_memref = container_of(MemRefType, "memref", any_type)
any_memref = container_of(BaseMemRefType, "ranked or unranked memref", any_type)
strided_memref = TypeConstraint(
    "strided memref of any type values",
    lambda type: type.strides_and_offset() is not None,
    MemRefType,
)
