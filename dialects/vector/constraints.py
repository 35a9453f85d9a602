"""Constraints and checks that several vector ops share."""

from __future__ import annotations

from pyopt.define import Op, Same, TypeConstraint
from pyopt.define.types import any_type, i1
from pyopt.ir import Value, VectorType


def shaped_vector_of(element: TypeConstraint, fixed: bool = False) -> TypeConstraint:
    """Vectors with at least one dimension; if `fixed`, none is scalable."""
    return TypeConstraint(
        f"{'fixed-length ' if fixed else ''}vector of {element.summary} values",
        lambda type: (
            type.rank > 0
            and element.accepts(type.element_type)
            and not (fixed and type.is_scalable)
        ),
        VectorType,
    )


shaped_vector = shaped_vector_of(any_type)
mask_vector = shaped_vector_of(i1)
fixed_vector = TypeConstraint(
    "fixed-length vector of any type values", lambda type: not type.is_scalable, VectorType
)


def same(constraint: TypeConstraint, names: str) -> Same:
    """One type for the fields that diagnostics list as `names`."""
    return Same(constraint, f"failed to verify that all of {{{names}}} have same type")


def verify_same_elements(op: Op, value: Value, role: str) -> None:
    """Checks that `value` and the result of `op` hold the same kind of number."""
    if value.type.element_type is not op.type.element_type:
        raise op.error(f"failed to verify that {role} and result have same element type")
