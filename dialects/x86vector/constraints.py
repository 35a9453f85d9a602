"""The types that fill x86's registers."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint
from pyopt.define.types import any_of, exactly
from pyopt.ir import BF16, F16, Value, VectorType

f16 = exactly(F16, "16-bit float")
bf16 = exactly(BF16, "bfloat16 type")


def register(lengths: tuple[int, ...], *elements: TypeConstraint) -> TypeConstraint:
    """Vectors with one of `lengths` as their number of elements."""
    element = any_of(*elements)
    return TypeConstraint(
        f"vector of {element.summary} values of length {'/'.join(map(str, lengths))}",
        lambda type: type.num_elements in lengths and element.accepts(type.element_type),
        VectorType,
    )


def verify_groups(op: Op, factor: Value, size: int, summary: str) -> None:
    """Checks that `factor` has `size` elements for each of the result's."""
    if factor.type is not VectorType((op.type.shape[0] * size,), factor.type.element_type):
        raise op.error(f"failed to verify that {summary}")
