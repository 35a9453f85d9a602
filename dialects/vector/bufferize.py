"""The vector ops that access tensors. Each accesses a buffer in the same way."""

from __future__ import annotations

from pyopt.dialects.vector.ops import Gather, Mask, Scatter, TransferRead, TransferWrite, Yield
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import Bufferizable, YieldModel, bufferizable
from pyopt.interfaces.bufferizing import BufferRewriter
from pyopt.ir import Operation, Use, Value
from pyopt.rewrite import Replacement


def _rebuilt(op: Operation, rw: BufferRewriter, keeps_results: bool) -> Operation:
    operands = [rw.buffer(value) for value in op.operands]
    new = rw.insert_like(op, operands, op.types if keeps_results else [])
    for name in new.discardable_attrs:
        new.set_attr(name, None)
    return new


@bufferizable.on(TransferRead, Gather)
class LoadModel(Bufferizable[Operation]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return _rebuilt(self.op, rw, keeps_results=True)


@bufferizable.on(TransferWrite)
class TransferWriteModel(Bufferizable[TransferWrite]):
    def reads(self, use: Use) -> bool:
        op = self.op
        if op.mask is not None or op.is_masked or any(index.const != 0 for index in op.indices):
            return True
        sizes = zip(op.base.type.shape, op.accessed_shape)
        return not op.base.type.has_static_shape or any(size > part for size, part in sizes)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return _rebuilt(self.op, rw, keeps_results=False).uses[self.inits[0].index].value


@bufferizable.on(Scatter)
class ScatterModel(Bufferizable[Scatter]):
    def writes(self, use: Use) -> bool:
        return True

    def aliases(self, use: Use) -> Sequence[Value]:
        return self.op.results

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return _rebuilt(self.op, rw, keeps_results=False).operands[: len(self.op.results)]


@bufferizable.on(Mask)
class MaskModel(Bufferizable[Mask]):
    def sources(self, value: Value) -> Sequence[Use]:
        return [self.op.body.entry.terminator.uses[value.index]]

    def insert_copies(self, rw: BufferRewriter) -> None:
        """The region holds one op, so the copy of its operand moves out."""
        for added in self.op.body.entry.ops[:-2]:
            rw.move_before(added, self.op)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op, terminator = self.op, self.op.body.entry.terminator
        yielded = terminator.operands
        terminator.set_operands([value for value in yielded if op.body.defines(value)])
        kept = terminator.operands
        new = rw.insert_like(op, op.operands, terminator.operand_types)
        return [new.results[kept.index(value)] if value in kept else value for value in yielded]


@bufferizable.on(Yield)
class MaskYieldModel(YieldModel[Yield]):
    def aliases(self, use: Use) -> Sequence[Value]:
        return [self.op.block.region.op.results[use.index]]

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return Yield([rw.buffer(value) for value in self.op.values])
