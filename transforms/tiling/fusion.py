"""Computes a part of a tensor where that part is taken."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.hints import Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.interfaces.slices import without_dims
from pyopt.interfaces.tiling import Tile, Tiled, tiling_model
from pyopt.ir import Operation, Use, Value
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import PatternSet, Rewriter, apply_to_ops
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tiling.coverage import is_partition
from pyopt.transforms.tiling.loops import TiledNest, destinations_of, with_inits


def tile_for(
    slice: tensor.ExtractSlice, result: Value, inits: Sequence[Value] | None, rw: Rewriter
) -> Tiled | Refusal:
    """Inserts before `slice` what computes just that part of `result`, if need be into `inits`."""
    if result.producer is None or (model := tiling_model(result.producer)) is None:
        return Refusal("its source is not made by an op that can be tiled")
    if not slice.has_unit_strides:
        return Refusal("it has strides")
    if not is_effect_free(result.producer):
        return Refusal("its source is made with effects, which must not be repeated")
    rw.before(slice)
    if inits is not None:
        model = with_inits(rw, model, inits)
    wanted = Tile(slice.mixed_offsets, slice.mixed_sizes)
    tile = model.iterations_for_result(rw, model.op.results[result.index], wanted)
    outcome: Tiled | Refusal = Refusal("no box of iterations computes just that part")
    if tile is not None:
        problem = model.problem([0 if constant_int(n) == 0 else None for n in tile.offsets])
        outcome = Refusal(problem) if problem else model.tile(rw, tile)
    if inits is not None:
        rw.erase(model.op)
    return outcome


def shaped_like(
    rw: Rewriter, part: Value, slice: tensor.ExtractSlice, sizes: Sequence[Mixed]
) -> Value:
    """`part`, which has these `sizes`, as the type of `slice`."""
    if slice.type.rank < len(sizes):
        whole = Tile([0] * len(sizes), sizes)
        type = tensor.slice_type(part, without_dims(sizes, slice.dropped_dims))
        part = rw.emit(tensor.ExtractSlice.of(part, *whole.lists, type))
    return tensor.cast_to(rw, part, slice.type)


def fuse_producer(
    slice: tensor.ExtractSlice, rw: Rewriter, loops: Sequence[Loop] = ()
) -> Tiled | Refusal:
    """Gives the users of `slice` a tile of the op that makes its source. Neither op is erased.

    If `loops` carry the source, that op is the one that starts it, and they then start without it.
    """
    start = starting_use(slice.source, loops)
    result = slice.source if start is None else start.value
    producer, inits = result.producer, []
    if start is not None and not is_partition(slice, result.type.shape, start.op):
        return Refusal("the loops do not visit each element of it once")
    if isinstance(producer, DestinationStyle):
        inits = destinations_of(rw, producer)
        inits[result.index] = slice.source if start else inits[result.index]
    if isinstance(tiled := tile_for(slice, result, inits, rw), Refusal):
        return tiled
    part = shaped_like(rw, tiled.values[result.index], slice, slice.mixed_sizes)
    rw.replace_uses(slice.result, part)
    if start is not None and isinstance(producer, DestinationStyle):
        start.set(producer.tied_init(result).value)
    return tiled


def carried_by(loop: Loop) -> dict[Value, Use]:
    """The operand that starts each value that `loop` carries."""
    return dict(zip(loop.carried_arguments, loop.init_uses))


def starting_use(value: Value, loops: Sequence[Loop]) -> Use | None:
    """The operand of the outermost of `loops` that all of them carry to `value`."""
    use = None
    for loop in reversed(loops):
        if (use := carried_by(loop).get(value)) is None:
            break
        value = use.value
    return use


def fuse_producers(nest: TiledNest, rw: Rewriter, cleanups: PatternSet | None = None) -> None:
    """Fuses into the loops of `nest` all that its tiles depend on, as far as that can be tiled.

    The `cleanups` are applied to each new slice, and may move it past other ops.
    """
    producers: list[Operation] = []
    pending = _cleaned(nest.tiled.slices, nest.loops[-1], cleanups) if nest.loops else []
    for slice in pending:
        if not isinstance(slice, tensor.ExtractSlice) or slice.is_erased:
            continue
        start = starting_use(slice.source, nest.loops)
        result = start.value if start else slice.source
        if (producer := result.producer) is None:
            continue
        if not isinstance(tiled := fuse_producer(slice, rw, nest.loops), Refusal):
            producers.append(producer)
            pending += _cleaned(tiled.slices, nest.loops[-1], cleanups)
        elif is_effect_free(producer) and not (start and tiling_model(producer)):
            with rw.before(slice):  # MLIR leaves the copies that it tried it on
                rw.clone(slice, {slice.source: rw.clone(producer).results[result.index]})
    for producer in producers:
        if not producer.is_erased and not producer.is_used:
            rw.erase(producer)


def _cleaned(
    slices: Sequence[Operation], loop: Loop, cleanups: PatternSet | None
) -> list[Operation]:
    if cleanups is None:
        return list(slices)
    known = set(loop.find(tensor.ExtractSlice))
    apply_to_ops(slices, cleanups, reach="new")
    return [*slices, *[slice for slice in loop.find(tensor.ExtractSlice) if slice not in known]]
