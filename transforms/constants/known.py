"""Which tensors follow from constants alone, and are worth their room in the program."""

from __future__ import annotations

from math import prod

from pyopt.dialects import linalg, tensor
from pyopt.ir import (
    BF16,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    INDEX,
    DenseElementsAttr,
    Operation,
    TensorType,
    Type,
    Value,
)
from pyopt.ir.effects import is_pure
from pyopt.ir.elements import DenseResourceAttr, element_size
from pyopt.transforms.linalg.nests import is_check

_ELEMENTS = (F16, BF16, F32, F64, I1, I8, I16, I32, I64, INDEX)
_SCALAR_DIALECTS = ("affine", "arith", "linalg", "math")
_MOST_GROWTH = 64  # iterations of a reduction, or elements of a padding, for an element of data

# A pattern, such as a fill or a broadcast, is computed only on the way to data.
_UNKNOWN, _PATTERN, _DATA = range(3)

Reshape = tensor.ExpandShape | tensor.CollapseShape


def literal_bytes(value: Value) -> bytes | memoryview | None:
    """The elements of a constant tensor; of a splat, only one."""
    match value.constant:
        case DenseElementsAttr(_, data):
            return data
        case DenseResourceAttr(type, resource) if resource.data is not None:
            is_whole = len(resource.data) == type.num_elements * element_size(type.element_type)
            return resource.data if is_whole else None
    return None


def looked_up(op: Operation) -> list[Value]:
    """The tensors that the body of a structured op reads."""
    steps = op.body.ops if isinstance(op, linalg.Structured) else []
    return list(dict.fromkeys(x.tensor for x in steps if isinstance(x, tensor.Extract)))


def sources_of(op: Operation) -> list[Value]:
    return [*op.operands, *looked_up(op)]


class Known:
    """`value in known` holds for weights, and for what ops make of them without repeating them."""

    def __init__(self) -> None:
        self._kinds: dict[Value, int] = {}
        self._sources: dict[Value, list[Value] | None] = {}  # None if its producer cannot run

    def __contains__(self, value: Value) -> bool:
        pending = [value]
        while pending:
            if (last := pending[-1]) not in self._sources:
                op = last.producer
                self._sources[last] = sources_of(op) if op is not None and _can_run(op) else None
                pending += self._sources[last] or []
            elif pending.pop() not in self._kinds:
                self._kinds[last] = self._kind(last)
        return self._kinds[value] == _DATA

    def _kind(self, value: Value) -> int:
        op = value.producer
        if value.type in _ELEMENTS:
            return _UNKNOWN if value.const is None else _PATTERN
        if op is None or not _is_storable(value.type):
            return _UNKNOWN
        best = _PATTERN if value.type.element_type is INDEX else _DATA  # its width is not known yet
        if (data := literal_bytes(value)) is not None:
            return best if len(data) > element_size(value.type.element_type) else _PATTERN
        sources = self._sources[value]
        if sources is None or any(self._kinds[x] == _UNKNOWN for x in sources):
            return _UNKNOWN
        given = max((_count(x) for x in sources if self._kinds[x] == _DATA), default=0)
        if isinstance(op, linalg.Structured) and not op.is_parallel:
            return best if prod(op.static_loop_sizes) <= _MOST_GROWTH * given else _UNKNOWN
        if _count(value) <= given * (_MOST_GROWTH if isinstance(op, tensor.Pad) else 1):
            return best
        return _PATTERN if all(_count(x) <= _count(value) for x in op.operands) else _UNKNOWN


def _count(value: Value) -> int:
    return value.type.num_elements if isinstance(value.type, TensorType) else 1


def _is_storable(type: Type) -> bool:
    if not isinstance(type, TensorType) or type.encoding is not None:
        return False
    return type.element_type in _ELEMENTS and all(size > 0 for size in type.shape)


def _can_run(op: Operation) -> bool:
    if not all(map(_is_storable, op.types)):
        return False
    if isinstance(op, linalg.Structured):
        captured, tables = op.regions[0].captured_values(), looked_up(op)
        is_closed = all(value in tables or value.const is not None for value in captured)
        return is_closed and all(map(_is_harmless, op.body.ops))
    if isinstance(op, tensor.Pad):
        value = op.uniform_value
        is_uniform = value is not None and value.const is not None
        return is_uniform and min([*op.static_low, *op.static_high], default=0) >= 0
    if isinstance(op, tensor.ExtractSlice):
        return len(op.uses) == 1
    return isinstance(op, Reshape | tensor.Empty)


def _is_harmless(op: Operation) -> bool:
    """Whether a scalar op can run in the compiler's process. A failure only reports there."""
    if isinstance(op, tensor.Extract):
        return op.tensor.block is not op.parent
    is_scalar = not any(isinstance(type, TensorType) for type in op.operand_types)
    return is_check(op) or (op.dialect_name in _SCALAR_DIALECTS and is_pure(op) and is_scalar)
