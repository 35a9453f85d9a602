"""Moves arithmetic on an induction variable into the bounds of its loop."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import arith, scf
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import INDEX
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal


def fold_into_range(loop: scf.For, rw: Rewriter) -> Refusal | None:
    """Absorbs sums and products for as long as one is the only use of the induction variable."""
    index = loop.induction_variable
    numbers = [constant_int(bound) for bound in loop.bounds[0]]
    while index.has_one_use and isinstance(user := index.users[0], arith.AddI | arith.MulI):
        other = user.rhs if user.lhs is index else user.lhs
        if not loop.is_defined_outside(other):
            break
        is_product, b = isinstance(user, arith.MulI), Bounds(at=loop)
        if is_product and not b.proves(b[other] - 1):
            return Refusal("a factor may not be positive")
        numbers = _moved(numbers, constant_int(other), is_product)
        if _may_wrap(loop, numbers):
            return Refusal("the new bounds may overflow")
        rw.before(loop)
        for use in loop.uses[: 3 if is_product else 2]:
            use.set(rw.clone(user, {index: use.value}).result)
        rw.modified(loop)
        rw.replace(user, index)
    return None


def _moved(bounds: list[int | None], operand: int | None, is_product: bool) -> list[int | None]:
    """What is known of the lower bound, the upper bound and the step afterwards."""
    lower, upper, step = bounds
    if is_product:
        return [None if n is None or operand is None else n * operand for n in bounds]
    return [*(None if n is None or operand is None else n + operand for n in (lower, upper)), step]


def _may_wrap(loop: scf.For, bounds: list[int | None]) -> bool:
    """As in the analysis of bounds, arithmetic on an unknown `index` is taken not to overflow."""
    type, known = loop.step.type, [n for n in bounds if n is not None]
    if len(known) < len(bounds) and (type is not INDEX or loop.unsigned_cmp):
        return True
    limit = 1 << ((64 if type is INDEX else type.width) - 1)
    least, step = 0 if loop.unsigned_cmp else -limit, bounds[2] or 0
    return not all(least <= n < limit - step for n in known)
