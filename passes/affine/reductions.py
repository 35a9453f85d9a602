"""Recognises the values that a loop carries only to accumulate into them."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import affine, arith
from pyopt.ir import Value

_KINDS = {
    **{f"arith.{kind}": kind for kind in ("addf", "mulf", "addi", "muli", "andi", "ori", "xori")},
    **{f"arith.{kind}": kind for kind in ("minimumf", "maximumf", "minnumf", "maxnumf")},
    **{f"arith.{kind}i": kind for kind in ("mins", "maxs", "minu", "maxu")},
}


class Reduction:
    """Each iteration yields `combiner` of the carried value and `term`."""

    def __init__(self, combiner: Op, term: Value) -> None:
        self.combiner = combiner
        self.term = term
        self.kind = _KINDS[combiner.name]
        """As affine.parallel names it."""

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
        if not isinstance(combiner, Op) or combiner.name not in _KINDS:
            return None
        if carried.users != [combiner] or not (carried.has_one_use and use.value.has_one_use):
            return None
        left, right = combiner.operands
        found.append(Reduction(combiner, right if left is carried else left))
    return found
