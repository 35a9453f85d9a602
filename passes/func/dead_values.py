"""--remove-dead-values."""

from __future__ import annotations

from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import apply_to_ops, patterns
from pyopt.transforms.dead_values import remove_dead_values


class RemoveDeadValues(Pass, name="remove-dead-values"):
    """Delete the ops, arguments and results that nothing needs, across calls and regions."""

    canonicalize: bool = option(default=True, help="Then canonicalize loops and conditionals.")

    def run(self, op: Operation) -> None:
        remove_dead_values(op)
        if self.canonicalize:
            apply_to_ops(op.find(RegionBranch, post_order=True), patterns)
