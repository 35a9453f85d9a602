"""Lowers vector.shape_cast by moving the largest pieces that both shapes are made of."""

from __future__ import annotations

from math import gcd

from pyopt.dialects import vector
from pyopt.hints import Callable
from pyopt.ir import Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import extract, insert, poison, positions, row_type

shape_cast_lowerings = PatternSet()


@shape_cast_lowerings.on(vector.ShapeCast)
def lower_shape_cast(op: vector.ShapeCast, rw: Rewriter) -> Replacement:
    source, target = op.source.vector_type, op.result.vector_type
    if source.is_scalable:
        return None if any(source.scalable[:-1] + target.scalable[:-1]) else _scalable(op, rw)
    # The ranks that are left without the trailing dimensions that both shapes have.
    i, j = source.rank, target.rank
    while i and j and source.shape[i - 1] == target.shape[j - 1]:
        i, j = i - 1, j - 1
    step = gcd(source.shape[i - 1], target.shape[j - 1]) if i and j else 1
    result = poison(rw, target)
    if step == 1:
        for old, new in zip(positions(source.shape[:i]), positions(target.shape[:j])):
            result = insert(rw, extract(rw, op.source, *old), result, *new)
        return result
    blank = poison(rw, row_type(target, j - 1))
    sizes, rest = [step, *source.shape[i:]], [0] * (source.rank - i)
    return _regroup(
        rw,
        (op.source, i - 1),
        (result, j - 1),
        step,
        lambda row, at: rw.emit(vector.ExtractStridedSlice.at(row, [at, *rest], sizes)),
        lambda piece, row, at: rw.emit(vector.InsertStridedSlice.at(piece, row, [at, *rest])),
        lambda *_: blank,
    )


def _scalable(op: vector.ShapeCast, rw: Rewriter) -> Value:
    """Only the last dimensions are scalable, and so are the pieces."""
    source, target = op.source.type, op.type
    step = gcd(source.shape[-1], target.shape[-1])
    piece_type = vector.vector_of([(step, True)], source.element_type)

    def take(row: Value, at: int) -> Value:
        if row.type is piece_type:
            return row
        return rw.emit(vector.ScalableExtract(row, at, type=piece_type))

    def put(piece: Value, row: Value, at: int) -> Value:
        return piece if row.type is piece_type else rw.emit(vector.ScalableInsert(piece, row, at))

    return _regroup(
        rw,
        (op.source, source.rank - 1),
        (poison(rw, target), target.rank - 1),
        step,
        take,
        put,
        lambda result, position: extract(rw, result, *position),
    )


def _regroup(
    rw: Rewriter,
    source: tuple[Value, int],
    dest: tuple[Value, int],
    step: int,
    take: Callable[[Value, int], Value],
    put: Callable[[Value, Value, int], Value],
    start_row: Callable[[Value, tuple[int, ...]], Value],
) -> Value:
    """Moves pieces `step` long. Each vector comes with the dimension that its rows run along."""
    (whole, old_axis), (result, new_axis) = source, dest
    old_length, new_length = whole.type.shape[old_axis], result.type.shape[new_axis]
    old_rows = iter(positions(whole.type.shape[:old_axis]))
    old_row, taken = whole, old_length
    for position in positions(result.type.shape[:new_axis]):
        row = None
        for filled in range(0, new_length, step):
            if taken == old_length:
                old_row, taken = extract(rw, whole, *next(old_rows)), 0
            piece = take(old_row, taken)
            row = put(piece, row or start_row(result, position), filled)
            taken += step
        assert row is not None
        result = insert(rw, row, result, *position)
    return result
