"""The step with which most scripts find their ops."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.dialects.transform.extensions.search import Match
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.tiling import tiling_model
from pyopt.ir import CompileError, Operation
from pyopt.passes.transform.interpreter import Interpreter, Lists, steps


@steps.on(Match)
def match(step: Match, run: Interpreter) -> Lists:
    roots = run.ops(step.target)
    if len(roots) != 1:
        raise CompileError(step.location, "requires exactly one target handle")
    return [[op for op in roots[0].walk(post_order=True) if _fits(step, op)]]


def _has_interface(op: Operation, interface: str) -> bool:
    if interface == "TilingInterface":
        return tiling_model(op) is not None
    return isinstance(op, linalg.Structured if interface == "LinalgOp" else Loop)


def _fits(step: Match, op: Operation) -> bool:
    attributes = step.op_attrs.entries if step.op_attrs else {}
    if not (
        (step.ops is None or op.name in step.ops)
        and (step.interface is None or _has_interface(op, step.interface))
        and all(op.attr(name) is value for name, value in attributes.items())
        and (step.filter_result_type is None or op.types == [step.filter_result_type])
    ):
        return False
    types = step.filter_operand_types
    if types is None:
        return True
    if len(types) not in (1, len(op.uses)):
        raise CompileError(
            step.location,
            "If filter_operand_types contains more than a type, then it must contain as much types "
            "as the number of operands in the target ops",
        )
    return op.operand_types == list(types) * (len(op.uses) if len(types) == 1 else 1)
