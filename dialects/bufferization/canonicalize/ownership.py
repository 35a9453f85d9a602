"""Patterns that remove needless clones and deallocations."""

from __future__ import annotations

from pyopt.dialects import arith, memref
from pyopt.dialects.bufferization.ops import Clone, Dealloc
from pyopt.dialects.memref.layouts import can_cast
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import ALLOCATE, FREE, I1, Effect, Operation, Value
from pyopt.ir.effects import own_effects
from pyopt.rewrite import Replacement, Rewriter, patterns


def _effects(op: Operation | None) -> list[Effect]:
    """The effects that `op` is known to have."""
    return [] if op is None else own_effects(op) or []


def _has_effect(op: Operation | None, kind: int, buffer: Value) -> bool:
    return any(effect.kind == kind and effect.value is buffer for effect in _effects(op))


def _deallocations(buffer: Value) -> list[Operation]:
    return [user for user in buffer.users if _has_effect(user, FREE, buffer)]


@patterns.on(Clone)
def drop_clone(op: Clone, rw: Rewriter) -> Replacement:
    """Drops a clone together with the deallocation of it, or of its source, in the same block."""
    if not op.is_used:
        rw.erase(op)
        return op
    source = op.input
    if source.type is not op.type and not can_cast(source.type, op.type):
        return None
    of_clone, of_source = _deallocations(op.output), _deallocations(viewed_buffer(source))
    nearby = [free for free in of_clone + of_source if free.parent is op.parent]
    # With both in this block, neither lifetime need cover the other.
    if len(of_clone) > 1 or len(of_source) > 1 or len(nearby) != 1:
        return None
    following = op.next
    while following is not nearby[0]:
        if following is None or any(effect.kind == FREE for effect in _effects(following)):
            return None  # it may free the buffer through an alias
        following = following.next
    rw.replace(op, source if source.type is op.type else memref.Cast(source, type=op.type))
    rw.erase(nearby[0])
    return op


def keep_only(op: Dealloc, pairs: list[tuple[Value, Value]]) -> Replacement:
    """Gives `op` these buffers and conditions, unless they are those that it has."""
    if pairs == list(zip(op.memrefs, op.conditions)):
        return None
    op.memrefs = [buffer for buffer, _ in pairs]
    op.conditions = [condition for _, condition in pairs]
    return op


@patterns.on(Dealloc)
def merge_repeated_buffers(op: Dealloc, rw: Rewriter) -> Replacement:
    """dealloc(x, x) if (a, b)  ->  dealloc(x) if (a | b)"""
    conditions: dict[Value, Value] = {}
    for buffer, condition in zip(op.memrefs, op.conditions):
        earlier = conditions.setdefault(buffer, condition)
        if earlier is not condition:
            conditions[buffer] = rw.emit(arith.OrI(earlier, condition))
    return keep_only(op, list(conditions.items()))


@patterns.on(Dealloc)
def merge_repeated_retained(op: Dealloc, rw: Rewriter) -> Replacement:
    """retain(x, x)  ->  retain(x)"""
    retained = list(dict.fromkeys(op.retained))
    if len(retained) == len(op.retained):
        return None
    results = dict(zip(retained, rw.insert(Dealloc(op.memrefs, op.conditions, retained)).results))
    return [results[buffer] for buffer in op.retained]


@patterns.on(Dealloc)
def drop_empty_dealloc(op: Dealloc, rw: Rewriter) -> Replacement:
    """With nothing to free, no retained buffer gains an owner."""
    return None if op.memrefs else [arith.constant(rw, 0, I1)] * len(op.results)


@patterns.on(Dealloc)
def drop_never_freed(op: Dealloc, rw: Rewriter) -> Replacement:
    """dealloc(x, y) if (a, false)  ->  dealloc(x) if (a)"""
    return keep_only(op, [pair for pair in zip(op.memrefs, op.conditions) if pair[1].const != 0])


@patterns.on(Dealloc)
def free_allocation_directly(op: Dealloc, rw: Rewriter) -> Replacement:
    """dealloc(base_buffer(alloc))  ->  dealloc(alloc)"""
    return keep_only(op, list(zip(map(_allocation_behind, op.memrefs), op.conditions)))


def _allocation_behind(buffer: Value) -> Value:
    match buffer.producer:
        case memref.ExtractStridedMetadata(source) if _has_effect(
            source.producer, ALLOCATE, source
        ):
            return source
    return buffer


@patterns.on(Dealloc)
def drop_unused_allocations(op: Dealloc, rw: Rewriter) -> Replacement:
    """A buffer that is only allocated and freed need be neither."""
    unused = {
        buffer: buffer.producer
        for buffer in op.memrefs
        if buffer.has_one_use
        and buffer.producer is not None
        and [(e.kind, e.value) for e in _effects(buffer.producer)] == [(ALLOCATE, buffer)]
    }
    if not unused:
        return None
    keep_only(op, [pair for pair in zip(op.memrefs, op.conditions) if pair[0] not in unused])
    rw.modified(op)
    for allocation in unused.values():
        rw.erase(allocation)
    return op
