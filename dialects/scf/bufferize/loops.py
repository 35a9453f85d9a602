"""Loops. Each iteration owns the buffers that it receives, and may write them in place."""

from __future__ import annotations

from pyopt.dialects.scf import Condition, For, Forall, While
from pyopt.dialects.scf.bufferize.conditionals import buffers_for, converted_types, rebuilt
from pyopt.hints import Sequence, TypeVar
from pyopt.interfaces.bufferizable import (
    Bufferizable,
    YieldModel,
    bufferizable,
    common_type,
    is_tensor,
    tensor_uses,
)
from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes, Facts
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.ir import BaseMemRefType, Block, Region, Use, Value
from pyopt.rewrite import Replacement

LoopT = TypeVar("LoopT", bound=Loop)


def _surely_runs(lower: Mixed, upper: Mixed) -> bool:
    first, limit = constant_int(lower), constant_int(upper)
    return first is not None and limit is not None and first < limit


def _may_repeat(lower: Mixed, upper: Mixed, step: Mixed) -> bool:
    first, limit, stride = constant_int(lower), constant_int(upper), constant_int(step)
    return first is None or limit is None or stride is None or first + stride < limit


def _retype_arguments(block: Block, rw: BufferRewriter) -> None:
    tensors = [argument for argument in block.arguments if is_tensor(argument)]
    for argument, type in reversed(list(zip(tensors, converted_types(tensors, rw)))):
        rw.retype(argument, type)


class _LoopModel(Bufferizable[LoopT]):
    """What loops share: they write their inits, and hand buffers from one iteration to the next."""

    def __init__(self, op: LoopT, facts: Facts) -> None:
        super().__init__(op, facts)
        self.inits = op.init_uses

    def is_writable(self, value: Value) -> bool:
        return True

    def keeps_buffer(self, block: Block, index: int, skipped: tuple[int, int]) -> bool:
        """Whether `block` yields the buffer that it received in the same position.

        `skipped` is how many arguments, and how many yielded operands, come before the first.
        """
        arguments, yielded = block.arguments, block.terminator.uses
        if index + skipped[0] >= len(arguments) or index + skipped[1] >= len(yielded):
            return False
        received, passed = arguments[index + skipped[0]], yielded[index + skipped[1]].value
        return self.facts.are_equivalent(received, passed)

    def verify_kept(self, block: Block, skipped: tuple[int, int], role: str) -> None:
        for use in (
            () if self.facts.allows_new_buffers_from_loops else tensor_uses(block.terminator)
        ):
            index = use.index - skipped[1]
            if not self.keeps_buffer(block, index, skipped):
                raise use.op.plain_error(
                    f"{role} #{index} is not equivalent to the corresponding iter bbArg"
                ).note("the option 'allow-return-allocs-from-loops' permits this", self.op.location)

    def copy_yielded(self, use: Use, rw: BufferRewriter) -> None:
        why = "at the end of an iteration, since the next one must own the buffer that it gets"
        with rw.before(use.op), rw.located(use.op.location):
            use.set(rw.allocate(use.value, why, copy=True))

    def carried_type(self, index: int, types: BufferTypes) -> BaseMemRefType:
        """A type that fits both the initial buffer and the one that an iteration yields."""
        op, first = self.op, types.of(self.inits[index].value)
        assert op.yielded_uses is not None
        later = types.assuming(op.carried_arguments[index], first, op.yielded_uses[index].value)
        type = common_type([first, later])
        if type is None:
            raise op.error("init_arg and yielded value bufferize to inconsistent memory spaces")
        return type

    def init_buffers(self, rw: BufferRewriter) -> list[Value]:
        buffers = [rw.buffer(use.value) for use in self.inits]
        types = converted_types(self.op.carried_arguments, rw)
        return [rw.cast(buffer, type) for buffer, type in zip(buffers, types)]


_AFTER_INDUCTION_VARIABLE = (1, 0)
_AFTER_CONDITION = (0, 1)
_ALIGNED = (0, 0)


