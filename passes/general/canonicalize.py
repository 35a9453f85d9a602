"""--canonicalize."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import apply_greedily, patterns


class Canonicalize(Pass):
    """Folds and simplifies until nothing changes."""

    display_name = "Canonicalizer"
    top_down: bool = option(default=True, help="Visit ops in program order.")
    region_simplify: str = option(
        default="normal",
        choices=("disabled", "normal", "aggressive"),
        help="Remove dead blocks and arguments (normal), and also merge blocks (aggressive).",
    )
    max_iterations: int = option(default=10, help="Give up after this many sweeps; -1 for never.")
    max_num_rewrites: int = option(default=-1, help="Apply at most this many patterns in a sweep.")
    test_convergence: bool = option(default=False, help="Fail if the limits are reached.")

    def run(self, op: Operation) -> None:
        converged = apply_greedily(
            op,
            patterns,
            top_down=self.top_down,
            region_simplify=self.region_simplify,
            max_iterations=self.max_iterations,
            max_rewrites=self.max_num_rewrites,
        )
        if self.test_convergence and not converged:
            raise op.plain_error("canonicalization did not converge")
