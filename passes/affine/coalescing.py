"""--affine-loop-coalescing."""

from __future__ import annotations

from itertools import pairwise
from math import prod

from pyopt.dialects import affine, arith, scf
from pyopt.dialects.affine.analysis import can_be_negative
from pyopt.dialects.affine.validity import affine_scope, is_valid_symbol
from pyopt.dialects.scf.trips import trip_count
from pyopt.hints import Callable, Sequence
from pyopt.interfaces.mixed import Mixed, as_mixed, constant_int
from pyopt.ir import INDEX, AffineExpr, AffineMap, IntegerType, Operation, Use, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineSymbol, symbol_exprs
from pyopt.passes.affine import nests
from pyopt.passes.affine.base import remark
from pyopt.passes.affine.nests import LoopT
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter

_REFUSAL = "not coalesced"


class LoopCoalescing(Pass):
    """Turns perfectly nested affine.for or scf.for loops with independent bounds into one loop."""

    anchor = "function"

    def run(self, op: Operation) -> None:
        for loop in op.walk():
            if loop.is_erased:
                continue
            if isinstance(loop, affine.For):
                for band in _bands(nests.perfect_nest(loop), nests.is_rectangular):
                    _coalesce_affine(band)
            elif isinstance(loop, scf.For):
                for scf_band in _bands(nests.perfect_nest(loop), _is_scf_band):
                    _coalesce_scf(scf_band)


def _bands(
    nest: Sequence[LoopT], is_band: Callable[[Sequence[LoopT]], bool]
) -> list[Sequence[LoopT]]:
    """The longest runs of two or more loops that `is_band` accepts, the innermost first."""
    bands: list[Sequence[LoopT]] = []
    end = len(nest)
    while end > 1:
        start = next((first for first in range(end - 1) if is_band(nest[first:end])), end - 1)
        if start < end - 1:
            bands.append(nest[start:end])
        end = start
    return bands


def _needs_clamp(doubtful: Sequence[bool]) -> list[bool]:
    """Which counts to raise to 0, so that two negative ones cannot make a positive product."""
    return [is_doubtful and any(doubtful[:depth]) for depth, is_doubtful in enumerate(doubtful)]


def _at_least_zero(count: Value, rw: Rewriter) -> Value:
    if count.type is not INDEX:
        return rw.fold(arith.MaxSI(count, arith.constant(rw, 0, count.type)))
    return rw.emit(affine.Max(AffineMap(0, 1, [AffineSymbol(0), AffineConstant(0)]), [count]))


# affine.for


