"""--scf-parallel-loop-tiling."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import explain
from pyopt.transforms.scf.tiling import tile_parallel


class ParallelLoopTiling(Pass, name="scf-parallel-loop-tiling"):
    """Tile the innermost parallel loops.

    Splits innermost scf.parallel loops without reductions into one over tiles and one within.
    """

    display_name = "SCFParallelLoopTiling"
    no_min_max_bounds: bool = option(
        default=False, help="Give all tiles one size, and skip the iterations past the end."
    )
    parallel_loop_tile_sizes: tuple[int, ...] = option(
        default=(), help="The iterations in a tile, for each dimension; 1 for those left out."
    )

    def run(self, op: Operation) -> None:
        for size in self.parallel_loop_tile_sizes:
            if size <= 0:
                raise op.plain_error(f"tile size cannot be {size}")
        for loop in op.find(scf.Parallel):
            if len(loop.find(scf.Parallel)) == 1:
                sizes, is_fixed = self.parallel_loop_tile_sizes, self.no_min_max_bounds
                explain(loop, "not tiled", tile_parallel(loop, sizes, Rewriter(loop), is_fixed))
