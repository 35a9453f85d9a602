"""--lower-front-ends."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass

_LOWERINGS = {
    "chlo": "stablehlo-legalize-to-linalg",
    "stablehlo": "stablehlo-legalize-to-linalg",
    "tm_tensor": "convert-tm-tensor-to-linalg",
    "tosa": "lower-tosa",
}


class LowerFrontEnds(Pass, name="lower-front-ends"):
    """Lower the dialects in which models are exported to linalg, loading only what they need."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        present = {nested.dialect_name for nested in op.walk()}
        for flag in dict.fromkeys(flag for name, flag in _LOWERINGS.items() if name in present):
            self.run_pipeline(flag, op)
