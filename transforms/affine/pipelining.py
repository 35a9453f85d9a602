"""Overlaps the DMAs that fetch the data of an iteration with the work of the one before."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases, is_allocation
from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine, memref
from pyopt.dialects.affine.analysis import accesses_in, may_touch
from pyopt.dialects.affine.operands import fully_composed
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, AffineMap, IntegerAttr, MemRefType, Operation, Value
from pyopt.ir.affine import AffineDim, as_expr
from pyopt.rewrite import Builder, Rewriter, apply_to_ops, patterns
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.affine.remapping import can_redirect, redirect
from pyopt.transforms.refusals import Refusal


def pipeline_transfers(loop: affine.For, aliases: Aliases) -> list[affine.For] | Refusal:
    """Replaces `loop` by a first fetch, the steady state and the last work. Returns the loops."""
    count = nests.constant_trip_count(loop)
    if not count or loop.results or not nests.has_plain_bounds(loop):
        return Refusal("it carries values, or may not run a constant number of times")
    starts = [op for op in loop.body.ops if isinstance(op, affine.DmaStart) and _is_fetch(op, loop)]
    if not starts:
        return Refusal("no DMA fetches into a buffer that only the loop uses")
    doubled = [start.places[role].memref for role in (1, 2) for start in starts]  # buffers, tags
    fixed = next((each for each in doubled if not _can_double(each, loop)), None)
    for start in starts:
        refusal = _why_not_doubled(start, starts, loop)
        if refusal := refusal or (None if fixed else _why_not_early(start, loop, aliases)):
            return refusal
    for old in dict.fromkeys(doubled):
        new = _allocate_twice(old, loop)
        if old is fixed:  # MLIR gives up only here
            return Refusal("a buffer or tag is used other than by affine ops")
        _alternate(old, new, loop)
    early = {op for start in starts for op in (start, *_own_indices(start))}
    ops = loop.body.ops_without_terminator
    groups = [op for op in ops if op in early], [op for op in ops if op not in early]
    parts = [_part(loop, 0, 1, groups[:1], 0)]
    apply_to_ops([part for part in parts if not part.is_erased], patterns.own(affine.For), "new")
    parts += [_part(loop, 1, count, groups, 0), _part(loop, count, count + 1, groups[1:], 1)]
    Rewriter(loop).erase(loop)
    return [part for part in parts if not part.is_erased]


def _space(place: affine.Place) -> int:
    space = place.memref.memref_type.memory_space
    return space.value if isinstance(space, IntegerAttr) else 0


def _is_fetch(start: affine.DmaStart, loop: affine.For) -> bool:
    """Whether it goes to a faster memory, is waited for, and its source is not written back."""
    source, target, tag = start.places
    ops = loop.body.ops
    others = [op.places for op in ops if isinstance(op, affine.DmaStart)]
    if any(_space(old) > _space(new) and new.memref is source.memref for old, new, _ in others):
        return False
    waits = [op.places[0] for op in ops if isinstance(op, affine.DmaWait)]
    is_awaited = any((w.memref, w.map_operands) == (tag.memref, tag.map_operands) for w in waits)
    users = [op for op in target.memref.users if not isinstance(op, memref.Dealloc)]
    return _space(source) < _space(target) and is_awaited and all(map(loop.encloses, users))


def _can_double(buffer: Value, loop: affine.For) -> bool:
    return all(can_redirect(op, buffer) for op in buffer.users if loop.encloses(op))


def _why_not_doubled(
    start: affine.DmaStart, starts: Sequence[affine.DmaStart], loop: affine.For
) -> Refusal | None:
    """Why iterations cannot take turns with two buffers for `start`."""
    buffer = start.places[1].memref
    if not is_allocation(buffer):
        return Refusal("what is left in a buffer may be needed after the loop")
    for each in buffer, start.places[2].memref:
        if not (each.type.has_static_shape or loop.is_defined_outside(each)):
            return Refusal("the size of a buffer or tag is known only in the loop")
    for op in buffer.users:
        if op is not start and not isinstance(op, memref.Dealloc):
            if op in starts or not start.is_before(loop.body.ancestor_of(op) or op):
                return Refusal("a buffer is used before its DMA, or by two")
            if _can_double(buffer, loop) and not _takes_fresh_data(op, start, loop):
                return Refusal("a buffer may hold data from an earlier iteration")
    return None


def _why_not_early(start: affine.DmaStart, loop: affine.For, aliases: Aliases) -> Refusal | None:
    """Why `start` cannot run before the rest of the previous iteration."""
    source = start.places[0].memref
    inputs = {source, *start.counts}
    for place in start.places:
        inputs.update(fully_composed(place.map, place.map_operands)[1])
    if not all(map(loop.is_defined_outside, inputs - {loop.induction_variable})):
        return Refusal("a DMA needs a value that the loop computes")
    for access in accesses_in(loop):
        is_wait = isinstance(access.op, affine.DmaWait)
        if access.is_write and not is_wait and may_touch(access, source, aliases):
            return reordering(access, accesses_in(start)[0])
    return None


def _takes_fresh_data(op: Operation, start: affine.DmaStart, loop: affine.For) -> bool:
    """Whether what `op` reads, if anything, was put in the buffer in the same iteration."""
    target = start.places[1]
    if isinstance(op, affine.Write | affine.Prefetch) or not loop.is_defined_outside(target.memref):
        return True
    writers = [each for each in accesses_in(loop) if each.is_write and each.memref is target.memref]
    if len(writers) == 1 and all(map(loop.is_defined_outside, target.map_operands)):
        return True
    layout, b = target.memref.memref_type.strides_and_offset(), Bounds(at=op)
    if not isinstance(op, affine.Load) or layout is None or min(layout[0], default=0) < 0:
        return False

    def position(place: affine.Place | affine.Load) -> AffineExpr:
        indices = b.apply(place.map, place.map_operands)
        return sum((index * stride for index, stride in zip(indices, layout[0])), as_expr(0))

    distance = position(op) - position(target)
    return b.proves(distance, b[start.counts[0]] - 1 - distance)


def _allocate_twice(old: Value, loop: affine.For) -> Value:
    b, type = Builder(loop), old.memref_type
    sizes = [size for size in memref.mixed_sizes(b, old) if isinstance(size, Value)]
    doubled = MemRefType([2, *type.shape], type.element_type, None, type.memory_space)
    return b.emit(memref.Alloc(sizes, type=doubled))


def _alternate(old: Value, new: Value, loop: affine.For) -> None:
    """Makes the iterations of `loop` use the two halves of `new` in turn, in place of `old`."""
    b = Builder(loop)
    b.after(loop)
    b.insert(memref.Dealloc(new))
    b.at_start(loop.body)
    turn = nests.of_index(loop.induction_variable, AffineDim(0) // loop.step % 2)
    remap = AffineMap.identity(new.type.rank), [b.emit(affine.Apply(*turn))]
    for op in [op for op in dict.fromkeys(old.users) if loop.encloses(op)]:
        redirect(op, old, new, remap)
    if is_allocation(old) and all(isinstance(op, memref.Dealloc) for op in old.users):
        for op in filter(None, [*old.users, old.producer]):
            op.erase()


def _own_indices(start: affine.DmaStart) -> list[Operation]:
    """The affine.apply ops that compute its indices: new ones, if other ops use the old."""
    indices = [value for value in start.operands if isinstance(value.producer, affine.Apply)]
    applies = list(filter(None, (value.producer for value in indices)))
    for op in applies:
        applies += [v.producer for v in op.operands if isinstance(v.producer, affine.Apply)]
    if all(user is start for op in applies for user in op.users):
        return applies
    map, values = fully_composed(AffineMap.identity(len(indices)), indices)
    b = Builder(start)
    new = [b.insert(affine.Apply(map.with_results([result]), values)) for result in map.results]
    start.set_operands(
        [new[indices.index(v)].result if v in indices else v for v in start.operands]
    )
    return list(new)


def _part(
    loop: affine.For, first: int, end: int, groups: Sequence[Sequence[Operation]], delay: int
) -> affine.For:
    """Some steps of the pipeline. The first group lags by `delay` iterations, the next by more."""
    map, values = nests.lower_bound(loop)
    lower, upper = (map.with_results([map.results[0] + n * loop.step]) for n in (first, end))
    b = Builder(loop)
    part = b.insert(nests.new_loop((lower, values), (upper, values), loop.step))
    b.at_start(part.body)
    mapping: dict[Value, Value] = {}
    for behind, ops in enumerate(groups, delay):
        index = part.induction_variable
        if behind:
            index = b.emit(affine.Apply(*nests.of_index(index, AffineDim(0) - behind * loop.step)))
        mapping[loop.induction_variable] = index
        for op in ops:
            b.clone(op, mapping)
    nests.promote_single_iteration(part)
    return part