def _coalesce_affine(band: Sequence[affine.For]) -> None:
    outer, scope = band[0], affine_scope(band[0])
    if not all(map(nests.is_normalized, band)):
        remark(outer, f"{_REFUSAL}: a loop does not count from 0 in steps of 1")
        return
    if any(loop.body.terminator.operands != list(loop.carried_arguments) for loop in band):
        remark(outer, f"{_REFUSAL}: a loop carries values")
        return
    if not all(is_valid_symbol(v, scope) for loop in band for v in loop.upper_bound_operands):
        remark(outer, f"{_REFUSAL}: a bound is not a symbol")
        return
    rw = Rewriter(outer)

    def apply(expr: AffineExpr, dim: Value, symbol: Value) -> Value:
        return rw.emit(affine.Apply(AffineMap(1, 1, [expr]), [dim, symbol]))

    d0, s0 = AffineDim(0), AffineSymbol(0)
    doubtful = [can_be_negative(nests.upper_bound(loop), outer) for loop in band]
    counts: list[Value] = []
    products: list[Value] = []
    for loop, is_clamped in zip(band, _needs_clamp(doubtful)):
        kind = affine.Apply if len(loop.upper_bound_map.results) == 1 else affine.Min
        count = rw.emit(kind(*nests.upper_bound(loop)))
        counts.append(_at_least_zero(count, rw) if is_clamped else count)
        products.append(apply(d0 * s0, products[-1], counts[-1]) if products else count)
    outer.set_upper_bound(AffineMap.symbol_identity(), products[-1:])

    rw.at_start(outer.body)
    rest, outer_uses = outer.induction_variable, outer.induction_variable.uses
    for loop, count in reversed(list(zip(band[1:], counts[1:]))):
        index = apply(d0 % s0, rest, count)
        rest = apply(d0 // s0, rest, count)
        rw.replace(loop, rw.inline_body(loop.body, loop, [index, *loop.inits]))
    _redirect(outer_uses, rest)


# scf.for


def _is_scf_band(band: Sequence[scf.For]) -> bool:
    """Whether the bounds are independent, and each loop hands its values straight to the next."""
    outer = band[0]
    for loop in band:
        if not all(map(outer.is_defined_outside, loop.operands[:3])):
            return False
        if loop.step.type is not outer.step.type or loop.unsigned_cmp:
            return False
    return all(
        list(loop.carried_arguments) == list(inner.init_args)
        and loop.body.terminator.operands == list(inner.results)
        and all(value.has_one_use for value in loop.carried_arguments)
        for loop, inner in pairwise(band)
    )


def _coalesce_scf(band: Sequence[scf.For]) -> None:
    outer, body, type = band[0], band[-1].body, band[0].step.type
    if obstacle := _scf_obstacle(band):
        remark(outer, f"{_REFUSAL}: {obstacle}")
        return
    rw = Rewriter(outer)
    counts: list[Value] = []
    for loop, is_clamped in zip(band, _needs_clamp([_may_run_backwards(each) for each in band])):
        lower, upper, step = loop.operands[:3]
        rw.before(outer)
        count = _trip_count(lower, upper, step, rw)
        loop.lower_bound = arith.constant(rw, 0, type)
        count = arith.value_of(rw, count)
        counts.append(_at_least_zero(count, rw) if is_clamped else count)
        loop.step = arith.constant(rw, 1, type)
        rw.at_start(body)
        uses = loop.induction_variable.uses
        _redirect(uses, _original_index(loop.induction_variable, lower, step, rw))
    rw.before(outer)
    total: Mixed = 1
    if type is INDEX:
        for count in counts:
            total = affine.folded_product(rw, [total, count])
    else:
        total = arith.product(rw, [count for count in counts if count.const != 1] or counts[:1])
    outer.upper_bound = arith.value_of(rw, total)

    rw.at_start(body)
    uses = outer.induction_variable.uses
    first, *others = _digits(outer.induction_variable, counts, rw)
    _redirect(uses, first)
    for loop, index in reversed(list(zip(band[1:], others))):
        rw.replace(loop, rw.inline_body(loop.body, loop, [index, *loop.init_args]))


def _scf_obstacle(band: Sequence[scf.For]) -> str | None:
    counts = [trip_count(*loop.bounds[0]) for loop in band]
    steps = [constant_int(loop.step) for loop in band]
    if 0 in counts or any(step is not None and step <= 0 for step in steps):
        return "a loop never runs, or has no positive step"
    type = band[0].step.type
    width = type.width if isinstance(type, IntegerType) else 64
    if prod(filter(None, counts)) >= 2 ** (width - 1) or (None in counts and width < 32):
        return f"the number of iterations may not fit in '{type}'"
    return None


def _may_run_backwards(loop: scf.For) -> bool:
    """Whether the upper bound may be below the lower one."""
    if loop.step.type is not INDEX:
        return trip_count(*loop.bounds[0]) is None
    lower, upper = symbol_exprs(2)
    return can_be_negative((AffineMap(0, 2, [upper - lower]), loop.operands[:2]), loop)


def _trip_count(lower: Value, upper: Value, step: Value, rw: Rewriter) -> Mixed:
    if step.type is INDEX:
        start, end, stride = symbol_exprs(3)
        return affine.folded_apply(rw, (end - start).ceildiv(stride), [lower, upper, step])
    span = upper if lower.const == 0 else rw.fold(arith.SubI(upper, lower))
    return span if step.const == 1 else rw.fold(arith.CeilDivSI(span, step))


def _original_index(index: Value, lower: Value, step: Value, rw: Rewriter) -> Value:
    if step.type is INDEX:
        start, stride = symbol_exprs(2)
        original = affine.folded_apply(rw, AffineDim(0) * stride + start, [index, lower, step])
        return arith.value_of(rw, original)
    scaled = index if step.const == 1 else rw.emit(arith.MulI(index, step))
    return scaled if lower.const == 0 else rw.emit(arith.AddI(scaled, lower))


def _digits(index: Value, counts: Sequence[Value], rw: Rewriter) -> Sequence[Value]:
    """The iteration of each original loop."""
    if index.type is INDEX:
        return rw.insert(affine.DelinearizeIndex.of(index, [as_mixed(n) for n in counts])).results
    digits: dict[int, Value] = {}
    varying = [depth for depth, count in enumerate(counts) if count.const != 1]
    for depth in reversed(varying[1:]):
        digits[depth] = rw.emit(arith.RemSI(index, counts[depth]))
        index = rw.emit(arith.DivSI(index, counts[depth]))
    digits.update(dict.fromkeys(varying[:1], index))
    return [digits.get(depth) or arith.constant(rw, 0, index.type) for depth in range(len(counts))]


def _redirect(uses: Sequence[Use], value: Value) -> None:
    for use in uses:
        use.set(value)
