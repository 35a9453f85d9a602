"""Linalg ops work on buffers as they do on tensors, so each becomes itself without results."""

from __future__ import annotations

from pyopt.dialects.linalg import Softmax, Structured
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import Bufferizable, bufferizable
from pyopt.interfaces.bufferizing import BufferRewriter
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.ir import CompileError, MemRefType, Region, Type, Use
from pyopt.ir.signature import per_signature
from pyopt.rewrite import Replacement


@per_signature
def _is_on_tensors(op: DestinationStyle) -> bool:
    return op.is_on_tensors


@per_signature
def _pointwise_operands(op: Structured) -> set[int]:
    """Those that each iteration visits at its own indices, if the loops are all parallel."""
    return {index for index, map in enumerate(op.maps) if op.is_parallel and map.is_identity}


def _on_buffers(op: DestinationStyle, rw: BufferRewriter) -> Replacement:
    if not _is_on_tensors(op):
        raise op.plain_error("op does not have pure tensor semantics")
    buffers = list(map(rw.buffer, op.operands))
    new = rw.insert_like(op, buffers, [])
    if any(buffer.type.shape != type.shape for buffer, type in zip(buffers, op.operand_types)):
        _restore_sizes(new, op.operand_types, rw)
    return buffers[len(buffers) - len(op.results) :]


def _restore_sizes(op: DestinationStyle, tensors: Sequence[Type], rw: BufferRewriter) -> None:
    """A call's buffer may say less than its tensor did, which some ops do not accept."""
    try:
        op.verify_types()
        op.verify()
    except CompileError:
        with rw.guard():
            rw.before(op)
            for use, tensor in zip(op.uses, tensors):
                if isinstance(old := use.value.type, MemRefType):
                    type = MemRefType(tensor.shape, old.element_type, old.layout, old.memory_space)
                    use.set(rw.cast(use.value, type))


@bufferizable.on(Structured)
class StructuredModel(Bufferizable[Structured]):
    def reads(self, use: Use) -> bool:
        return self.op.needs_contents(use)

    def is_elementwise(self, read: Use, write: Use) -> bool:
        return {read.index, write.index} <= _pointwise_operands(self.op)

    def repeats(self, region: Region) -> bool:
        return True

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return _on_buffers(self.op, rw)


@bufferizable.on(Softmax)
class SoftmaxModel(Bufferizable[Softmax]):
    def reads(self, use: Use) -> bool:
        return not self.writes(use)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return _on_buffers(self.op, rw)
