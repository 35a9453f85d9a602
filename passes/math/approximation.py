"""--test-math-polynomial-approximation."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass, UsageError, option
from pyopt.rewrite import apply_greedily
from pyopt.transforms.building.terms import as_patterns
from pyopt.transforms.numbers.polynomials import APPROXIMATIONS


class PolynomialApproximation(Pass, name="test-math-polynomial-approximation"):
    """Approximate math ops on f32 and narrower floats by polynomials."""

    display_name = "(anonymous namespace)::TestMathPolynomialApproximationPass"
    enable_avx2: bool = option(default=False, help="Refused: there is no x86vector dialect.")

    def configure(self, text: str) -> None:
        super().configure(text)
        if self.enable_avx2:
            raise UsageError("the option enable-avx2 is not supported, as its dialect is not")

    def run(self, op: Operation) -> None:
        apply_greedily(op, as_patterns(APPROXIMATIONS))
