"""--test-math-polynomial-approximation."""

from __future__ import annotations

from pyopt.dialects import math
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import apply_greedily
from pyopt.transforms.building.terms import as_patterns
from pyopt.transforms.numbers.polynomials import APPROXIMATIONS, in_f32
from pyopt.transforms.x86.roots import rsqrt


class PolynomialApproximation(Pass, name="test-math-polynomial-approximation"):
    """Approximate math ops on f32 and narrower floats by polynomials."""

    display_name = "(anonymous namespace)::TestMathPolynomialApproximationPass"
    enable_avx2: bool = option(default=False, help="Approximate rsqrt too, with x86vector.")

    def run(self, op: Operation) -> None:
        formulas = APPROXIMATIONS
        if self.enable_avx2:
            formulas = formulas | {math.Rsqrt: in_f32(rsqrt)}
        apply_greedily(op, as_patterns(formulas))
