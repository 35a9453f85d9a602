"""Constraints on the vectors that fill a processor's registers, for the dialects of its own ops."""

from __future__ import annotations

from pyopt.define import Derived, TypeConstraint
from pyopt.dialects.vector.shapes import mask_type_of
from pyopt.hints import Sequence
from pyopt.ir import BF16, IntegerType, Type, VectorType


def _describe(element: Type) -> str:
    if element is BF16:
        return "bfloat16 type"
    kind = "signless integer" if isinstance(element, IntegerType) else "float"
    return f"{element.width}-bit {kind}"


def lanes_of(
    lengths: Sequence[int], *elements: Type, scalable: bool = False, summary: str = ""
) -> TypeConstraint:
    """1-D vectors of one of these lengths and element types."""
    noun = "scalable vector" if scalable else "vector"
    values = f"{noun} of {' or '.join(map(_describe, elements))} values"
    members = [VectorType([n], element, [scalable]) for n in lengths for element in elements]
    summary = summary or f"{values} of length {'/'.join(map(str, lengths))}"
    return TypeConstraint(summary, lambda type: type in members, VectorType)


def mask_of(field: str, summary: str) -> Derived:
    """A lane of `i1` for each lane of another field."""
    return Derived(TypeConstraint("vector", kind=VectorType), field, mask_type_of, summary)
