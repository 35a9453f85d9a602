"""Lowers vector.scan to elementwise ops on slices."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import broadcast, extract, reshape, zeros
from pyopt.transforms.vector.limits import limit_pieces

scan_lowerings = PatternSet()


@scan_lowerings.on(vector.Scan)
def lower_scan(op: vector.Scan, rw: Rewriter) -> Replacement:
    dims, axis, initial = vector.dims_of(op.source.type), op.reduction_dim, op.initial_value
    (count, is_scalable), dims[axis] = dims[axis], vector.UNIT_DIM
    if is_scalable:
        return None
    limit_pieces(count, op.location)
    type = vector.vector_of(dims, initial.type.element_type)
    result, total, previous = zeros(rw, op.source.type), initial, initial
    for step in range(count):
        offsets = [step if i == axis else 0 for i in range(type.rank)]
        part = rw.emit(vector.ExtractStridedSlice.at(op.source, offsets, type.shape))
        if step:
            total = vector.combine(rw, op.kind, total, part if op.inclusive else previous)
        elif op.inclusive:
            total = part
        else:
            total = reshape(rw, initial, dims) if type.rank > 1 else broadcast(rw, initial, type)
        result, previous = rw.emit(vector.InsertStridedSlice.at(total, result, offsets)), part
    if type.rank == 1:
        return [result, broadcast(rw, extract(rw, total, 0), initial.type)]
    return [result, reshape(rw, total, vector.dims_of(initial.type))]
