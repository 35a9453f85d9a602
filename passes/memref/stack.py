"""--hoist-stack-buffers."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.transforms.stack import hoist_stack_buffers, repeated_stack_buffers


class HoistStackBuffers(Pass, name="hoist-stack-buffers"):
    """Let the iterations of a loop of branches share each memref.alloca."""

    def run(self, op: Operation) -> None:
        hoist_stack_buffers(repeated_stack_buffers(op))
