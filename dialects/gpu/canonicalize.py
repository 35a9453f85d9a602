"""The canonicalizations of the gpu dialect."""

from __future__ import annotations

from pyopt.dialects import arith, gpu, memref
from pyopt.interfaces.mixed import merge_mixed
from pyopt.ir import ALLOCATE, FREE, Operation, Value
from pyopt.ir.effects import own_effects
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(gpu.Launch)
def zero_lone_ids(op: gpu.Launch, rw: Rewriter) -> Replacement:
    """Along an axis of size 1 the id is 0."""
    sizes = op.grid_size + op.block_size
    lone = [id for id, size in zip(op.ids, sizes) if size.const == 1 and id.is_used]
    if not lone:
        return None
    with rw.at_start(op.body.entry):
        zero = arith.index(rw, 0)
    for id in lone:
        rw.replace_uses(id, zero)
    return op


@patterns.on(gpu.Barrier)
def erase_repeated_barrier(op: gpu.Barrier, rw: Rewriter) -> Replacement:
    return [] if isinstance(op.next, gpu.Barrier) else None


@patterns.on(gpu.Wait)
def drop_finished_dependencies(op: gpu.Wait, rw: Rewriter) -> Replacement:
    """A wait for nothing is done at once."""
    kept = [t for t in op.dependencies if not isinstance(t.producer, gpu.Wait) or t.producer.uses]
    if len(kept) == len(op.dependencies):
        return None
    op.dependencies = kept
    rw.modified(op)
    return op


@patterns.on(gpu.Wait)
def erase_idle_wait(op: gpu.Wait, rw: Rewriter) -> Replacement:
    if op.results and len(op.dependencies) == 1:
        return op.dependencies
    if op.is_used or (op.dependencies and not op.results):
        return None
    rw.erase(op)
    return op


@patterns.on(memref.Dim)
def size_of_device_buffer(op: memref.Dim, rw: Rewriter) -> Replacement:
    """dim(gpu.alloc(%n), 0)  ->  %n"""
    alloc, dim = op.source.producer, op.constant_index
    if not isinstance(alloc, gpu.Alloc) or dim is None or not 0 <= dim < alloc.type.rank:
        return None
    size = merge_mixed(alloc.type.shape, alloc.dynamic_sizes)[dim]
    return size if isinstance(size, Value) else None


def _only(op: Operation | None, kind: int, buffer: Value) -> bool:
    effects = None if op is None else own_effects(op)
    return bool(effects) and all(e.kind == kind and e.value is buffer for e in effects or ())


@patterns.on(gpu.Memcpy)
def erase_unread_copy(op: gpu.Memcpy, rw: Rewriter) -> Replacement:
    """Nothing sees a copy into a new buffer that is only freed."""
    if not _only(op.dst.producer, ALLOCATE, op.dst) or len(op.dependencies) != len(op.results):
        return None
    is_unread = all(user is op or _only(user, FREE, op.dst) for user in op.dst.users)
    return list(op.dependencies) if is_unread else None
