"""The folds of the gpu dialect."""

from __future__ import annotations

from pyopt.dialects import gpu
from pyopt.dialects.memref.building import fold_casts
from pyopt.rewrite import Folded, folds

folds.on(gpu.Memcpy, gpu.Memset)(fold_casts)


@folds.on(gpu.AllReduce, gpu.SubgroupReduce)
def fold_reduction(op: gpu.AllReduce | gpu.SubgroupReduce) -> Folded:
    """Every thread runs the first block of a launch."""
    if isinstance(op, gpu.SubgroupReduce) and op.cluster_size == 1:
        return op.value
    if op.uniform or not isinstance(op.parent_op, gpu.Launch) or not op.block.is_entry:
        return None
    op.uniform = True
    return op


@folds.on(gpu.SubgroupBroadcast)
def fold_broadcast(op: gpu.SubgroupBroadcast) -> Folded:
    return op.src if isinstance(op.src.producer, gpu.SubgroupBroadcast) else None
