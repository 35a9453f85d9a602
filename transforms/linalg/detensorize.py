"""Replaces tensors of rank 0 by their elements, in generic ops and in block arguments."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.hints import Iterable
from pyopt.ir import FloatType, IntegerType, Operation, Region, TensorType, Use, Value
from pyopt.rewrite import Rewriter


def _is_scalar_tensor(value: Value) -> bool:
    return isinstance(value.type, TensorType) and not value.type.rank


def _is_scalar_generic(op: Operation | None) -> bool:
    return isinstance(op, linalg.Generic) and all(map(_is_scalar_tensor, op.operands))


def _incoming(argument: Value) -> list[Use] | None:
    """What the branches pass to an argument; None if some op does not say."""
    block, uses = argument.block, []
    for branch in dict.fromkeys(block.branches):
        if not branch.definition.is_branch:
            return None
        for edge, successor in enumerate(branch.successors):
            if successor is block:
                passed = branch.definition.successor_uses(branch, edge)
                if len(passed) != len(block.arguments):
                    return None
                uses.append(passed[argument.index])
    return uses


def all_candidates(body: Region) -> list[Value]:
    """The results of all generic ops on scalars, and the arguments of all later blocks."""
    results = [value for op in body.walk() if _is_scalar_generic(op) for value in op.results]
    return [argument for block in body.blocks[1:] for argument in block.arguments] + results


def control_flow_candidates(body: Region) -> list[Value]:
    """Those of `all_candidates` that decide branches, or are passed along them."""
    branches = [op for op in body.walk() if op.name in ("cf.br", "cf.cond_br")]
    pending = [value for branch in branches for value in branch.operands]
    reached: set[Value] = set()
    while pending:
        if (value := pending.pop()) not in reached:
            reached.add(value)
            pending += _neighbours(value)
    return [v for v in all_candidates(body) if v in reached and not _receives_reduction(v)]


def _receives_reduction(value: Value) -> bool:
    """Whether `value` is an argument that may come from a generic op on larger tensors."""
    sources = [] if value.producer else [use.value.producer for use in _incoming(value) or ()]
    return any(isinstance(op, linalg.Generic) and not _is_scalar_generic(op) for op in sources)


def _neighbours(value: Value) -> list[Value]:
    found = [result for user in value.users for result in user.results]
    last, op = value.block.last, value.producer
    if last is not None and last.definition.is_branch:
        for edge, successor in enumerate(last.successors):
            passed = zip(last.definition.successor_operands(last, edge), successor.arguments)
            found += [argument for operand, argument in passed if operand is value]
    if op is None:
        found += [use.value for use in _incoming(value) or ()]
    elif isinstance(op, linalg.Generic):
        found += op.inputs if _is_scalar_generic(op) else ()
    elif all(isinstance(type, IntegerType | FloatType) for type in op.types):
        found += op.operands
    return found


def detensorize(body: Region, values: Iterable[Value]) -> None:
    """Computes these results and arguments as scalars, and wraps them for their other users."""
    rw = Rewriter()
    elements: dict[Value, Value] = {}

    def element_of(value: Value) -> Value:
        if value not in elements:
            with rw.after_value(value), rw.located(value.location):
                elements[value] = rw.emit(tensor.Extract(value, []))
        return elements[value]

    def wrap(old: Value, element: Value) -> None:
        source = element.producer
        if isinstance(source, tensor.Extract) and elements.get(source.tensor) is element:
            old.replace_uses(source.tensor)
            return
        with rw.after_value(element), rw.located(old.location):
            whole = rw.insert(tensor.FromElements([element], type=types.get(old, old.type)))
        old.replace_uses(whole.result, lambda use: use.op is not whole)
        elements[whole.result] = element

    types = {value: value.type for value in values if _is_scalar_tensor(value)}
    passed: set[Use] = set()
    for argument in types:
        if argument.producer is None and (uses := _incoming(argument)) is not None:
            argument.type = argument.type.element_type
            wrap(argument, argument)
            passed.update(uses)
    for op in body.walk():
        for use in op.uses:
            if use in passed:
                use.set(element_of(use.value))
        if isinstance(op, linalg.Generic) and any(result in types for result in op.results):
            yielded = rw.inline_body(op.body, op, [element_of(value) for value in op.operands])
            for result, element in zip(op.results, yielded):
                wrap(result, element)
            rw.erase(op)
