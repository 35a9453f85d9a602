"""--affine-parallelize."""

from __future__ import annotations

from pyopt.analysis.aliases import is_allocation
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis.accesses import is_memref
from pyopt.hints import Sequence
from pyopt.ir import AFFINE_SCOPE, Operation
from pyopt.ir.effects import is_effect_free
from pyopt.passes.affine.base import LoopPass, remark
from pyopt.passes.affine.reductions import Reduction, reductions_of
from pyopt.pipeline import option
from pyopt.rewrite import Rewriter

_REFUSAL = "not parallelized"


class Parallelize(LoopPass):
    """Turns each affine.for whose iterations are independent into an affine.parallel."""

    display_name = "AffineParallelize"
    max_nested: int = option(
        default=2**32 - 1, minimum=0, help="Nest at most this many parallel loops."
    )
    parallel_reductions: bool = option(
        default=False, help="Include loops that reduce, even if that reorders floats."
    )

    def transform(self, function: Operation) -> None:
        for loop in function.find(affine.For):
            if _parallel_depth(loop) >= self.max_nested:
                continue
            reductions = reductions_of(loop)
            if obstacle := self._obstacle(loop, reductions):
                remark(loop, f"{_REFUSAL}: {obstacle}")
            elif not self.refuses(loop, _REFUSAL, lambda each: each.is_carried_by(0)):
                _parallelize(loop, reductions or [])

    def _obstacle(self, loop: affine.For, reductions: Sequence[Reduction] | None) -> str | None:
        if reductions is None:
            return "it carries a value that is not a reduction"
        if reductions and not self.parallel_reductions:
            return "it reduces, and 'parallel-reductions' is off"
        for reduction in reductions:
            kind, type = reduction.kind.name, reduction.term.type
            if not affine.can_reduce(kind, type):
                return f"affine.parallel cannot reduce '{type}' by {kind}"
        for op in loop.walk():
            if not is_analysable(op):
                return f"'{op.name}' has effects other than affine accesses"
        return None


def is_analysable(op: Operation) -> bool:
    """Whether the only effects of `op` itself are affine accesses and allocation."""
    if isinstance(op, (affine.Access, affine.For, affine.If)) or is_effect_free(op):
        return True
    return (
        len(op.results) == 1 and is_allocation(op.result) and not any(map(is_memref, op.operands))
    )


def _parallel_depth(loop: affine.For) -> int:
    depth = 0
    for outer in loop.ancestors:
        if outer.has_trait(AFFINE_SCOPE):
            break
        depth += isinstance(outer, affine.Parallel)
    return depth


def _parallelize(loop: affine.For, reductions: Sequence[Reduction]) -> None:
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
