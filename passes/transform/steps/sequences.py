"""Calls of named sequences."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.hints import Any
from pyopt.ir import CompileError, Operation, SymbolRefAttr
from pyopt.passes.transform.interpreter import Interpreter, Lists, Silenceable, steps


@steps.on(transform.Include)
def include(step: transform.Include, run: Interpreter) -> Lists:
    body = run.sequence(step, step.target).body.entry
    arguments = [run.handles[handle] for handle in step.arguments]
    return run.run_block(body, arguments, step.failure_propagation_mode)


def _match(step: Operation, run: Interpreter, name: SymbolRefAttr, given: Lists) -> Lists | None:
    try:
        return run.run_block(run.sequence(step, name).body.entry, given, "match")
    except Silenceable:
        return None


@steps.on(transform.CollectMatching)
def collect_matching(step: transform.CollectMatching, run: Interpreter) -> Lists:
    lists: list[list[Any]] = [[] for _ in step.results]
    for op in [op for root in run.ops(step.root) for op in root.walk(post_order=True)]:
        for index, found in enumerate(_match(step, run, step.matcher, [[op]]) or ()):
            if len(found) != 1:
                message = (
                    f"result #{index}, associated with {len(found)} payload objects, expected 1"
                )
                raise Silenceable(step, message)
            lists[index] += found
    return lists


@steps.on(transform.ForeachMatch)
def foreach_match(step: transform.ForeachMatch, run: Interpreter) -> Lists:
    roots, inputs = run.ops(step.root), [run.handles[handle] for handle in step.inputs]
    lists: list[list[Any]] = [roots, *[[] for _ in step.outputs]]
    failure = Silenceable(step, "actions failed")
    for root in roots:
        for op in root.walk(post_order=True)[: None if step.restrict_root else -1]:
            for matcher, name in () if op.is_erased else zip(step.matchers, step.actions):
                found = _match(step, run, matcher, [[op], *inputs])
                if found is None:
                    continue
                action, place = run.sequence(step, name), op.location
                try:
                    _gather(step, action, lists[1:], run.run_block(action.body.entry, found))
                except Silenceable as error:
                    failure.note(f"failed action: {error.diagnostics[0].message}", action.location)
                    failure.note("when applied to this matching payload", place)
                break
    if failure.diagnostics[0].notes:
        failure.lists = lists
        raise failure
    return lists


def _gather(
    step: transform.ForeachMatch,
    action: transform.NamedSequence,
    lists: list[list[Any]],
    yielded: Lists,
) -> None:
    if not step.flatten_results and any(len(items) != 1 for items in yielded):
        raise CompileError(
            step.location,
            f"action @{action.sym_name} has results associated with multiple payload "
            "entities, but flattening was not requested",
        )
    for items, new in zip(lists, yielded):
        items += new
