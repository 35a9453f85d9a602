"""The two ops that stand between code on tensors and code on buffers."""

from __future__ import annotations

from pyopt.hints import Final
from pyopt.ir.definition import definition_named
from pyopt.ir.operation import Operation, blank_operation, set_result_types
from pyopt.ir.types import Type
from pyopt.ir.value import Value

TO_BUFFER: Final = "bufferization.to_buffer"
TO_TENSOR: Final = "bufferization.to_tensor"


def border(name: str, value: Value, type: Type) -> Operation:
    """A detached op that gives `value` as a `type`."""
    definition = definition_named(name)
    op = blank_operation(definition, [value], definition.layout.defaults)
    set_result_types(op, [type])
    return op


def buffer_behind(tensor: Value) -> Value | None:
    """The buffer of a tensor whose producer has been rewritten."""
    op = tensor.producer
    return op.uses[0].value if op is not None and op.definition.name == TO_TENSOR else None
