"""Turns perfectly nested loops with independent bounds into one loop."""

from __future__ import annotations

from pyopt.dialects import affine, arith
from pyopt.dialects.affine.analysis import can_be_negative
from pyopt.dialects.affine.validity import affine_scope, is_valid_symbol
from pyopt.hints import Callable, Sequence
from pyopt.ir import INDEX, AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineSymbol
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.nests import LoopT
from pyopt.transforms.refusals import Refusal


def bands(
    nest: Sequence[LoopT], is_band: Callable[[Sequence[LoopT]], bool]
) -> list[Sequence[LoopT]]:
    """The longest runs of two or more loops that `is_band` accepts, the innermost first."""
    found: list[Sequence[LoopT]] = []
    end = len(nest)
    while end > 1:
        start = next((first for first in range(end - 1) if is_band(nest[first:end])), end - 1)
        if start < end - 1:
            found.append(nest[start:end])
        end = start
    return found


def needs_clamp(doubtful: Sequence[bool]) -> list[bool]:
    """Which counts to raise to 0, so that two negative ones cannot make a positive product."""
    return [is_doubtful and any(doubtful[:depth]) for depth, is_doubtful in enumerate(doubtful)]


def at_least_zero(count: Value, rw: Rewriter) -> Value:
    if count.type is not INDEX:
        return rw.fold(arith.MaxSI(count, arith.constant(rw, 0, count.type)))
    return rw.emit(affine.Max(AffineMap(0, 1, [AffineSymbol(0), AffineConstant(0)]), [count]))


def coalesce(band: Sequence[affine.For]) -> affine.For | Refusal:
    """Makes the first loop of a rectangular `band` run all of its iterations."""
    outer, scope = band[0], affine_scope(band[0])
    if not all(map(nests.is_normalized, band)):
        return Refusal("a loop does not count from 0 in steps of 1")
    if any(loop.body.terminator.operands != list(loop.carried_arguments) for loop in band):
        return Refusal("a loop carries values")
    if not all(is_valid_symbol(v, scope) for loop in band for v in loop.upper_bound_operands):
        return Refusal("a bound is not a symbol")
    rw = Rewriter(outer)

    def apply(expr: AffineExpr, dim: Value, symbol: Value) -> Value:
        return rw.emit(affine.Apply(AffineMap(1, 1, [expr]), [dim, symbol]))

    d0, s0 = AffineDim(0), AffineSymbol(0)
    doubtful = [can_be_negative(nests.upper_bound(loop), outer) for loop in band]
    counts: list[Value] = []
    products: list[Value] = []
    for loop, is_clamped in zip(band, needs_clamp(doubtful)):
        kind = affine.Apply if len(loop.upper_bound_map.results) == 1 else affine.Min
        count = rw.emit(kind(*nests.upper_bound(loop)))
        counts.append(at_least_zero(count, rw) if is_clamped else count)
        products.append(apply(d0 * s0, products[-1], counts[-1]) if products else count)
    outer.set_upper_bound(AffineMap.symbol_identity(), products[-1:])

    rw.at_start(outer.body)
    rest, outer_uses = outer.induction_variable, outer.induction_variable.uses
    for loop, count in reversed(list(zip(band[1:], counts[1:]))):
        index = apply(d0 % s0, rest, count)
        rest = apply(d0 // s0, rest, count)
        rw.replace(loop, rw.inline_body(loop.body, loop, [index, *loop.inits]))
    for use in outer_uses:
        use.set(rest)
    return outer
