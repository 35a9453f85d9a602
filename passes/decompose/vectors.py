"""--decompose-vector-ops."""

from __future__ import annotations

from math import prod

from pyopt.dialects import arith, math, memref, vector
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import Operation, Type, Value, VectorType
from pyopt.passes.decompose import apply_to_form
from pyopt.passes.decompose.forms import IRREGULAR_VECTORS
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.terms import Term
from pyopt.transforms.building.vectors import (
    extract,
    fill_rows,
    flatten,
    insert,
    poison,
    row_type,
    through_mask,
)
from pyopt.transforms.vector.contractions import outer_products, unrolled_iterator
from pyopt.transforms.vector.limits import limit_pieces, piece_positions

decompositions = PatternSet()


class DecomposeVectorOps(
    Pass,
    name="decompose-vector-ops",
    consumes="irregular-vectors",
    produces="arith math memref ub vector vector.mask",
):
    """Split n-D accesses, and contractions of any kind or widths, into rows."""

    def run(self, op: Operation) -> None:
        apply_to_form(op, IRREGULAR_VECTORS, decompositions)


def _rows(b: Builder, type: Type) -> list[tuple[int, ...]]:
    return list(piece_positions(type.shape[:-1], b.location))


def _last_row_type(type: Type) -> Type:
    return row_type(type, type.rank - 1)


# Loads and stores


def _row_start(b: Builder, indices: Sequence[Value], position: Sequence[int]) -> list[Value]:
    steps = [0] * (len(indices) - len(position) - 1) + [*position, 0]
    return [b.fold(arith.AddI(index, arith.index(b, step))) for index, step in zip(indices, steps)]


@decompositions.on(vector.Load, vector.MaskedLoad)
def decompose_load(op: vector.Load | vector.MaskedLoad, rw: Rewriter) -> Replacement:
    type, masking = op.type, [op.mask, op.pass_thru] if isinstance(op, vector.MaskedLoad) else []
    if isinstance(op.base.type.element_type, VectorType):
        return memref.Load(op.base, op.indices)
    if type.rank > op.base.type.rank:
        return None
    result = poison(rw, type)
    for position in _rows(rw, type):
        start = _row_start(rw, op.indices, position)
        if masking:
            mask, rest = [extract(rw, value, *position) for value in masking]
            row = rw.emit(vector.MaskedLoad(op.base, start, mask, rest))
        else:
            row = rw.emit(vector.Load(op.base, start, type=_last_row_type(type)))
        result = insert(rw, row, result, *position)
    return result


@decompositions.on(vector.Store, vector.MaskedStore)
def decompose_store(op: vector.Store | vector.MaskedStore, rw: Rewriter) -> Replacement:
    stored, mask = op.value_to_store, op.mask if isinstance(op, vector.MaskedStore) else None
    if isinstance(op.base.type.element_type, VectorType):
        return memref.Store(stored, op.base, op.indices)
    if stored.type.rank > op.base.type.rank:
        return None
    for position in _rows(rw, stored.type):
        start, row = _row_start(rw, op.indices, position), extract(rw, stored, *position)
        if mask is None:
            rw.insert(vector.Store(row, op.base, start))
        else:
            rw.insert(vector.MaskedStore(op.base, start, extract(rw, mask, *position), row))
    return []


@decompositions.on(vector.ExpandLoad)
def decompose_expand_load(op: vector.ExpandLoad, rw: Rewriter) -> Replacement:
    mask, rest = flatten(rw, op.mask), flatten(rw, op.pass_thru)
    return vector.ShapeCast(
        rw.emit(vector.ExpandLoad(op.base, op.indices, mask, rest)), type=op.type
    )


@decompositions.on(vector.CompressStore)
def decompose_compress_store(op: vector.CompressStore, rw: Rewriter) -> Replacement:
    mask, row = flatten(rw, op.mask), flatten(rw, op.value_to_store)
    return vector.CompressStore(op.base, op.indices, mask, row)


@decompositions.on(vector.Scatter)
def decompose_scatter(op: vector.Scatter, rw: Rewriter) -> Replacement:
    for position in _rows(rw, op.mask.type):
        indices, mask, row = [
            extract(rw, value, *position) for value in (op.indices, op.mask, op.value_to_store)
        ]
        rw.insert(vector.Scatter(op.base, op.offsets, indices, mask, row, op.alignment))
    return []


# Rows that are chosen at run time


def _is_row(b: Builder, index: Value, number: int) -> Value:
    return b.emit(arith.CmpI("eq", index, arith.index(b, number)))


def _chosen(b: Builder, whole: Value, position: Sequence[Mixed]) -> Value:
    """What is at `position`, by selecting among the rows in each dimension but the last."""
    for index in position:
        if isinstance(index, int) or whole.type.rank == 1:
            whole = extract(b, whole, index)
            continue
        row = extract(b, whole, 0)
        for number in range(1, whole.type.shape[0]):
            row = b.emit(arith.Select(_is_row(b, index, number), extract(b, whole, number), row))
        whole = row
    return whole


def _replaced(b: Builder, part: Value, whole: Value, position: Sequence[Mixed]) -> Value:
    index, *rest = position
    if rest:
        part = _replaced(b, part, _chosen(b, whole, [index]), rest)
    if isinstance(index, int) or whole.type.rank == 1:
        return insert(b, part, whole, index)
    return fill_rows(
        b, whole, lambda n: b.emit(arith.Select(_is_row(b, index, n), part, extract(b, whole, n)))
    )


@decompositions.on(vector.Extract)
def decompose_extract(op: vector.Extract, rw: Rewriter) -> Replacement:
    limit_pieces(prod(op.source.type.shape[:-1]), op.location)
    part = _chosen(rw, op.source, op.position)
    return part if part.type is op.type else None


@decompositions.on(vector.Insert)
def decompose_insert(op: vector.Insert, rw: Rewriter) -> Replacement:
    limit_pieces(prod(op.type.shape[:-1]), op.location)
    return _replaced(rw, op.value_to_store, op.dest, op.position)


# Arithmetic


@decompositions.on(vector.Contraction)
@through_mask
def decompose_contraction(op: vector.Contraction, rw: Rewriter, mask: Value | None) -> Value | None:
    element = op.type.element_type
    if op.lhs.type.element_type is element:
        return outer_products(op, rw, mask) or unrolled_iterator(op, rw, mask)
    lhs, rhs = [Term(rw, factor).convert(element).value for factor in (op.lhs, op.rhs)]
    uniform = vector.Contraction(lhs, rhs, op.acc, op.indexing_maps, op.iterator_types, op.kind)
    return vector.masked(rw, uniform, mask).result


@decompositions.on(math.Sincos)
def decompose_sincos(op: math.Sincos, rw: Rewriter) -> Replacement:
    return [rw.emit(kind(op.operand, fastmath=op.fastmath)) for kind in (math.Sin, math.Cos)]
