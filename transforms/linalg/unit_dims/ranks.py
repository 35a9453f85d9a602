"""The two ways to take dimensions of size 1 off a value and to put them back."""

from __future__ import annotations

from pyopt.dialects import memref, tensor
from pyopt.hints import Collection
from pyopt.interfaces.reshapes import Groups
from pyopt.interfaces.slices import without_dims
from pyopt.ir import MemRefType, TensorType, Type, Value
from pyopt.rewrite import Builder


def can_drop_dims(type: Type) -> bool:
    if isinstance(type, MemRefType):
        return type.has_identity_layout
    return isinstance(type, TensorType) and type.encoding is None


def _groups(rank: int, units: Collection[int]) -> Groups:
    """Each unit dimension joins the dimension before it or, if there is none, after it."""
    starts = [dim for dim in range(rank) if dim not in units][1:]
    bounds = zip([0, *starts], [*starts, rank]) if len(units) < rank else []
    return [list(range(start, stop)) for start, stop in bounds]


def expand_to(b: Builder, value: Value, groups: Groups, type: Type) -> Value:
    """Expands a tensor to a type that only adds dimensions of size 1."""
    sizes = tensor.expanded_sizes(b, value, groups, type)
    assert sizes is not None
    return b.emit(tensor.ExpandShape.of(value, groups, sizes, type))


class RankChanger:
    def drop(self, b: Builder, value: Value, units: set[int]) -> Value:
        """The tensor or memref `value` without the dimensions `units`."""
        raise NotImplementedError

    def restore(
        self, b: Builder, value: Value, units: set[int], type: Type, dest: Value | None = None
    ) -> Value:
        """The inverse of `drop` for a tensor. `dest` is one of `type` that may be overwritten."""
        raise NotImplementedError


class ByReshapes(RankChanger):
    def drop(self, b: Builder, value: Value, units: set[int]) -> Value:
        groups = _groups(value.type.rank, units)
        if isinstance(value.type, MemRefType):
            return b.emit(memref.collapse_shape(value, groups))
        return b.emit(tensor.CollapseShape(value, groups))

    def restore(
        self, b: Builder, value: Value, units: set[int], type: Type, dest: Value | None = None
    ) -> Value:
        return expand_to(b, value, _groups(type.rank, units), type)


class BySlices(RankChanger):
    def drop(self, b: Builder, value: Value, units: set[int]) -> Value:
        zeros, ones = [0] * value.type.rank, [1] * value.type.rank
        shape = without_dims(value.type.shape, units)
        if isinstance(value.type, MemRefType):
            sizes = memref.mixed_sizes(b, value)
            return b.fold(memref.subview(value, zeros, sizes, ones, shape=shape))
        sizes, type = tensor.mixed_sizes(b, value), value.tensor_type.with_shape(shape)
        return b.fold(tensor.ExtractSlice.of(value, zeros, sizes, ones, type))

    def restore(
        self, b: Builder, value: Value, units: set[int], type: Type, dest: Value | None = None
    ) -> Value:
        if dest is None:
            kept = iter(tensor.mixed_sizes(b, value))
            sizes = [1 if dim in units else next(kept) for dim in range(type.rank)]
            dest = b.emit(tensor.Empty.of(sizes, type.element_type))
        zeros, ones = [0] * type.rank, [1] * type.rank
        return b.fold(tensor.InsertSlice.of(value, dest, zeros, tensor.mixed_sizes(b, dest), ones))
