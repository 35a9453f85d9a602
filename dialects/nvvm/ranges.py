"""The ranges of special registers."""

from __future__ import annotations

from pyopt.analysis.ranges import Range, range_models
from pyopt.dialects import nvvm
from pyopt.ir import I32


@range_models.on(nvvm.Position)
def range_of_position(op: nvvm.Position) -> Range | None:
    """As in MLIR, this includes the upper end, which the register never reaches."""
    bounds = op.range
    if bounds is None or op.type is not I32 or not 0 <= bounds.lower < bounds.upper:
        return None
    return Range.around(32, [bounds.lower, bounds.upper], is_signed=True)
