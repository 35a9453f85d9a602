"""Turns perfectly nested loops with independent bounds into one loop."""

from __future__ import annotations

from itertools import pairwise
from math import prod

from pyopt.dialects import affine, arith, scf
from pyopt.dialects.affine.analysis import can_be_negative
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, as_mixed, constant_int
from pyopt.ir import INDEX, AffineMap, IntegerType, Use, Value
from pyopt.ir.affine import AffineDim, symbol_exprs
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine.coalescing import at_least_zero, needs_clamp
from pyopt.transforms.refusals import Refusal


def is_band(band: Sequence[scf.For]) -> bool:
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


def coalesce(band: Sequence[scf.For], rw: Rewriter) -> scf.For | Refusal:
    """Makes the first loop of a `band` that `is_band` accepts run all of its iterations."""
    outer, body, type = band[0], band[-1].body, band[0].step.type
    if refusal := _why_not_coalesced(band):
        return refusal
    counts: list[Value] = []
    for loop, is_clamped in zip(band, needs_clamp([_may_run_backwards(each) for each in band])):
        lower, upper, step = loop.operands[:3]
        rw.before(outer)
        count = _emit_count(lower, upper, step, rw)
        loop.lower_bound = arith.constant(rw, 0, type)
        count = arith.value_of(rw, count)
        counts.append(at_least_zero(count, rw) if is_clamped else count)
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
    return outer


def _why_not_coalesced(band: Sequence[scf.For]) -> Refusal | None:
    counts = [loop.trip_counts[0] for loop in band]
    steps = [constant_int(loop.step) for loop in band]
    if 0 in counts or any(step is not None and step <= 0 for step in steps):
        return Refusal("a loop never runs, or has no positive step")
    type = band[0].step.type
    width = type.width if isinstance(type, IntegerType) else 64
    if prod(filter(None, counts)) >= 2 ** (width - 1) or (None in counts and width < 32):
        return Refusal(f"the number of iterations may not fit in '{type}'")
    return None


def _may_run_backwards(loop: scf.For) -> bool:
    """Whether the upper bound may be below the lower one."""
    if loop.step.type is not INDEX:
        return loop.trip_counts[0] is None
    lower, upper = symbol_exprs(2)
    return can_be_negative((AffineMap(0, 2, [upper - lower]), loop.operands[:2]), loop)


def _emit_count(lower: Value, upper: Value, step: Value, rw: Rewriter) -> Mixed:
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
