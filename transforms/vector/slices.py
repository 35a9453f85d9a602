"""Lowers strided slices to shuffles of rows."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.ir import Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import (
    broadcast,
    extract,
    fill_rows,
    has_countable_rows,
    insert,
    zeros,
)

slice_lowerings = PatternSet()


@slice_lowerings.on(vector.InsertStridedSlice)
def lower_insert_slice(op: vector.InsertStridedSlice, rw: Rewriter) -> Replacement:
    value, dest, offsets = op.value_to_store, op.dest, op.offsets
    if added := dest.type.rank - value.type.rank:
        part = extract(rw, dest, *offsets[:added])
        part = rw.emit(vector.InsertStridedSlice.at(value, part, offsets[added:]))
        return insert(rw, part, dest, *offsets[:added])
    if value.type is dest.type:
        return value
    if not has_countable_rows(value.type):
        return None
    if value.type.rank == 1:
        return _blend(rw, value, dest, offsets[0])
    result = dest
    for i in range(value.type.shape[0]):
        new, old = extract(rw, value, i), extract(rw, dest, offsets[0] + i)
        row = rw.emit(vector.InsertStridedSlice.at(new, old, offsets[1:]))
        result = insert(rw, row, result, offsets[0] + i)
    return result


def _blend(rw: Rewriter, value: Value, dest: Value, offset: int) -> Value:
    """Widens `value` first, since only rows of one length can be shuffled together."""
    count, length = value.type.shape[0], dest.type.shape[0]
    widened = rw.emit(vector.Shuffle(value, value, [*range(count), *[0] * (length - count)]))
    mask = [i - offset if 0 <= i - offset < count else length + i for i in range(length)]
    return rw.emit(vector.Shuffle(widened, dest, mask))


@slice_lowerings.on(vector.ExtractStridedSlice)
def lower_extract_slice(op: vector.ExtractStridedSlice, rw: Rewriter) -> Replacement:
    source = op.source
    if source.type is op.type:
        return source
    if not has_countable_rows(op.type):
        return None
    (first, *offsets), (count, *sizes) = op.offsets, op.sizes
    if offsets:

        def row(i: int) -> Value:
            whole = extract(rw, source, first + i)
            return rw.emit(vector.ExtractStridedSlice.at(whole, offsets, sizes))

        return fill_rows(rw, broadcast(rw, zeros(rw, op.type.element_type), op.type), row)
    taken = list(range(first, first + count))
    if not source.vector_type.is_scalable:
        return vector.Shuffle(source, source, taken)
    rows = [extract(rw, source, i) for i in taken]
    return fill_rows(rw, zeros(rw, op.type), rows.__getitem__)
