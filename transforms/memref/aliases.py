"""Makes the accesses to a view go to its source."""

from __future__ import annotations

from pyopt.dialects import affine, arith, memref
from pyopt.dialects.affine.compose import folded_apply
from pyopt.dialects.memref import layouts
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import as_mixed, constant_int
from pyopt.interfaces.slices import static_numbers
from pyopt.ir import (
    I32,
    AffineMap,
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    Operation,
    Value,
    VectorType,
    create_operation,
)
from pyopt.ir.types import layout_of
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.slices import indices_in_whole

# For each access, which operand is the memref. Its indices follow it.
MEMREF_POSITIONS = {
    "gpu.subgroup_mma_load_matrix": 0,
    "gpu.subgroup_mma_store_matrix": 1,
    "memref.load": 0,
    "memref.store": 1,
    "vector.load": 0,
    "vector.store": 1,
    "vector.maskedload": 0,
    "vector.maskedstore": 0,
    "vector.transfer_read": 0,
    "vector.transfer_write": 1,
}
_VIEWS = memref.SubView, memref.ExpandShape, memref.CollapseShape
_SEGMENTS = "operandSegmentSizes"

alias_folds = PatternSet()
affine_alias_folds = PatternSet()


# From the indices of a view to those of its source


def _through_expansion(
    b: Builder, view: memref.ExpandShape, indices: Sequence[Value], in_bounds: bool
) -> list[Value]:
    sizes, found = view.mixed_output_shape, []
    for group in view.groups:
        parts = [indices[dim] for dim in group]
        if len(parts) != 1:
            basis = [sizes[dim] for dim in group]
            parts = [b.emit(affine.LinearizeIndex.of(parts, basis, in_bounds))]
        found += parts
    return found


def _through_collapse(
    b: Builder, view: memref.CollapseShape, indices: Sequence[Value]
) -> list[Value]:
    rank = view.src.type.rank
    sizes = b.insert(memref.ExtractStridedMetadata(view.src)).known_metadata()[1 : 1 + rank]
    if not view.groups:
        return [arith.index(b, 0) for _ in sizes]
    found: list[Value] = []
    for index, group in zip(indices, view.groups):
        if len(group) == 1:
            found.append(index)
        else:
            found += b.insert(affine.DelinearizeIndex.of(index, [sizes[d] for d in group])).results
    return found


def _source_indices(
    b: Builder, view: Operation, indices: Sequence[Value], in_bounds: bool
) -> list[Value]:
    if isinstance(view, memref.SubView):
        return indices_in_whole(b, view, indices)
    if isinstance(view, memref.ExpandShape):
        return _through_expansion(b, view, indices, in_bounds)
    assert isinstance(view, memref.CollapseShape)
    return _through_collapse(b, view, indices)


# What a vector access needs of a view


def _source_dims(view: Operation) -> list[int | None]:
    """For each dimension of a view, the one of its source that has the same step, if any."""
    if isinstance(view, memref.SubView):
        dropped = view.dropped_dims
        steps = enumerate(map(constant_int, view.mixed_strides))
        return [dim if step == 1 else None for dim, step in steps if dim not in dropped]
    if isinstance(view, memref.ExpandShape):
        groups = enumerate(view.groups)
        return [dim if part == group[-1] else None for dim, group in groups for part in group]
    assert isinstance(view, memref.CollapseShape)
    return [group[-1] if group else None for group in view.groups]


def _keeps_rows(view: Operation, vector: VectorType) -> bool:
    """Whether a vector that lies along the last dimensions of `view` does so in its source too."""
    rank = view.uses[0].value.type.rank
    lanes = zip(reversed(vector.shape), reversed(vector.scalable), reversed(_source_dims(view)))
    return all(
        dim == rank - 1 - depth or (size == 1 and not is_scalable)
        for depth, (size, is_scalable, dim) in enumerate(lanes)
    )


