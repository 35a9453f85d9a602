"""Reductions that keep the best element so far, such as argmax, on vectors.

If no iteration of a vector would change the results so far, then all of them in turn do not
either, so they are skipped. The few other vectors run in order. That is exact for any body,
however it treats ties and NaNs.
"""

from __future__ import annotations

from functools import reduce

from pyopt.dialects import arith, vector
from pyopt.dialects.arith.reductions import kind_of
from pyopt.ir import I1, Value, VectorType
from pyopt.transforms.building.emitter import Emitter, Number
from pyopt.transforms.building.terms import Term
from pyopt.transforms.linalg.vectorize.sweeps import Row, Step, Sweep


def is_search(sweep: Sweep) -> bool:
    """Whether each output is reduced by a choice, and not all by a plain minimum or the like."""
    if len(sweep.reduced) < len(sweep.outputs) or sweep.can_reduce(is_scalable=False):
        return False
    return all(_may_keep(x.argument, new) for x, new in zip(sweep.outputs, sweep.op.yielded))


def _may_keep(old: Value, new: Value) -> bool:
    step, kind = new.producer, kind_of(new.producer)
    if isinstance(step, arith.Select):
        return old in step.operands[1:]
    return step is not None and kind is not None and kind.is_idempotent and old in step.operands


class Search(Sweep):
    """A sweep whose outputs seldom change."""

    def can_reduce(self, is_scalable: bool) -> bool:
        return True

    def write_row(
        self, e: Emitter, row: Row, length: Number, wide: VectorType, narrow: VectorType
    ) -> list[Value]:
        single, whole = VectorType([1], wide.element_type), length - length % e.lanes(wide)
        carried = [output.argument for output in self.outputs]

        def step(offset: Number, totals: list[Value], shape: VectorType) -> Step:
            w = Step(self, e, shape, row, offset)
            w.values |= {old: w.spread(total) for old, total in zip(carried, totals)}
            w.run_body()
            return w

        def one(offset: Number, totals: list[Value]) -> list[Value]:
            w = step(offset, totals, single)
            return [e(vector.Extract.at(w[new], [0])) for new in self.op.yielded]

        def many(offset: Number, totals: list[Value]) -> list[Value]:
            w = step(offset, totals, wide)
            changes = [_changes(w, *pair) for pair in zip(carried, self.op.yielded)]
            return e.branch(
                e(vector.Reduction("or", reduce(Term.__or__, changes).value, type=I1)),
                lambda: e.carry(offset, offset + e.lanes(wide), 1, totals, one),
                lambda: totals,
                [total.type for total in totals],
            )

        totals = e.carry(0, whole, e.lanes(wide), [row.scalars[old] for old in carried], many)
        return e.carry(whole, length, 1, totals, one)


def _changes(w: Step, old: Value, new: Value) -> Term:
    """The lanes in which `new` may differ from `old`."""
    if isinstance(choice := new.producer, arith.Select):
        condition = Term(w.b, w.spread(w[choice.operands[0]]))
        return condition if choice.operands[2] is old else condition ^ 1
    before, after = (Term(w.b, w[value]) for value in (old, new))
    if before.is_float:
        before, after = before.bitcast(), after.bitcast()
    return before.test("ne", after)
