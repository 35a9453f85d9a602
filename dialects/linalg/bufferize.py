"""Linalg ops work on buffers as they do on tensors, so each becomes itself without results."""

from __future__ import annotations

from pyopt.dialects.linalg import Softmax, Structured
from pyopt.interfaces.bufferizable import Bufferizable, bufferizable
from pyopt.interfaces.bufferizing import BufferRewriter
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.ir import Region, Use
from pyopt.rewrite import Replacement


def _on_buffers(op: DestinationStyle, rw: BufferRewriter) -> Replacement:
    if not op.is_on_tensors:
        raise op.plain_error("op does not have pure tensor semantics")
    new = rw.insert_like(op, [rw.buffer(value) for value in op.operands], [])
    return new.init_values[: len(op.results)]


@bufferizable.on(Structured)
class StructuredModel(Bufferizable[Structured]):
    def reads(self, use: Use) -> bool:
        return self.op.needs_contents(use)

    def is_elementwise(self, read: Use, write: Use) -> bool:
        op = self.op
        return op.is_parallel and op.map_of(read).is_identity and op.map_of(write).is_identity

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
