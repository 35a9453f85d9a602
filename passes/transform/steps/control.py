"""Steps that run the steps in their regions."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.hints import Any
from pyopt.ir import ISOLATED, CompileError
from pyopt.passes.transform.interpreter import Interpreter, Lists, Silenceable, steps


def bindings(step: transform.Outermost, run: Interpreter) -> Lists:
    return [run.handles[handle] for handle in step.operands] or [[run.payload]]


@steps.on(transform.SequenceOp)
def sequence(step: transform.SequenceOp, run: Interpreter) -> Lists:
    return run.run_block(step.body.entry, bindings(step, run), step.failure_propagation_mode)


@steps.on(transform.Alternatives)
def alternatives(step: transform.Alternatives, run: Interpreter) -> Lists:
    originals = bindings(step, run)[0]
    for op in originals:
        if op.encloses(step):
            error = CompileError(
                step.location, "scope must not contain the transforms being applied"
            )
            raise error.note("scope", op.location)
        if not op.has_trait(ISOLATED):
            message = "only isolated-from-above ops can be alternative scopes"
            raise CompileError(step.location, message).note("scope", op.location)
    for alternative in step.alternatives:
        copies = [op.clone() for op in originals]
        try:
            lists = run.run_block(alternative.entry, [copies])
        except Silenceable:
            for copy in copies:
                copy.erase()
            continue
        for op, copy in zip(originals, copies):
            op.block.insert(copy, op)
            run.rw.replace(op, copy)
        return lists
    raise Silenceable(step, "all alternatives failed")


@steps.on(transform.Foreach)
def foreach(step: transform.Foreach, run: Interpreter) -> Lists:
    columns = [run.handles[handle] for handle in step.targets]
    for index, column in enumerate(columns):
        if len(column) != len(columns[0]) and not step.with_zip_shortest:
            raise Silenceable(
                step,
                f"prior targets' payload size ({len(columns[0])}) differs from payload size "
                f"({len(column)}) of target #{index}",
            )
    lists: list[list[Any]] = [[] for _ in step.results]
    for row in zip(*columns):
        for items, new in zip(lists, run.run_block(step.body.entry, [[item] for item in row])):
            items += new
    return lists
