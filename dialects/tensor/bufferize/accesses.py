"""The ops that measure, read or update a tensor."""

from __future__ import annotations

from pyopt.dialects import memref
from pyopt.dialects.tensor.ops import (
    Dim,
    Extract,
    ExtractSlice,
    Insert,
    InsertSlice,
    ParallelInsertSlice,
    Rank,
    SliceInsertion,
)
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import Bufferizable, Subset, bufferizable
from pyopt.interfaces.bufferizing import BufferRewriter
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import Use, Value
from pyopt.rewrite import Builder, Replacement


@bufferizable.on(Dim)
class DimModel(Bufferizable[Dim]):
    def reads(self, use: Use) -> bool:
        return False

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return memref.Dim(rw.buffer(self.op.source), self.op.dimension)


@bufferizable.on(Rank)
class RankModel(Bufferizable[Rank]):
    def reads(self, use: Use) -> bool:
        return False

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return memref.Rank(rw.buffer(self.op.tensor))


@bufferizable.on(Extract)
class ExtractModel(Bufferizable[Extract]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return memref.Load(rw.buffer(self.op.tensor), self.op.indices)


@bufferizable.on(Insert)
class InsertModel(Bufferizable[Insert]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        buffer = rw.buffer(self.op.dest)
        rw.insert(memref.Store(self.op.scalar, buffer, self.op.indices))
        return buffer


class _InsertedSlice(Subset):
    def __init__(self, op: SliceInsertion) -> None:
        super().__init__(op.uses[0], op.uses[1])
        self.op = op

    def is_same(self, value: Value) -> bool:
        op, other = self.op, value.producer
        return (
            isinstance(other, ExtractSlice) and other.source is op.dest and op.is_same_slice(other)
        )

    def needed_values(self) -> Sequence[Value]:
        return [*self.op.operands[2:], self.op.dest]

    def extract(self, b: Builder) -> Value:
        return b.emit(ExtractSlice.of(self.op.dest, *self.op.mixed_lists, self.op.source.type))


def _part_of(buffer: Value, op: SliceInsertion) -> memref.SubView:
    if buffer.memref_type.strides_and_offset() is None:
        raise op.error(f"needs a strided buffer, not '{buffer.type}'")
    return memref.subview(buffer, *op.mixed_lists, shape=op.source.type.shape)


_WHY = "into a slice, as it was computed elsewhere"


@bufferizable.on(InsertSlice)
class InsertSliceModel(Bufferizable[InsertSlice]):
    def reads(self, use: Use) -> bool:
        op = self.op
        if use.index == 0 or not op.has_zero_offsets or not op.has_unit_strides:
            return True
        return tuple(map(constant_int, op.mixed_sizes)) != op.type.shape

    def subset(self) -> Subset:
        return _InsertedSlice(self.op)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        dest = rw.buffer(self.op.dest)
        part = rw.emit(_part_of(dest, self.op))
        rw.copy(rw.buffer(self.op.source), part, _WHY)
        return dest


@bufferizable.on(ParallelInsertSlice)
class ParallelInsertSliceModel(Bufferizable[ParallelInsertSlice]):
    def reads(self, use: Use) -> bool:
        return use.index == 0

    def writes(self, use: Use) -> bool:
        return use.index == 1

    def subset(self) -> Subset:
        return _InsertedSlice(self.op)

    def insert_copies(self, rw: BufferRewriter) -> None:
        """The threads must all write to the tensor that they share."""

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        rw.before(op.block.region.op)
        source, dest = rw.buffer(op.source), rw.buffer(op.dest)
        rw.copy(source, rw.emit(_part_of(dest, op)), _WHY)
        for user in source.users:
            if isinstance(user, memref.Dealloc) and user.parent is rw.block:
                rw.move_before(user, user.block.terminator)
        return []
