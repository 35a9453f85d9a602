"""Tells contractions, convolutions and poolings from their maps and bodies, not their names."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.dialects.linalg.indexing import is_array
from pyopt.ir import Operation
from pyopt.passes.optimize.contractions.formulas import Product
from pyopt.passes.optimize.contractions.neighbours import is_simple

CONTRACTION, CONVOLUTION, POOLING = "contraction", "convolution", "pooling"


def kind_of(op: Operation | None) -> str | None:
    """Which of the three `op` is, on tensors or on buffers, if the kernels can compute it."""
    if not isinstance(op, linalg.Structured) or op.is_parallel or not is_simple(op):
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
