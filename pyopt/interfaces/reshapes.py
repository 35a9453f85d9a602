"""Ops that split dimensions into groups or merge them, and the rules that all of them share.

A reassociation has a group of consecutive dimensions of the expanded type for each dimension of
the collapsed type.
"""

from __future__ import annotations

from math import prod

from pyopt.define import Op, attrs
from pyopt.hints import TYPE_CHECKING, Callable, Iterable, Self, Sequence, TypeAlias
from pyopt.interfaces.mixed import Mixed, as_mixed, merge_mixed, split_mixed
from pyopt.ir import (
    DYNAMIC,
    I64,
    DenseArrayAttr,
    DenseElementsAttr,
    MemRefType,
    Type,
    Value,
)

if TYPE_CHECKING:
    from pyopt.rewrite import Builder, Folded, Replacement, Rewriter

Groups: TypeAlias = "Sequence[Sequence[int]]"

reassociation_attr = attrs.array_of(attrs.i64_array, "Array of 64-bit integer array attributes")


class Reshape(Op):
    """An op that declares the operand `src` and the attribute `reassociation`."""

    @property
    def reshaped(self) -> Value:
        return self.uses[0].value

    @property
    def groups(self) -> Groups:
        groups = reassociation_attr.to_value(self.attr_table["reassociation"])
        assert isinstance(groups, tuple)
        return groups


class Collapse(Reshape):
    """Merges each group of dimensions into one."""

    @classmethod
    def of(cls, source: Value, groups: Groups, type: Type) -> Self:
        attributes = {"reassociation": reassociation_attr.to_attribute(groups)}
        return cls.create([source], [type], attributes)


class Expansion(Reshape):
    """Splits each dimension into a group. Declares `output_shape` and `static_output_shape`."""

    @classmethod
    def of(cls, source: Value, groups: Groups, shape: Iterable[Mixed], type: Type) -> Self:
        numbers, values = split_mixed(shape)
        attributes = {
            "reassociation": reassociation_attr.to_attribute(groups),
            "static_output_shape": DenseArrayAttr(numbers, I64),
        }
        return cls.create([source, *values], [type], attributes)

    @property
    def mixed_output_shape(self) -> list[Mixed]:
        numbers = self.attr("static_output_shape")
        assert isinstance(numbers, DenseArrayAttr)
        return merge_mixed(numbers.values, self.operands[1:])


# Reassociations


def collapsed_shape(shape: Sequence[int], groups: Groups) -> list[int]:
    sizes = [[shape[dim] for dim in group] for group in groups]
    return [DYNAMIC if DYNAMIC in group else prod(group) for group in sizes]


def compose_groups(first: Groups, second: Groups) -> Groups | None:
    """The reassociation of two reshapes of one kind, given in either order."""
    if len(first) == len(second):
        return None
    finer, coarser = (first, second) if len(first) > len(second) else (second, first)
    if coarser and sum(map(len, coarser)) != len(finer):
        return None
    return [[dim for index in group for dim in finer[index]] for group in coarser]


def collapsing_groups(source: Sequence[int], target: Sequence[int]) -> Groups | None:
    """The reassociation that collapses one shape to another, if no other would do as well."""
    if len(source) <= len(target):
        return None
    if not target:
        return [] if all(size in (1, DYNAMIC) for size in source) else None
    forward = _match_groups(source, target)
    backward = _match_groups(source[::-1], target[::-1])
    if forward is None or backward is None:
        return None
    for group, mirrored in zip(forward, reversed(backward)):
        disputed = set(group) ^ {len(source) - 1 - dim for dim in mirrored}
        if any(source[dim] != 1 for dim in disputed):
            return None
    return [list(group) for group in forward]


def _match_groups(source: Sequence[int], target: Sequence[int]) -> list[range] | None:
    """Gives each target size, from the left, the first run of dimensions that can make it."""
    groups: list[range] = []
    for dim, size in enumerate(target):
        start = groups[-1].stop if groups else 0
        run = _first_run(source, start, size)
        if run is None:
            return None
        if run.start > start:
            if dim == 0 or target[dim - 1] != DYNAMIC:
                return None
            groups[-1] = range(groups[-1].start, run.start)
        groups.append(run)
    if target[-1] != DYNAMIC and any(size != 1 for size in source[groups[-1].stop :]):
        return None
    groups[-1] = range(groups[-1].start, len(source))
    return groups


def _first_run(shape: Sequence[int], start: int, size: int) -> range | None:
    for stop in range(start + 1, len(shape) + 1):
        if shape[stop - 1] == DYNAMIC:
            if size == DYNAMIC:
                return range(start, stop)
            start = stop
        elif size != DYNAMIC:
            while start < stop - 1 and prod(shape[start:stop]) > size:
                start += 1
            if prod(shape[start:stop]) == size:
                return range(start, stop)
    return None


