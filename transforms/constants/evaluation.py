"""Computes known tensors with machine code: one loop nest for each kind of op, of any shape."""

from __future__ import annotations

import ctypes
from collections import Counter
from dataclasses import dataclass, replace
from math import prod

from pyopt import hooks
from pyopt.builtin import Module
from pyopt.dialects import arith, func, linalg, memref, tensor
from pyopt.dialects.linalg.indexing import array_shape, scalar_type
from pyopt.hints import Callable, Sequence
from pyopt.ir import (
    DYNAMIC,
    I1,
    AffineMap,
    FunctionType,
    MemRefType,
    Operation,
    StridedLayoutAttr,
    Type,
    Value,
)
from pyopt.ir.elements import element_size, encode_element
from pyopt.ir.equivalence import region_key
from pyopt.rewrite import Builder
from pyopt.transforms.constants.known import literal_bytes, looked_up, sources_of
from pyopt.transforms.linalg.nests import is_check


@dataclass(frozen=True)
class _View:
    data: bytes | bytearray
    shape: Sequence[int]
    strides: Sequence[int]
    offset: int = 0

    @staticmethod
    def of(data: bytes | bytearray, type: Type) -> _View:
        shape = array_shape(type)
        return _View(data, shape, [prod(shape[dim + 1 :]) for dim in range(len(shape))])

    def part(self, offsets: Sequence[int], shape: Sequence[int], steps: Sequence[int]) -> _View:
        offset = sum(start * stride for start, stride in zip(offsets, self.strides))
        strides = [step * stride for step, stride in zip(steps, self.strides)]
        return replace(self, shape=shape, strides=strides, offset=offset)

    def descriptor(self) -> list[object]:
        """The arguments that a lowered function takes for a memref."""
        data = self.data
        start = data if isinstance(data, bytes) else ctypes.byref(ctypes.c_char.from_buffer(data))
        return [start, start, *map(ctypes.c_int64, [self.offset, *self.shape, *self.strides])]


class Evaluation:
    """Runs `ops`, which are in order and need no others. `lower` takes a module to llvm."""

    def __init__(self, ops: Sequence[Operation], lower: Callable[[Operation], None]) -> None:
        self._ops = ops
        self._module = Module()
        self._names: dict[object, str] = {}
        self._kernels = {op: name for op in ops if (name := self._add_kernel(op))}
        lower(self._module)
        self._library = hooks.loader().load(self._module)

    def run(self, wanted: Sequence[Value]) -> dict[Value, bytes]:
        """The elements of each wanted tensor, unless an assertion fails on the way to it."""
        found: dict[Value, bytes | bytearray] = {}
        readers = Counter([*wanted, *(value for op in self._ops for value in sources_of(op))])
        for op in self._ops:
            sources = sources_of(op)
            if all(value in found for value in sources):
                found.update(zip(op.results, self._results(op, [found[x] for x in sources])))
            for value in sources:
                readers[value] -= 1
                if not readers[value]:
                    found.pop(value, None)
        return {value: bytes(found.pop(value)) for value in wanted if value in found}

    def _results(
        self, op: Operation, operands: list[bytes | bytearray]
    ) -> Sequence[bytes | bytearray]:
        views = list(map(_View.of, operands, [value.type for value in sources_of(op)]))
        if isinstance(op, linalg.Structured):
            inits = zip(operands[op.num_inputs :], op.types)
            results = [bytearray(data or _size(type)) for data, type in inits]
            holds = bytearray([1])
            outputs, tables = map(_View.of, results, op.types), views[len(op.uses) :]
            self._call(op, *views[: op.num_inputs], *outputs, *tables, _View.of(holds, I1))
            return results if holds[0] else []
        if isinstance(op, tensor.Pad):
            assert op.uniform_value is not None
            result = bytearray(_constant_bytes(op.uniform_value)) * op.type.num_elements
            inner = _View.of(result, op.type).part(
                op.static_low, views[0].shape, [1] * op.type.rank
            )
            self._call(op, views[0], inner)
            return [result]
        if isinstance(op, tensor.ExtractSlice):
            result = bytearray(_size(op.type))
            part = views[0].part(op.static_offsets, op.static_sizes, op.static_strides)
            self._call(
                op, part, _View.of(result, op.result.tensor_type.with_shape(op.static_sizes))
            )
            return [result]
        if isinstance(op, tensor.Empty):
            return [b""]
        return operands or [_constant_bytes(op.result)]

    def _call(self, op: Operation, *views: _View) -> None:
        arguments = [argument for view in views for argument in view.descriptor()]
        ctypes.CFUNCTYPE(None)(self._library.address(self._kernels[op]))(*arguments)

    def _add_kernel(self, op: Operation) -> str | None:
        if isinstance(op, linalg.Structured):
            key: object = tuple(op.maps), region_key(op.regions[0])
            types = [*(value.type for value in sources_of(op)), I1]
        elif isinstance(op, tensor.Pad | tensor.ExtractSlice):
            types = [op.source.type] * 2
            key = _buffer_type(op.source.type)
        else:
            return None
        if key not in self._names:
            name = self._names[key] = f"kernel{len(self._names)}"
            function = func.Func(name, FunctionType(list(map(_buffer_type, types)), ()))
            self._module.body.entry.append(function)
            body, b = function.add_entry_block(), Builder(location=op.location)
            b.at_end(body)
            if isinstance(op, linalg.Structured):
                _write_nest(b, op, body.arguments)
            else:
                _write_copy(b, *body.arguments)
            b.insert(func.Return([]))
        return self._names[key]


