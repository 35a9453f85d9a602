"""The arith ops that take whole tensors. The elementwise ones go through linalg first."""

from __future__ import annotations

from pyopt.dialects.arith import Constant, IndexCast, Select
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import (
    Bufferizable,
    ViewModel,
    bufferizable,
    common_type,
    contiguous_buffer,
)
from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes
from pyopt.ir import I1, BaseMemRefType, Use, Value
from pyopt.rewrite import Replacement


@bufferizable.on(Constant)
class ConstantModel(Bufferizable[Constant]):
    def is_writable(self, value: Value) -> bool:
        return False

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        type = contiguous_buffer(op.type, rw.types.default_space(op.type, op))
        return rw.constant_buffer(op.value, type, op)


@bufferizable.on(IndexCast)
class IndexCastModel(ViewModel[IndexCast]):
    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        type = types.of(self.op.input).with_element_type(value.type.element_type)
        assert isinstance(type, BaseMemRefType)
        return type

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return IndexCast(rw.buffer(self.op.input), type=rw.types.of(self.op.result))


@bufferizable.on(Select)
class SelectModel(ViewModel[Select]):
    def reads(self, use: Use) -> bool:
        return use.index == 0

    def aliases(self, use: Use) -> Sequence[Value]:
        return self.op.results if use.index else ()

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        type = common_type([types.of(self.op.true_value), types.of(self.op.false_value)])
        if type is None:
            raise self.op.plain_error("inconsistent memory space on true/false operands")
        return type

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        if op.condition.type is not I1:
            raise op.error("only i1 condition values are supported")
        buffers = [rw.buffer(op.true_value), rw.buffer(op.false_value)]
        type = rw.types.of(op.result)
        return Select(op.condition, rw.cast(buffers[0], type), rw.cast(buffers[1], type))
