"""Steps that cut an op into tiles, and fuse its neighbours into the loops over them."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg, memref, scf, tensor, transform
from pyopt.dialects.transform.extensions import tiling
from pyopt.hints import Any, Sequence
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.interfaces.tiling import Tileable, tiling_model
from pyopt.ir import DYNAMIC, I64, CompileError, IntegerAttr, Operation, Value
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Lists,
    Silenceable,
    accepted,
    for_each,
    pattern_sets,
    steps,
)
from pyopt.passes.transform.sizes import shared_sizes, sizes_for_each, sizes_in
from pyopt.rewrite import PatternSet, patterns
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.bubbling import slices_first
from pyopt.transforms.tensor.slices import slice_merges
from pyopt.transforms.tiling import parts
from pyopt.transforms.tiling.consumers import fuse_consumer
from pyopt.transforms.tiling.containers import fuse_into
from pyopt.transforms.tiling.fusion import fuse_producers
from pyopt.transforms.tiling.loops import (
    TiledNest,
    count_from_zero,
    tile_dynamic_loops,
    tile_with_for,
    tile_with_forall,
)


def _model(step: Operation, op: Operation) -> Tileable[Any]:
    if (model := tiling_model(op)) is None:
        message = "only ops implementing TilingInterface are supported"
        raise Silenceable(step, message).at(op, "target op")
    return model


def _handles(step: Operation, nest: TiledNest) -> tuple[Any, ...]:
    """The tiled ops and each loop. A size that has turned out to be 0 leaves the last empty."""
    return (list(nest.tiled.ops), *nest.loops, *[[]] * len(step.results))[: len(step.results)]


@steps.on(tiling.TileUsingFor)
def tile_using_for(step: tiling.TileUsingFor, run: Interpreter) -> Lists:
    ops = run.ops(step.target)
    sizes = dict(
        zip(ops, sizes_for_each(step, run, step.static_sizes, step.dynamic_sizes, len(ops)))
    )

    @for_each()
    def tile(step: tiling.TileUsingFor, run: Interpreter, op: Operation) -> object:
        count, given = len(_model(step, op).iterators), len(sizes[op])
        if given > count:
            message = f"too many tiles provided, expected at most {count} found {given}"
            raise Silenceable(step, message).at(op, "target op")
        scalable = [bool(flag) for flag in step.scalable_sizes]
        nest = tile_with_for(op, sizes[op], run.rw, step.interchange, scalable)
        return _handles(step, accepted(step, op, nest))

    return tile(step, run)


@steps.on(tiling.TileUsingForall)
@for_each()
def tile_using_forall(step: tiling.TileUsingForall, run: Interpreter, op: Operation) -> object:
    rank, packed = len(_model(step, op).iterators), step.packed_num_threads
    counts = shared_sizes(step, run, step.static_num_threads, step.num_threads, packed)
    sizes = shared_sizes(step, run, step.static_tile_sizes, step.tile_sizes, step.packed_tile_sizes)
    made = tile_with_forall(op, (counts or sizes)[:rank], run.rw, bool(counts), step.mapping)
    nest = accepted(step, op, made)
    for loop in nest.loops:
        assert isinstance(loop, scf.Forall)
        count_from_zero(loop, run.rw)
    return _handles(step, nest)


@steps.on(tiling.Scalarize)
@for_each(linalg.Structured)
def scalarize(step: tiling.Scalarize, run: Interpreter, op: linalg.Structured) -> object:
    return list(accepted(step, op, tile_dynamic_loops(op, run.rw)).tiled.ops)


@steps.on(tiling.Fuse)
@for_each()
def fuse(step: tiling.Fuse, run: Interpreter, op: Operation) -> object:
    if not op.results or tiling_model(op) is None:
        raise step.plain_error("only TilingInterface ops are supported")
    sizes = shared_sizes(step, run, step.static_tile_sizes, step.tile_sizes)
    places = shared_sizes(step, run, step.static_tile_interchange, step.tile_interchange)
    order = [-1 if number is None else number for number in map(constant_int, places)]
    sizes = sizes[: len(_model(step, op).iterators)]
    if step.use_forall:
        nest = accepted(step, op, tile_with_forall(op, sizes, run.rw, order=order))
    else:
        nest = accepted(step, op, tile_with_for(op, sizes, run.rw, order))
    cleanups = patterns.own(tensor.ExtractSlice) | slice_merges | slices_first
    fuse_producers(nest, run.rw, cleanups if step.apply_cleanup else None)
    return _handles(step, nest)


@steps.on(tiling.FuseIntoContaining)
def fuse_into_containing(step: tiling.FuseIntoContaining, run: Interpreter) -> Lists:
    containers, fused = run.ops(step.container), list[Operation]()
    if len(containers) != 1:
        message = f"requires exactly one containing_op handle (got {len(containers)})"
        raise CompileError(step.location, message)
    container, remaining = containers[0], list(dict.fromkeys(run.ops(step.producers)))
    while remaining:
        counts = {op: sum(map(container.encloses, op.users)) for op in remaining}
        producer = next((op for op, count in counts.items() if count), None)
        if producer is None:
            message = "could not find next producer to fuse into container"
            raise Silenceable(step, message).at(container, "containing op")
        if counts[producer] == 1:
            remaining.remove(producer)
        with run.rw.located(producer.location):
            ops, container = accepted(step, producer, fuse_into(producer, container, run.rw))
        fused += ops
    return [fused, [container]]


@steps.on(tiling.FuseConsumer)
@for_each()
def fuse_into_loop(step: tiling.FuseConsumer, run: Interpreter, op: Operation) -> object:
    loops = [loop for loop in run.ops(step.loop) if op in loop.users]
    if len(loops) != 1:
        return Refusal("it must use exactly one of the loops")
    return list(accepted(step, op, fuse_consumer(op, loops[0], run.rw)).tiled.ops)


def _check_loop(step: Operation, op: Operation, loop: int) -> Tileable[Any]:
    if (model := tiling_model(op)) is None:
        raise Silenceable(step, "only applies to structured ops").at(op, "target op")
    if not 0 <= loop < len(model.iterators):
        raise Silenceable(step, f"dimension {loop} does not exist in target op").at(op, "target op")
    return model


def _split(step: tiling.Split, run: Interpreter, op: Operation, point: Mixed) -> list[Operation]:
    _check_loop(step, op, step.dimension)
    with run.rw.located(op.location):
        return accepted(step, op, parts.split(op, step.dimension, point, run.rw))


@steps.on(tiling.Split)
def split(step: tiling.Split, run: Interpreter) -> Lists:
    ops, handle = run.ops(step.target), step.chunk_sizes
    points = sizes_in(step, run, handle) if handle else [step.static_chunk_sizes] * len(ops)
    if step.multiway:
        if len(ops) != 1:
            message = f"requires exactly one target when multiway split is enabled (got {len(ops)})"
            raise Silenceable(step, message)
        for index, point in enumerate(points):
            ops[index:] = _split(step, run, ops[index], point) if index < len(ops) else []
        return [ops]
    if len(points) != len(ops):
        raise CompileError(
            step.location,
            f"expected the dynamic split point handle to point to as many operations "
            f"({len(points)}) as the target handle ({len(ops)})",
        )
    halves = [_split(step, run, op, point) for op, point in zip(ops, points)]
    if len(set(map(len, halves))) > 1:
        message = "splitting does not produce the second part for a subset of targets"
        error = Silenceable(step, message)
        error.note("expected splitting to produce the second part of all or none of the targets")
        raise error.at(min(halves, key=len)[0], "first target with no second part")
    return [[op for column in zip(*halves) for op in column]]


def _static_size(step: tiling.SizeChoice, op: Operation, loop: int) -> int | None:
    """The size of a loop if the results are parameters. Else they are to be computed in IR."""
    if not transform.param_handle.accepts(step.types[0]):
        return None
    if not isinstance(op, linalg.Structured) or DYNAMIC in op.static_loop_sizes:
        message = "cannot compute parametric tile sizes for dynamically shaped payload op"
        raise Silenceable(step, message).at(op, "payload op")
    return op.static_loop_sizes[loop]


def _items(sizes: Sequence[Mixed]) -> list[Any]:
    return [size.producer if isinstance(size, Value) else IntegerAttr(size, I64) for size in sizes]


@steps.on(tiling.MultiTileSizes)
@for_each()
def multitile_sizes(step: tiling.MultiTileSizes, run: Interpreter, op: Operation) -> object:
    model, wanted = _check_loop(step, op, step.dimension), (step.target_size, step.divisor)
    if min(wanted) <= 0:
        return Refusal("the size and the divisor must be positive")
    if (total := _static_size(step, op, step.dimension)) is None:
        return tuple(_items(parts.compute_two_sizes(run.rw, model, step.dimension, *wanted)))
    if (sizes := parts.two_sizes(total, *wanted)) is None:
        raise Silenceable(step, "failed to compute multi-size tiling sizes")
    return tuple(_items(sizes))


@steps.on(tiling.ContinuousTileSizes)
@for_each()
def continuous_sizes(step: tiling.ContinuousTileSizes, run: Interpreter, op: Operation) -> object:
    if (count := len(run.ops(step.target))) != 1:
        raise Silenceable(step, f"requires exactly one target (got {count})")
    model, target = _check_loop(step, op, step.dimension), step.target_size
    if not target:
        return Refusal("the size must be positive")
    if (total := _static_size(step, op, step.dimension)) is None:
        return tuple(
            map(_items, parts.compute_falling_sizes(run.rw, model, step.dimension, target))
        )
    return tuple(map(_items, parts.falling_sizes(total, target)))


@pattern_sets.on(tiling.Canonicalization)
def tiling_canonicalization(op: Operation) -> PatternSet:
    own = patterns.own(
        *(affine.Apply, affine.For, affine.Min, affine.Max, arith.Constant),
        *(memref.SubView, memref.View, scf.For, scf.Parallel, linalg.Structured),
        *(tensor.Cast, tensor.Empty, tensor.ExtractSlice, tensor.InsertSlice, tensor.Pad),
    )
    return own | patterns.group("linalg") | patterns.group("linalg.fill")
