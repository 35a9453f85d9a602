"""The ops that say where buffers come from."""

from __future__ import annotations

from pyopt.dialects import arith, memref
from pyopt.dialects.bufferization.ops import (
    AllocTensor,
    DeallocTensor,
    MaterializeInDestination,
    ToBuffer,
    ToTensor,
)
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import Bufferizable, Subset, bufferizable, contiguous_buffer
from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes
from pyopt.ir import DYNAMIC, BaseMemRefType, Use, Value
from pyopt.rewrite import Builder, Replacement


@bufferizable.on(AllocTensor)
class AllocTensorModel(Bufferizable[AllocTensor]):
    def is_blank(self, value: Value) -> bool:
        return self.op.copy is None

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        op, space = self.op, self.op.memory_space
        if space is None and op.copy is not None:
            space = types.of(op.copy).memory_space
        elif space is None:
            space = types.default_space(op.type, op)
        return contiguous_buffer(op.type, space)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        if not op.is_used:
            rw.erase(op)
            return None
        if not op.type.has_rank:
            raise op.error("cannot allocate a tensor of unknown rank")
        sizes, source = op.dynamic_sizes, op.copy and rw.buffer(op.copy)
        if source is not None:
            dims = [dim for dim, size in enumerate(op.type.shape) if size == DYNAMIC]
            sizes = [rw.emit(memref.Dim(source, arith.index(rw, dim))) for dim in dims]
        type = rw.types.of(op.result)
        buffer = rw.emit(memref.Alloc(sizes, alignment=rw.alignment or None, type=type))
        if source is not None:
            rw.insert(memref.Copy(source, buffer))
        return buffer


@bufferizable.on(DeallocTensor)
class DeallocTensorModel(Bufferizable[DeallocTensor]):
    def reads(self, use: Use) -> bool:
        return False

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return memref.Dealloc(rw.buffer(self.op.tensor))


class _WholeDestination(Subset):
    """What `materialize_in_destination` overwrites."""

    def __init__(self, op: MaterializeInDestination) -> None:
        super().__init__(op.uses[0], op.uses[1])
        self.op = op

    def is_same(self, value: Value) -> bool:
        return value.producer is not None and value is self.op.dest

    def needed_values(self) -> Sequence[Value]:
        return [self.op.dest]

    def extract(self, b: Builder) -> Value | None:
        op = self.op
        if not op.is_into_buffer:
            return op.dest
        if not op.restrict:
            return None
        op.restrict = False  # only one op may claim the buffer
        return b.emit(ToTensor(op.dest, restrict=True, writable=op.writable))


@bufferizable.on(MaterializeInDestination)
class MaterializeModel(Bufferizable[MaterializeInDestination]):
    def reads(self, use: Use) -> bool:
        return not self.writes(use)

    def must_be_in_place(self, use: Use) -> bool:
        return True

    def is_elementwise(self, read: Use, write: Use) -> bool:
        return True

    def subset(self) -> Subset:
        return _WholeDestination(self.op)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        dest = rw.buffer(self.op.dest)
        rw.copy(rw.buffer(self.op.source), dest, "to its destination, as it was computed elsewhere")
        return [dest] * len(self.op.results)


@bufferizable.on(ToTensor)
class ToTensorModel(Bufferizable[ToTensor]):
    def is_writable(self, value: Value) -> bool:
        return self.op.writable

    def verify_input(self) -> None:
        if not self.op.restrict and self.op.is_used:
            raise self.op.error(
                "to_tensor ops without `restrict` are not supported by One-Shot Analysis"
            )

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return None


@bufferizable.on(ToBuffer)
class ToBufferModel(Bufferizable[ToBuffer]):
    def writes(self, use: Use) -> bool:
        return self.facts.is_analyzed and not self.op.read_only

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        inverse = self.op.tensor.producer
        return rw.convert(inverse.buffer, self.op.type) if isinstance(inverse, ToTensor) else None
