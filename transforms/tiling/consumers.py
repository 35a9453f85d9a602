"""Runs an op on each tile of a loop's result as soon as the loop has made that tile."""

from __future__ import annotations

from pyopt.dialects import scf, tensor
from pyopt.hints import Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.mixed import constant_int
from pyopt.interfaces.tiling import Tile, tiling_model
from pyopt.ir import Operation, Value
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tiling.coverage import is_partition
from pyopt.transforms.tiling.loops import TiledNest, with_inits, with_more_inits


def fuse_consumer(op: Operation, loop: Operation, rw: Rewriter) -> TiledNest | Refusal:
    """Replaces `op` and `loop`, an scf.forall or the outermost of some scf.for, by new loops."""
    model, uses = tiling_model(op), [use for use in op.uses if use.value.producer is loop]
    if model is None or not isinstance(op, DestinationStyle) or not op.is_on_tensors:
        return Refusal("it is not an op with tensor inits that can be tiled")
    if not uses or any(use in op.init_uses for use in uses):
        return Refusal("it must take a result of the loop as an input, and none as an init")
    if not _may_move(loop, op):
        return Refusal("the loop cannot move down to it")
    writes = {use: write for use in uses if (write := _only_write(use.value))}
    if len(writes) < len(uses) or len({write.block for write in writes.values()}) > 1:
        return Refusal("the loop does not write each element of that result once")
    inner = next(iter(writes.values())).enclosing(type(loop))
    assert isinstance(inner, scf.For | scf.Forall)

    rw.before(inner.body.terminator)
    copy = with_inits(rw, model, [])
    for use, write in writes.items():  # the carried tensor has the same sizes
        copy.op.uses[use.index].set(write.dest)

    def iterations() -> Tile | None:
        places = {u: Tile(write.mixed_offsets, write.mixed_sizes) for u, write in writes.items()}
        return copy.iterations_for_operands(rw, {copy.op.uses[u.index]: places[u] for u in uses})

    tile = iterations()
    steps = [0 if constant_int(offset) == 0 else None for offset in tile.offsets] if tile else []
    problem = copy.problem(steps) if tile else "no box of iterations reads just those parts"
    if inner.is_parallel and (None, "reduction") in zip(steps, copy.iterators):
        problem = "the tiles of a reduction cannot run at the same time"
    if tile is None or problem:
        rw.erase(copy.op)
        return Refusal(problem or "")

    rw.move_before(loop, op)
    nest = [each for each in [inner, *inner.ancestors] if loop.encloses(each)][::-1]
    loops, carried = _carry(nest, op.init_values, rw)
    for use, argument in zip(copy.op.init_uses, carried):
        use.set(argument)
    rw.before(copy.op)
    tile = iterations() or tile  # again, for the new loops' indices
    tiled = copy.tile(rw, tile)
    for use, write in writes.items():
        part = tiled.ops[0].uses[use.index]
        with rw.before(tiled.ops[0]):
            part.set(tensor.cast_to(rw, write.source, part.value.type))
    parts = [copy.result_tile(rw, result, tile) for result in copy.op.results]
    rw.erase(copy.op)
    _write(loops, tiled.values, carried, parts, rw)
    rw.replace(op, loops[0].results[-len(carried) :])
    return TiledNest(loops, tiled)


def _may_move(loop: Operation, op: Operation) -> bool:
    if loop.block is not op.block or not is_effect_free(loop) or not is_effect_free(op):
        return False
    inside = [user for user in loop.users if user is not op and op.encloses(user)]
    users = [loop.block.ancestor_of(user) for user in loop.users]
    return not inside and not any(user and user.is_before(op) for user in users)


def _only_write(result: Value) -> tensor.SliceInsertion | None:
    """The op that puts `result` together, if that writes each element once."""
    outermost = loop = result.producer
    write: Operation | None = None
    while isinstance(loop, scf.For) and write is None:
        carried, new = loop.carried_arguments[result.index], loop.yielded_uses[result.index].value
        if isinstance(new.producer, scf.For) and new.producer.init_args[new.index] is carried:
            loop, result = new.producer, new
        else:
            write = new.producer or loop
    if isinstance(loop, scf.Forall):
        carried = loop.carried_arguments[result.index]
        writes = [op for op in loop.updates.ops if carried in op.operands[1:]]
        write = writes[0] if len(writes) == 1 else None
    if outermost is None or not isinstance(write, tensor.SliceInsertion):
        return None
    is_plain = write.dest is carried and write.has_unit_strides and not write.dropped_dims
    return write if is_plain and is_partition(write, result.type.shape, outermost) else None


def _carry(
    nest: Sequence[Operation], inits: Sequence[Value], rw: Rewriter
) -> tuple[list[scf.For | scf.Forall], Sequence[Value]]:
    """Makes each loop of `nest` carry more values. Returns the new loops and those values."""
    loops = []
    for loop in nest:
        assert isinstance(loop, scf.For | scf.Forall)
        loops.append(with_more_inits(loop, inits, rw))
        inits = loops[-1].carried_arguments[-len(inits) :]
    return loops, inits


def _write(
    loops: Sequence[scf.For | scf.Forall],
    values: Sequence[Value],
    carried: Sequence[Value],
    parts: Sequence[Tile],
    rw: Rewriter,
) -> None:
    updates = zip(values, carried, parts)
    if isinstance(forall := loops[-1], scf.Forall):
        rw.at_end(forall.updates)
        for value, whole, at in updates:
            rw.insert(tensor.ParallelInsertSlice.of(value, whole, *at.lists))
        return
    values = [
        rw.emit(tensor.InsertSlice.of(value, whole, *at.lists)) for value, whole, at in updates
    ]
    for loop in reversed(loops):
        rw.before(end := loop.body.terminator)
        rw.replace(end, scf.Yield([*end.operands, *values]))
        values = loop.results[-len(values) :]
