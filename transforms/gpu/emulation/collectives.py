"""Shuffles and reductions: a thread posts its value, waits, reads the others, and waits again."""

from __future__ import annotations

from pyopt.dialects import arith, gpu, math, memref, scf
from pyopt.hints import Any, Callable, Sequence
from pyopt.ir import I1, UNIT, MemRefType, Operation, OpTable, Region, Value
from pyopt.ir.operation import clone_region
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building.emitter import Number
from pyopt.transforms.gpu.emulation.threads import LANES, Thread, as_index

IN_SUBGROUP = "subgroup"
"""Marks a barrier at which only the active lanes of one subgroup meet."""

_readers: OpTable[Callable[[Any, _Exchange], Sequence[Value]]] = OpTable()


def expand_collectives(thread: Thread) -> None:
    """Leaves barriers in their place."""
    e, joined = thread.e, set[Operation]([thread.function])
    for op in thread.function.walk():
        if op.is_erased or (read := _readers.get(op)) is None:
            continue
        in_subgroup = not isinstance(op, gpu.AllReduce)
        for outer in op.ancestors if in_subgroup else ():
            if outer not in joined and thread.function.encloses(outer):
                # lanes that took other ways wait here for those inside
                joined.add(outer)
                _wait(Builder(outer.next, outer.location), in_subgroup)
        e.b.before(op)
        with e.b.located(op.location):
            slots = thread.add_slots(op.uses[0].value.type)
            e.b.insert(memref.Store(op.uses[0].value, slots, [e.value(thread.number)]))
            _wait(e.b, in_subgroup)
            results = read(op, _Exchange(thread, slots))
            if in_subgroup:
                _wait(e.b, in_subgroup)
        Rewriter(op).replace(op, results)


def _wait(b: Builder, in_subgroup: bool) -> None:
    b.insert(gpu.Barrier(attrs={IN_SUBGROUP: UNIT} if in_subgroup else {}))


class _Exchange:
    """The values that the threads have posted."""

    def __init__(self, thread: Thread, slots: Value) -> None:
        self.thread, self.e, self.slots = thread, thread.e, slots
        self.lane = thread.number % LANES

    def posted(self, number: Number) -> Value:
        return self.e(memref.Load(self.slots, [self.e.value(number)]))

    def is_below(self, lane: Number, limit: Number) -> Value:
        return self.e(arith.CmpI("ult", *self.e.values([lane, limit])))

    def is_active(self, lane: Number) -> Value:
        e = self.e
        bit = e.binary(arith.ShRUI, self.thread.active, lane % LANES) % 2
        return e(arith.AndI(self.is_below(lane, LANES), self.is_below(0, bit)))

    def of_lane(self, lane: Number, is_valid: Value | None = None) -> Value:
        """Its value or, if there is none, the thread's own."""
        exists = self.is_active(lane)
        exists = exists if is_valid is None else self.e(arith.AndI(exists, is_valid))
        return self.posted(self.thread.number - self.lane + self.e.select(exists, lane, self.lane))

    def number(self, value: Value) -> Number:
        return self.e.number(as_index(self.e.b, [value])[0])


@_readers.on(gpu.Shuffle)
def read_shuffled(op: gpu.Shuffle, x: _Exchange) -> Sequence[Value]:
    offset = x.number(op.offset)
    move = {"xor": arith.XOrI, "down": arith.AddI, "up": arith.SubI}.get(op.mode)
    source = x.e.binary(move, x.lane, offset) if move else offset
    is_valid = x.is_below(source, x.number(op.width))
    return x.of_lane(source, is_valid), is_valid


@_readers.on(gpu.Rotate)
def read_rotated(op: gpu.Rotate, x: _Exchange) -> Sequence[Value]:
    source = x.lane - x.lane % op.width + (x.lane + op.offset) % op.width
    return x.of_lane(source), x.is_below(x.lane, op.width)


@_readers.on(gpu.SubgroupBroadcast)
def read_broadcast(op: gpu.SubgroupBroadcast, x: _Exchange) -> Sequence[Value]:
    lane = op.lane or x.e(math.CountTrailingZeros(x.e.value(x.thread.active)))
    return [x.of_lane(x.number(lane))]


@_readers.on(gpu.SubgroupReduce)
def reduce_lanes(op: gpu.SubgroupReduce, x: _Exchange) -> Sequence[Value]:
    e, size, stride = x.e, op.cluster_size or LANES, op.cluster_stride
    if size * stride > LANES:
        raise op.error(f"has clusters that do not fit in a subgroup of {LANES} threads")
    first = x.lane - x.lane // stride % size * stride

    def take(step: Number, carried: list[Value]) -> Sequence[Value]:
        lane, (total, has_begun) = first + step * stride, carried
        value, is_active = x.of_lane(lane), x.is_active(lane)
        combined = e(arith.Select(has_begun, _combine(e.b, op, total, value), value))
        return e(arith.Select(is_active, combined, total)), e(arith.OrI(has_begun, is_active))

    return e.carry(0, size, 1, [op.value, e.constant(0, I1)], take)[:1]


@_readers.on(gpu.AllReduce)
def reduce_block(op: gpu.AllReduce, x: _Exchange) -> Sequence[Value]:
    """The first thread does the work."""
    e, cell = x.e, x.thread.add_buffer(MemRefType((), op.type))

    def take(number: Number, carried: list[Value]) -> Sequence[Value]:
        return [_combine(e.b, op, carried[0], x.posted(number))]

    for _ in e.when(e.equal(x.thread.number, 0)):
        e.store(e.carry(1, x.thread.count, 1, [op.value], take)[0], cell, [])
    _wait(e.b, in_subgroup=False)
    return [e.load(op.type, cell, [])]


def _combine(b: Builder, op: gpu.Reduction, left: Value, right: Value) -> Value:
    if (kind := op.reduction_kind) is not None:
        return b.emit(kind.combine(left, right))
    holder = b.insert(scf.ExecuteRegion(region=Region(), types=op.types))
    blocks = clone_region(op.regions[0], holder.region)
    for argument, value in zip(blocks[0].arguments, (left, right)):
        argument.replace_uses(value)
    blocks[0].erase_arguments([0, 1])
    for last in [block.terminator for block in blocks]:
        if isinstance(last, gpu.Yield):
            Rewriter(last).replace(last, scf.Yield(last.operands))
    return holder.result
