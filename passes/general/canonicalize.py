"""--canonicalize."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.ir.dialect import dialect_names, find_dialect
from pyopt.pipeline import Pass, option
from pyopt.pipeline.options import UsageError, did_you_mean
from pyopt.rewrite import PatternSet, apply_greedily, patterns
from pyopt.rewrite.patterns import Pattern, pattern_name


class Canonicalize(Pass, name="canonicalize"):
    """Fold and simplify until nothing changes."""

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
    disable_patterns: list[str] = option(default=[], help="Leave out the patterns of these names.")
    enable_patterns: list[str] = option(default=[], help="Use only the patterns of these names.")

    def configure(self, text: str) -> None:
        super().configure(text)
        for name in self.disable_patterns + self.enable_patterns:
            _require_pattern(name)

    def run(self, op: Operation) -> None:
        converged = apply_greedily(
            op,
            self._chosen_patterns(),
            top_down=self.top_down,
            region_simplify=self.region_simplify,
            max_iterations=self.max_iterations,
            max_rewrites=self.max_num_rewrites,
        )
        if self.test_convergence and not converged:
            raise op.plain_error("canonicalization did not converge")

    def _chosen_patterns(self) -> PatternSet:
        enabled, disabled = self.enable_patterns, self.disable_patterns

        def is_chosen(pattern: Pattern) -> bool:
            name = pattern_name(pattern)
            return name not in disabled and (not enabled or name in enabled)

        return patterns.where(is_chosen) if enabled or disabled else patterns


def _require_pattern(name: str) -> None:
    """Loads the patterns of one dialect after another until one has this name."""
    unloaded = dialect_names()
    while name not in patterns.names():
        if not unloaded:
            raise UsageError(f"no pattern is called '{name}'{did_you_mean(name, patterns.names())}")
        dialect = find_dialect(unloaded.pop(0))
        if dialect is not None:
            dialect.part(patterns.part)
