"""What structured ops say of the bounds of their indices."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Exact, value_bounds
from pyopt.dialects import linalg
from pyopt.ir import Value


@value_bounds.on(linalg.Index)
def bound_index(op: linalg.Index, value: Value, b: Bounds) -> Exact:
    parent = op.parent_op
    assert isinstance(parent, linalg.Structured)
    operand, dim = parent.loop_sources[op.dim]
    b.assume(b[value], b.size(parent.operands[operand], dim) - b[value] - 1)
    return None
