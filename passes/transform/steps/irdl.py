"""A step that finds ops by an irdl definition."""

from __future__ import annotations

from pyopt.dialects import irdl
from pyopt.dialects.irdl.constraints import Checker, Violation
from pyopt.dialects.transform.extensions.irdl import CollectMatching
from pyopt.ir import CompileError, Operation
from pyopt.passes.transform.interpreter import Interpreter, Lists, steps


@steps.on(CollectMatching)
def collect_matching(step: CollectMatching, run: Interpreter) -> Lists:
    for predicate in step.find(irdl.CPred):
        raise predicate.error("cannot be checked, since it is C++")
    (definition,) = step.find(irdl.OperationOp)
    ops = [op for root in run.ops(step.root) for op in root.walk(post_order=True)]
    return [[op for op in ops if _meets(op, definition)]]


def _meets(op: Operation, definition: irdl.OperationOp) -> bool:
    try:
        Checker({}).check_op(definition, op)
    except (Violation, CompileError):
        return False
    return True
