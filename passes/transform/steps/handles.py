"""Steps that make handles out of other handles."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.hints import Any, Sequence
from pyopt.ir import I64, ISOLATED, CompileError, IntegerAttr, TypeAttr
from pyopt.passes.transform.interpreter import Interpreter, Lists, Silenceable, steps


@steps.on(transform.Cast)
def cast(step: transform.Cast, run: Interpreter) -> Lists:
    return [run.ops(step.input)]


@steps.on(transform.MergeHandles)
def merge_handles(step: transform.MergeHandles, run: Interpreter) -> Lists:
    items = [item for handle in step.handles for item in run.handles[handle]]
    return [list(dict.fromkeys(items)) if step.deduplicate else items]


@steps.on(transform.SplitHandle)
def split_handle(step: transform.SplitHandle, run: Interpreter) -> Lists:
    items, count = run.handles[step.handle], len(step.results)
    may_be_short = not step.fail_on_payload_too_small or (
        step.pass_through_empty_handle and not items
    )
    if (len(items) > count and step.overflow_result is None) or (
        len(items) < count and not may_be_short
    ):
        raise Silenceable(
            step,
            f"{step.handle.producer or 'the handle'} expected to contain {count} payloads but it "
            f"contains {len(items)} payloads",
        )
    lists = [items[index : index + 1] for index in range(count)]
    if step.overflow_result is not None:
        lists[step.overflow_result] += items[count:]
    return lists


@steps.on(transform.Replicate)
def replicate(step: transform.Replicate, run: Interpreter) -> Lists:
    return [run.handles[handle] * len(run.ops(step.pattern)) for handle in step.handles]


@steps.on(transform.Select)
def select(step: transform.Select, run: Interpreter) -> Lists:
    return [[op for op in run.ops(step.target) if op.name == step.op_name]]


@steps.on(transform.NumAssociations)
def num_associations(step: transform.NumAssociations, run: Interpreter) -> Lists:
    return [[IntegerAttr(len(run.handles[step.handle]), I64)]]


@steps.on(transform.ParamConstant)
def param_constant(step: transform.ParamConstant, run: Interpreter) -> Lists:
    return [[step.value]]


@steps.on(transform.GetParentOp)
def get_parent_op(step: transform.GetParentOp, run: Interpreter) -> Lists:
    parents = []
    for op in run.ops(step.target):
        fitting = [
            outer
            for outer in op.ancestors
            if step.op_name in (None, outer.name)
            and (outer.has_trait(ISOLATED) or not step.isolated_from_above)
        ]
        if len(fitting) >= step.nth_parent:
            parents.append(fitting[step.nth_parent - 1])
        elif step.allow_empty_results:
            break
        else:
            message = "could not find a parent op that matches all requirements"
            raise Silenceable(step, message).at(op, "target op")
    return [list(dict.fromkeys(parents)) if step.deduplicate else parents]


@steps.on(transform.GetProducerOfOperand)
def get_producer_of_operand(step: transform.GetProducerOfOperand, run: Interpreter) -> Lists:
    producers, number = [], step.operand_number
    for op in run.ops(step.target):
        producers.append(op.operands[number].producer if 0 <= number < len(op.uses) else None)
        if producers[-1] is None:
            message = f"could not find a producer for operand number: {number} of {op}"
            raise Silenceable(step, message).at(op, "target op")
    return [producers]


@steps.on(transform.GetConsumersOfResult)
def get_consumers_of_result(step: transform.GetConsumersOfResult, run: Interpreter) -> Lists:
    ops = run.ops(step.target)
    if len(ops) > 1:
        raise CompileError(step.location, "handle must be mapped to exactly one payload op")
    if ops and not 0 <= step.result_number < len(ops[0].results):
        raise CompileError(step.location, "result number overflow")
    return [ops[0].results[step.result_number].users if ops else []]


@steps.on(transform.GetDefiningOp)
def get_defining_op(step: transform.GetDefiningOp, run: Interpreter) -> Lists:
    for value in run.values(step.target):
        if value.producer is None:
            message = "cannot get defining op of block argument"
            raise Silenceable(step, message).at(value, "target value")
    return [[value.producer for value in run.values(step.target)]]


def pick(step: transform.Positions, items: Sequence[Any]) -> list[Any]:
    """The items at the positions that `step` lists."""
    chosen: list[int] = []
    for written in step.positions:
        position = written + len(items) if written < 0 else written
        origin = f"{position} (updated from {written})"
        if position >= len(items):
            raise Silenceable(step, f"position overflow {origin} for maximum {len(items)}")
        if position < 0:
            raise Silenceable(step, f"position underflow {origin}")
        if position in chosen:
            raise Silenceable(step, f"repeated position {origin}")
        chosen.append(position)
    if step.is_all or step.is_inverted:
        return [item for position, item in enumerate(items) if position not in chosen]
    return [items[position] for position in chosen]


@steps.on(transform.GetOperand, transform.GetResult)
def get_values(step: transform.GetOperand | transform.GetResult, run: Interpreter) -> Lists:
    values, noun = [], "operand" if isinstance(step, transform.GetOperand) else "result"
    for op in run.ops(step.target):
        try:
            values += pick(step, op.operands if noun == "operand" else op.results)
        except Silenceable as failure:
            raise failure.at(op, "while considering positions of this payload operation") from None
    return [values]


@steps.on(transform.GetType)
def get_type(step: transform.GetType, run: Interpreter) -> Lists:
    types = [value.type for value in run.values(step.value)]
    return [[TypeAttr(type.element_type if step.elemental else type) for type in types]]
