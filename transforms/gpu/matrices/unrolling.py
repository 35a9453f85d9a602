"""Cuts ops on large vectors into pieces of the sizes that a subgroup multiplies."""

from __future__ import annotations

from itertools import product
from math import prod

from pyopt.dialects import affine, vector
from pyopt.hints import Sequence, TypeAlias
from pyopt.ir import AffineMap, Operation, Type, Value, VectorType
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import is_lanewise, zeros
from pyopt.transforms.vector.limits import limit_pieces

_Sizes: TypeAlias = "Sequence[int]"


def unrollings(m: int, n: int, k: int) -> PatternSet:
    patterns = PatternSet()

    @patterns.on(vector.Contraction)
    def unroll_contraction(op: vector.Contraction, rw: Rewriter) -> Replacement:
        """The reductions are outermost, and then the axes of the left factor, which is reused."""
        kinds, left = op.iterator_types, op.indexing_maps[0].dim_positions
        order = sorted(
            range(len(kinds)), key=lambda n: (kinds[n] == "parallel") * (2 - (n in left))
        )
        sizes = [*[1] * (len(kinds) - 3), m, n, k]
        starts = _starts(op, op.expected_mask_type, sizes, order)
        if not starts or op.masking_op or not isinstance(op.type, VectorType):
            return None
        sums: dict[_Sizes, Value] = {}
        for start in starts:
            boxes = [(tuple(map.permute(start)), map.permute(sizes)) for map in op.indexing_maps]
            a, b = [_slice(rw, factor, *box) for factor, box in zip((op.lhs, op.rhs), boxes)]
            c = sums.get(boxes[2][0]) or _slice(rw, op.acc, *boxes[2])
            sums[boxes[2][0]] = rw.insert_like(op, [a, b, c], [c.type]).result
        whole = zeros(rw, op.type)
        for place, piece in sums.items():
            whole = rw.fold(vector.InsertStridedSlice.at(piece, whole, place))
        return whole

    @patterns.on(vector.TransferWrite)
    def unroll_write(op: vector.TransferWrite, rw: Rewriter) -> Replacement:
        sizes, results = [*[1] * (op.vector_type.rank - 2), m, n], [op.base]
        if op.mask or op.masking_op or not (starts := _starts(op, op.vector_type, sizes)):
            return None
        for start in starts:
            piece = _slice(rw, op.value_to_store, start, sizes)
            base = results[0] if results else op.base
            results = [*rw.insert_like(op, [piece, base, *_indices(rw, op, start)]).results]
        return results

    @patterns.on(vector.TransferRead)
    def unroll_read(op: vector.TransferRead, rw: Rewriter) -> Replacement:
        sizes = _sliced_sizes(op)
        if op.mask or op.masking_op or not (starts := _starts(op, op.type, sizes)):
            return None
        whole, type = zeros(rw, op.type), VectorType(sizes, op.type.element_type)
        for start in starts:
            read = rw.insert_like(op, [op.base, *_indices(rw, op, start), op.padding], [type])
            whole = rw.fold(vector.InsertStridedSlice.at(read.result, whole, start))
        return whole

    @patterns.on(Operation)
    def unroll_lanewise(op: Operation, rw: Rewriter) -> Replacement:
        if not is_lanewise(op) or op.type.rank < 2 or isinstance(op.parent_op, vector.Mask):
            return None
        sizes = _sliced_sizes(op)
        if not (starts := _starts(op, op.type, sizes)):
            return None
        whole, type = zeros(rw, op.type), VectorType(sizes, op.type.element_type)
        for start in starts:
            pieces = [_slice(rw, value, start, sizes) for value in op.operands]
            piece = rw.insert_like(op, pieces, [type]).result
            whole = rw.fold(vector.InsertStridedSlice.at(piece, whole, start))
        return whole

    return patterns


def _sliced_sizes(op: Operation) -> _Sizes:
    """The shape of the slices that are taken of the result, if nothing else is."""
    is_sliced = all(isinstance(user, vector.ExtractStridedSlice) for user in op.users)
    shapes = {tuple(user.type.shape) for user in op.users} if is_sliced else set()
    return shapes.pop() if len(shapes) == 1 else ()


def _starts(op: Operation, whole: Type, sizes: _Sizes, order: _Sizes = ()) -> list[_Sizes]:
    """Where each piece starts, with the axes nested in `order`. Empty unless several fill it."""
    shape, order = whole.shape, order or range(len(sizes))
    if len(shape) != len(sizes) or any(scales for _, scales in vector.dims_of(whole)):
        return []
    if any(size < 1 or extent % size for extent, size in zip(shape, sizes)):
        return []
    if (count := prod(shape) // prod(sizes)) == 1:
        return []
    limit_pieces(count, op.location)
    nested = product(*[range(0, shape[axis], sizes[axis]) for axis in order])
    return [[start[order.index(axis)] for axis in range(len(shape))] for start in nested]


def _slice(b: Builder, value: Value, start: _Sizes, sizes: _Sizes) -> Value:
    is_vector = isinstance(value.type, VectorType)
    return b.fold(vector.ExtractStridedSlice.at(value, start, sizes)) if is_vector else value


def _indices(
    b: Builder, op: vector.TransferRead | vector.TransferWrite, start: _Sizes
) -> list[Value]:
    indices = [*op.indices]
    for axis, offset in zip(op.permutation_map.results, start):
        if offset and isinstance(axis, AffineDim):
            map = AffineMap(1, 0, (AffineDim(0) + offset,))
            indices[axis.position] = b.emit(affine.Apply(map, [indices[axis.position]]))
    return indices
