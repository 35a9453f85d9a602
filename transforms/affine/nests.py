"""Finds nests of affine.for loops, counts their iterations and rearranges them."""

from __future__ import annotations

from itertools import cycle
from math import gcd

from pyopt.dialects import affine, arith
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import Applied, canonical, fully_composed
from pyopt.hints import TYPE_CHECKING, Sequence, TypeVar
from pyopt.ir import FUNCTION, ISOLATED, AffineExpr, AffineMap, Block, Operation, Value
from pyopt.ir.affine import AffineConstant
from pyopt.rewrite import Rewriter

if TYPE_CHECKING:
    from pyopt.dialects import scf

LoopT = TypeVar("LoopT", bound="affine.For | scf.For")


def enclosing_loops(op: Operation) -> list[affine.For]:
    """The loops around `op`, outermost first."""
    return [outer for outer in reversed(op.ancestors) if isinstance(outer, affine.For)]


def outermost_loops(root: Operation) -> list[affine.For]:
    return [loop for loop in root.find(affine.For) if loop.enclosing(affine.For) is None]


def perfect_nest(root: LoopT) -> list[LoopT]:
    """`root` and, in turn, each loop that is all that the one before contains."""
    nest = [root]
    while isinstance(inner := nest[-1].body.first, type(root)):
        if inner.next is not nest[-1].body.last:
            break
        nest.append(inner)
    return nest


def is_rectangular(nest: Sequence[affine.For]) -> bool:
    """Whether no loop of `nest` takes a bound or an initial value from within it."""
    return all(nest[0].is_defined_outside(value) for loop in nest for value in loop.operands)


def is_normalized(loop: affine.For) -> bool:
    return loop.constant_lower_bound == 0 and loop.step == 1


def is_empty(loop: affine.For) -> bool:
    return loop.body.first is loop.body.last


def has_plain_bounds(loop: affine.For) -> bool:
    """Whether neither bound is a minimum or a maximum."""
    return len(loop.lower_bound_map.results) == len(loop.upper_bound_map.results) == 1


def lower_bound(loop: affine.For) -> Applied:
    return loop.lower_bound_map, list(loop.lower_bound_operands)


def upper_bound(loop: affine.For) -> Applied:
    return loop.upper_bound_map, list(loop.upper_bound_operands)


def new_loop(
    lower: Applied, upper: Applied, step: int = 1, inits: Sequence[Value] = ()
) -> affine.For:
    return affine.For(lower[1], upper[1], inits, lower[0], upper[0], step)


def move_body(source: Block, target: Block) -> None:
    """Moves the ops of `source` to the end of `target`. Each keeps its terminator."""
    for op in source.ops_without_terminator:
        op.move_before(target.terminator)


def difference(left: Applied, right: Applied) -> Applied:
    """Each result of `left` less the corresponding result of `right`, or its only one."""
    both, values = joined([left, right])
    count = len(left[0].results)
    pairs = zip(both.results[:count], cycle(both.results[count:]))
    map, values = canonical(*fully_composed(both.with_results([a - b for a, b in pairs]), values))
    return map.simplified(), values


def of_index(index: Value, expr: AffineExpr) -> Applied:
    """`expr`, whose dimension 0 is `index`."""
    return AffineMap(1, 0, [expr]), [index]


def trip_count_map(loop: affine.For) -> Applied | None:
    """A map whose least result, unless negative, is the number of iterations.

    None if the lower bound is a maximum.
    """
    if (count := loop.trip_counts[0]) is not None:
        return AffineMap.constant(count), []
    if len(loop.lower_bound_map.results) != 1:
        return None
    spans, values = difference(upper_bound(loop), lower_bound(loop))
    return spans.with_results([span.ceildiv(loop.step) for span in spans.results]), values


def constant_trip_count(loop: affine.For) -> int | None:
    """Unlike `Loop.trip_counts`, this sees that maps such as `d0` and `d0 + 4` cancel."""
    counts = trip_count_map(loop)
    numbers = None if counts is None else counts[0].constant_results
    return max(0, min(numbers)) if numbers else None


def trip_count_divisor(loop: affine.For) -> int:
    """The greatest number known to divide the number of iterations; 0 if there are none."""
    counts = trip_count_map(loop)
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


def same_chunk(loop: affine.For, depth: int, size: int) -> str:
    """For `Dependence.holds_where`: two iterations of `loop` may be in one run of `size`."""
    start, span = loop.constant_lower_bound, size * loop.step
    if start is None:
        reach = span - loop.step
        return f"{-reach} <= j{depth} - i{depth} <= {reach}"
    return " = ".join(f"floor(({name}{depth} + {-start}) / {span})" for name in "ij")


def substitute_index(loop: affine.For, original: Applied) -> None:
    """Makes the body use `original`, a function of the induction variable, in place of it."""
    index = loop.induction_variable
    apply = Rewriter(loop.body.first, loop.location).insert(affine.Apply(*original))
    index.replace_uses(apply.result, lambda use: use.op is not apply)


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
    return values[0] if map is AffineMap.identity(1) else rw.emit(affine.Apply(map, values))
