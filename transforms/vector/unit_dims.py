"""Does vector ops without unit dimensions, between shape casts and on subviews."""

from __future__ import annotations

from pyopt.dialects import arith, memref, scf, vector
from pyopt.dialects.memref.layouts import with_canonical_layout
from pyopt.dialects.scf.canonicalize.for_loops import carry_converted
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import MemRefType, Operation, Type, Value, VectorType
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import is_lanewise, reshape, through_mask, transpose

unit_dim_drops = PatternSet()
subview_drops = PatternSet()
inner_unit_drops = PatternSet()


def _long_axes(type: Type) -> list[int]:
    return [axis for axis, dim in enumerate(vector.dims_of(type)) if dim != vector.UNIT_DIM]


def _long_dims(type: Type) -> list[vector.Dim]:
    return [dim for dim in vector.dims_of(type) if dim != vector.UNIT_DIM]


def _squeezed(type: Type) -> list[vector.Dim] | None:
    """The dimensions that are left, at least one; None if that is all of them."""
    dims = _long_dims(type) or [vector.UNIT_DIM]
    return dims if isinstance(type, VectorType) and len(dims) < type.rank else None


@unit_dim_drops.on(Operation)
def squeeze_elementwise(op: Operation, rw: Rewriter) -> Replacement:
    dims = _squeezed(op.operands[0].type) if is_lanewise(op) else None
    if dims is None:
        return None
    operands = [reshape(rw, value, dims) for value in op.operands]
    inner = rw.insert_like(op, operands, [vector.vector_of(dims, op.type.element_type)])
    return vector.ShapeCast(inner.result, type=op.type)


@unit_dim_drops.on(vector.Transpose)
def squeeze_transpose(op: vector.Transpose, rw: Rewriter) -> Replacement:
    if (dims := _squeezed(op.vector.type)) is None:
        return None
    axes = _long_axes(op.vector.type)
    order = [axes.index(axis) for axis in op.permutation if axis in axes] or [0]
    return vector.ShapeCast(transpose(rw, reshape(rw, op.vector, dims), order), type=op.type)


@unit_dim_drops.on(scf.For)
def squeeze_carried(op: scf.For, rw: Rewriter) -> Replacement:
    for index, init in enumerate(op.init_args):
        if dims := _squeezed(init.type):
            return carry_converted(op, rw, index, reshape(rw, init, dims), vector.ShapeCast)
    return None


def _whole_view(b: Builder, buffer: Value, shape: Sequence[int]) -> memref.SubView:
    rank = buffer.type.rank
    return memref.subview(
        buffer, [0] * rank, memref.mixed_sizes(b, buffer), [1] * rank, shape=shape
    )


def _is_plain(op: vector.Transfer) -> bool:
    is_scalars = op.base.type.element_type is op.vector_type.element_type
    return (
        isinstance(op.base.type, MemRefType) and is_scalars and op.permutation_map.is_minor_identity
    )


def _on_view(
    op: vector.TransferRead | vector.TransferWrite,
    b: Builder,
    dims: Sequence[vector.Dim],
    view: Value,
    indices: Sequence[Value],
    in_bounds: Sequence[bool],
    mask: Value | None = None,
    outer_mask: Value | None = None,
) -> Value | Operation:
    """Inserts `op` for a vector with other dimensions."""
    type = vector.vector_of(dims, op.vector_type.element_type)
    new: vector.Transfer
    if isinstance(op, vector.TransferRead):
        new = op.of(type, view, indices, op.padding, None, mask, in_bounds)
    else:
        value = b.fold(vector.ShapeCast(op.value_to_store, type=type))
        new = op.of(value, view, indices, None, mask, in_bounds)
    outer_mask = outer_mask and b.fold(vector.ShapeCast(outer_mask, type=vector.mask_type_of(type)))
    outer = vector.masked(b, new, outer_mask)
    return b.fold(vector.ShapeCast(outer.result, type=op.type)) if op.results else outer


@subview_drops.on(vector.TransferRead, vector.TransferWrite)
@through_mask
def transfer_on_squeezed_view(
    op: vector.TransferRead | vector.TransferWrite, rw: Rewriter, outer_mask: Value | None
) -> Value | Operation | None:
    shape, dims = [size for size in op.base.type.shape if size != 1], _long_dims(op.vector_type)
    if not _is_plain(op) or op.may_overhang or any(index.const != 0 for index in op.indices):
        return None
    if not len(dims) == len(shape) < op.base.type.rank or (op.is_masked and not dims):
        return None
    if op.masking_op is not None and op.masking_op.passthru is not None:
        return None
    mask = op.mask and _squeezed_mask(rw, op.mask)
    if op.mask is not None and mask is None:
        return None
    view = _whole_view(rw, op.base, shape)
    view.result.type = with_canonical_layout(view.result.memref_type)
    indices = [arith.index(rw, 0)] * len(dims)
    return _on_view(op, rw, dims, rw.emit(view), indices, [True] * len(dims), mask, outer_mask)


def _squeezed_mask(b: Builder, mask: Value) -> Value | None:
    op, axes = mask.producer, _long_axes(mask.type)
    if not isinstance(op, vector.CreateMask) or len(axes) == mask.type.rank:
        return None
    if any(constant_int(size) != 1 for axis, size in enumerate(op.sizes) if axis not in axes):
        return None
    type = vector.vector_of(_long_dims(mask.type), mask.type.element_type)
    return b.emit(vector.CreateMask([op.sizes[axis] for axis in axes], type=type))


@inner_unit_drops.on(vector.TransferRead, vector.TransferWrite)
def drop_inner_units(op: vector.TransferRead | vector.TransferWrite, rw: Rewriter) -> Replacement:
    dims, shape = vector.dims_of(op.vector_type), op.base.type.shape
    layout = op.base.memref_type.strides_and_offset() if _is_plain(op) else None
    if layout is None or op.is_masked or len(dims) < 2:
        return None
    triples = zip(reversed(dims), reversed(shape), reversed(layout[0]))
    count = [*[triple == (vector.UNIT_DIM, 1, 1) for triple in triples], False].index(False)
    if not count or not all(op.in_bounds[-count:]):
        return None
    view = rw.emit(_whole_view(rw, op.base, shape[:-count]))
    return _on_view(op, rw, dims[:-count], view, op.indices[:-count], op.in_bounds[:-count])
