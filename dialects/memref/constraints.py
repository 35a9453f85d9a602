"""Constraints and checks that several memref ops share."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, attrs
from pyopt.define.types import container_of
from pyopt.ir import BaseMemRefType, MemRefType

valid_alignment = attrs.i64.where(
    "whose value is positive and whose value is a power of two > 0",
    lambda value: value > 0 and value.bit_count() == 1,
)


def memref_of(element: TypeConstraint) -> TypeConstraint:
    return container_of(MemRefType, "memref", element)


def flat_memref_of(element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        f"1D memref of {element.summary} values",
        lambda type: type.rank == 1 and element.accepts(type.element_type),
        MemRefType,
    )


def verify_same_memory(op: Op, source_role: str, result_role: str, elements: bool = True) -> None:
    """The first operand and the result must agree in memory space and, by default, elements."""
    source, result = op.uses[0].value.type, op.type
    assert isinstance(source, BaseMemRefType)
    assert isinstance(result, BaseMemRefType)
    if source.memory_space is not result.memory_space:
        difference = "memory spaces"
    elif elements and source.element_type is not result.element_type:
        difference = "element types"
    else:
        return
    raise op.plain_error(
        f"different {difference} specified for {source_role} type '{source}' and {result_role} "
        f"memref type '{result}'"
    )
