"""Drops the dimensions of size 1 from one op."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.dialects.linalg.indexing import array_shape, bounds_all_loops
from pyopt.interfaces.slices import without_dims
from pyopt.ir import Operation
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.linalg.accesses import keep_indices
from pyopt.transforms.linalg.unit_dims.ranks import RankChanger, can_drop_dims
from pyopt.transforms.tensor.padding import padding_value


def dropping_patterns(ranks: RankChanger) -> PatternSet:
    def drop(op: linalg.Generic | tensor.Pad, rw: Rewriter) -> Replacement:
        drop_unit_dims(op, rw, ranks)
        return op if op.is_erased else None

    patterns = PatternSet()
    patterns.on(linalg.Generic, tensor.Pad)(drop)
    return patterns


def drop_unit_dims(op: Operation, rw: Rewriter, ranks: RankChanger) -> None:
    if isinstance(op, linalg.Generic):
        drop_from_generic(op, rw, ranks)
    elif isinstance(op, tensor.Pad):
        drop_from_pad(op, rw, ranks)


def drop_from_generic(op: linalg.Generic, rw: Rewriter, ranks: RankChanger) -> None:
    """Removes the loops with one iteration, and the unit dimensions that are then indexed by 0."""
    if not op.num_loops:
        return
    loops = {loop for loop, size in enumerate(op.static_loop_sizes) if size == 1}
    maps, dropped = [], []
    for map, type in zip(op.maps, op.operand_types):
        compressed = map.compress_dims(loops)
        units = {dim for dim in compressed.broadcast_dims if array_shape(type)[dim] == 1}
        if units and not can_drop_dims(type):
            return
        maps.append(compressed.drop_results(units))
        dropped.append(units)
    if maps == list(op.maps) or not bounds_all_loops(maps):
        return

    operands = [
        ranks.drop(rw, value, units) if units else value
        for value, units in zip(op.operands, dropped)
    ]
    count, iterators = op.num_inputs, without_dims(op.iterators, loops)
    new = linalg.Generic(operands[:count], operands[count:], maps, iterators, region=op.region)
    rw.insert(new)
    keep_indices(new, without_dims(range(len(op.iterators)), loops), rw)
    results = [
        ranks.restore(rw, result, units, init.type, init) if units else result
        for result, units, init in zip(new.results, dropped[count:], op.outputs)
    ]
    rw.replace(op, results)


def drop_from_pad(op: tensor.Pad, rw: Rewriter, ranks: RankChanger) -> None:
    """Removes the unit dimensions that are not padded."""
    source, type = op.source, op.result.tensor_type
    units = {dim for dim, size in enumerate(source.type.shape) if size == 1} - op.padded_dims
    if not units or op.uniform_value is None or not can_drop_dims(source.type):
        return
    padded = tensor.Pad.of(
        ranks.drop(rw, source, units),
        without_dims(op.mixed_low, units),
        without_dims(op.mixed_high, units),
        padding_value(rw, op),
        nofold=op.nofold,
        type=type.with_shape(without_dims(type.shape, units)),
    )
    known = type.with_shape([1 if dim in units else size for dim, size in enumerate(type.shape)])
    rw.replace(op, tensor.cast_to(rw, ranks.restore(rw, rw.emit(padded), units, known), type))
