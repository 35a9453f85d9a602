"""What ids and sizes say of their bounds."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Exact, value_bounds
from pyopt.analysis.ranges import range_models
from pyopt.dialects import gpu
from pyopt.ir import Value


@value_bounds.on(gpu.AxisQuery, gpu.SubgroupQuery)
def bound_query(op: gpu.AxisQuery | gpu.SubgroupQuery, value: Value, b: Bounds) -> Exact:
    model = range_models.get(op)
    if known := model and model(op):
        least, most = known.unsigned
        b.assume(b[value] - least, *([most - b[value]] if most < 2**63 else []))
    return None


@value_bounds.on(gpu.Launch)
def bound_in_launch(op: gpu.Launch, value: Value, b: Bounds) -> Exact:
    if value.producer or not value.block.is_entry or value.index >= 12:
        return None
    size = b[(op.grid_size + op.block_size)[value.index % 6]]
    if value.index < 6:
        b.assume(b[value], size - b[value] - 1)
        return None
    b.assume(b[value] - 1)
    return size
