"""The ops that run a region at most once, and `scf.yield`."""

from __future__ import annotations

from pyopt.dialects.scf import Choice, ExecuteRegion, If, While, Yield
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import (
    BlocksModel,
    Bufferizable,
    YieldModel,
    bufferizable,
    common_type,
    is_tensor,
)
from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes
from pyopt.ir import BaseMemRefType, Operation, Type, Use, Value
from pyopt.rewrite import Replacement


def converted_types(values: Sequence[Value], rw: BufferRewriter) -> list[Type]:
    return [rw.types.of(value) if is_tensor(value) else value.type for value in values]


def buffers_for(
    values: Sequence[Value], targets: Sequence[Value], rw: BufferRewriter
) -> list[Value]:
    """`values`, with each tensor as a buffer of the type that its target gets."""
    return [
        rw.cast(rw.buffer(value), rw.types.of(target)) if is_tensor(value) else value
        for value, target in zip(values, targets)
    ]


def rebuilt(op: Operation, operands: Sequence[Value], rw: BufferRewriter) -> Operation:
    """A new op with the regions of `op`, buffers for results, and no discardable attributes."""
    new = rw.insert_like(op, operands, converted_types(op.results, rw))
    for name in new.discardable_attrs:
        new.set_attr(name, None)
    return new


@bufferizable.on(Yield)
class RegionYieldModel(YieldModel[Yield]):
    def aliases(self, use: Use) -> Sequence[Value]:
        parent = self.op.parent_op
        return [parent.results[use.index]] if isinstance(parent, (Choice, ExecuteRegion)) else ()

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        parent = self.op.block.region.op
        targets = parent.before.arguments if isinstance(parent, While) else parent.results
        return Yield(buffers_for(self.op.values, targets, rw))


@bufferizable.on(Choice)
class ChoiceModel(Bufferizable[Choice]):
    def sources(self, value: Value) -> Sequence[Use]:
        return [region.entry.terminator.uses[value.index] for region in self.op.regions]

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        type = common_type([types.of(use.value) for use in self.sources(value)])
        if type is None:
            where = "then/else branches" if isinstance(self.op, If) else "switch cases"
            raise self.op.plain_error(f"inconsistent memory space on {where}")
        return type

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return rebuilt(self.op, self.op.operands, rw)


@bufferizable.on(ExecuteRegion)
class ExecuteRegionModel(BlocksModel[ExecuteRegion]):
    def sources(self, value: Value) -> Sequence[Use]:
        if value.producer is None:
            return super().sources(value)
        lasts = [block.last for block in self.op.region.blocks]
        return [op.uses[value.index] for op in lasts if isinstance(op, Yield)]

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        new = rebuilt(self.op, [], rw)
        for block in new.regions[0].blocks:
            rw.bufferize_block(block)
        return new
