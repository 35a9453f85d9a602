"""--lift-cf-to-scf."""

from __future__ import annotations

from pyopt.dialects import func
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.transforms.cf.lifting import lift_to_scf


class LiftControlFlowToSCF(Pass, name="lift-cf-to-scf"):
    """Turn the branches in each func.func into loops and conditionals."""

    display_name = "LiftControlFlowToSCFPass"

    def run(self, op: Operation) -> None:
        for function in op.find(func.Func, post_order=True):
            for nested in function.walk(post_order=True):
                for region in nested.regions:
                    lift_to_scf(region)
