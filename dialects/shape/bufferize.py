"""`shape.assuming` passes buffers on."""

from __future__ import annotations

from pyopt.dialects.shape.ops.constraints import Assuming, AssumingYield
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import Bufferizable, YieldModel, bufferizable
from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes
from pyopt.ir import BaseMemRefType, Use, Value
from pyopt.rewrite import Replacement


@bufferizable.on(Assuming)
class AssumingModel(Bufferizable[Assuming]):
    def sources(self, value: Value) -> Sequence[Use]:
        return [self.op.body.entry.terminator.uses[value.index]]

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        return types.of(self.sources(value)[0].value)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        return rw.insert_like(op, op.operands, op.body.entry.terminator.operand_types)


@bufferizable.on(AssumingYield)
class AssumingYieldModel(YieldModel[AssumingYield]):
    def aliases(self, use: Use) -> Sequence[Value]:
        return [self.op.block.region.op.results[use.index]]

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return AssumingYield([rw.buffer(value) for value in self.op.values])
