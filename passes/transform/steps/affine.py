"""Steps that simplify affine.min and affine.max."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine, transform
from pyopt.dialects.transform.extensions import affine as ops
from pyopt.ir import INDEX, CompileError, Value
from pyopt.passes.transform.interpreter import Interpreter, Silenceable, steps
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_to_ops, patterns
from pyopt.transforms.affine.extrema import decided, drop_losing_results


def _extrema(step: transform.Rewrite, run: Interpreter) -> list[affine.Extremum]:
    found = []
    for op in run.ops(step.target):
        if not isinstance(op, affine.Extremum):
            error = CompileError(step.location, "target must be affine.min or affine.max")
            raise error.note("target op", op.location)
        found.append(op)
    return found


@steps.on(ops.SimplifyBounded)
def simplify_bounded(step: ops.SimplifyBounded, run: Interpreter) -> None:
    ranges: list[tuple[Value, int, int]] = []
    for handle, lower, upper in zip(step.bounded_values, step.lower_bounds, step.upper_bounds):
        for op in run.ops(handle):
            if op.types != [INDEX]:
                raise CompileError(
                    step.location,
                    "expected bounded value handle to point to one or multiple single-result "
                    "index-typed ops",
                ).note("multiple/non-index result", op.location)
            ranges.append((op.result, lower, upper))
    bounded, targets = [value for value, _, _ in ranges], _extrema(step, run)
    for op in targets:
        if op.result in bounded:
            error = CompileError(step.location, "target op result must not be constrained")
            raise error.note("target/constrained op", op.location)
    chosen = PatternSet()

    @chosen.on(affine.Extremum)
    def decide_by_ranges(op: affine.Extremum, rw: Rewriter) -> Replacement:
        b = Bounds(stop=lambda quantity: True)
        for value, lower, upper in ranges:
            b.assume(b[value] - lower, -b[value] + upper)
        return decided(op, b, first=bounded)

    apply_to_ops(targets, patterns.own(affine.Min, affine.Max) | chosen, "new")


@steps.on(ops.SimplifyMinMax)
def simplify_min_max(step: ops.SimplifyMinMax, run: Interpreter) -> None:
    targets = _extrema(step, run)
    shortened = [op for op in targets if drop_losing_results(op, run.rw)]
    if not apply_to_ops(targets, patterns.own(affine.Min, affine.Max), "new") and not shortened:
        raise Silenceable(step, "the transform failed to simplify any of the target operations")
