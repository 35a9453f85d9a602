"""Steps that turn a reduction into several partial ones, and one that combines them."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.dialects.transform.extensions import reductions
from pyopt.ir import CompileError, Operation
from pyopt.passes.transform.interpreter import Interpreter, accepted, for_each, steps
from pyopt.transforms.linalg.reductions import split_by_scaling, split_by_shape
from pyopt.transforms.tiling.reductions import PartialReduction, tile_reduction


@steps.on(reductions.SplitReduction)
@for_each(linalg.Structured)
def split(step: reductions.SplitReduction, run: Interpreter, op: linalg.Structured) -> object:
    factor, place = step.split_factor, step.insert_split_dimension
    if step.use_scaling_algorithm:
        return split_by_scaling(op, factor, place, run.rw, step.use_alloc)
    return split_by_shape(op, factor, place, run.rw, step.use_alloc, step.inner_parallel)


def _handles(step: Operation, made: PartialReduction) -> tuple[Operation, ...]:
    ops = (*made.fills, *made.nest.tiled.ops, *made.merges, made.nest.loops[0])
    if len(ops) != len(step.results):
        raise CompileError(
            step.location,
            f"application of {step.name} expected to produce {len(step.results)} results "
            f"(actually produced {len(ops)}).",
        )
    return ops


@steps.on(reductions.TileReductionUsingFor)
@for_each()
def tile_with_for(
    step: reductions.TileReductionUsingFor, run: Interpreter, op: Operation
) -> object:
    made = tile_reduction(op, step.tile_sizes, run.rw, step.reduction_dims)
    return _handles(step, accepted(step, op, made))


@steps.on(reductions.TileReductionUsingForall)
@for_each()
def tile_with_forall(
    step: reductions.TileReductionUsingForall, run: Interpreter, op: Operation
) -> object:
    counts, loops = step.num_threads, step.reduction_dims
    made = tile_reduction(
        op, counts or step.tile_sizes, run.rw, loops, True, bool(counts), step.mapping
    )
    return _handles(step, accepted(step, op, made))
