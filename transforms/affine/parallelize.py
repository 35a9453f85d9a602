"""Turns an affine.for whose iterations are independent into an affine.parallel."""

from __future__ import annotations

from pyopt.analysis.aliases import is_allocation, is_buffer
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Aliases
from pyopt.hints import Sequence
from pyopt.ir import Operation
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine.legality import broken_dependence
from pyopt.transforms.affine.reductions import Reduction, reductions_of
from pyopt.transforms.refusals import Refusal


def parallelize(loop: affine.For, aliases: Aliases, may_reduce: bool) -> affine.Parallel | Refusal:
    """With `may_reduce`, the loop may carry reductions, even if that reorders floats."""
    reductions = reductions_of(loop)
    if reductions is None:
        return Refusal("it carries a value that is not a reduction")
    if reductions and not may_reduce:
        return Refusal("it reduces, and 'parallel-reductions' is off")
    return (
        _unfit_op(loop, reductions)
        or broken_dependence(loop, aliases, lambda each: each.is_carried_by(0))
        or _parallelize(loop, reductions)
    )


def _unfit_op(loop: affine.For, reductions: Sequence[Reduction]) -> Refusal | None:
    for reduction in reductions:
        kind, type = reduction.kind.name, reduction.term.type
        if not affine.can_reduce(kind, type):
            return Refusal(f"affine.parallel cannot reduce '{type}' by {kind}")
    for op in loop.walk():
        if not is_analysable(op):
            return Refusal(f"'{op.name}' has effects other than affine accesses")
    return None


def is_analysable(op: Operation) -> bool:
    """Whether the only effects of `op` itself are affine accesses and allocation."""
    if isinstance(op, (affine.Access, affine.For, affine.If)) or is_effect_free(op):
        return True
    return (
        len(op.results) == 1 and is_allocation(op.result) and not any(map(is_buffer, op.operands))
    )


def _parallelize(loop: affine.For, reductions: Sequence[Reduction]) -> affine.Parallel:
    rw = Rewriter(loop)
    lower, upper = loop.lower_bound_map, loop.upper_bound_map
    parallel = affine.Parallel(
        reductions=[reduction.kind.name for reduction in reductions],
        lower_bounds_map=lower,
        lower_bounds_groups=[len(lower.results)],
        upper_bounds_map=upper,
        upper_bounds_groups=[len(upper.results)],
        steps=[loop.step],
        map_operands=[*loop.lower_bound_operands, *loop.upper_bound_operands],
        types=loop.types,
    )
    rw.insert(parallel)
    if not reductions:
        rw.erase(parallel.body.terminator)
    loop.body.terminator.set_operands([reduction.term for reduction in reductions])
    # Each combiner moves after the loop, where it takes in the initial value.
    for reduction, init, total in zip(reductions, loop.inits, parallel.results):
        reduction.combiner.move_before(loop)
        reduction.combiner.set_operands([init, total])
    rw.inline_block(loop.body, parallel.body, parallel.induction_variables)
    rw.replace(loop, [reduction.combiner.result for reduction in reductions])
    return parallel
