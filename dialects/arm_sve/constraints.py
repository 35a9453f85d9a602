"""The types that SVE's data and predicate registers hold."""

from __future__ import annotations

from pyopt.define import TypeConstraint
from pyopt.dialects.vector.lane_types import lanes_of
from pyopt.ir import BF16, F16, F32, F64, I1, I8, I16, I32, I64, Type, VectorType

PREDICATE_LENGTHS = (16, 8, 4, 2, 1)
SVBOOL = VectorType([16], I1, [True])
"""A whole predicate register."""


def is_predicates(type: Type) -> bool:
    """Whether this is a predicate, or a fixed number of them."""
    if not isinstance(type, VectorType) or type.element_type is not I1 or not type.shape:
        return False
    return type.shape[-1] in PREDICATE_LENGTHS and type.scalable[-1] and sum(type.scalable) == 1


def as_svbools(type: VectorType) -> VectorType:
    return type.with_shape([*type.shape[:-1], 16])


def scalable_of(values: str, *elements: Type) -> TypeConstraint:
    return TypeConstraint(
        f"scalable vector of {values} values",
        lambda type: type.is_scalable and (not elements or type.element_type in elements),
        VectorType,
    )


any_scalable = scalable_of("any type")
svbool = lanes_of([16], I1, scalable=True)
predicate = lanes_of(PREDICATE_LENGTHS, I1, scalable=True)
predicates = TypeConstraint(
    "trailing scalable vector of 1-bit signless integer values with dim -1 having a size of "
    "{16, 8, 4, 2, 1}",
    is_predicates,
    VectorType,
)
register = TypeConstraint(
    "an SVE vector with element size <= 64-bit",
    lambda type: (
        type.element_type in (I8, I16, I32, I64, F16, BF16, F32, F64)
        and type is VectorType([128 // type.element_type.width], type.element_type, [True])
    ),
    VectorType,
)
