"""Contractions of bf16 pairs as two FMAs on f32, whose factors are widened as they are loaded."""

from __future__ import annotations

from pyopt.dialects import memref, vector, x86vector
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import BF16, F32, FREE, WRITE, MemRefType, Operation, Value
from pyopt.ir.effects import all_effects
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import flatten
from pyopt.transforms.x86.contractions import is_packed_update

by_widening_loads = PatternSet()


@by_widening_loads.on(vector.Contraction)
def widen_row_update(op: vector.Contraction, rw: Rewriter) -> Replacement:
    if [type.element_type for type in op.operand_types] != [BF16, BF16, F32]:
        return None
    if not is_packed_update(op, 2) or op.type.num_elements not in (4, 8):
        return None
    factors = sorted([op.lhs, op.rhs], key=lambda factor: factor.type.num_elements)
    pair, row = [_repeatable_read(factor, op) for factor in factors]
    if pair is None or row is None:
        return None
    ones = [1] * pair.base.type.rank
    odd, even = [
        rw.emit(memref.subview(pair.base, [*pair.indices[:-1], at], ones, ones)) for at in (1, 0)
    ]
    ones, shape = [1] * row.base.type.rank, row.type.shape
    pairs = rw.emit(memref.subview(row.base, row.indices, [*ones[len(shape) :], *shape], ones))
    total = flatten(rw, op.acc)
    for element, load in ((odd, x86vector.OddToF32), (even, x86vector.EvenToF32)):
        scale = rw.emit(x86vector.BroadcastToF32(element, type=total.type))
        total = rw.emit(vector.FMA(scale, rw.emit(load(pairs, type=total.type)), total))
    return vector.ShapeCast(total, type=op.type)


def _repeatable_read(value: Value, user: Operation) -> vector.Load | vector.TransferRead | None:
    """The op that reads `value` from one run of memory, if that is the same at `user`."""
    read = value.producer
    if not isinstance(read, vector.Load | vector.TransferRead):
        return None
    if isinstance(read, vector.TransferRead) and (
        read.may_overhang or read.is_masked or not read.permutation_map.is_minor_identity
    ):
        return None
    base = read.base.type
    if not isinstance(base, MemRefType) or base.element_type is not BF16:
        return None
    layout = base.strides_and_offset()
    if layout is None or constant_int(read.indices[-1]) != 0:
        return None
    steps = [step for size, step in zip(value.type.shape[::-1], layout[0][::-1]) if size != 1]
    return read if steps in ([1], [1, 2]) and not _may_write_between(read, user) else None


def _may_write_between(first: Operation, last: Operation) -> bool:
    """All of an op that holds `last` counts, as it may be a loop."""
    op = first.next
    while op is not None and op is not last:
        effects = all_effects(op)
        if effects is None or any(effect.kind in (WRITE, FREE) for effect in effects):
            return True
        if op.encloses(last):
            return False
        op = op.next
    return op is None
