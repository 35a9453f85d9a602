"""--arm-neon-2d-to-intr."""

from __future__ import annotations

from pyopt.dialects import arm_neon
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily
from pyopt.transforms.building.vectors import flatten

_lowerings = PatternSet()


class ConvertArmNeon2dToIntr(Pass, name="arm-neon-2d-to-intr"):
    """Turn Neon's dot products of rows into intrinsics on flat vectors."""

    display_name = "ConvertArmNeon2dToIntrPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _lowerings)


@_lowerings.on(arm_neon.Sdot2d)
def flatten_dot(op: arm_neon.Sdot2d, rw: Rewriter) -> Replacement:
    return arm_neon.Sdot(op.a, flatten(rw, op.b), flatten(rw, op.c))
