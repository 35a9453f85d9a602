"""--math-expand-ops."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import apply_greedily
from pyopt.transforms.building.terms import as_patterns
from pyopt.transforms.numbers.expansions import EXPANSIONS


class MathExpandOps(Pass, name="math-expand-ops"):
    """Rewrite math ops in terms of arithmetic and of fewer, commoner functions."""

    display_name = "MathExpandOpsPass"
    ops: list[str] = option(default=(), help="Expand only these, such as tanh,ctlz.")

    def run(self, op: Operation) -> None:
        names = {f"math.{name}" for name in self.ops}
        chosen = [kind for kind in EXPANSIONS if not names or kind.op_definition.name in names]
        apply_greedily(op, as_patterns({kind: EXPANSIONS[kind] for kind in chosen}))