# The fold and the patterns of every dialect with an `expand_shape`, a `collapse_shape` and a `cast`


def fold_reshape(op: Reshape) -> Folded:
    """Folds a reshape that does nothing, reshapes a constant, or undoes the one before it."""
    source, type = op.reshaped, op.type
    if source.type is type:
        return source
    if isinstance(source.constant, DenseElementsAttr):
        return source.constant.reshaped(type) if type.has_static_shape else None
    inverse = source.producer
    if not isinstance(inverse, Reshape) or inverse.definition is op.definition:
        return None
    if inverse.reshaped.type is not type:
        return None
    if type.num_dynamic_dims < 2:
        return inverse.reshaped
    if inverse.groups != op.groups:
        return None
    is_unambiguous = type.rank < source.type.rank or all(
        _sizes_of(type, group).count(DYNAMIC) < 2 for group in op.groups
    )
    return inverse.reshaped if is_unambiguous else None


def merge_reshapes(op: Collapse | Expansion, rw: Rewriter) -> Replacement:
    """expand(expand(x))  ->  expand(x), and the same for collapses."""
    inner = op.reshaped.producer
    if not isinstance(inner, Reshape) or inner.definition is not op.definition:
        return None
    groups = compose_groups(inner.groups, op.groups)
    if groups is None or _has_layout(op) or _has_layout(inner):
        return None
    if isinstance(op, Expansion):
        return op.of(inner.reshaped, groups, op.mixed_output_shape, op.type)
    return op.of(inner.reshaped, groups, op.type)


def merge_collapse_of_expansion(
    op: Collapse, rw: Rewriter, cast: type[Op], product: Callable[[Builder, list[Mixed]], Mixed]
) -> Replacement:
    """collapse(expand(x))  ->  collapse(x), expand(x) or cast(x)

    The dialect says which op is its `cast`, and how sizes are multiplied.
    """
    inner = op.reshaped.producer
    if not isinstance(inner, Expansion) or _has_layout(inner) or inner.reshaped.type is op.type:
        return None
    source = inner.reshaped
    collapses = source.type.rank > op.type.rank
    groups = _quotient(*((inner.groups, op.groups) if collapses else (op.groups, inner.groups)))
    if groups is None:
        return None
    if collapses:
        return op.of(source, groups, op.type)
    if source.type.rank == op.type.rank:
        return cast.create([source], [op.type])
    sizes = inner.mixed_output_shape
    shape = [product(rw, [as_mixed(sizes[dim]) for dim in group]) for group in op.groups]
    return inner.of(source, groups, shape, op.type)


def merge_expansion_of_collapse(op: Expansion, rw: Rewriter) -> Replacement:
    """expand(collapse(x))  ->  collapse(x) or expand(x)"""
    inner = op.reshaped.producer
    if not isinstance(inner, Collapse) or _has_layout(inner):
        return None
    source = inner.reshaped
    if source.type.rank > op.type.rank:
        groups = _regroup(source.type, inner.groups, op.type, op.groups)
        return None if groups is None else inner.of(source, groups, op.type)
    if source.type.rank < op.type.rank:
        groups = _regroup(op.type, op.groups, source.type, inner.groups)
        return None if groups is None else op.of(source, groups, op.mixed_output_shape, op.type)
    return None


def _quotient(finer: Groups, coarser: Groups) -> Groups | None:
    """Which groups of `finer` make up each group of `coarser`; None if one straddles two."""
    ends = {group[-1]: index + 1 for index, group in enumerate(finer) if group}
    if not all(group and group[-1] in ends for group in coarser):
        return None
    stops = [ends[group[-1]] for group in coarser]
    return [list(range(start, stop)) for start, stop in zip([0, *stops], stops)]


def _regroup(high: Type, high_groups: Groups, low: Type, low_groups: Groups) -> Groups | None:
    """The reassociation between two types whose groups collapse to the same sizes."""
    if not high_groups:
        return collapsing_groups(high.shape, low.shape)
    groups: list[list[int]] = []
    for high_group, low_group in zip(high_groups, low_groups):
        sizes, merged = _sizes_of(high, high_group), _sizes_of(low, low_group)
        if sizes.count(DYNAMIC) >= 2 and merged.count(DYNAMIC) >= 2:
            return None
        unchanged = [[index] for index in range(len(sizes))]
        within = unchanged if sizes == merged else collapsing_groups(sizes, merged)
        if within is None:
            return None
        groups += [[high_group[index] for index in group] for group in within]
    return groups


def _sizes_of(type: Type, group: Sequence[int]) -> list[int]:
    return [type.shape[dim] for dim in group]


def _has_layout(op: Reshape) -> bool:
    types = op.reshaped.type, op.type
    return any(isinstance(type, MemRefType) and not type.has_identity_layout for type in types)
