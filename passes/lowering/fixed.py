"""--test-lower-to-llvm."""

from __future__ import annotations

from pyopt.pipeline import CompositePass, Pass, Pipeline, create_pass, option


class TestLowerToLLVM(CompositePass, name="test-lower-to-llvm"):
    """Run the fixed lowering pipeline of MLIR's tests. --lower-to-llvm takes more programs."""

    reassociate_fp_reductions: bool = option(
        default=False, help="Let reductions of floats add in any order."
    )

    def expand(self) -> list[Pass | Pipeline]:
        def on_functions(flag: str) -> Pipeline:
            return Pipeline("func.func", [create_pass(flag)])

        conversions = [f"convert-{name}-to-llvm" for name in ("func", "arith", "cf", "index", "ub")]
        return [
            on_functions("convert-vector-to-scf"),
            on_functions("convert-linalg-to-loops"),
            *map(create_pass, ("lower-affine", "convert-scf-to-cf", "canonicalize", "cse")),
            create_pass("convert-vector-to-llvm", self.format_options()),
            on_functions("convert-math-to-llvm"),
            *map(create_pass, ("expand-strided-metadata", "lower-affine")),
            *map(create_pass, ("finalize-memref-to-llvm", *conversions)),
            create_pass("reconcile-unrealized-casts"),
        ]
