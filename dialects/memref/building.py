"""Making memref ops whose types follow from their operands, and seeing through casts."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.memref import layouts
from pyopt.dialects.memref.ops.aliases import Cast, ReinterpretCast, SubView
from pyopt.dialects.memref.ops.queries import Dim
from pyopt.dialects.memref.ops.reshaping import CollapseShape, ExpandShape
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.reshapes import Groups
from pyopt.interfaces.slices import rank_reduction, slice_fields, static_numbers
from pyopt.ir import DYNAMIC, BaseMemRefType, Operation, Type, Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def mixed_size(b: Builder, value: Value, dim: int) -> Mixed:
    """The size of a dimension: a number if the type has it, else a `dim` or what that folds to."""
    size = value.type.shape[dim]
    return b.fold(Dim(value, arith.index(b, dim))) if size == DYNAMIC else size


def mixed_sizes(b: Builder, value: Value) -> list[Mixed]:
    return [mixed_size(b, value, dim) for dim in range(value.type.rank)]


def subview(
    source: Value,
    offsets: Sequence[Mixed],
    sizes: Sequence[Mixed],
    strides: Sequence[Mixed],
    *,
    shape: Sequence[int] | None = None,
    type: Type | None = None,
) -> SubView:
    """A new subview of `type`, or else of full rank less the unit dimensions that `shape` lacks."""
    fields = slice_fields(offsets, sizes, strides)
    if type is None:
        type = full = layouts.subview_type(source.memref_type, *fields[3:])
        if shape is not None and len(shape) < full.rank:
            dropped = rank_reduction(full.shape, shape)
            assert dropped is not None
            type = layouts.drop_dims(full, dropped)
    return SubView(source, *fields, type=type)


def reinterpret_cast(
    source: Value,
    offset: Mixed,
    sizes: Sequence[Mixed],
    strides: Sequence[Mixed],
    *,
    type: Type | None = None,
) -> ReinterpretCast:
    """A new `reinterpret_cast`, by default to the most static strided type."""
    fields = slice_fields([offset], sizes, strides)
    if type is None:
        assert isinstance(source.type, BaseMemRefType)
        type = layouts.strided_like(source.type, fields[4], fields[5], fields[3][0])
    return ReinterpretCast(source, *fields, type=type)


def expand_shape(source: Value, groups: Groups, sizes: Sequence[Mixed]) -> ExpandShape:
    type = layouts.expanded_type(source.memref_type, static_numbers(sizes), groups)
    return ExpandShape.of(source, groups, sizes, type)


def collapse_shape(source: Value, groups: Groups) -> CollapseShape:
    """A new `collapse_shape` of groups that may be contiguous."""
    type = layouts.collapsed_type(source.memref_type, groups)
    assert type is not None
    return CollapseShape(source, groups, type=type)


def fold_casts(op: Operation, keep: Value | None = None) -> Operation | None:
    """The fold op(cast(x)) -> op(x), in place, for each ranked x. `keep` is left as it is."""
    changed = None
    for use in op.uses:
        cast = use.value.producer
        if isinstance(cast, Cast) and use.value is not keep and cast.source.type.has_rank:
            use.set(cast.source)
            changed = op
    return changed


def uncast(value: Value) -> Value:
    """The source of `value` if that is a cast that only forgets, else `value`."""
    cast = value.producer
    return cast.source if isinstance(cast, Cast) and cast.only_forgets else value
