"""--scf-parallel-loop-tiling."""

from __future__ import annotations

from pyopt.dialects import affine, arith, scf
from pyopt.dialects.scf.trips import trip_count
from pyopt.hints import Sequence
from pyopt.ir import I1, AffineMap, Operation, Value
from pyopt.ir.affine import dim_exprs
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter


class ParallelLoopTiling(Pass):
    """Splits innermost scf.parallel loops without reductions into one over tiles and one within."""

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
            if not loop.results and len(loop.find(scf.Parallel)) == 1:
                self._tile(loop)

    def _tile(self, loop: scf.Parallel) -> None:
        rw = Rewriter(loop)
        bounds, rank = loop.bounds, len(loop.step)
        sizes = [*self.parallel_loop_tile_sizes, *[1] * rank][:rank]
        zero = arith.index(rw, 0)
        factors = [arith.index(rw, size) for size in sizes]
        spans = [rw.emit(arith.MulI(step, factor)) for step, factor in zip(loop.step, factors)]
        outer = rw.insert(scf.Parallel(loop.lower_bound, loop.upper_bound, spans))
        starts = outer.induction_variables

        rw.at_start(outer.body)
        counts = [trip_count(*bound) for bound in bounds]
        ragged = [d for d, count in enumerate(counts) if count is None or count % sizes[d]]
        extents = list(spans)
        if not self.no_min_max_bounds:
            span, end, start = dim_exprs(3)
            what_is_left = AffineMap(3, 0, [span, end - start])
            for d in ragged:
                extents[d] = rw.emit(affine.Min(what_is_left, [spans[d], bounds[d][1], starts[d]]))
        inner = rw.insert(scf.Parallel([zero] * rank, extents, loop.step))

        end_of_body = inner.body.terminator
        rw.before(end_of_body)
        indices = [rw.emit(arith.AddI(*pair)) for pair in zip(inner.induction_variables, starts)]
        if self.no_min_max_bounds and ragged:
            guard = rw.insert(scf.If(_is_in_bounds(outer, inner, indices, rw)))
            end_of_body = guard.then_block.terminator
        rw.inline_body(loop.body, end_of_body, indices)
        rw.erase(loop)


def _is_in_bounds(
    outer: scf.Parallel, inner: scf.Parallel, indices: Sequence[Value], rw: Rewriter
) -> Value:
    """Whether `indices`, the original loop's induction variables, are below its upper bounds."""
    inside = arith.constant(rw, True, I1)
    for d, (lower, upper, _) in enumerate(outer.bounds):
        index, step = indices[d], inner.step[d]
        if step.const == 1:  # the form that MLIR gives it, which is right for this step alone
            offset = rw.emit(arith.MulI(inner.induction_variables[d], step))
            index = rw.emit(arith.AddI(offset, outer.induction_variables[d]))
        is_natural = isinstance(lower.const, int) and lower.const >= 0
        below = rw.emit(arith.CmpI("ult" if is_natural else "slt", index, upper))
        inside = rw.emit(arith.AndI(inside, below))
    return inside
