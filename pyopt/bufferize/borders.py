"""The two ops that stand between code on tensors and code on buffers."""

from __future__ import annotations

from pyopt.hints import Final
from pyopt.ir.definition import definition_named
from pyopt.ir.operation import Operation, create_operation
from pyopt.ir.types import Type
from pyopt.ir.value import Value

TO_BUFFER: Final = "bufferization.to_buffer"
TO_TENSOR: Final = "bufferization.to_tensor"


def border(name: str, value: Value, type: Type) -> Operation:
    """A detached op that gives `value` as a `type`."""
    return create_operation(definition_named(name), [value], [type])


def buffer_behind(tensor: Value) -> Value | None:
    """The buffer of a tensor whose producer has been rewritten."""
    op = tensor.producer
    return op.uses[0].value if op is not None and op.definition.name == TO_TENSOR else None
