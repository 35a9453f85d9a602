"""The matrices of F(m, r).

It evaluates two polynomials at m + r - 1 points, and interpolates their product.
"""

from __future__ import annotations

from fractions import Fraction
from math import prod

from pyopt.dialects import arith
from pyopt.hints import Sequence, TypeAlias
from pyopt.ir import DenseElementsAttr, FloatType, TensorType, Type, Value
from pyopt.rewrite import Builder

Matrix: TypeAlias = "list[list[Fraction]]"

# The finite points, how the filter and the input are scaled at each and then at infinity, and a
# factor of the output. Any scales give the same convolution; these give MLIR's values on the way.
_OF_MLIR = {
    (2, 3): ("0 -1 1", "-1 1/2 1/2 1", "1 1 1 1", 1),
    (4, 3): ("0 -1 1 -2 2", "1 -1/3 -1/3 1/12 1/12 1", "1/16 1/16 1/16 1/8 1/8 1/16", 32),
    (2, 5): ("0 -1 1 -1/2 2", "1 1/6 -1/6 -4/15 1/60 1", "1/8 1/8 1/8 1/8 1/4 1/8", 16),
}


class Algorithm:
    """The three matrices of F(m, r). Each has a row for every value that it computes.

    Without scales, the filter takes all the divisions of Lagrange's interpolation.
    """

    def __init__(
        self,
        m: int,
        r: int,
        at: str,
        filter_scales: str = "",
        input_scales: str = "",
        factor: int = 1,
    ) -> None:
        self.m, self.r, points = m, r, _fractions(at)
        others = [[other for other in points if other != point] for point in points]
        weights = [prod(point - other for other in rest) for point, rest in zip(points, others)]
        weights.append(Fraction(1))
        of_filter = _fractions(filter_scales) or [1 / Fraction(weight) for weight in weights]
        of_input = _fractions(input_scales) or [Fraction(1)] * len(weights)
        of_output = [1 / (w * f * i * factor) for w, f, i in zip(weights, of_filter, of_input)]
        self.filter = _scaled(_powers(points, r), of_filter)
        polynomials = [_polynomial(roots, len(weights)) for roots in [*others, points]]
        self.input = _scaled(polynomials, of_input)
        self.output = transposed(_scaled(_powers(points, m), of_output))
        self.factor = factor
        """What the product with `output` is still to be multiplied by."""

    @staticmethod
    def of_mlir(m: int, r: int) -> Algorithm:
        return Algorithm(m, r, *_OF_MLIR[m, r])


def transposed(rows: Matrix) -> Matrix:
    return [list(column) for column in zip(*rows)]


def constant_of(b: Builder, rows: Matrix, element: Type) -> Value:
    assert isinstance(element, FloatType)
    entries = [element.format.from_python(float(entry)) for row in rows for entry in row]
    type = TensorType((len(rows), len(rows[0])), element)
    return arith.constant(b, DenseElementsAttr.from_values(type, entries))


def _fractions(text: str) -> list[Fraction]:
    return list(map(Fraction, text.split()))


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
