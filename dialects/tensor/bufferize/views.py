"""The ops whose result is the buffer of their operand, seen another way."""

from __future__ import annotations

from pyopt.dialects import bufferization, memref
from pyopt.dialects.memref import layouts
from pyopt.dialects.tensor.ops import Cast, CollapseShape, ExpandShape, ExtractSlice, Reshape
from pyopt.interfaces.bufferizable import (
    ViewModel,
    bufferizable,
    contiguous_buffer,
    strided_buffer,
)
from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes
from pyopt.interfaces.slices import rank_reduction
from pyopt.ir import BaseMemRefType, MemRefType, Operation, Use, Value
from pyopt.rewrite import Replacement


def _strided(tensor: Value, types: BufferTypes, user: Operation) -> MemRefType:
    type = types.of(tensor)
    if not isinstance(type, MemRefType) or type.strides_and_offset() is None:
        raise user.error(f"needs a strided buffer, not '{type}'")
    return type


def _contiguous_copy(tensor: Value, rw: BufferRewriter) -> Value:
    """A buffer with the identity layout that holds the elements of `tensor`."""
    copy = rw.allocate(tensor, "to reshape it, since it may not be contiguous", copy=True)
    return rw.emit(bufferization.ToBuffer(copy, type=rw.types.of(copy)))


@bufferizable.on(Cast)
class CastModel(ViewModel[Cast]):
    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        source = types.of(self.op.source)
        if source.has_rank and value.type.has_rank:
            return source.with_shape(value.type.shape)
        return strided_buffer(value.type, source.memory_space)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return rw.cast(rw.buffer(self.op.source), rw.types.of(self.op.dest))


@bufferizable.on(ExtractSlice)
class ExtractSliceModel(ViewModel[ExtractSlice]):
    def is_whole(self, value: Value) -> bool:
        return False

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        op = self.op
        source = _strided(op.source, types, op)
        full = layouts.subview_type(source, op.static_offsets, op.static_sizes, op.static_strides)
        return layouts.drop_dims(full, rank_reduction(full.shape, value.type.shape) or set())

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op, type = self.op, rw.types.of(self.op.result)
        return memref.subview(rw.buffer(op.source), *op.mixed_lists, type=type)


@bufferizable.on(ExpandShape)
class ExpandShapeModel(ViewModel[ExpandShape]):
    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        source = _strided(self.op.src, types, self.op)
        return layouts.expanded_type(source, value.type.shape, self.op.groups)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op, type = self.op, rw.types.of(self.op.result)
        return memref.ExpandShape.of(rw.buffer(op.src), op.groups, op.mixed_output_shape, type)


@bufferizable.on(CollapseShape)
class CollapseShapeModel(ViewModel[CollapseShape]):
    def reads(self, use: Use) -> bool:
        """The elements are copied if the dimensions are not contiguous."""
        return True

    def _view_type(self, types: BufferTypes) -> MemRefType | None:
        source = types.of(self.op.src)
        if not isinstance(source, MemRefType):
            raise self.op.error("cannot collapse a buffer of unknown rank")
        return layouts.collapsed_type(source, self.op.groups, strict=True)

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        space = types.of(self.op.src).memory_space
        return self._view_type(types) or contiguous_buffer(value.type, space)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op, buffer = self.op, rw.buffer(self.op.src)
        if self._view_type(rw.types) is None:
            buffer = _contiguous_copy(op.src, rw)
        return memref.collapse_shape(buffer, op.groups)


@bufferizable.on(Reshape)
class ReshapeModel(ViewModel[Reshape]):
    def reads(self, use: Use) -> bool:
        return use.index == 1

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        return contiguous_buffer(value.type, types.of(self.op.source).memory_space)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        source, shape = rw.buffer(op.source), rw.buffer(op.shape)
        if isinstance(source.type, MemRefType) and not source.type.has_identity_layout:
            source = _contiguous_copy(op.source, rw)
        return memref.Reshape(source, shape, type=rw.types.of(op.result))
