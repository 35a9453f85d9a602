"""The transforms of a Winograd convolution, each as one `linalg.generic`.

F(m, r) evaluates two polynomials at m + r - 1 points, and interpolates their product.
"""

from __future__ import annotations

from fractions import Fraction
from math import prod

from pyopt.dialects import arith, linalg
from pyopt.hints import Sequence, TypeAlias
from pyopt.ir import AffineExpr, AffineMap, DenseElementsAttr, FloatType, TensorType, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter

Matrix: TypeAlias = "list[list[Fraction]]"

# The finite points, and how the filter and the input are scaled at each and then at infinity. Any
# scales give the same convolution; these also give MLIR's values between the transforms.
_ALGORITHMS = {
    "F_2_3": ("0 -1 1", "-1 1/2 1/2 1", "1 1 1 1"),
    "F_4_3": ("0 -1 1 -2 2", "1 -1/3 -1/3 1/12 1/12 1", "1/16 1/16 1/16 1/8 1/8 1/16"),
    "F_2_5": ("0 -1 1 -1/2 2", "1 1/6 -1/6 -4/15 1/60 1", "1/8 1/8 1/8 1/8 1/4 1/8"),
}
_IDENTITY: Matrix = [[Fraction(1)]]

decompositions = PatternSet()


class _Algorithm:
    """The three matrices of F(m, r). Each has a row for every value that it computes."""

    def __init__(self, name: str) -> None:
        self.m, r = map(int, name.split("_")[1:])
        points, of_filter, of_input = [list(map(Fraction, t.split())) for t in _ALGORITHMS[name]]
        others = [[other for other in points if other != point] for point in points]
        weights = [prod(point - other for other in rest) for point, rest in zip(points, others)]
        of_output = [1 / (w * f * i) for w, f, i in zip([*weights, 1], of_filter, of_input)]
        self.filter = _scaled(_powers(points, r), of_filter)
        self.input = _scaled(
            [_polynomial(roots, len(points) + 1) for roots in [*others, points]], of_input
        )
        columns = _scaled(_powers(points, self.m), of_output)
        self.output: Matrix = [list(row) for row in zip(*columns)]


def _powers(points: Sequence[Fraction], count: int) -> Matrix:
    """Evaluates a polynomial at each point. Its value at infinity is its leading coefficient."""
    finite = [[point**power for power in range(count)] for point in points]
    return [*finite, [Fraction(power == count - 1) for power in range(count)]]


def _polynomial(roots: Sequence[Fraction], count: int) -> list[Fraction]:
    coefficients = [Fraction(power == 0) for power in range(count)]
    for root in roots:
        raised = [Fraction(0), *coefficients]
        coefficients = [high - root * low for high, low in zip(raised, coefficients)]
    return coefficients


def _scaled(rows: Matrix, scales: Sequence[Fraction]) -> Matrix:
    return [[scale * entry for entry in row] for row, scale in zip(rows, scales)]


# The matrices take row a and column b of a tile to row i and column j.
_I, _J, _A, _B = map(AffineDim, range(4))


def _add_transformed(
    b: Builder,
    source: Value,
    read: Sequence[AffineExpr],
    dest: Value,
    written: Sequence[AffineExpr],
    matrices: Sequence[Matrix],
) -> Replacement:
    """dest[written] += left[i, a] * source[read] * right[j, b]"""
    element, count = dest.type.element_type, max(source.type.rank, dest.type.rank) + 2
    if not isinstance(element, FloatType):
        return None
    factors = []
    for rows in matrices:
        entries = [element.format.from_python(float(entry)) for row in rows for entry in row]
        type = TensorType((len(rows), len(rows[0])), element)
        factors.append(arith.constant(b, DenseElementsAttr.from_values(type, entries)))
    maps = [AffineMap(count, 0, results) for results in (read, [_I, _A], [_J, _B], written)]
    iterators = [linalg.REDUCTION if dim in (2, 3) else linalg.PARALLEL for dim in range(count)]
    loops = b.insert(linalg.Generic([source, *factors], [dest], maps, iterators))
    with b.at_end(loops.body):
        value, left, right, total = loops.body.arguments
        term = b.emit(arith.MulF(b.emit(arith.MulF(left, value)), right))
        b.insert(linalg.Yield([b.emit(arith.AddF(total, term))]))
    return loops


def _cleared(b: Builder, dest: Value) -> Value:
    return b.emit(linalg.Fill([arith.constant(b, 0, dest.type.element_type)], [dest]))


def _by_side(matrix: Matrix, tiles: Value) -> list[Matrix]:
    """A side along which the tiles have one element is not transformed."""
    return [_IDENTITY if size == 1 else matrix for size in tiles.type.shape[:2]]


@decompositions.on(linalg.WinogradFilterTransform)
def transform_filter(op: linalg.WinogradFilterTransform, rw: Rewriter) -> Replacement:
    channel, filter = AffineDim(4), AffineDim(5)
    matrix = _Algorithm(op.fmr).filter
    matrices = [_IDENTITY if size == 1 else matrix for size in op.input.type.shape[1:3]]
    read, written = [filter, _A, _B, channel], [_I, _J, channel, filter]
    return _add_transformed(rw, op.input, read, _cleared(rw, op.output), written, matrices)


@decompositions.on(linalg.WinogradInputTransform)
def transform_input(op: linalg.WinogradInputTransform, rw: Rewriter) -> Replacement:
    algorithm, place = _Algorithm(op.fmr), [AffineDim(dim) for dim in range(4, 8)]
    row, column, image, channel = place
    height, width = [1 if size == 1 else algorithm.m for size in op.type.shape[:2]]
    read = [image, row * height + _A, column * width + _B, channel]
    matrices = _by_side(algorithm.input, op.output)
    return _add_transformed(rw, op.input, read, _cleared(rw, op.output), [_I, _J, *place], matrices)


@decompositions.on(linalg.WinogradOutputTransform)
def transform_output(op: linalg.WinogradOutputTransform, rw: Rewriter) -> Replacement:
    """Like a convolution, it adds to its init."""
    place = [AffineDim(dim) for dim in range(4, 8)]
    row, column, image, filter = place
    left, right = matrices = _by_side(_Algorithm(op.fmr).output, op.input)
    written = [image, row * len(left) + _I, column * len(right) + _J, filter]
    return _add_transformed(rw, op.input, [_A, _B, *place], op.output, written, matrices)
