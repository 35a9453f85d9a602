"""What must hold for an op to be defined, in a form that can be proved or taken out of loops."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice, product
from math import prod

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import arith
from pyopt.hints import Sequence
from pyopt.ir import F64, I1, I64, IntegerType, Operation, Value
from pyopt.rewrite import Builder
from pyopt.transforms.checks.polynomials import ONE, ZERO, Polynomial
from pyopt.transforms.checks.quantities import Quantities

_WIDE = IntegerType(128)  # in which an index cannot wrap back into bounds
_MOST_TRIES = 4
_MOST_BYTES = 2.0**60


@dataclass(frozen=True)
class Span:
    """Moves an index by `stride` for each step through a range. An empty one voids its claim."""

    stride: Polynomial
    upper: Polynomial
    lower: Polynomial = ZERO
    step: Polynomial = ONE


@dataclass(frozen=True)
class Claim:
    """That `terms` stand in a relation, at each point of `spans`:

    eq, ne, sge    as for `arith.cmpi`, with spans that move nothing
    within         the first is an index for the second
    fits           none is negative, and their product is a number of bytes that can be asked for
    """

    relation: str
    terms: tuple[Polynomial, ...]
    spans: tuple[Span, ...] = ()

    @property
    def polynomials(self) -> list[Polynomial]:
        ranges = [part for s in self.spans for part in (s.stride, s.upper, s.lower, s.step)]
        return [*self.terms, *ranges]

    def over(self, variables: Sequence[Polynomial], loop: Span) -> Claim:
        """The claim for each value of a loop's variable, which may have several names.

        What is not linear in the index still has the variable afterwards.
        """
        first, stride = self.terms[0], ZERO
        for variable in variables if self.relation == "within" else ():
            factor, rest = first.split(*variable.variables)
            first, stride = rest + factor * loop.lower, stride + factor * loop.step
        span = Span(stride, loop.upper, loop.lower, loop.step)
        return Claim(self.relation, (first, *self.terms[1:]), (*self.spans, span))

    # At compile time

    def is_evident(self, q: Quantities) -> bool:
        lengths = [(span.upper - span.lower).constant for span in self.spans]
        if any(length is not None and length <= 0 for length in lengths):
            return True
        if self.relation == "fits":
            sizes = [term.constant for term in self.terms]
            known = [size for size in sizes if size is not None and size >= 0]
            return known == sizes and prod(known) < _MOST_BYTES
        if self.relation == "ne":
            return bool((self.terms[0] - self.terms[1]).constant)
        margins = self._margins()
        return margins is not None and all(map(q.is_never_negative, margins))

    def is_provable(self, q: Quantities, at: Operation) -> bool:
        """As `is_evident`, but from all that is known at an op. That takes far longer."""
        choices = [[replace(s, upper=n) for n in q.upper_bounds(s.upper)] for s in self.spans]
        wider = islice(product(*choices), _MOST_TRIES)
        return any(replace(self, spans=spans)._is_implied(q, at) for spans in wider)

    def _is_implied(self, q: Quantities, at: Operation) -> bool:
        margins = self._margins() if self.relation in ("within", "sge") else None
        if margins is None or not all(map(q.is_affine, self.polynomials)):
            return False
        bounds = Bounds(at=at)
        bounds.assume(*[q.as_affine(span.upper - span.lower - 1, bounds) for span in self.spans])
        return bounds.proves(*[q.as_affine(margin, bounds) for margin in margins])

    def _margins(self) -> list[Polynomial] | None:
        """Polynomials that make the claim true if none is negative."""
        first, second = self.terms
        if self.relation != "within":
            return [first - second] + [second - first] * (self.relation == "eq")
        least = most = first
        for span in self.spans:
            stride, step, length = span.stride.constant, span.step.constant, span.upper - span.lower
            if stride == 0:
                continue
            if stride is None or step is None or step <= 0 or stride % step or abs(stride) >> 31:
                return None
            if (known := length.constant) is not None:
                if known >> 31:
                    return None
                length = Polynomial.of((known - 1) // step * step + 1)
            reach = (length - 1) * (stride // step)
            least, most = (least, most + reach) if stride > 0 else (least + reach, most)
        return [least, second - most - 1]

    # At run time

    def emit(self, b: Builder, q: Quantities) -> tuple[Value, list[Value]]:
        """Whether the claim holds, and the numbers to show if it does not."""
        values = [q.emit(b, term) for term in self.terms]
        ranges = [(q.emit(b, span.lower), q.emit(b, span.upper)) for span in self.spans]
        moves = [(span, *ends) for span, ends in zip(self.spans, ranges) if span.stride != ZERO]
        if self.relation == "fits":
            holds, values = _fits(b, values), [reduce(lambda *xs: b.emit(arith.MinSI(*xs)), values)]
        elif moves:
            holds, values[0] = _stays_within(b, q, values[0], values[1], moves)
        else:
            holds = b.emit(arith.CmpI(self.relation.replace("within", "ult"), *values))
        for lower, upper in ranges:
            holds = b.emit(arith.OrI(holds, b.emit(arith.CmpI("sge", lower, upper))))
        return holds, values


def _stays_within(
    b: Builder, q: Quantities, first: Value, size: Value, moves: list[tuple[Span, Value, Value]]
) -> tuple[Value, Value]:
    """Also gives the index that is furthest out."""

    def wide(value: Value) -> Value:
        return b.emit(arith.IndexCast(value, type=_WIDE))

    zero, one = arith.constant(b, 0, _WIDE), arith.index(b, 1)
    least = most = wide(first)
    for span, lower, upper in moves:
        steps = b.emit(arith.SubI(b.emit(arith.SubI(upper, lower)), one))
        steps = b.emit(arith.DivUI(steps, b.emit(arith.MaxUI(q.emit(b, span.step), one))))
        steps = b.emit(arith.IndexCastUI(steps, type=_WIDE))
        reach = b.emit(arith.MulI(steps, wide(q.emit(b, span.stride))))
        least = b.emit(arith.AddI(least, b.emit(arith.MinSI(reach, zero))))
        most = b.emit(arith.AddI(most, b.emit(arith.MaxSI(reach, zero))))
    worst = b.emit(arith.Select(b.emit(arith.CmpI("slt", least, zero)), least, most))
    shown = b.emit(arith.MinSI(worst, arith.constant(b, 2**63 - 1, _WIDE)))
    shown = b.emit(arith.MaxSI(shown, arith.constant(b, -(2**63), _WIDE)))
    return b.emit(arith.CmpI("ult", worst, wide(size))), b.emit(arith.TruncI(shown, type=I64))


def _fits(b: Builder, sizes: list[Value]) -> Value:
    """The product is taken in floating point, where it does not wrap."""
    holds, total = arith.constant(b, 1, I1), arith.constant(b, 1.0, F64)
    for size in sizes:
        holds = b.emit(arith.AndI(holds, b.emit(arith.CmpI("sge", size, arith.index(b, 0)))))
        real = b.emit(arith.SIToFP(b.emit(arith.IndexCast(size, type=I64)), type=F64))
        total = b.emit(arith.MulF(total, real))
    is_small = b.emit(arith.CmpF("olt", total, arith.constant(b, _MOST_BYTES, F64)))
    return b.emit(arith.AndI(holds, is_small))
