"""Gives the usual case of a loop, a whole tile, a copy with constant bounds."""

from __future__ import annotations

from pyopt.dialects import affine, arith, scf
from pyopt.ir import Value
from pyopt.ir.affine import AffineConstant
from pyopt.rewrite import Rewriter
from pyopt.transforms.budgets import Budget
from pyopt.transforms.refusals import Refusal


def specialize(loop: scf.For | scf.Parallel, rw: Rewriter, budget: Budget) -> scf.If | Refusal:
    """Branches on whether each upper bound, a minimum, equals the constant in it."""
    uppers = [upper for _, upper, _ in loop.bounds]
    limits = [limit for upper in uppers if (limit := _limit(upper)) is not None]
    if len(limits) < len(uppers):
        return Refusal("an upper bound is not a minimum with a constant")
    budget.spend(loop, 1, "specializing this loop")
    rw.before(loop)
    constants: dict[Value, Value] = {}
    is_whole: Value | None = None
    for upper, limit in zip(uppers, limits):
        constants[upper] = arith.index(rw, limit)
        is_equal = rw.emit(arith.CmpI("eq", upper, constants[upper]))
        is_whole = is_equal if is_whole is None else rw.emit(arith.AndI(is_whole, is_equal))
    assert is_whole is not None
    branch = rw.insert(scf.If(is_whole, types=loop.types))
    if not loop.results:
        branch.add_else()
    for region, mapping in zip(branch.regions, (constants, {})):
        with rw.at_start(region.entry):
            copy = rw.clone(loop, mapping)
            if copy.results:
                rw.insert(scf.Yield(copy.results))
    rw.replace(loop, branch)
    return branch


def _limit(bound: Value) -> int | None:
    results = bound.producer.map.results if isinstance(bound.producer, affine.Min) else ()
    return min([each.value for each in results if isinstance(each, AffineConstant)], default=None)
