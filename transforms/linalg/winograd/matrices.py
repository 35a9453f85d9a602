"""The matrices of F(m, r).

It evaluates two polynomials at m + r - 1 points, and interpolates their product.
"""

from __future__ import annotations

from fractions import Fraction
from math import prod

from pyopt.hints import Sequence, TypeAlias

Matrix: TypeAlias = "list[list[Fraction]]"

# The finite points, and how the filter and the input are scaled at each and then at infinity. Any
# scales give the same convolution; these also give MLIR's values between the transforms.
_ALGORITHMS = {
    "F_2_3": ("0 -1 1", "-1 1/2 1/2 1", "1 1 1 1"),
    "F_4_3": ("0 -1 1 -2 2", "1 -1/3 -1/3 1/12 1/12 1", "1/16 1/16 1/16 1/8 1/8 1/16"),
    "F_2_5": ("0 -1 1 -1/2 2", "1 1/6 -1/6 -4/15 1/60 1", "1/8 1/8 1/8 1/8 1/4 1/8"),
}
_OUTPUT_FACTORS = {"F_2_3": 1, "F_4_3": 32, "F_2_5": 16}


class Algorithm:
    """The three matrices of F(m, r). Each has a row for every value that it computes."""

    def __init__(self, m: int, r: int) -> None:
        self.m, self.r, name = m, r, f"F_{m}_{r}"
        points, of_filter, of_input = [list(map(Fraction, t.split())) for t in _ALGORITHMS[name]]
        others = [[other for other in points if other != point] for point in points]
        weights = [prod(point - other for other in rest) for point, rest in zip(points, others)]
        of_output = [1 / (w * f * i) for w, f, i in zip([*weights, 1], of_filter, of_input)]
        self.filter = _scaled(_powers(points, self.r), of_filter)
        self.input = _scaled(
            [_polynomial(roots, len(points) + 1) for roots in [*others, points]], of_input
        )
        columns = _scaled(_powers(points, self.m), of_output)
        self.factor = _OUTPUT_FACTORS[name]
        """What the product with `output` is still to be multiplied by."""
        self.output: Matrix = [[entry / self.factor for entry in row] for row in zip(*columns)]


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
