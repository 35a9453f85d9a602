"""Spells out a Winograd transform: loops over its tiles, each multiplied from both sides."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg, scf, tensor
from pyopt.hints import Callable, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import AffineMap, FloatType, Operation, TensorType, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.linalg.winograd.matrices import Algorithm, Matrix, constant_of, transposed
from pyopt.transforms.refusals import Refusal


class _Tile:
    """Two dimensions of a tensor, from `first`, at some place."""

    def __init__(self, place: Sequence[Mixed], first: int, shape: Sequence[int]) -> None:
        sizes = [1] * len(place)
        sizes[first : first + 2] = self.shape = shape
        self.lists = place, sizes, [1] * len(place)

    def read(self, b: Builder, source: Value) -> Value:
        type = TensorType(self.shape, source.type.element_type)
        return b.emit(tensor.ExtractSlice.of(source, *self.lists, type))

    def write(self, b: Builder, tile: Value, dest: Value) -> Value:
        return b.emit(tensor.InsertSlice.of(tile, dest, *self.lists))


def _multiply(
    b: Builder, tile: Value, matrix: Matrix, zero: Value, total: Value | None = None
) -> Value:
    """total + matrix * tile * transpose(matrix). A side of size 1 is not multiplied."""
    sides = [side for side, size in enumerate(tile.type.shape) if size != 1]
    for side in sides:
        init = total if side == sides[-1] else None
        if init is None:
            shape = [len(matrix) if dim == side else n for dim, n in enumerate(tile.type.shape)]
            init = tensors.full(b, shape, zero)
        factor = constant_of(b, transposed(matrix) if side else matrix, zero.type)
        tile = b.emit(linalg.Matmul([tile, factor] if side else [factor, tile], [init]))
    return tile


def _add_scaled(b: Builder, tile: Value, scale: int, total: Value) -> Value:
    factor, each = arith.constant(b, scale, tile.type.element_type), AffineMap.identity(2)
    inputs = [(factor, each.with_results([])), (tile, each)]
    return tensors.update(b, inputs, (total, each), lambda x, y, old: x * y + old)


def _nest(
    b: Builder,
    over: Value,
    dims: Sequence[int],
    dest: Value,
    body: Callable[[Value, list[Value], Value], Value],
) -> Value:
    """Loops along some dimensions of `over`. `body` gets 0, the indices and `dest` so far."""
    zero = arith.index(b, 0)
    ends = [arith.value_of(b, tensor.mixed_size(b, over, dim)) for dim in dims]
    one = arith.index(b, 1)
    bounds = [(zero, end, one) for end in ends]
    return scf.loop_nest(b, bounds, lambda at, carried: [body(zero, at, carried[0])], [dest])[0]


def _in_image(b: Builder, at: Sequence[Value], sides: Sequence[int], m: int) -> list[Mixed]:
    """Where in an image the tile of some row, column, image and channel starts."""
    maps = [AffineMap(1, 0, [AffineDim(0) * (1 if size == 1 else m)]) for size in sides]
    return [at[2], *[b.emit(affine.Apply(map, [index])) for map, index in zip(maps, at)], at[3]]


def decompose_winograd(op: linalg.WinogradTransform, rw: Rewriter) -> Operation | Refusal:
    """Replaces `op`, and returns the outermost loop. That of the output adds to its init."""
    (source, dest), element = op.operands, op.type.element_type
    algorithm = Algorithm.of_mlir(*op.m_and_r)
    is_filter = isinstance(op, linalg.WinogradFilterTransform)
    is_output = isinstance(op, linalg.WinogradOutputTransform)
    tiles, full = source if is_output else dest, algorithm.m + algorithm.r - 1
    known = source.type.shape[1:3] if is_filter else tiles.type.shape[:2]
    sides = [1 if size == 1 else full for size in known]
    if not isinstance(element, FloatType):
        return Refusal("its elements are not floats")

    def of_filter(zero: Value, at: list[Value], whole: Value) -> Value:
        tile = _Tile([at[0], zero, zero, at[1]], 1, known).read(rw, source)
        tile = _multiply(rw, tile, algorithm.filter, arith.constant(rw, 0, element))
        return _Tile([zero, zero, at[1], at[0]], 0, sides).write(rw, tile, whole)

    def of_input(zero: Value, at: list[Value], whole: Value) -> Value:
        tile = _Tile(_in_image(rw, at, sides, algorithm.m), 1, sides).read(rw, source)
        tile = _multiply(rw, tile, algorithm.input, arith.constant(rw, 0, element))
        return _Tile([0, 0, *at], 0, sides).write(rw, tile, whole)

    def of_output(zero: Value, at: list[Value], whole: Value) -> Value:
        tile, nothing = (
            _Tile([0, 0, *at], 0, sides).read(rw, source),
            arith.constant(rw, 0, element),
        )
        shape = [1 if size == 1 else algorithm.m for size in sides]
        part = _Tile(_in_image(rw, at, sides, algorithm.m), 1, shape)
        total, scale = part.read(rw, whole), algorithm.factor ** sides.count(full)
        if scale == 1 and full in sides:
            return part.write(rw, _multiply(rw, tile, algorithm.output, nothing, total), whole)
        tile = _multiply(rw, tile, algorithm.output, nothing)
        return part.write(rw, _add_scaled(rw, tile, scale, total), whole)

    rw.before(op)
    if is_filter:
        result = _nest(rw, source, [0, 3], dest, of_filter)
    else:
        result = _nest(rw, tiles, [2, 3, 4, 5], dest, of_output if is_output else of_input)
    rw.replace(op, result)
    assert result.producer is not None
    return result.producer
