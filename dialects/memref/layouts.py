"""The types of views: how strides and offsets follow from those of the source."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.interfaces.reshapes import Groups, collapsed_shape
from pyopt.interfaces.slices import without_dims
from pyopt.ir import (
    DYNAMIC,
    AffineExpr,
    AffineMap,
    AffineMapAttr,
    BaseMemRefType,
    MemRefType,
    StridedLayoutAttr,
    Type,
)
from pyopt.ir.affine import AffineConstant, AffineDim, AffineSymbol
from pyopt.ir.affine.expr import wrap_int64
from pyopt.ir.types import contiguous_strides, layout_of


def times(left: int, right: int) -> int:
    """The product of numbers that may be DYNAMIC."""
    if left == 0 or right == 0:
        return 0
    return DYNAMIC if DYNAMIC in (left, right) else wrap_int64(left * right)


def plus(left: int, right: int) -> int:
    """The sum of numbers that may be DYNAMIC."""
    return DYNAMIC if DYNAMIC in (left, right) else wrap_int64(left + right)


def may_be_equal(left: int, right: int) -> bool:
    return left == right or DYNAMIC in (left, right)


def strided_like(
    type: BaseMemRefType, shape: Sequence[int], strides: Sequence[int], offset: int
) -> MemRefType:
    """A strided memref with the elements and memory space of `type`."""
    layout = StridedLayoutAttr(strides, offset)
    return MemRefType(shape, type.element_type, layout, type.memory_space)


def contiguous_like(type: BaseMemRefType, shape: Sequence[int]) -> MemRefType:
    """A memref of identity layout with the elements and memory space of `type`."""
    return MemRefType(shape, type.element_type, None, type.memory_space)


def layout_map(type: MemRefType) -> AffineMap:
    """The layout as a map from indices, with a symbol for a dynamic offset and each such stride."""
    if type.layout is None:
        return AffineMap.identity(type.rank)
    if isinstance(type.layout, AffineMapAttr):
        return type.layout.value
    strides, offset = layout_of(type)
    return _linear_map(offset, list(enumerate(strides)))


def _linear_map(offset: int, strides: Sequence[tuple[int, int]]) -> AffineMap:
    symbols = int(offset == DYNAMIC)
    expr: AffineExpr = AffineSymbol(0) if symbols else AffineConstant(offset)
    for dim, stride in strides:
        expr = expr + AffineDim(dim) * (AffineSymbol(symbols) if stride == DYNAMIC else stride)
        symbols += stride == DYNAMIC
    return AffineMap(len(strides), symbols, [expr])


def with_canonical_layout(type: MemRefType) -> MemRefType:
    """`type` without a layout if that is row-major, and otherwise with a simplified map."""
    given = layout_map(type)
    if type.has_identity_layout or len(given.results) != 1:
        return type
    if not type.shape:
        return contiguous_like(type, ()) if given.single_constant == 0 else type
    simplified = given.simplified()
    row_major = _linear_map(0, list(enumerate(contiguous_strides(type.shape)))[::-1])
    if simplified.results == row_major.simplified().results:
        return contiguous_like(type, type.shape)
    return MemRefType(type.shape, type.element_type, AffineMapAttr(simplified), type.memory_space)


def is_static_and_contiguous(type: MemRefType) -> bool:
    """Whether the elements follow each other in row-major order, from whatever offset."""
    layout = type.strides_and_offset()
    if layout is None or not type.has_static_shape:
        return False
    dim, due = type.rank - 1, 1
    while dim >= 0 and layout[0][dim] == due:
        due *= type.shape[dim]
        dim -= 1
    return all(size == 1 for size in type.shape[: dim + 1])


# Casts


def can_cast(source: Type, target: Type) -> bool:
    """Whether `memref.cast` accepts these types."""
    if not isinstance(source, BaseMemRefType) or not isinstance(target, BaseMemRefType):
        return False
    if source.element_type is not target.element_type:
        return False
    if source.memory_space is not target.memory_space:
        return False
    if not isinstance(source, MemRefType) or not isinstance(target, MemRefType):
        return source.has_rank or target.has_rank
    if source.rank != target.rank or not all(map(may_be_equal, source.shape, target.shape)):
        return False
    if source.layout is target.layout:
        return True
    before, after = source.strides_and_offset(), target.strides_and_offset()
    if before is None or after is None:
        return False
    return may_be_equal(before[1], after[1]) and all(map(may_be_equal, before[0], after[0]))


def only_forgets(source: Type, target: Type) -> bool:
    """Whether a cast between these types adds no static size, stride or offset."""
    if not isinstance(source, MemRefType) or not isinstance(target, MemRefType):
        return False
    before, after = source.strides_and_offset(), target.strides_and_offset()
    if before is None or after is None:
        return False
    pairs = zip((*source.shape, *before[0], before[1]), (*target.shape, *after[0], after[1]))
    return not any(old == DYNAMIC != new for old, new in pairs)


# Subviews


def subview_type(
    source: MemRefType, offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int]
) -> MemRefType:
    """The type of a subview that drops no dimension."""
    source_strides, offset = layout_of(source)
    for start, stride in zip(offsets, source_strides):
        offset = plus(offset, times(start, stride))
    return strided_like(source, sizes, list(map(times, source_strides, strides)), offset)


def drop_dims(type: MemRefType, dropped: set[int]) -> MemRefType:
    strides, offset = layout_of(type)
    shape = without_dims(type.shape, dropped)
    return strided_like(type, shape, without_dims(strides, dropped), offset)


def dropped_unit_dims(
    sizes: Sequence[int], strides: Sequence[int], reduced: MemRefType
) -> set[int] | None:
    """The dimensions of size 1 that `reduced` lacks, told apart by their strides."""
    units = [dim for dim, size in enumerate(sizes) if size == 1]
    count = len(sizes) - reduced.rank
    if count in (0, len(units)):
        return set(units[:count])
    remaining, kept = list(strides), layout_of(reduced)[0]
    dropped: set[int] = set()
    for dim in units:
        surplus = remaining.count(strides[dim]) - kept.count(strides[dim])
        if surplus < 0:
            return None
        if surplus:
            remaining.remove(strides[dim])
            dropped.add(dim)
    return dropped if len(dropped) == count else None


# Reshapes and transposes


def expanded_type(source: MemRefType, shape: Sequence[int], groups: Groups) -> MemRefType:
    if source.has_identity_layout:
        return contiguous_like(source, shape)
    source_strides, offset = layout_of(source)
    strides = [1] * len(shape)
    for group, stride in zip(groups, source_strides):
        for dim in reversed(group):
            strides[dim] = stride
            stride = times(stride, shape[dim])
    return strided_like(source, shape, strides, offset)


def collapsed_type(source: MemRefType, groups: Groups, strict: bool = False) -> MemRefType | None:
    """None if a group is not contiguous in memory or, with `strict`, may not be."""
    shape = collapsed_shape(source.shape, groups)
    if source.has_identity_layout:
        return contiguous_like(source, shape)
    layout = source.strides_and_offset()
    if layout is None or not all(groups):
        return None
    sizes, (source_strides, offset) = source.shape, layout
    strides = []
    for group in groups:
        innermost = max([dim for dim in group if sizes[dim] != 1], default=group[0])
        # A dynamic size may turn out to be 1, and then its stride means nothing.
        is_known = sizes[innermost] != DYNAMIC or innermost == group[0]
        due = source_strides[innermost] if is_known else DYNAMIC
        strides.append(due)
        for dim in reversed(group[1:]):
            due, outer = times(due, sizes[dim]), source_strides[dim - 1]
            if sizes[dim - 1] == 1:
                continue
            if not may_be_equal(due, outer) or (strict and DYNAMIC in (due, outer)):
                return None
    return strided_like(source, shape, strides, offset)


def transposed_type(source: MemRefType, permutation: AffineMap) -> MemRefType:
    strides, offset = layout_of(source)
    shape = permutation.permute(source.shape)
    return strided_like(source, shape, permutation.permute(strides), offset)
