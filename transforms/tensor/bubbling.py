"""Takes a slice before a reshape instead of after it, where it is contiguous in each group."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine, arith, tensor
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.ir import DYNAMIC
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import PatternSet, Replacement, Rewriter

slices_first = PatternSet()


def _is_plain(op: tensor.ExtractSlice) -> bool:
    return op.has_unit_strides and op.type.rank == op.source.type.rank


@slices_first.on(tensor.ExtractSlice)
def slice_before_expansion(op: tensor.ExtractSlice, rw: Rewriter) -> Replacement:
    """extract_slice(expand(x))  ->  expand(extract_slice(x))"""
    expansion = op.source.producer
    if not isinstance(expansion, tensor.ExpandShape) or not _is_plain(op):
        return None
    offsets, sizes, shape = op.mixed_offsets, op.mixed_sizes, expansion.mixed_output_shape
    b = Bounds(thorough=False)
    for group in expansion.groups:
        wide = [dim for dim in group if constant_int(sizes[dim]) != 1]
        for dim in [dim for dim in group if wide and dim > wide[0]]:
            gap = b[shape[dim]] - b[sizes[dim]]
            if constant_int(offsets[dim]) != 0 or not b.proves(gap, -gap):
                return None
    starts: list[Mixed] = []
    lengths: list[Mixed] = []
    for group in expansion.groups:
        length: Mixed = 1
        for dim in group:
            length = affine.folded_apply(rw, AffineDim(0) * AffineDim(1), [length, sizes[dim]])
        indices = [arith.value_of(rw, offsets[dim]) for dim in group]
        basis = [shape[dim] for dim in group]
        starts.append(rw.emit(affine.LinearizeIndex.of(indices, basis, disjoint=True)))
        lengths.append(length)
    part = rw.emit(op.of(expansion.src, starts, lengths, [1] * len(starts)))
    return expansion.of(part, expansion.groups, sizes, op.type)


@slices_first.on(tensor.ExtractSlice)
def slice_before_collapse(op: tensor.ExtractSlice, rw: Rewriter) -> Replacement:
    """extract_slice(collapse(x))  ->  collapse(extract_slice(x))"""
    collapse = op.source.producer
    if not isinstance(collapse, tensor.CollapseShape) or not _is_plain(op):
        return None
    box: list[tuple[Mixed, Mixed]] = []
    for group, offset, size in zip(collapse.groups, op.mixed_offsets, op.mixed_sizes):
        ranges = _as_box(offset, size, [collapse.src.type.shape[dim] for dim in group])
        if ranges is None:
            return None
        box += ranges
    offsets, sizes = [offset for offset, _ in box], [size for _, size in box]
    part = rw.emit(op.of(collapse.src, offsets, sizes, [1] * len(box)))
    return collapse.of(part, collapse.groups, op.type) if box else None


def _as_box(offset: Mixed, size: Mixed, shape: Sequence[int]) -> list[tuple[Mixed, Mixed]] | None:
    """The offset and size in each dimension of a run of elements, if that is a box."""
    if not (isinstance(offset, int) and isinstance(size, int)):
        if len(shape) - list(shape).count(1) != 1:
            return None
        return [(0, 1) if extent == 1 else (offset, size) for extent in shape]
    if DYNAMIC in shape or 0 in shape:
        return None
    box: list[tuple[Mixed, Mixed]] = []
    is_whole = True
    for extent in reversed(shape):
        offset, start = divmod(offset, extent)
        if is_whole and size >= extent:
            if size % extent or start:
                return None
            box.append((0, extent))
            size //= extent
            continue
        if is_whole and start + size >= extent:  # MLIR also leaves a run that ends with its row
            return None
        box.append((start, size))
        size, is_whole = 1, False
    return box[::-1]
