"""Splits an scf.parallel into a loop over tiles and one within a tile."""

from __future__ import annotations

from pyopt.dialects import affine, arith, scf
from pyopt.hints import Sequence
from pyopt.ir import I1, AffineMap, Value
from pyopt.ir.affine import dim_exprs
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal


def tile_parallel(
    loop: scf.Parallel, sizes: Sequence[int], rw: Rewriter, has_fixed_tiles: bool = False
) -> tuple[scf.Parallel, scf.Parallel] | Refusal:
    """Returns the outer and the inner loop. The size is 1 for a dimension that `sizes` leaves out.

    With `has_fixed_tiles`, the last tile is as large as any, and skips what is past the end.
    """
    if loop.results:
        return Refusal("it reduces")
    rw.before(loop)
    bounds, rank = loop.bounds, len(loop.step)
    sizes = [*sizes, *[1] * rank][:rank]
    zero = arith.index(rw, 0)
    factors = [arith.index(rw, size) for size in sizes]
    spans = [rw.emit(arith.MulI(step, factor)) for step, factor in zip(loop.step, factors)]
    outer = rw.insert(scf.Parallel(loop.lower_bound, loop.upper_bound, spans))
    starts = outer.induction_variables

    rw.at_start(outer.body)
    counts = loop.trip_counts
    ragged = [d for d, count in enumerate(counts) if count is None or count % sizes[d]]
    extents = list(spans)
    if not has_fixed_tiles:
        span, end, start = dim_exprs(3)
        what_is_left = AffineMap(3, 0, [span, end - start])
        for d in ragged:
            extents[d] = rw.emit(affine.Min(what_is_left, [spans[d], bounds[d][1], starts[d]]))
    inner = rw.insert(scf.Parallel([zero] * rank, extents, loop.step))

    end_of_body = inner.body.terminator
    rw.before(end_of_body)
    indices = [rw.emit(arith.AddI(*pair)) for pair in zip(inner.induction_variables, starts)]
    if has_fixed_tiles and ragged:
        guard = rw.insert(scf.If(_is_in_bounds(outer, inner, indices, rw)))
        end_of_body = guard.then_block.terminator
    rw.inline_body(loop.body, end_of_body, indices)
    rw.erase(loop)
    return outer, inner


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
