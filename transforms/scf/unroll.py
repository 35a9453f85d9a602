"""Repeats the body of an scf.for."""

from __future__ import annotations

from pyopt.dialects import arith, scf
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import Value, signed
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.affine.unroll import repeat_body
from pyopt.transforms.affine.unroll_jam import Layout
from pyopt.transforms.budgets import Budget
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.scf.peeling import is_ascending


def promote_single_iteration(loop: scf.For, rw: Rewriter) -> bool:
    """Replaces a loop that runs at most once. Returns whether it did."""
    count = loop.trip_counts[0]
    if count == 0:
        rw.replace(loop, loop.init_args)
    elif count == 1:
        rw.replace(loop, rw.inline_body(loop.body, loop, [loop.lower_bound, *loop.init_args]))
    return count in (0, 1)


def unroll(loop: scf.For, factor: int, budget: Budget, rw: Rewriter) -> Refusal | None:
    """The iterations past the last multiple of `factor` go to a second loop."""
    if not loop.body.ops_without_terminator:
        return None
    if refusal := _why_not_repeated(loop, factor, budget):
        return refusal
    (_, upper, step), count = loop.bounds[0], loop.trip_counts[0]
    start, end, length = map(constant_int, loop.bounds[0])
    rw.before(loop)
    if count is None or start is None or end is None or length is None:
        split, stride = _dynamic_split(loop, factor, rw)
    elif factor > 1:
        whole = count - count % factor
        split = _constant(rw, start + whole * length, step) if whole < count else upper
        stride = _constant(rw, length * factor, step)
    elif count == 1:
        split, stride = upper, step
    else:
        return None
    if split is not upper:
        rw.after(loop)
        rest = rw.clone(loop)
        rest.lower_bound = split
        loop.replace_uses(rest.results)
        rest.init_args = loop.results
        promote_single_iteration(rest, rw)
    loop.upper_bound, loop.step = split, stride

    def index_of_copy(copy: int, b: Builder) -> Value:
        offset = b.emit(arith.MulI(step, _constant(b, copy, step)))
        return b.emit(arith.AddI(loop.induction_variable, offset))

    repeat_body(loop, factor, index_of_copy)
    promote_single_iteration(loop, rw)
    return None


def unroll_and_jam(loop: scf.For, factor: int, budget: Budget, rw: Rewriter) -> Refusal | None:
    """The caller vouches that the iterations of `loop` may be interleaved."""
    count, step = loop.trip_counts[0], loop.step
    if factor == 1:
        return None
    bounds = [value for inner in loop.find(scf.For) for value in inner.bounds[0]]
    if not all(map(loop.is_defined_outside, bounds)):
        return Refusal("the bounds of an inner loop vary")
    if loop.results:
        return Refusal("it carries values")
    if count is None or (count > factor and count % factor):
        return Refusal(f"its trip count is not known to be a multiple of {factor}")
    factor = min(factor, count)
    if not factor or not loop.body.ops_without_terminator:
        return None
    if refusal := _why_not_repeated(loop, factor, budget):
        return refusal
    rw.before(loop)
    loop.step = rw.fold(arith.MulI(step, _constant(rw, factor, step)))
    stride = constant_int(step) or 0  # a loop with a known count that runs has a constant step

    def index_of_copy(copy: int, b: Builder) -> Value:
        return b.emit(arith.AddI(loop.induction_variable, _constant(b, copy * stride, step)))

    Layout(loop).jam(factor, index_of_copy)
    promote_single_iteration(loop, rw)
    return None


def _constant(b: Builder, number: int, like: Value) -> Value:
    return arith.constant(b, signed(number, like.type.width), like.type)


def _why_not_repeated(loop: scf.For, factor: int, budget: Budget) -> Refusal | None:
    limit = 2 ** (loop.step.type.width - (not loop.unsigned_cmp))
    if (constant_int(loop.step) or 1) * factor >= limit:
        return Refusal(f"the step would not fit in '{loop.step.type}'")
    budget.spend(loop, factor - 1, f"unrolling this loop by {factor}", "use a smaller factor")
    return None


def _dynamic_split(loop: scf.For, factor: int, b: Builder) -> tuple[Value, Value]:
    """The upper bound and the step of the unrolled loop."""
    lower, upper, step = loop.bounds[0]
    # The division is unsigned, so a loop that ends before it starts would seem to be very long.
    if loop.unsigned_cmp and lower.const != 0:
        upper = b.emit(arith.MaxUI(upper, lower))
    elif not loop.unsigned_cmp and step.const != 1 and not is_ascending(loop):
        upper = b.emit(arith.MaxSI(upper, lower))
    span = b.emit(arith.SubI(upper, lower))
    slack = b.emit(arith.SubI(step, _constant(b, 1, step)))
    count = b.emit(arith.DivUI(b.emit(arith.AddI(span, slack)), step))
    copies = _constant(b, factor, step)
    left_over = b.emit((arith.RemUI if loop.unsigned_cmp else arith.RemSI)(count, copies))
    length = b.emit(arith.MulI(b.emit(arith.SubI(count, left_over)), step))
    return b.emit(arith.AddI(lower, length)), b.emit(arith.MulI(step, copies))