def _size(type: Type) -> int:
    return type.num_elements * element_size(type.element_type)


def _constant_bytes(value: Value) -> bytes:
    data = literal_bytes(value)
    if data is not None:
        return bytes(data) * (_size(value.type) // len(data))
    assert value.const is not None
    return encode_element(value.const, value.type)


def _buffer_type(type: Type) -> MemRefType:
    unknown = [DYNAMIC] * len(array_shape(type))
    return MemRefType(unknown, scalar_type(type), StridedLayoutAttr(unknown, DYNAMIC))


def _write_copy(b: Builder, source: Value, target: Value) -> None:
    whole = AffineMap.identity(source.type.rank)
    copy = b.insert(linalg.Generic([source], [target], [whole] * 2, linalg.iterators_of(whole)))
    copy.body.append(linalg.Yield(copy.body.arguments[:1]))


def _write_nest(b: Builder, op: linalg.Structured, arguments: Sequence[Value]) -> None:
    """`op` on buffers. The last argument is a flag, which a failed check or look-up clears."""
    *buffers, holds = arguments
    count, end = op.num_inputs, len(op.uses)
    mapping = dict(zip(looked_up(op), buffers[end:]))
    for value in op.regions[0].captured_values():
        if value not in mapping:
            assert value.producer is not None
            b.clone(value.producer, mapping)
    nest = b.insert(linalg.Generic(buffers[:count], buffers[count:end], op.maps, op.iterators))
    mapping.update(zip(op.body.arguments, nest.body.arguments))

    def require(condition: Value) -> None:
        both = b.emit(arith.AndI(b.emit(memref.Load(holds, [])), condition))
        b.insert(memref.Store(both, holds, []))

    def inside(index: Value, size: int) -> Value:
        require(fits := b.emit(arith.CmpI("ult", index, arith.index(b, size))))
        return b.emit(arith.Select(fits, index, arith.index(b, 0)))

    with b.at_end(nest.body):
        for scalar in op.body.ops:
            if is_check(scalar):
                require(mapping[scalar.operands[0]])
            elif isinstance(scalar, tensor.Extract):
                place = map(inside, [mapping[x] for x in scalar.indices], scalar.tensor.type.shape)
                mapping[scalar.result] = b.emit(memref.Load(mapping[scalar.tensor], list(place)))
            else:
                b.clone(scalar, mapping)
