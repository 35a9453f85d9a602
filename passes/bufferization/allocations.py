"""Bufferizes a single op, into a buffer that is allocated for it."""

from __future__ import annotations

from pyopt.analysis.in_place.flow import is_on_tensors
from pyopt.dialects import bufferization, linalg, memref, tensor, vector
from pyopt.interfaces.bufferizable import Opaque, contiguous_buffer, is_tensor
from pyopt.ir import Attribute, Operation, Value
from pyopt.passes.bufferization.one_shot.options import Options
from pyopt.passes.bufferization.one_shot.rewriter import Bufferizer
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.destinations import computed_sizes, fill_with_border


class Allocator(Bufferizer):
    """`alloc` and `copy` name the ops to use. `new_ops` gathers all that are inserted."""

    def __init__(self, space: Attribute | None, alloc: str, copy: str, frees: bool) -> None:
        super().__init__(Options())
        self._space, self._alloc, self._copy, self._frees = space, alloc, copy, frees
        self.new_ops: list[Operation] = []

    def on_inserted(self, op: Operation) -> None:
        self.new_ops.append(op)

    def into_new_buffer(self, op: Operation, destination_only: bool = False) -> Value | Refusal:
        """Returns the buffer. With `destination_only`, `op` stays on tensors and takes that."""
        self.start_at(op)
        if isinstance(op, tensor.Pad | bufferization.AllocTensor):
            buffer = self._buffer_like(op.result)
            if isinstance(op, tensor.Pad):
                self._write_padded(op, buffer)
            elif op.copy is not None:
                self._write(op.copy, buffer)
            self.replace(op, self._owning(buffer, op.result))
            return buffer
        writer = (op.masked_op or op) if isinstance(op, vector.Mask) else op
        model, results = self.flow.model(writer), list(filter(is_tensor, writer.results))
        if isinstance(model, Opaque) or not all(result.type.has_rank for result in results):
            return Refusal("it cannot be bufferized, or a result has no rank")
        if not destination_only and any(map(is_on_tensors, writer.walk()[1:])):
            return Refusal("it holds other ops on tensors")
        inits = [use for result in results for use in model.sources(result)]
        if len(set(inits)) != 1 or not all(map(model.sources, results)):
            return Refusal("its results are not all in the buffer of one operand")
        init = inits[0].value
        buffer = self._buffer_like(init)
        if self.flow.definitions(init):
            self._write(init, buffer)
        inits[0].set(self._owning(buffer, init, destination_only))
        if not destination_only:
            self._bufferize_alone(op)
        return buffer

    def _bufferize_alone(self, op: Operation) -> None:
        uses = [use for result in op.results for use in result.uses]
        *inner, last = op.regions[0].ops if isinstance(op, vector.Mask) else [op]
        for nested in [*inner, last]:
            self.rewrite(nested)
        if last is not op:
            for unused in [v for v in op.find(bufferization.ToTensor) if not v.is_used]:
                self.erase(unused)
            self.rewrite(op)
        for use in uses:
            if isinstance(border := use.value.producer, bufferization.ToTensor):
                border.restrict = border.writable = True

    def _buffer_like(self, value: Value) -> Value:
        kind = memref.Alloc if self._alloc == "memref.alloc" else memref.Alloca
        type = contiguous_buffer(value.type, self._space)
        new = self.insert(kind(computed_sizes(self, value), type=type))
        if self._frees and kind is memref.Alloc:
            with self.before(new.block.terminator):
                self.insert(memref.Dealloc(new.result))
        return new.result

    def _owning(self, buffer: Value, like: Value, is_only: bool = True) -> Value:
        return self.emit(bufferization.ToTensor(buffer, is_only, is_only, type=like.type))

    def _write(self, source: Value, buffer: Value) -> None:
        if self._copy == "bufferization.materialize_in_destination":
            self.insert(bufferization.MaterializeInDestination(source, buffer, writable=True))
            return
        type = self.types.any(source)
        source = self.emit(bufferization.ToBuffer(source, read_only=True, type=type))
        is_plain = self._copy == "memref.copy"
        self.insert(memref.Copy(source, buffer) if is_plain else linalg.Copy([source], [buffer]))

    def _write_padded(self, pad: tensor.Pad, buffer: Value) -> None:
        if pad.padded_dims:
            fill_with_border(self, pad, buffer)
        sizes = tensor.mixed_sizes(self, pad.source)
        part = self.emit(memref.subview(buffer, pad.mixed_low, sizes, [1] * len(sizes)))
        self._write(pad.source, part)
