"""Tells contractions, convolutions and poolings from their maps and bodies, not their names."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.dialects.linalg.indexing import is_array
from pyopt.ir import Operation
from pyopt.passes.optimize.contractions.axes import panels_in
from pyopt.passes.optimize.contractions.formulas import Product
from pyopt.passes.optimize.contractions.neighbours import is_simple

CONTRACTION, CONVOLUTION, POOLING = "contraction", "convolution", "pooling"


def kind_of(op: Operation | None) -> str | None:
    """Which of the three `op` is, on tensors or on buffers, if the kernels can compute it."""
    if not isinstance(op, linalg.Structured) or op.is_parallel or not is_simple(op, True):
        return None
    if any(map(panels_in, op.maps)) and panel_width_of(op) is None:
        return None
    output = op.maps[-1]
    if list(op.iterators) != linalg.iterators_of(output) or 0 in op.static_loop_sizes:
        return None
    reads = [op.map_of(x) for x in op.input_uses if is_array(x.value.type) and op.reads(x)]
    if any(expr.dim_mask.bit_count() > 1 for map in reads for expr in map.results):
        return CONVOLUTION if len(reads) > 1 else POOLING
    if Product.of(op):
        return CONTRACTION
    # Any other body gains from a tile if it reads each of two operands many times.
    kept = sum(1 << loop for loop in output.used_dims)
    masks = [sum(1 << loop for loop in map.used_dims) for map in reads]
    reused = [mask for mask in masks if mask & ~kept and kept & ~mask]
    return CONTRACTION if len(reused) > 1 else None


def panel_width_of(op: linalg.Structured) -> int | None:
    """The width, if the output's last loop moves through one factor only, which is in panels."""
    product, written = Product.of(op), op.maps[-1].drop_zero_results().dim_positions
    if product is None or not written or op.static_loop_sizes[written[-1]] == 1:
        return None
    sides = [[op.maps[element.index] for element in x.elements] for x in product.factors]
    data, weights = sorted(sides, key=lambda maps: panels_in(maps[0]) is not None)
    panels = panels_in(weights[0])
    if panels is None or panels[0] != written[-1] or len(data) > 1:
        return None
    if panels_in(data[0]) or data[0].uses_dim(panels[0]):
        return None
    agree = all(panels_in(x) == (panels if x.uses_dim(panels[0]) else None) for x in weights)
    return panels[1] if agree else None
