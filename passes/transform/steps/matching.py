"""Steps that fail, silenceably, unless something holds."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.ir import CompileError, IntegerAttr, Operation, Value
from pyopt.passes.transform.interpreter import Interpreter, Silenceable, steps

_PREDICATES = {  # the signs of the difference for which each holds, and its name
    "eq": ((0,), "equal to"),
    "ne": ((-1, 1), "not equal to"),
    "lt": ((-1,), "less than"),
    "le": ((-1, 0), "less than or equal to"),
    "gt": ((1,), "greater than"),
    "ge": ((0, 1), "greater than or equal to"),
}


def only_op(step: Operation, run: Interpreter, handle: Value) -> Operation:
    """The op that a matcher is about."""
    ops = run.ops(handle)
    if len(ops) != 1:
        message = "SingleOpMatchOpTrait requires the operand handle to point to a single payload op"
        raise CompileError(step.location, message)
    return ops[0]


@steps.on(transform.MatchEmpty)
def match_empty(step: transform.MatchEmpty, run: Interpreter) -> None:
    if run.ops(step.target):
        raise Silenceable(step, "operation is not empty")


@steps.on(transform.MatchName)
def match_name(step: transform.MatchName, run: Interpreter) -> None:
    if only_op(step, run, step.target).name not in step.op_names:
        raise Silenceable(step, "wrong operation name")


@steps.on(transform.MatchCmpI)
def match_cmpi(step: transform.MatchCmpI, run: Interpreter) -> None:
    params, references = run.params(step.param), run.params(step.reference)
    if len(params) != len(references):
        raise Silenceable(
            step, f"parameters have different payload lengths ({len(params)} vs {len(references)})"
        )
    signs, words = _PREDICATES[step.predicate]
    for index, (param, reference) in enumerate(zip(params, references)):
        if not isinstance(param, IntegerAttr) or not isinstance(reference, IntegerAttr):
            raise CompileError(step.location, "non-integer parameter value not expected")
        if param.type is not reference.type:
            message = f"mismatching integer attribute types in parameter #{index}"
            raise CompileError(step.location, message)
        if (param.value > reference.value) - (param.value < reference.value) not in signs:
            raise Silenceable(
                step, f"expected parameter to be {words} {reference.value}, got {param.value}"
            ).at(step.param, f"value # {index} associated with the parameter defined here")
