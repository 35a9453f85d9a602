"""Rewrites of the gpu ops that hardware lacks into those that it has."""

from __future__ import annotations

from pyopt.dialects import arith, cf, gpu, memref
from pyopt.dialects.gpu.ops.kernels import WORKGROUP_COUNT
from pyopt.hints import Callable, Sequence
from pyopt.ir import (
    I32,
    I64,
    INDEX,
    FloatType,
    IntegerAttr,
    MemRefType,
    Region,
    Type,
    Value,
    VectorType,
)
from pyopt.ir.operation import clone_region
from pyopt.rewrite import PatternSet, Replacement, Rewriter

rewrites = PatternSet()

_WARP = 32


@rewrites.on(gpu.GlobalId)
def expand_global_id(op: gpu.GlobalId, rw: Rewriter) -> Replacement:
    block, size = rw.emit(gpu.BlockId(op.dimension)), rw.emit(gpu.BlockDim(op.dimension))
    first = rw.emit(arith.MulI(block, size))
    return arith.AddI(rw.emit(gpu.ThreadId(op.dimension)), first)


@rewrites.on(gpu.Shuffle)
def split_wide_shuffle(op: gpu.Shuffle, rw: Rewriter) -> Replacement:
    """64 bits travel as two halves."""
    type = op.value.type
    if isinstance(type, VectorType) or type.width != 64:
        return None
    is_float = isinstance(type, FloatType)
    bits = rw.emit(arith.Bitcast(op.value, type=I64)) if is_float else op.value
    low, half = rw.emit(arith.TruncI(bits, type=I32)), arith.constant(rw, 32, I64)
    high = rw.emit(arith.TruncI(rw.emit(arith.ShRUI(bits, half)), type=I32))
    shuffles = [rw.insert(gpu.Shuffle(part, op.offset, op.width, op.mode)) for part in (low, high)]
    low, high = [rw.emit(arith.ExtUI(shuffle.shuffled, type=I64)) for shuffle in shuffles]
    bits = rw.emit(arith.OrI(rw.emit(arith.ShLI(high, half)), low))
    value = rw.emit(arith.Bitcast(bits, type=type)) if is_float else bits
    return [value, rw.emit(arith.AndI(shuffles[0].valid, shuffles[1].valid))]


@rewrites.on(gpu.Func)
def expand_all_reductions(op: gpu.Func, rw: Rewriter) -> Replacement:
    reductions = list(op.find(gpu.AllReduce))
    # The expansion branches, which only the function's own region is sure to allow.
    if not reductions or not all(each.uniform and each.parent_op is op for each in reductions):
        return None
    for reduction in reductions:
        with rw.before(reduction), rw.located(reduction.location):
            rw.replace(reduction, _BlockReduction(reduction, rw).build(op))
    return op


