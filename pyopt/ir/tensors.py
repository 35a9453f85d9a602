"""The tensors among the values of an op, which bufferization asks for again and again."""

from __future__ import annotations

from pyopt.ir.operation import Operation
from pyopt.ir.types import BaseTensorType
from pyopt.ir.value import Use, Value


def is_tensor(value: Value) -> bool:
    return isinstance(value.type, BaseTensorType)


def tensor_uses(op: Operation) -> list[Use]:
    return [use for use in op.uses if is_tensor(use.value)]


def tensors_of(op: Operation) -> list[Value]:
    """The tensors among the results of `op` and the arguments of its blocks."""
    tensors = [result for result in op.results if is_tensor(result)]
    for region in op.regions:
        for block in region.blocks:
            tensors += [argument for argument in block.arguments if is_tensor(argument)]
    return tensors


def has_tensors(op: Operation) -> bool:
    if any(is_tensor(use.value) for use in op.uses):
        return True
    return bool(tensors_of(op)) if op.regions else any(is_tensor(result) for result in op.results)
