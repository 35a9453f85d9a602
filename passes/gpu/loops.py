"""The passes that make launches of loops."""

from __future__ import annotations

from pyopt.dialects import affine, scf
from pyopt.interfaces.functions import Function
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter
from pyopt.transforms.gpu.nests import nest_to_launch
from pyopt.transforms.gpu.parallel import MAPPING, map_greedily, parallel_to_launch
from pyopt.transforms.refusals import explain


def _outermost(root: Operation) -> list[scf.Parallel]:
    return [loop for loop in root.find(scf.Parallel) if loop.enclosing(scf.Parallel) is None]


class MapParallelLoops(Pass, name="gpu-map-parallel-loops"):
    """Mark outer scf.parallel loops for blocks, and those directly in them for threads."""

    anchor = "func.func"
    display_name = "GpuMapParallelLoopsPass"
    mapping_policy: str = option(
        default="outermost-first",
        choices=("outermost-first", "innermost-first"),
        help="Which dimension gets the x axis.",
    )

    def run(self, op: Operation) -> None:
        for loop in _outermost(op):
            map_greedily(loop, self.mapping_policy == "innermost-first")


class ConvertParallelLoopsToGpu(Pass, name="convert-parallel-loops-to-gpu"):
    """Turn each nest of marked scf.parallel loops into a gpu.launch."""

    display_name = "ConvertParallelLoopToGpuPass"

    def run(self, op: Operation) -> None:
        for loop in _outermost(op):
            if loop.attr(MAPPING) is not None:
                explain(loop, "not launched", parallel_to_launch(loop))


class ConvertAffineForToGpu(Pass, name="convert-affine-for-to-gpu"):
    """Turn the outer affine loops of a function, which must be parallel, into a gpu.launch."""

    display_name = "ConvertAffineForToGPUPass"
    gpu_block_dims: int = option(default=1, minimum=0, help="How many loops go to blocks.")
    gpu_thread_dims: int = option(default=1, minimum=0, help="How many loops go to threads.")

    def can_run_on(self, op: Operation) -> bool:
        return isinstance(op, Function)

    def run(self, op: Operation) -> None:
        for root in op.regions[0].ops:
            if isinstance(root, affine.For):
                nest_to_launch(self._nest(root), self.gpu_block_dims, Rewriter(root))

    def _nest(self, root: affine.For) -> list[affine.For]:
        for level, count in (("block", self.gpu_block_dims), ("thread", self.gpu_thread_dims)):
            if count > 3:
                raise root.plain_error(f"cannot map to more than 3 {level} dimensions")
        nest = [root]
        while len(nest) < self.gpu_block_dims + self.gpu_thread_dims:
            ops = nest[-1].body.ops_without_terminator
            if len(ops) != 1:
                raise nest[-1].plain_error("expected perfectly nested loops in the body")
            if not isinstance(inner := ops[0], affine.For):
                raise inner.plain_error("expected a nested loop")
            if any(map(root.region.defines, inner.operands)):
                raise inner.plain_error(
                    "loops with bounds depending on other mapped loops are not supported"
                )
            nest.append(inner)
        if not self.gpu_block_dims + self.gpu_thread_dims or any(loop.results for loop in nest):
            raise root.plain_error("expected at least one loop to map, and none with results")
        return nest
