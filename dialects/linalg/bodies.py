"""What the body of a structured op computes."""

from __future__ import annotations

from pyopt.dialects import affine, arith, tensor
from pyopt.dialects.linalg import Index, Structured
from pyopt.ir import ELEMENTWISE, Operation, Value
from pyopt.ir.effects import is_effect_free


def accumulator_of(op: Structured, number: int) -> Operation | None:
    """The one binary op that takes an element of this init, and makes the next one."""
    total, new = op.body.arguments[op.num_inputs + number], op.yielded[number]
    step = new.producer
    if step is None or not (total.has_one_use and new.has_one_use) or total not in step.operands:
        return None
    return step if len(step.uses) == 2 and is_effect_free(step) else None


def combiner_of(op: Structured, number: int) -> Operation | None:
    """The accumulator, if its other operand does not depend on any init."""
    if (combiner := accumulator_of(op, number)) is None:
        return None
    tainted: set[Value] = set(op.body.arguments[op.num_inputs :])
    for inner in op.body.ops:
        if any(value in tainted for nested in inner.walk() for value in nested.operands):
            tainted.update(inner.results)
    return combiner if sum(value in tainted for value in combiner.operands) == 1 else None


def is_elementwise(op: Structured) -> bool:
    """Whether each element of each init is computed once, by scalar arithmetic."""
    scalar_kinds = arith.Constant, affine.Apply, tensor.Extract, Index
    return (
        op.is_parallel
        and all(map.is_projected_permutation(allow_zeros=True) for map in op.maps)
        and all(map.is_permutation for map in op.maps[op.num_inputs :])
        and all(
            isinstance(inner, scalar_kinds) or inner.has_trait(ELEMENTWISE)
            for inner in op.body.ops_without_terminator
        )
    )
