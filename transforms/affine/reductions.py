"""Recognises the values that a loop carries only to accumulate into them."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import affine, arith
from pyopt.dialects.arith.reductions import ReductionKind, kind_of
from pyopt.ir import Value


class Reduction:
    """Each iteration yields `combiner` of the carried value and `term`."""

    def __init__(self, combiner: Op, term: Value, kind: ReductionKind) -> None:
        self.combiner = combiner
        self.term = term
        self.kind = kind

    @property
    def is_associative(self) -> bool:
        """Whether the terms may be combined in another order."""
        if isinstance(self.combiner, (arith.AddF, arith.MulF)):
            return "reassoc" in self.combiner.fastmath
        return True


def reductions_of(loop: affine.For) -> list[Reduction] | None:
    """One for each carried value, or None unless all are reductions."""
    found: list[Reduction] = []
    for carried, use in zip(loop.carried_arguments, loop.yielded_uses):
        combiner = use.value.producer
        if not isinstance(combiner, Op) or (kind := kind_of(combiner)) is None:
            return None
        if carried.users != [combiner] or not (carried.has_one_use and use.value.has_one_use):
            return None
        left, right = combiner.operands
        found.append(Reduction(combiner, right if left is carried else left, kind))
    return found
