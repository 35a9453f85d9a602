"""Steps on the loops and branches of scf and affine."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, operand, result, results
from pyopt.dialects.transform.base import (
    FUNCTIONAL,
    ConversionPatterns,
    Patterns,
    Rewrite,
    Step,
    Update,
)
from pyopt.dialects.transform.types import handle_to, op_handle
from pyopt.hints import Sequence
from pyopt.ir import FREE, Value

positive_factor = attrs.i64.where("whose value is positive", lambda factor: factor > 0)


class Conversion(Rewrite):
    transformed: Sequence[Value] = results(op_handle)


class ForallToFor(Conversion, name="transform.loop.forall_to_for"):
    """Turns an scf.forall into a nest of scf.for, with a handle for each."""


class ForallToParallel(Conversion, name="transform.loop.forall_to_parallel"):
    """Turns an scf.forall into an scf.parallel."""


class ParallelToFor(Conversion, name="transform.loop.parallel_for_to_nested_fors"):
    """Turns an scf.parallel into a nest of scf.for, and gives the outermost."""


class Outline(Rewrite, name="transform.loop.outline"):
    """Moves each op into a new function, which is called in its place."""

    func_name: str = attribute(attrs.string)
    function: Value = result(op_handle)
    call: Value = result(op_handle)


class ForRewrite(Step):
    target: Value = operand(handle_to("scf.for"), effects=FREE)
    syntax = f"$target {FUNCTIONAL}"


class Peel(ForRewrite, name="transform.loop.peel"):
    """Splits the partial last iteration, or the first, off a loop."""

    peel_front: bool = attribute(attrs.boolean, default=False)
    fail_if_already_divisible: bool = attribute(attrs.boolean, default=False)
    peeled_loop: Value = result(op_handle)
    remainder_loop: Value = result(op_handle)


class Pipeline(ForRewrite, name="transform.loop.pipeline"):
    """Overlaps the iterations of a loop, so that vectors are read ahead of their use."""

    iteration_interval: int = attribute(attrs.i64, default=1)
    read_latency: int = attribute(attrs.i64, default=10)
    transformed: Value = result(op_handle)


class PromoteIfOneIteration(Rewrite, name="transform.loop.promote_if_one_iteration"):
    """Replaces a loop that runs once by its body."""

    syntax = Update.syntax


class Unrolling(Rewrite):
    factor: int = attribute(positive_factor)
    syntax = Update.syntax


class Unroll(Unrolling, name="transform.loop.unroll"):
    """Repeats the body of a loop."""


class UnrollAndJam(Unrolling, name="transform.loop.unroll_and_jam"):
    """Repeats the body of a loop, and merges the copies of its inner loops."""


class Coalesce(Rewrite, name="transform.loop.coalesce"):
    """Turns a perfect nest into one loop."""

    transformed: Value = result(op_handle)


class FuseSibling(Rewrite, name="transform.loop.fuse_sibling"):
    """Merges a loop into an independent one with the same bounds."""

    source: Value = operand(op_handle, effects=FREE)
    fused_loop: Value = result(op_handle)
    syntax = f"$target `into` $source {FUNCTIONAL}"


class HoistSubsets(Update, name="transform.loop.hoist_loop_invariant_subsets"):
    """Carries a part of a tensor through a loop, in place of reading and writing it each time."""

    reports_lost_ops = True


class TakeAssumedBranch(Update, name="transform.scf.take_assumed_branch"):
    """Replaces an scf.if by one of its branches."""

    take_else_branch: bool = flag()
    syntax = f"$target (`take_else_branch` $take_else_branch^)? {FUNCTIONAL}"


class LoopCleanups(Patterns, name="transform.apply_patterns.scf.for_loop_canonicalization"):
    """Simplifies minima, maxima and sizes by the loops around them."""


class StructuralConversions(
    ConversionPatterns, name="transform.apply_conversion_patterns.scf.structural_conversions"
):
    """Converts the types of what scf.for, scf.if and scf.while carry and give."""


class ToControlFlow(
    ConversionPatterns, name="transform.apply_conversion_patterns.scf.scf_to_control_flow"
):
    """Turns scf ops into branches."""
