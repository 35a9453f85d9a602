"""Moves the work of an op into a given op that uses its result, usually a loop over tiles."""

from __future__ import annotations

from pyopt.dialects import bufferization, linalg, scf, tensor
from pyopt.hints import Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.slices import Slice
from pyopt.interfaces.tiling import Tile, Tiled
from pyopt.ir import Operation, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tiling.coverage import is_partition, is_same_place
from pyopt.transforms.tiling.fusion import carried_by, shaped_like, tile_for
from pyopt.transforms.tiling.loops import destinations_of, with_more_inits


def fuse_into(
    producer: Operation, container: Operation, rw: Rewriter
) -> tuple[Sequence[Operation], Operation] | Refusal:
    """Serves one use in `container`: by a tile if that takes a slice, or else by a copy.

    Returns the new ops, and the container, which is replaced if it has to give one more result.
    """
    if not is_effect_free(producer) and not isinstance(producer, bufferization.AllocTensor):
        return Refusal("it has effects, which must not be repeated")
    slice = _first_slice(producer.users, container)
    if slice is not None:
        tiled = tile_for(slice, slice.source, _carried_inits(producer, slice), rw)
        if not isinstance(tiled, Refusal):
            container = _share_result(container, slice, tiled, rw)
            _replace(slice, tiled.values[slice.source.index], rw)
            return tiled.ops, container
    if container in producer.users:
        return _fuse_init(producer, container, rw)
    use = next(u for result in producer.results for u in result.uses if container.encloses(u.op))
    rw.before(use.op)
    copy = rw.clone(producer)
    use.set(copy.results[use.value.index])
    return [copy], container


def _first_slice(users: Sequence[Operation], container: Operation) -> tensor.ExtractSlice | None:
    slices = [user for user in users if isinstance(user, tensor.ExtractSlice)]
    return next((slice for slice in slices if container in slice.ancestors), None)


def _replace(slice: tensor.ExtractSlice, part: Value, rw: Rewriter) -> None:
    with rw.before(slice):
        sizes = tensor.mixed_sizes(rw, part) if slice.type.rank < part.type.rank else []
        rw.replace(slice, shaped_like(rw, part, slice, sizes))


def _carried_inits(producer: Operation, slice: tensor.ExtractSlice) -> list[Value] | None:
    """The inits of `producer`, as the loop around `slice` carries them if it does."""
    if not isinstance(loop := slice.parent_op, Loop):
        return None
    if not isinstance(producer, DestinationStyle):
        return []
    inits = producer.init_values
    for argument in loop.carried_arguments:
        for index, use in enumerate(producer.init_uses):
            outermost = _loop_started_with(use.value, argument)
            is_unread = isinstance(producer, linalg.Structured) and not producer.reads(use)
            if outermost and (is_unread or _is_fresh(slice, argument, outermost)):
                inits[index] = argument
    return inits


def _loop_started_with(start: Value, argument: Value) -> Loop | None:
    """The loop from which `start` is carried to `argument`."""
    while isinstance(loop := argument.block.parent_op, Loop) and argument in carried_by(loop):
        argument = carried_by(loop)[argument].value
        if argument is start:
            return loop
    return None


def _is_fresh(slice: tensor.ExtractSlice, carried: Value, outermost: Loop) -> bool:
    """Whether no other iteration has written to that part of `carried`."""
    writes = [op for op in carried.users if not isinstance(op, tensor.ExtractSlice | tensor.Dim)]
    is_own = all(isinstance(write, Slice) and is_same_place(write, slice) for write in writes)
    return is_own and is_partition(slice, carried.type.shape, outermost)


def _fuse_init(
    producer: Operation, loop: Operation, rw: Rewriter
) -> tuple[Sequence[Operation], Operation] | Refusal:
    """For an op whose result `loop` starts with."""
    if not isinstance(loop, scf.Forall):
        return Refusal("the container itself uses it")
    argument, use = next(
        (a, u) for a, u in carried_by(loop).items() if u.value.producer is producer
    )
    slice, result = _first_slice(argument.users, loop), use.value
    if slice is None or not isinstance(producer, DestinationStyle):
        return Refusal("the loop takes no slice of it that could be computed in place")
    others = [user for user in argument.users if isinstance(user, tensor.ExtractSlice)][1:]
    if others or not is_partition(slice, result.type.shape, loop):
        return Refusal("the loop does not visit each element of it once")
    inits = destinations_of(rw, producer)
    inits[result.index] = argument
    if isinstance(tiled := tile_for(slice, result, inits, rw), Refusal):
        return tiled
    _replace(slice, tiled.values[result.index], rw)
    use.set(producer.tied_init(result).value)
    return tiled.ops, loop


def _share_result(
    loop: Operation, slice: tensor.ExtractSlice, tiled: Tiled, rw: Rewriter
) -> Operation:
    """Lets the ops after `loop` use the tiles put together, so that they are computed only once."""
    whole, dominance = slice.source, Dominance()
    later = {user for user in whole.users if dominance.properly_dominates(loop, user, False)}
    if not later or not isinstance(loop, scf.Forall) or slice.parent_op is not loop:
        return loop
    if not isinstance(whole.producer, linalg.Generic) or not is_partition(
        slice, whole.type.shape, loop
    ):
        return loop
    init = whole.producer.tied_init(whole).value
    new = with_more_inits(loop, [init], rw)
    shared = new.carried_arguments[-1]
    sizes = [op for op in new.find(tensor.Dim) if op.source is init]
    parts = [op for op in new.find(tensor.ExtractSlice) if is_same_place(op, slice)]
    rw.replace_uses(init, shared, lambda use: use.op in sizes or use.op in parts)
    with rw.at_start(new.updates):
        place = Tile(slice.mixed_offsets, slice.mixed_sizes)
        rw.insert(tensor.ParallelInsertSlice.of(tiled.values[whole.index], shared, *place.lists))
    rw.replace_uses(whole, new.results[-1], lambda use: use.op in later)
    return new
