"""Lowers vector.transpose: element by element, or with shuffles."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.hints import Sequence
from pyopt.ir import Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import fill_rows, flatten, poison, positions, reshape

by_elements = PatternSet()
by_one_shuffle = PatternSet()
by_shuffle_network = PatternSet()

_SIDE = 16
# The four rounds of the 16x16 network, shaped so that each shuffle is one AVX-512 instruction.
_UNPACK_SINGLES = [
    [lane + i for lane in range(0, _SIDE, 4) for i in picks]
    for picks in ((0, 16, 1, 17), (2, 18, 3, 19))
]
_UNPACK_PAIRS = [
    [lane + i for lane in range(0, _SIDE, 4) for i in picks]
    for picks in ((0, 1, 16, 17), (2, 3, 18, 19))
]
_PICK_LANES = [[lane + i for lane in range(first, 32, 8) for i in range(4)] for first in (0, 4)]


@by_elements.on(vector.Transpose)
def transpose_unit_dim(op: vector.Transpose, rw: Rewriter) -> Replacement:
    """A row becomes a column, or a column a row, with its elements in the same order."""
    if tuple(op.permutation) != (1, 0) or vector.UNIT_DIM not in vector.dims_of(op.type):
        return None
    return vector.ShapeCast(op.vector, type=op.type)


@by_elements.on(vector.Transpose)
def transpose_elements(op: vector.Transpose, rw: Rewriter) -> Replacement:
    """Trailing dimensions that stay in place are moved whole."""
    if op.vector.vector_type.is_scalable:
        return None
    moved = list(op.permutation)
    while moved and moved[-1] == len(moved) - 1:
        moved.pop()
    result = poison(rw, op.type)
    for position in positions(op.vector.type.shape[: len(moved)]):
        piece = rw.fold(vector.Extract.at(op.vector, position))
        result = rw.fold(vector.Insert.at(piece, result, [position[axis] for axis in moved]))
    return result


def matrix_shape(op: vector.Transpose) -> list[int] | None:
    """The rows and columns of the source, if `op` swaps its only two dimensions longer than 1."""
    type = op.vector.vector_type
    axes = [axis for axis in op.permutation if type.shape[axis] > 1]
    if type.is_scalable or len(axes) != 2 or axes[0] < axes[1]:
        return None
    return [type.shape[axes[1]], type.shape[axes[0]]]


@by_one_shuffle.on(vector.Transpose)
def shuffle_flat_matrix(op: vector.Transpose, rw: Rewriter) -> Replacement:
    shape = matrix_shape(op)
    if shape is None:
        return None
    rows, columns = shape
    flat = flatten(rw, op.vector)
    mask = [row * columns + column for column in range(columns) for row in range(rows)]
    return vector.ShapeCast(rw.emit(vector.Shuffle(flat, flat, mask)), type=op.type)


@by_shuffle_network.on(vector.Transpose)
def shuffle_rows_of_square(op: vector.Transpose, rw: Rewriter) -> Replacement:
    if matrix_shape(op) != [_SIDE, _SIDE]:
        return None
    square = reshape(rw, flatten(rw, op.vector), [(_SIDE, False)] * 2)
    rows = [rw.fold(vector.Extract.at(square, [i])) for i in range(_SIDE)]

    def mix(first: int, distance: int, mask: Sequence[int]) -> Value:
        return rw.emit(vector.Shuffle(rows[first], rows[first + distance], mask))

    for distance, masks in (1, _UNPACK_SINGLES), (2, _UNPACK_PAIRS):
        firsts = [i for i in range(_SIDE) if not i & distance]
        rows = [mix(first, distance, mask) for first in firsts for mask in masks]
    for distance in 4, 8:
        rows = [
            mix(group + i, distance, mask)
            for group in range(0, _SIDE, 2 * distance)
            for mask in _PICK_LANES
            for i in range(distance)
        ]
    return vector.ShapeCast(fill_rows(rw, poison(rw, square.type), rows.__getitem__), type=op.type)
