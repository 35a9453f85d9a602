"""Finds nests of affine.for loops, counts their iterations and rearranges them."""

from __future__ import annotations

from math import gcd

from pyopt.dialects import affine, arith
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import Applied, canonical, fully_composed
from pyopt.ir import FUNCTION, ISOLATED, AffineMap, Block, Operation, Value
from pyopt.ir.affine import AffineConstant
from pyopt.rewrite import Rewriter


def enclosing_loops(op: Operation) -> list[affine.For]:
    """The loops around `op`, outermost first."""
    return [outer for outer in reversed(op.ancestors) if isinstance(outer, affine.For)]


def outermost_loops(root: Operation) -> list[affine.For]:
    return [loop for loop in root.find(affine.For) if loop.enclosing(affine.For) is None]


def perfect_nest(root: affine.For) -> list[affine.For]:
    """`root` and, in turn, each loop that is all that the one before contains."""
    nest = [root]
    while isinstance(inner := nest[-1].body.first, affine.For):
        if inner.next is not nest[-1].body.last:
            break
        nest.append(inner)
    return nest


def lower_bound(loop: affine.For) -> Applied:
    return loop.lower_bound_map, list(loop.lower_bound_operands)


def upper_bound(loop: affine.For) -> Applied:
    return loop.upper_bound_map, list(loop.upper_bound_operands)


def new_loop(lower: Applied, upper: Applied, step: int = 1) -> affine.For:
    return affine.For(lower[1], upper[1], (), lower[0], upper[0], step)


def move_body(source: Block, target: Block) -> None:
    """Moves the ops of `source` to the end of `target`. Each keeps its terminator."""
    for op in source.ops_without_terminator:
        op.move_before(target.terminator)


def trip_counts(loop: affine.For) -> Applied | None:
    """A map whose least result, unless negative, is the number of iterations.

    None if the lower bound is a maximum.
    """
    if (count := loop.trivial_trip_count) is not None:
        return AffineMap.constant(count), []
    if len(loop.lower_bound_map.results) != 1:
        return None
    both, values = joined([fully_composed(*upper_bound(loop)), fully_composed(*lower_bound(loop))])
    *ends, start = both.results
    spans, values = canonical(both.with_results([end - start for end in ends]), values)
    spans = spans.simplified()
    return spans.with_results([span.ceildiv(loop.step) for span in spans.results]), values


def constant_trip_count(loop: affine.For) -> int | None:
    counts = trip_counts(loop)
    numbers = None if counts is None else counts[0].constant_results
    return max(0, min(numbers)) if numbers else None


def trip_count_divisor(loop: affine.For) -> int:
    """The greatest number known to divide the number of iterations; 0 if there are none."""
    counts = trip_counts(loop)
    if counts is None:
        return 1
    return gcd(
        *(
            max(0, count.value)
            if isinstance(count, AffineConstant)
            else count.largest_known_divisor
            for count in counts[0].results
        )
    )


def promote_single_iteration(loop: affine.For) -> bool:
    """Replaces a loop that runs exactly once by its body. Returns whether it did."""
    if constant_trip_count(loop) != 1:
        return False
    rw = Rewriter(loop)
    index = loop.induction_variable
    if index.is_used:
        index = _first_index(loop, rw)
    rw.replace(loop, rw.inline_body(loop.body, loop, [index, *loop.inits]))
    return True


def _first_index(loop: affine.For, rw: Rewriter) -> Value:
    map, values = lower_bound(loop)
    if (start := loop.constant_lower_bound) is not None:
        function = loop.enclosing_with_trait(ISOLATED)
        if function is not None and function.has_trait(FUNCTION):
            rw.at_start(function.regions[0].entry)
        return arith.index(rw, start)
    return values[0] if map.is_symbol_identity else rw.emit(affine.Apply(map, values))
