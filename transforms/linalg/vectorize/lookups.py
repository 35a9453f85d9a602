"""A tensor.extract in a body becomes one element, one row, or a gather."""

from __future__ import annotations

from pyopt.dialects import arith, tensor, vector
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import I1, INDEX, AffineMap, Value, VectorType
from pyopt.transforms.building.vectors import extract, poison, reshape, zeros
from pyopt.transforms.linalg.vectorize.body import Variation

if TYPE_CHECKING:
    from pyopt.transforms.linalg.vectorize.space import Space


def look_up(space: Space, op: tensor.Extract, indices: Sequence[Value]) -> Value:
    """The vector of what `op` extracts, given what its indices have become."""
    b, type = space.b, space.type(op.type)
    if not type.rank:
        return b.emit(tensor.Extract(op.tensor, indices))
    everywhere, rest = arith.constant(b, 1, space.type(I1)), zeros(b, type)
    origin = [arith.index(b, 0)] * len(indices)
    along = _axes_read(space, op)
    if along is None:
        offsets = _offsets(space, op.tensor, indices)
        return space.masked(vector.Gather(op.tensor, origin, offsets, everywhere, rest)).result
    start = [_first_lane(space, index) for index in indices]
    axes = AffineMap.minor_identity(len(start), along).results
    map = AffineMap(len(start), 0, [*AffineMap.constant(0).results * (type.rank - along), *axes])
    padding, in_bounds = poison(b, op.type), [True] * type.rank
    read = vector.TransferRead.of(type, op.tensor, start, padding, map, in_bounds=in_bounds)
    if along:
        return space.masked(read, space.axes[-along:]).result
    return vector.masked(b, read, b.emit(vector.ConstantMask([1], type=VectorType([1], I1)))).result


def _axes_read(space: Space, op: tensor.Extract) -> int | None:
    """How many axes of the tensor a transfer would run along; None if it takes a gather."""
    if not op.indices:
        return 0
    if sum(size > 1 for size, _ in space.dims) != 1:
        return None
    moving = [loop for loop, size in enumerate(space.op.static_loop_sizes) if size != 1]
    varying = Variation(space.op, moving, space.op.body.arguments)
    *leading, last = op.indices
    if any(size != 1 and x in varying.values for x, size in zip(leading, op.tensor.type.shape)):
        return None
    if last not in varying.values:
        return 0
    is_row = varying.offsets(last, space.axes[-1]) is not None and space.dims[-1][0] > 1
    return min(len(op.indices), len(space.dims)) if is_row else None


def _first_lane(space: Space, index: Value) -> Value:
    if index.type is INDEX:
        return index
    dims = vector.dims_of(index.type)
    if all(dim == vector.UNIT_DIM for dim in dims[:-1]):
        return extract(space.b, reshape(space.b, index, dims[-1:]), 0)
    return extract(space.b, index, *[0] * len(dims))


def _offsets(space: Space, source: Value, indices: Sequence[Value]) -> Value:
    """The row-major number of each lane's element."""
    b, offsets = space.b, space.spread(indices[0])
    for axis, index in enumerate(indices[1:], 1):
        size = space.spread(b.emit(tensor.Dim(source, arith.index(b, axis))))
        rows = b.emit(arith.MulI(offsets, size))
        offsets = b.emit(arith.AddI(space.spread(index), rows))
    return offsets
