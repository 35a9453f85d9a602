"""Folds of strided slices."""

from __future__ import annotations

from pyopt.dialects.vector.constants import constant_box
from pyopt.dialects.vector.ops import ExtractStridedSlice, InsertStridedSlice
from pyopt.rewrite import Folded, folds


@folds.on(InsertStridedSlice)
def fold_insert_slice(op: InsertStridedSlice) -> Folded:
    return op.value_to_store if op.value_to_store.type is op.type else None


@folds.on(ExtractStridedSlice)
def fold_extract_slice(op: ExtractStridedSlice) -> Folded:
    if op.source.type is op.type:
        return op.source
    if op.source.constant is not None:
        return constant_box(op.source, op.offsets, op.type)
    return _through_inserted_slices(op)


def _through_inserted_slices(op: ExtractStridedSlice) -> Folded:
    """Reads from the inserted slice that holds the whole box, past those that hold none of it."""
    source = op.source
    while isinstance(insert := source.producer, InsertStridedSlice):
        part = insert.value_to_store
        if part.type.rank != op.type.rank:
            return None
        inner = [offset - start for offset, start in zip(op.full_offsets, insert.offsets)]
        extents = list(zip(inner, op.type.shape, part.type.shape))
        if all(0 <= offset <= limit - size for offset, size, limit in extents):
            op.source, op.offsets = part, inner[: len(op.offsets)]
            return op
        if all(-size < offset < limit for offset, size, limit in extents):
            return None
        source = insert.dest
    return None
