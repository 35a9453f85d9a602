"""Patterns for any structured op: they drop those that do nothing, and spread static sizes."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.linalg import Broadcast, Generic, Structured
from pyopt.dialects.linalg.indexing import covers
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, MemRefType, TensorType, Value
from pyopt.rewrite import Replacement, Rewriter, patterns

FIRST = 3
"""The benefit of patterns that go before the tensor dialect's own for casts."""


def with_operands(rw: Rewriter, op: Structured, operands: Sequence[Value]) -> list[Value]:
    """Moves the body of `op` to a like op on other tensors, and casts its results back."""
    new = rw.insert_like(op, operands, [init.type for init in operands[op.num_inputs :]])
    return [tensor.cast_to(rw, value, old.type) for value, old in zip(new.results, op.results)]


@patterns.on(Structured, benefit=FIRST)
def drop_empty_nest(op: Structured, rw: Rewriter) -> Replacement:
    """An op on a memref without elements has no iterations."""
    is_empty = any(isinstance(type, MemRefType) and 0 in type.shape for type in op.operand_types)
    return [] if is_empty else None


@patterns.on(tensor.Cast, benefit=FIRST)
def refine_result(op: tensor.Cast, rw: Rewriter) -> Replacement:
    """cast(op(outs(x)))  ->  op(outs(cast(x))), where the cast reveals sizes."""
    producer = op.source.producer
    if (
        not isinstance(producer, Structured)
        or not op.only_refines
        or producer.block is not op.block
    ):
        return None
    operands, init = producer.operands, producer.tied_init(op.source)
    with rw.before(producer), rw.located(producer.location):
        operands[init.index] = rw.emit(tensor.Cast(init.value, type=op.type))
        rw.replace(producer, with_operands(rw, producer, operands))
    return tensor.uncast(op.source)


@patterns.on(Structured, benefit=FIRST)
def spread_static_sizes(op: Structured, rw: Rewriter) -> Replacement:
    """A size that one operand knows is that of all that are indexed by the same loop."""
    if not op.results or not any(DYNAMIC in type.shape for type in op.operand_types):
        return None
    if not all(map.is_projected_permutation() for map in op.maps):
        return None
    sizes = [DYNAMIC] * op.num_loops
    for map, type in zip(op.maps, op.operand_types):
        for loop, size in zip(map.dim_positions, type.shape):
            sizes[loop] = size if sizes[loop] == DYNAMIC else sizes[loop]
    operands = op.operands
    for index, (map, type) in enumerate(zip(op.maps, op.operand_types)):
        if isinstance(type, TensorType):
            known = zip(type.shape, map.permute(sizes))
            shape = [size if own == DYNAMIC else own for own, size in known]
            operands[index] = tensor.cast_to(rw, operands[index], type.with_shape(shape))
    return None if operands == op.operands else with_operands(rw, op, operands)


@patterns.on(Generic, Broadcast)
def drop_identity(op: Structured, rw: Rewriter) -> Replacement:
    """An op that only yields elements of operands, in place, is those operands."""
    body = op.body
    if body.first is not body.last or len(set(op.maps)) != 1:
        return None
    if any(value.owner is not body for value in op.yielded):
        return None
    if op.is_on_buffers:
        return [] if len(op.uses) == 2 and op.input_values == op.init_values else None
    if not all(covers(op.maps[0], type) for type in op.types):
        return None
    sources = [op.uses[value.index].value for value in op.yielded]
    if not all(tensor.Cast.can_cast(value.type, type) for value, type in zip(sources, op.types)):
        return None
    return [tensor.cast_to(rw, value, type) for value, type in zip(sources, op.types)]
