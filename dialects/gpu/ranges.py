"""The ranges of ids and sizes."""

from __future__ import annotations

from pyopt.analysis.ranges import Range, range_models
from pyopt.analysis.ranges.lattice import argument_ranges
from pyopt.dialects import gpu
from pyopt.hints import Callable
from pyopt.interfaces.functions import Function
from pyopt.ir import DenseArrayAttr, Operation, Value

_MOST = 2**32 - 1
_MOST_IN_CLUSTER = 8
_MOST_LANES = 128


def _between(least: int, most: int) -> Range:
    return Range.around(64, [least, most], is_signed=False)


def known_size(op: gpu.AxisQuery, level: str) -> int | None:
    """The size of the "grid", "block" or "cluster" along the axis of `op`, if it is fixed."""
    launch, function = op.enclosing(gpu.Launch), op.enclosing(Function)
    sizes = getattr(launch, f"{level}_size", None)
    if sizes and isinstance(size := sizes[op.axis].const, int):
        return size
    for prefix in ("", "gpu.") if isinstance(function, gpu.Func) else ("gpu.",):
        promise = function and function.attr(f"{prefix}known_{level}_size")
        if isinstance(promise, DenseArrayAttr):
            return int(promise.values[op.axis]) & _MOST
    return None


def _level(op: Operation) -> tuple[str, int]:
    if isinstance(op, gpu.ClusterBlockId | gpu.ClusterDimBlocks):
        return "cluster", _MOST_IN_CLUSTER
    return "block" if isinstance(op, gpu.ThreadId | gpu.BlockDim) else "grid", _MOST


@range_models.on(gpu.ThreadId, gpu.BlockId, gpu.ClusterBlockId)
def range_of_id(op: gpu.AxisQuery) -> Range:
    level, most = _level(op)
    return _between(0, (op.upper_bound or known_size(op, level) or most) - 1)


@range_models.on(gpu.BlockDim, gpu.GridDim, gpu.ClusterDimBlocks)
def range_of_size(op: gpu.AxisQuery) -> Range:
    level, most = _level(op)
    size = known_size(op, level)
    return _between(size, size) if size else _between(1, op.upper_bound or most)


@range_models.on(gpu.GlobalId)
def range_of_global_id(op: gpu.GlobalId) -> Range:
    threads = (known_size(op, "block") or _MOST) * (known_size(op, "grid") or _MOST)
    return _between(0, (op.upper_bound or threads) - 1)


@range_models.on(gpu.LaneId, gpu.SubgroupId, gpu.ClusterId)
def range_of_other_id(op: gpu.SubgroupQuery | gpu.ClusterId) -> Range:
    return _between(
        0, (op.upper_bound or (_MOST_LANES if isinstance(op, gpu.LaneId) else _MOST)) - 1
    )


@range_models.on(gpu.SubgroupSize, gpu.NumSubgroups, gpu.ClusterDim)
def range_of_other_size(op: gpu.SubgroupQuery | gpu.ClusterDim) -> Range:
    return _between(
        1, op.upper_bound or (_MOST_LANES if isinstance(op, gpu.SubgroupSize) else _MOST)
    )


@range_models.on(gpu.SubgroupBroadcast)
def range_of_broadcast(op: gpu.SubgroupBroadcast, source: Range, *lane: Range) -> Range:
    return source


@argument_ranges.on(gpu.Launch)
def range_in_launch(op: gpu.Launch, value: Value, known: Callable[[Value], Range]) -> Range | None:
    if not value.block.is_entry or value.index >= 12:
        return None
    least, most = known((op.grid_size + op.block_size)[value.index % 6]).unsigned
    least, most = max(min(least, _MOST), 1), max(min(most, _MOST), 1)
    return _between(0, most - 1) if value.index < 6 else _between(least, most)
