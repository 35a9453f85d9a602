"""Steps that give loops to the blocks and threads of a GPU."""

from __future__ import annotations

from math import prod

from pyopt.dialects import arith, gpu, linalg, scf, tensor
from pyopt.dialects.transform.extensions import gpu as ops
from pyopt.hints import Sequence
from pyopt.ir import ArrayAttr, Operation
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Silenceable,
    accepted,
    for_each,
    stands_for,
    steps,
)
from pyopt.rewrite import Rewriter
from pyopt.transforms.gpu.barriers import barrier_elimination
from pyopt.transforms.gpu.copies import threads_for_copy
from pyopt.transforms.gpu.foralls import Distribution
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tiling.loops import count_from_zero, tile_with_forall

_HERE = "when applied to this payload op"
_ONES = (1, 1, 1)
_LARGEST_GRID, _LARGEST_BLOCK = (2**31 - 1, 65535, 65535), (1024, 1024, 64)  # NVIDIA's


def _check_limits(step: Operation, grid: Sequence[int], block: Sequence[int]) -> None:
    for sizes, most in ((grid, _LARGEST_GRID), (block, _LARGEST_BLOCK)):
        if prod(sizes) > most[0] or any(map(int.__gt__, sizes, most)):
            raise Silenceable(
                step,
                f"Trying to launch a GPU kernel with grid_dims = {tuple(grid)} block_dims = "
                f"{tuple(block)}. It is larger than the limits.",
            )


def _resize(rw: Rewriter, launch: gpu.Launch, first: int, sizes: Sequence[int]) -> None:
    with rw.after_value(launch.block_x), rw.located(launch.block_x.location):
        for position, size in enumerate(sizes, len(launch.dependencies) + first):
            launch.set_operand(position, arith.index(rw, size))


def _distribution(
    step: Operation, loop: scf.Forall, basis: Sequence[int], warp_size: int | None = None
) -> Distribution:
    made = Distribution.of(loop, basis, warp_size)
    if isinstance(made, Refusal):
        raise step.plain_error(made.reason)
    return made


@steps.on(ops.MapForallToBlocks)
@for_each()
def map_to_blocks(step: ops.MapForallToBlocks, run: Interpreter, op: Operation) -> object:
    if not step.generate_gpu_launch and not isinstance(op, gpu.Launch):
        message = "Given target is not gpu.launch, set `generate_gpu_launch` attribute"
        raise Silenceable(step, message).at(op, _HERE)
    loops = [loop for loop in op.find(scf.Forall) if loop.enclosing(scf.Forall) is None]
    if len(loops) != 1:
        raise Silenceable(step, "could not find a unique topLevel scf.forall").at(op, _HERE)
    if not step.generate_gpu_launch and not step.grid_dims:
        raise step.plain_error("transform require size-3 mapping")
    (loop,), rw = loops, run.rw
    distribution = _distribution(step, loop, step.grid_dims)
    _check_limits(step, distribution.basis, _ONES)
    rw.before(loop)
    if step.generate_gpu_launch:
        ones = [arith.index(rw, 1)] * 3
        op = rw.insert(gpu.Launch.over(ones, ones))
        with rw.at_end(op.body.entry):
            rw.move_before(loop, rw.insert(gpu.Terminator()))
    assert isinstance(op, gpu.Launch)
    with rw.at_start(loop.block):
        arith.index(rw, 0)  # which MLIR leaves here
    distribution.apply(rw)
    _resize(rw, op, 0, distribution.basis)
    return op


@steps.on(ops.MapForallsToThreads)
@for_each()
def map_to_threads(step: ops.MapForallsToThreads, run: Interpreter, op: Operation) -> object:
    sizes, rw = step.block_dims, run.rw
    if not isinstance(op, gpu.Launch):
        raise Silenceable(step, "Given target is not a gpu.launch")
    if len(sizes) != 3 or min(*sizes, step.warp_size) < 1:
        raise step.plain_error("requires size-3 thread mapping")
    _check_limits(step, _ONES, sizes)
    _resize(rw, op, 3, sizes)
    with rw.at_start(op.body.entry):
        zero = arith.index(rw, 0)
    for loop in op.find(scf.Forall, post_order=True):
        _distribution(step, loop, sizes, step.warp_size).apply(rw)
        if step.sync_after_distribute:
            rw.insert(gpu.Barrier())
    for query in op.find(gpu.ThreadId):
        if sizes[query.axis] == 1:
            rw.replace_uses(query.result, zero)
    return op


@steps.on(ops.MapCopyToThreads)
@for_each()
def map_copy(step: ops.MapCopyToThreads, run: Interpreter, op: Operation) -> object:
    def refuse(message: str) -> Exception:
        return Silenceable(step, message).at(op, "target op")

    if not isinstance(op, linalg.Copy | tensor.Pad):
        raise refuse("only linalg.copy and tensor.pad target ops are supported")
    type = (op.results or op.operands)[-1].type
    if not type.has_static_shape or not 1 <= type.rank <= 3:
        raise refuse("only statically sized ops of rank <= 3 are supported")
    bits = type.element_type.width or 64
    counts = threads_for_copy(type.shape, bits, step.total_num_threads, step.desired_bit_alignment)
    if counts is None:
        raise refuse(
            "too few threads to map copy op to threads on the most minor dimension, given "
            "alignment and vector size constraints, try smaller tile size of mapping to more "
            "threads"
        )
    mapping = ArrayAttr([gpu.ThreadMapping(f"linear_dim_{n}") for n in reversed(range(type.rank))])
    nest = accepted(step, op, tile_with_forall(op, counts, run.rw, True, mapping))
    (loop,) = nest.loops
    assert isinstance(loop, scf.Forall)
    count_from_zero(loop, run.rw)
    return loop, list(nest.tiled.ops)


stands_for(ops.EliminateBarriers, barrier_elimination)