class _BlockReduction:
    """Each warp reduces by shuffles. The first then reduces what all left in workgroup memory."""

    def __init__(self, op: gpu.AllReduce, rw: Rewriter) -> None:
        self.op = op
        self.rw = rw

    def word(self, number: int) -> Value:
        return arith.constant(self.rw, number, I32)

    def cast(self, value: Value, type: Type) -> Value:
        return self.rw.emit(arith.IndexCast(value, type=type))

    def build(self, function: gpu.Func) -> Value:
        rw, emit = self.rw, self.rw.emit
        width, height, depth = [self.cast(emit(gpu.BlockDim(axis)), I32) for axis in gpu.AXES]
        x, y, z = [self.cast(emit(gpu.ThreadId(axis)), I32) for axis in gpu.AXES]
        row = emit(arith.MulI(emit(arith.AddI(emit(arith.MulI(z, height)), y)), width))
        plane = emit(arith.MulI(width, height))
        thread, threads = emit(arith.AddI(row, x)), emit(arith.MulI(plane, depth))
        last_lane = self.word(_WARP - 1)
        lane = emit(arith.AndI(thread, last_lane))
        is_first = emit(arith.CmpI("eq", lane, self.word(0)))
        remaining = emit(arith.SubI(threads, emit(arith.SubI(thread, lane))))
        share = self.reduce_warp(self.op.value, remaining)
        shares = _add_buffer(function, MemRefType((_WARP,), self.op.type, None, gpu.WORKGROUP))

        def warp_of(thread: Value) -> Value:
            return emit(arith.DivSI(thread, self.word(_WARP)))

        def publish() -> Sequence[Value]:
            return rw.insert(
                memref.Store(share, shares, [self.cast(warp_of(thread), INDEX)])
            ).results

        def finish() -> Sequence[Value]:
            total = self.reduce_warp(emit(memref.Load(shares, [self.cast(thread, INDEX)])), warps)
            return rw.insert(memref.Store(total, shares, [zero])).results

        self.choose(is_first, publish, list)
        rw.insert(gpu.Barrier())
        warps = warp_of(emit(arith.AddI(threads, last_lane)))
        has_share, zero = emit(arith.CmpI("slt", thread, warps)), arith.constant(rw, 0, INDEX)
        self.choose(has_share, finish, list)
        rw.insert(gpu.Barrier())
        return emit(memref.Load(shares, [zero]))

    def reduce_warp(self, value: Value, lanes: Value) -> Value:
        """In the first lane, the reduction over the first `lanes`, which may be more than all."""
        rw, whole = self.rw, self.word(_WARP)

        def step(total: Value, offset: int, is_partial: bool) -> Value:
            width = lanes if is_partial else whole
            other = rw.insert(gpu.Shuffle(total, self.word(offset), width, "xor"))
            if not is_partial:
                return self.combine(total, other.shuffled)
            return self.choose(
                other.valid, lambda: [self.combine(total, other.shuffled)], lambda: [total]
            )[0]

        def butterfly(is_partial: bool) -> list[Value]:
            total = value
            for offset in (1, 2, 4, 8, 16):
                total = step(total, offset, is_partial)
            return [total]

        is_partial = rw.emit(arith.CmpI("slt", lanes, whole))
        return self.choose(is_partial, lambda: butterfly(True), lambda: butterfly(False))[0]

    def combine(self, lhs: Value, rhs: Value) -> Value:
        if kind := self.op.reduction_kind:
            return self.rw.emit(kind.combine(lhs, rhs))
        rw, start = self.rw, self.rw.block
        assert start is not None
        rest, copy = rw.split_block(start, rw.anchor), Region()
        blocks = clone_region(self.op.body, copy)
        for argument, value in zip(blocks[0].arguments, (lhs, rhs)):
            argument.replace_uses(value)
        blocks[0].erase_arguments([0, 1])
        rw.at_end(start)
        rw.insert(cf.Branch(blocks[0]))
        for block in blocks:
            start.region.insert(block, rest)
            if isinstance(last := block.terminator, gpu.Yield):
                rw.before(last)
                rw.replace(last, cf.Branch(rest, last.operands))
        rw.at_start(rest)
        return rest.add_argument(lhs.type, self.op.location)

    def choose(self, condition: Value, *arms: Callable[[], Sequence[Value]]) -> list[Value]:
        """Branches to one of two arms, and goes on with what that gives."""
        rw, start = self.rw, self.rw.block
        assert start is not None
        rest = rw.split_block(start, rw.anchor)
        blocks = [rw.add_block(start.region, before=rest) for _ in arms]
        rw.at_end(start)
        rw.insert(cf.CondBranch(condition, blocks[0], blocks[1]))
        for block, arm in zip(blocks, arms):
            rw.at_end(block)
            values = arm()
            rw.insert(cf.Branch(rest, values))
        rw.at_start(rest)
        return [rest.add_argument(value.type, rw.location) for value in values]


def _add_buffer(function: gpu.Func, type: Type) -> Value:
    """One more in workgroup memory, which comes before the private ones."""
    entry, count = function.body.entry, function.workgroup_count
    private = function.private_buffers
    buffer = entry.add_argument(type, function.location)
    for old in private:
        old.replace_uses(entry.add_argument(old.type, old.location))
    entry.erase_arguments([old.index for old in private])
    function.set_attr(WORKGROUP_COUNT, IntegerAttr(count + 1, I64))
    return buffer