def _transfer_map(op: Operation, view: Operation, vector: VectorType) -> AffineMap | None:
    """The permutation map of a transfer that goes to the source of `view`, if it can."""
    permutation, in_bounds = op.attr("permutation_map"), op.attr("in_bounds")
    assert isinstance(permutation, AffineMapAttr)
    assert isinstance(in_bounds, ArrayAttr)
    map, rank = permutation.value, view.uses[0].value.type.rank
    stays_inside = [bool(flag.scalar) for flag in in_bounds.items]
    if isinstance(view, memref.SubView):
        fits = all(stays_inside) and view.has_unit_strides
        return map.expand_dims_to_rank(rank, view.dropped_dims) if fits else None
    if not (op.results and isinstance(view, memref.ExpandShape) and map.is_minor_identity):
        return None
    # Padding starts where the view ends, which is where the source does unless it was split there.
    ends = zip(reversed(stays_inside), reversed(view.groups))
    fits = vector.rank <= rank and all(inside or len(group) == 1 for inside, group in ends)
    return (
        AffineMap.minor_identity(rank, vector.rank) if fits and _keeps_rows(view, vector) else None
    )


def _accessed_vector(op: Operation, buffer: Value) -> VectorType | None:
    """The vector that `op` reads or writes, if that spans several elements."""
    data = op.result if op.results else op.uses[-1 if op.name == "vector.maskedstore" else 0].value
    spans = isinstance(data.type, VectorType) and data.type is not buffer.type.element_type
    return data.vector_type if spans else None


# Patterns


@alias_folds.on(*MEMREF_POSITIONS)
def access_source(op: Operation, rw: Rewriter) -> Replacement:
    """load view(x)[i]  ->  load x[f(i)], and the same for the other accesses."""
    position, operands = MEMREF_POSITIONS[op.name], op.operands
    buffer = operands[position]
    view, vector = buffer.producer, _accessed_vector(op, buffer)
    if not isinstance(view, memref.SubView if op.dialect_name == "gpu" else _VIEWS):
        return None
    source = view.view_source
    dropped = {"alignment", *op.discardable_attrs}
    if op.dialect_name == "vector" and isinstance(view, memref.SubView):
        dropped.add("nontemporal")
    attrs: dict[str, Attribute] = {k: v for k, v in op.attrs.items() if k not in dropped}
    segments = attrs.get(_SEGMENTS)
    if isinstance(segments, DenseArrayAttr):  # only transfers have them
        map = _transfer_map(op, view, (op.result if op.results else operands[0]).vector_type)
        if map is None:
            return None
        counts = list(segments.values)
        counts[position + 1] = source.type.rank
        attrs |= {"permutation_map": AffineMapAttr(map), _SEGMENTS: DenseArrayAttr(counts, I32)}
    elif vector is not None and not _keeps_rows(view, vector):
        return None
    end = position + 1 + buffer.type.rank
    indices = _source_indices(rw, view, operands[position + 1 : end], op.dialect_name == "memref")
    operands[position:end] = [source, *indices]
    return create_operation(op.definition, operands, op.types, attrs)


@alias_folds.on(memref.SubView)
def merge_subviews(op: memref.SubView, rw: Rewriter) -> Replacement:
    """subview(subview(x))  ->  subview(x), if both have unit strides"""
    inner = op.source.producer
    if not isinstance(inner, memref.SubView):
        return None
    if not (op.has_unit_strides and inner.has_unit_strides):
        return None
    given, dropped = iter(op.mixed_sizes), inner.dropped_dims
    sizes = [1 if dim in dropped else next(given) for dim in range(inner.source.type.rank)]
    offsets = [as_mixed(offset) for offset in indices_in_whole(rw, inner, op.mixed_offsets)]
    lists = offsets, sizes, inner.mixed_strides
    full = layouts.subview_type(inner.source.memref_type, *map(static_numbers, lists))
    (strides, offset), due = layout_of(op.result.memref_type), layout_of(full)[1]
    if offset == due:
        return memref.subview(inner.source, *lists, type=op.type)
    # The offset has become static, which the type of a subview must say.
    type = layouts.strided_like(full, op.type.shape, strides, due)
    return memref.Cast(rw.emit(memref.subview(inner.source, *lists, type=type)), type=op.type)


@affine_alias_folds.on(affine.Load, affine.Store)
def access_source_affinely(op: affine.Load | affine.Store, rw: Rewriter) -> Replacement:
    view = op.memref.producer
    if not isinstance(view, _VIEWS):
        return None
    inputs = [as_mixed(value) for value in op.map_operands]
    indices = [
        arith.value_of(rw, folded_apply(rw, op.map.with_results([expr]), inputs))
        for expr in op.map.results
    ]
    indices = _source_indices(rw, view, indices, True)
    access = view.view_source, indices, AffineMap.identity(len(indices))
    return affine.Load(*access) if isinstance(op, affine.Load) else affine.Store(op.value, *access)
