"""Splits ops on n-D vectors into ops on their rows."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.ir import Value, VectorType
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import (
    broadcast,
    extract,
    fill_rows,
    has_countable_rows,
    insert,
    poison,
    positions,
    row_type,
    zeros,
)

unrollings = PatternSet()
interleave_shuffles = PatternSet()


def _is_unrollable(value: Value) -> bool:
    return value.type.rank > 1 and has_countable_rows(value.type)


def _row_positions(value: Value) -> list[tuple[int, ...]]:
    """The positions in the dimensions before the last, or before the first scalable one."""
    type = value.vector_type
    return positions(type.shape[: (*type.scalable[:-1], True).index(True)])


@unrollings.on(vector.BitCast, vector.Interleave)
def unroll_along_last_dim(op: vector.BitCast | vector.Interleave, rw: Rewriter) -> Replacement:
    if not _is_unrollable(op.result):
        return None
    result = (poison if isinstance(op, vector.BitCast) else zeros)(rw, op.type)
    for position in _row_positions(op.result):
        rows = [extract(rw, operand, *position) for operand in op.operands]
        row = rw.emit(type(op).create(rows, [row_type(op.type, len(position))]))
        result = insert(rw, row, result, *position)
    return result


@unrollings.on(vector.Deinterleave)
def unroll_deinterleave(op: vector.Deinterleave, rw: Rewriter) -> Replacement:
    if not _is_unrollable(op.source):
        return None
    even = odd = zeros(rw, op.res1.type)
    for position in _row_positions(op.source):
        halves = rw.insert(vector.Deinterleave(extract(rw, op.source, *position)))
        even = insert(rw, halves.res1, even, *position)
        odd = insert(rw, halves.res2, odd, *position)
    return [even, odd]


@unrollings.on(vector.Broadcast)
def unroll_broadcast(op: vector.Broadcast, rw: Rewriter) -> Replacement:
    """Leaves only broadcasts of scalars."""
    source, type = op.source, op.type
    if source.type is type:
        return source
    if not isinstance(source.type, VectorType):
        return None
    if type.rank == 1:
        return broadcast(rw, extract(rw, source, *[0] * source.type.rank), type)
    if not has_countable_rows(type):
        return None
    inner = row_type(type)
    if source.type.rank < type.rank:
        row = broadcast(rw, source, inner)
        return fill_rows(rw, poison(rw, type), lambda _: row)
    result = poison(rw, type)
    if source.type.shape[0] != type.shape[0]:
        row = broadcast(rw, extract(rw, source, 0), inner)
        return fill_rows(rw, result, lambda _: row)
    return fill_rows(rw, result, lambda i: broadcast(rw, extract(rw, source, i), inner))


@unrollings.on(vector.FMA)
def unroll_fma(op: vector.FMA, rw: Rewriter) -> Replacement:
    if not _is_unrollable(op.result):
        return None

    def row(i: int) -> Value:
        return rw.emit(vector.FMA(*[extract(rw, operand, i) for operand in op.operands]))

    return fill_rows(rw, broadcast(rw, zeros(rw, op.type.element_type), op.type), row)


@unrollings.on(vector.Gather)
def unroll_gather(op: vector.Gather, rw: Rewriter) -> Replacement:
    if not _is_unrollable(op.result) or op.masking_op is not None:
        return None

    def row(i: int) -> Value:
        indices, mask, rest = [extract(rw, v, i) for v in (op.indices, op.mask, op.pass_thru)]
        return rw.emit(vector.Gather(op.base, op.offsets, indices, mask, rest, op.alignment))

    return fill_rows(rw, poison(rw, op.type), row)


@unrollings.on(vector.FromElements)
def unroll_from_elements(op: vector.FromElements, rw: Rewriter) -> Replacement:
    if not _is_unrollable(op.dest):
        return None
    elements, inner = op.operands, row_type(op.type)
    size = inner.num_elements

    def row(i: int) -> Value:
        return rw.emit(vector.FromElements(elements[i * size : (i + 1) * size], type=inner))

    return fill_rows(rw, poison(rw, op.type), row)


@unrollings.on(vector.ToElements)
def unroll_to_elements(op: vector.ToElements, rw: Rewriter) -> Replacement:
    if not _is_unrollable(op.source):
        return None
    rows = [extract(rw, op.source, i) for i in range(op.source.type.shape[0])]
    return [element for row in rows for element in rw.insert(vector.ToElements(row)).results]


@interleave_shuffles.on(vector.Interleave)
def interleave_by_shuffle(op: vector.Interleave, rw: Rewriter) -> Replacement:
    if op.lhs.type.rank != 1 or op.lhs.vector_type.is_scalable:
        return None
    (size,) = op.lhs.type.shape
    return vector.Shuffle(op.lhs, op.rhs, [i + half for i in range(size) for half in (0, size)])
