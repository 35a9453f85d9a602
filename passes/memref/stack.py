"""--hoist-stack-buffers."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.transforms.stack import limit_stack_in_branches, repeated_stack_users


class HoistStackBuffers(Pass, name="hoist-stack-buffers"):
    """Let the iterations of a loop of branches share their stack space."""

    def run(self, op: Operation) -> None:
        limit_stack_in_branches(repeated_stack_users(op))
