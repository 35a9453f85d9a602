"""Removes locations."""

from __future__ import annotations

from pyopt.ir import UNKNOWN, Operation
from pyopt.pipeline import Pass


class StripDebugInfo(Pass, name="strip-debuginfo"):
    """Make every location unknown."""

    def run(self, op: Operation) -> None:
        for nested in op.walk():
            nested.location = UNKNOWN
            for region in nested.regions:
                for block in region.blocks:
                    for argument in block.arguments:
                        argument.argument_location = UNKNOWN
