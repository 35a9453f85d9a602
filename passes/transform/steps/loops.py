"""Steps on the loops and branches of scf and affine."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import affine, scf
from pyopt.dialects.scf.canonicalize.forall import inline_only_iteration
from pyopt.dialects.transform.extensions import loops as ops
from pyopt.hints import TypeVar
from pyopt.interfaces.loops import Loop
from pyopt.ir import CompileError, Dominance, Operation
from pyopt.passes.convert.scf_to_cf import as_branches
from pyopt.passes.convert.structure import require_retyped_scf, scf_retypings
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Lists,
    Silenceable,
    for_each,
    or_fail,
    stands_for,
    steps,
)
from pyopt.passes.transform.models import target_rules
from pyopt.rewrite import Target, TypeConverter
from pyopt.transforms.affine import coalescing, nests, unroll, unroll_jam
from pyopt.transforms.budgets import Budget
from pyopt.transforms.func.outlining import outline
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.scf import coalescing as scf_coalescing
from pyopt.transforms.scf import parallel
from pyopt.transforms.scf import unroll as scf_unroll
from pyopt.transforms.scf.cleanups import loop_cleanups
from pyopt.transforms.scf.peeling import peel_first, peel_last
from pyopt.transforms.scf.pipelining import pipeline
from pyopt.transforms.scf.schedules import earliest_schedule, operands_within
from pyopt.transforms.scf.siblings import fuse_siblings
from pyopt.transforms.subsets import hoist_subsets

T = TypeVar("T")
LoopT = TypeVar("LoopT", bound=Loop)


def _done(place: Operation, message: str, outcome: T | Refusal) -> T:
    return or_fail(outcome, Silenceable(place, message))


def _only_loop(step: ops.Conversion, run: Interpreter, kind: type[LoopT], name: str) -> LoopT:
    found = run.ops(step.target)
    if len(found) != 1:
        raise Silenceable(step, "expected a single payload op")
    if not isinstance(loop := found[0], kind):
        raise Silenceable(step, f"expected the payload to be {name}").at(loop, "payload op")
    if isinstance(loop, scf.Forall) and loop.outputs:
        raise Silenceable(step, "unsupported shared outputs (didn't bufferize?)")
    count = len(loop.induction_variables) if isinstance(step, ops.ForallToFor) else 1
    if len(step.results) != count:
        message = f"op expects one result, given {len(step.results)}"
        if isinstance(step, ops.ForallToFor):
            message = (
                f"op expects as many results ({len(step.results)}) as payload has induction "
                f"variables ({count})"
            )
        raise Silenceable(step, message).at(loop, "payload op")
    return loop


@steps.on(ops.ForallToFor)
def forall_to_for(step: ops.ForallToFor, run: Interpreter) -> Lists:
    loop = _only_loop(step, run, scf.Forall, "scf.forall")
    with run.rw.located(loop.location):
        nest = _done(
            step, "failed to convert forall into for", parallel.forall_to_for(loop, run.rw)
        )
    return [[each] for each in nest]


@steps.on(ops.ForallToParallel)
def forall_to_parallel(step: ops.ForallToParallel, run: Interpreter) -> Lists:
    loop = _only_loop(step, run, scf.Forall, "scf.forall")
    with run.rw.located(loop.location):
        outcome = parallel.forall_to_parallel(loop, run.rw)
    new = _done(step, "failed to convert forall into parallel", outcome)
    return [[new] if new else []]


@steps.on(ops.ParallelToFor)
def parallel_to_for(step: ops.ParallelToFor, run: Interpreter) -> Lists:
    loop = _only_loop(step, run, scf.Parallel, "scf.parallel")
    with run.rw.located(loop.location):
        return [parallel.parallel_to_for(loop, run.rw)[:1]]


@steps.on(ops.Outline)
@for_each()
def outline_op(step: ops.Outline, run: Interpreter, op: Operation) -> object:
    error = Silenceable(step, "failed to outline").at(op, "target op")
    return or_fail(outline(op, step.func_name, run.rw), error)


@steps.on(ops.Peel)
@for_each(scf.For)
def peel(step: ops.Peel, run: Interpreter, loop: scf.For) -> object:
    split, which = (peel_first, "first") if step.peel_front else (peel_last, "last")
    return loop, _done(step, f"failed to peel the {which} iteration", split(loop, run.rw))


@steps.on(ops.Pipeline)
@for_each(scf.For)
def pipeline_loop(step: ops.Pipeline, run: Interpreter, loop: scf.For) -> object:
    if step.iteration_interval <= 0:
        return Refusal("the iteration interval is not positive")
    schedule = earliest_schedule(loop, step.iteration_interval, step.read_latency)
    return pipeline(loop, schedule, Aliases(distinct_arguments=True), Budget(loop), run.rw)


@steps.on(ops.PromoteIfOneIteration)
@for_each(Loop)
def promote_if_one_iteration(step: Operation, run: Interpreter, loop: Loop) -> None:
    if isinstance(loop, scf.For):
        scf_unroll.promote_single_iteration(loop, run.rw)
    elif isinstance(loop, scf.Forall) and all(count == 1 for count in loop.trip_counts):
        run.rw.replace(loop, inline_only_iteration(loop, run.rw))


@steps.on(ops.Unroll)
@for_each()
def unroll_loop(step: ops.Unroll, run: Interpreter, op: Operation) -> None:
    if isinstance(op, scf.For):
        _done(step, "failed to unroll", scf_unroll.unroll(op, step.factor, Budget(op), run.rw))
    elif not isinstance(op, affine.For):
        raise Silenceable(step, "failed to unroll, incorrect type of payload")
    elif step.factor == 1:
        nests.promote_single_iteration(op)
    elif not nests.is_empty(op):
        _done(step, "failed to unroll", unroll.unroll(op, step.factor, Budget(op)))


@steps.on(ops.UnrollAndJam)
@for_each()
def unroll_and_jam(step: ops.UnrollAndJam, run: Interpreter, op: Operation) -> None:
    message, budget = "failed to unroll and jam", Budget(op)
    if isinstance(op, scf.For):
        _done(step, message, scf_unroll.unroll_and_jam(op, step.factor, budget, run.rw))
    elif not isinstance(op, affine.For):
        raise Silenceable(step, f"{message}, incorrect type of payload")
    elif step.factor == 1:
        nests.promote_single_iteration(op)
    elif not nests.is_empty(op):
        aliases = Aliases(distinct_arguments=True)
        _done(step, message, unroll_jam.unroll_and_jam(op, step.factor, aliases, budget))


@steps.on(ops.Coalesce)
@for_each()
def coalesce(step: Operation, run: Interpreter, op: Operation) -> Operation:
    outcomes: list[Operation | Refusal] = []
    if isinstance(op, affine.For):
        for band in coalescing.bands(nests.perfect_nest(op), nests.is_rectangular):
            outcomes.append(coalescing.coalesce(band))
    elif isinstance(op, scf.For):
        for loops in coalescing.bands(nests.perfect_nest(op), scf_coalescing.is_band):
            outcomes.append(scf_coalescing.coalesce(loops, run.rw))
    if all(isinstance(outcome, Refusal) for outcome in outcomes):
        no_band = Refusal("it does not start a perfect nest with independent bounds")
        _done(step, "failed to coalesce", outcomes[0] if outcomes else no_band)
    return op


@steps.on(ops.FuseSibling)
def fuse_sibling(step: ops.FuseSibling, run: Interpreter) -> Lists:
    targets, sources = run.ops(step.target), run.ops(step.source)
    if len(targets) != 1 or len(sources) != 1:
        raise CompileError(
            step.location,
            f"requires exactly one target handle (got {len(targets)}) and exactly one source "
            f"handle (got {len(sources)})",
        )
    (target,), (source,) = targets, sources
    _check_movable(target, source)
    with run.rw.located(source.location):
        return [
            [_done(target, "operations cannot be fused", fuse_siblings(target, source, run.rw))]
        ]


def _check_movable(target: Operation, source: Operation) -> None:
    if target is source:
        raise Silenceable(source, "target and source need to be different loops")
    if target.block is not source.block:
        raise Silenceable(source, "target and source are not in the same block")
    dominance, rule = Dominance(), "of target should be properly dominated by source"
    for user in target.users:
        if not dominance.properly_dominates(source, user, enclosing=False):
            raise Silenceable(user, f"user of results {rule}")
    for value in operands_within(target):
        if value.producer and not dominance.is_available(value, source):
            role = "operands" if value in target.operands else "values used inside regions"
            raise Silenceable(value.producer, f"{role} {rule}")


@steps.on(ops.HoistSubsets)
@for_each(Loop)
def hoist_loop_subsets(step: Operation, run: Interpreter, loop: Loop) -> None:
    hoist_subsets(loop)


@steps.on(ops.TakeAssumedBranch)
@for_each(scf.If)
def take_assumed_branch(step: ops.TakeAssumedBranch, run: Interpreter, op: scf.If) -> None:
    branch, name = (op.else_region, "else") if step.take_else_branch else (op.then_region, "then")
    if not branch.has_one_block:
        message = f"requires an scf.if op with a single-block `{name}` region"
        raise CompileError(step.location, message)
    run.rw.replace(op, run.rw.inline_body(branch.entry, op))


@target_rules.on(ops.StructuralConversions)
def allow_converted(op: Operation, target: Target, types: TypeConverter) -> None:
    require_retyped_scf(target, types)


stands_for(ops.LoopCleanups, loop_cleanups)
stands_for(ops.StructuralConversions, scf_retypings)
stands_for(ops.ToControlFlow, as_branches)