@bufferizable.on(For)
class ForModel(_LoopModel[For]):
    def reads(self, use: Use) -> bool:
        op = self.op
        if not _surely_runs(op.lower_bound, op.upper_bound):
            return True
        return self.facts.is_read(op.carried_arguments[self.inits.index(use)])

    def sources(self, value: Value) -> Sequence[Use]:
        return [self.inits[value.index]] if value.producer and is_tensor(value) else ()

    def is_whole(self, value: Value) -> bool:
        return self.keeps_buffer(self.op.body, value.index, _AFTER_INDUCTION_VARIABLE)

    def repeats(self, region: Region) -> bool:
        return True

    def verify_analysis(self) -> None:
        self.verify_kept(self.op.body, _AFTER_INDUCTION_VARIABLE, "Yield operand")

    def insert_copies(self, rw: BufferRewriter) -> None:
        super().insert_copies(rw)
        op = self.op
        claimed: set[Value] = set()
        for use in tensor_uses(op.body.terminator) if self.facts.is_analyzed else ():
            sharing, own = self.facts.sharing(use.value), op.carried_arguments[use.index]
            is_private = all(value is own or self._is_local(value) for value in sharing)
            if not is_private or sharing[0] in claimed or self.facts.may_be_constant(use.value):
                self.copy_yielded(use, rw)
            else:
                claimed.add(sharing[0])

    def _is_local(self, value: Value) -> bool:
        return value.owner is not self.op.body and self.op.region.defines(value)

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        if value.producer is None:
            return self.carried_type(value.index - 1, types)
        return types.of(self.op.carried_arguments[value.index])

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op = self.op
        operands = [op.lower_bound, op.upper_bound, op.step, *self.init_buffers(rw)]
        _retype_arguments(op.body, rw)
        return rw.insert_like(op, operands, op.body.argument_types[1:])


@bufferizable.on(While)
class WhileModel(_LoopModel[While]):
    def aliases(self, use: Use) -> Sequence[Value]:
        results = self.op.results[use.index : use.index + 1]
        return [result for result in results if result.type is use.value.type]

    def is_whole(self, value: Value) -> bool:
        return self._keeps_throughout(value.index)

    def _keeps_throughout(self, index: int) -> bool:
        before, after = self.op.before.entry, self.op.after.entry
        is_kept = self.keeps_buffer(before, index, _AFTER_CONDITION)
        return is_kept and self.keeps_buffer(after, index, _ALIGNED)

    def repeats(self, region: Region) -> bool:
        return True

    def verify_analysis(self) -> None:
        self.verify_kept(self.op.before.entry, _AFTER_CONDITION, "Condition arg")
        self.verify_kept(self.op.after.entry, _ALIGNED, "Yield operand")

    def insert_copies(self, rw: BufferRewriter) -> None:
        super().insert_copies(rw)
        op, facts = self.op, self.facts
        if not facts.is_analyzed:
            return
        for use in tensor_uses(op.condition_op):
            if not self._keeps_throughout(use.index - 1):
                self.copy_yielded(use, rw)
        # The first region may write what the second yields, so that must not be seen elsewhere.
        uses = tensor_uses(op.after.entry.terminator)
        sets = [facts.sharing(use.value) for use in uses]
        for use, sharing in zip(uses, sets):
            if facts.is_written(op.before.arguments[use.index]) and (
                sum(other[0] is sharing[0] for other in sets) > 1
                or facts.may_be_constant(use.value)
                or not all(map(op.after.defines, sharing))
            ):
                self.copy_yielded(use, rw)

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        if value.owner is self.op.before.entry:
            return self.carried_type(value.index, types)
        return types.of(self.op.condition_op.args[value.index])

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op, inits = self.op, self.init_buffers(rw)
        _retype_arguments(op.after.entry, rw)
        _retype_arguments(op.before.entry, rw)
        return rebuilt(op, inits, rw)


@bufferizable.on(Condition)
class ConditionModel(YieldModel[Condition]):
    def bufferize(self, rw: BufferRewriter) -> Replacement:
        targets = self.op.block.region.op.regions[1].arguments
        return Condition(self.op.condition, buffers_for(self.op.args, targets, rw))


@bufferizable.on(Forall)
class ForallModel(Bufferizable[Forall]):
    def is_writable(self, value: Value) -> bool:
        return True

    def repeats(self, region: Region) -> bool:
        return any(_may_repeat(*bounds) for bounds in self.op.bounds)

    def is_parallel(self, region: Region) -> bool:
        return self.repeats(region)

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        skipped = self.op.rank if value.producer is None else 0
        return types.of(self.op.outputs[value.index - skipped])

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        op, shared = self.op, self.op.carried_arguments
        buffers = [rw.buffer(output) for output in op.outputs]
        for argument, buffer in reversed(list(zip(shared, buffers))):
            rw.retype(argument, buffer.type)
            argument.replace_uses(buffer)
        op.body.erase_arguments([argument.index for argument in shared])
        op.outputs = []
        rw.insert_like(op, op.operands, [])
        return buffers
