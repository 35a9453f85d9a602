"""Brings a multi_reduction to two dimensions, and unrolls the outer one."""

from __future__ import annotations

from math import prod

from pyopt.dialects import vector
from pyopt.hints import Sequence
from pyopt.ir import Value, VectorType
from pyopt.rewrite import Builder, PatternSet, Rewriter
from pyopt.transforms.building.vectors import (
    broadcast,
    extract,
    fill_rows,
    reshape,
    through_mask,
    transpose,
    zeros,
)
from pyopt.transforms.vector.limits import limit_pieces


def multi_reduction_lowerings(strategy: str) -> PatternSet:
    """Patterns for the strategy "inner-parallel" or "inner-reduction"."""

    def lower(op: vector.MultiDimReduction, rw: Rewriter, mask: Value | None) -> Value | None:
        return _lower(op, rw, mask, strategy)

    lowerings = PatternSet()
    lowerings.add(vector.MultiDimReduction, through_mask(lower))
    return lowerings


def _lower(
    op: vector.MultiDimReduction, rw: Rewriter, mask: Value | None, strategy: str
) -> Value | None:
    """Takes the next step towards a matrix whose rows are what the strategy works on."""
    dims, reduced = vector.dims_of(op.source.type), list(op.reduction_dims)
    kept = [axis for axis in range(len(dims)) if axis not in reduced]
    scalable = [axis for axis, (_, is_scalable) in enumerate(dims) if is_scalable]
    if not reduced:
        return vector.combine(rw, op.kind, op.source, op.acc, mask=mask)
    # A scalable dimension cannot be unrolled, so it has to be the inner one.
    reduces_rows = scalable[0] in reduced if scalable else strategy == "inner-reduction"
    order = kept + reduced if reduces_rows else reduced + kept
    if kept != sorted(order.index(axis) for axis in kept):
        mask, source = mask and transpose(rw, mask, order), transpose(rw, op.source, order)
        return _reduce(rw, op, source, op.acc, sorted(map(order.index, reduced)), mask)
    if len(scalable) > 1:
        return None
    if len(dims) == 1:
        return _as_one_row(rw, op, mask)
    if len(dims) > 2 or not kept:
        return _merge_dims(rw, op, kept, reduces_rows, mask)
    limit_pieces(dims[0][0], op.location)
    return _reduce_rows(rw, op, mask) if reduces_rows else _combine_rows(rw, op, mask)


def _reduce(
    b: Builder,
    op: vector.MultiDimReduction,
    source: Value,
    acc: Value,
    axes: Sequence[int],
    mask: Value | None,
) -> Value:
    return vector.masked(b, vector.MultiDimReduction(op.kind, source, acc, axes), mask).result


def _as_one_row(b: Builder, op: vector.MultiDimReduction, mask: Value | None) -> Value:
    source = reshape(b, op.source, [vector.UNIT_DIM, *vector.dims_of(op.source.type)])
    acc = broadcast(b, op.acc, VectorType([1], op.type))
    mask = mask and broadcast(b, mask, vector.mask_type_of(source.type))
    return extract(b, _reduce(b, op, source, acc, [1], mask), 0)


def _merged(dims: Sequence[vector.Dim]) -> list[vector.Dim]:
    """One dimension with as many elements as `dims`, if there are any."""
    return [(prod(size for size, _ in dims), any(flag for _, flag in dims))] if dims else []


def _merge_dims(
    b: Builder,
    op: vector.MultiDimReduction,
    kept: Sequence[int],
    reduces_rows: bool,
    mask: Value | None,
) -> Value:
    dims = vector.dims_of(op.source.type)
    parallel = _merged([dims[axis] for axis in kept])
    reduced = _merged([dim for axis, dim in enumerate(dims) if axis not in kept])
    shape = parallel + reduced if reduces_rows else reduced + parallel
    mask, source = mask and reshape(b, mask, shape), reshape(b, op.source, shape)
    if not kept:
        return _reduce(b, op, source, op.acc, [0], mask)
    flat = _reduce(b, op, source, reshape(b, op.acc, parallel), [int(reduces_rows)], mask)
    return reshape(b, flat, vector.dims_of(op.type))


def _reduce_rows(b: Builder, op: vector.MultiDimReduction, mask: Value | None) -> Value:
    def total(i: int) -> Value:
        row, acc = extract(b, op.source, i), extract(b, op.acc, i)
        mask_row = mask and extract(b, mask, i)
        return vector.masked(b, vector.Reduction(op.kind, row, acc), mask_row).result

    return fill_rows(b, zeros(b, op.type), total)


def _combine_rows(b: Builder, op: vector.MultiDimReduction, mask: Value | None) -> Value:
    result = op.acc
    for i in range(op.source.type.shape[0]):
        row = extract(b, op.source, i)
        result = vector.combine(b, op.kind, row, result, mask=mask and extract(b, mask, i))
    return result
