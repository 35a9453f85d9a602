"""Moves expansions up and collapses down, so that the ops between them can meet."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.hints import Sequence, TypeVar
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.reshapes import Groups
from pyopt.interfaces.slices import static_numbers
from pyopt.ir import DYNAMIC, Type, Value
from pyopt.rewrite import Replacement, Rewriter
from pyopt.transforms.tensor.padding import padding_value

T = TypeVar("T")


def _keeps_padded_dims(pad: tensor.Pad, groups: Groups) -> bool:
    """Whether the border is uniform, and only in dimensions that `groups` leave whole."""
    sides = zip(groups, pad.static_low, pad.static_high)
    is_apart = all(len(group) == 1 or low == high == 0 for group, low, high in sides)
    return is_apart and pad.uniform_value is not None


def _spread(items: Sequence[T], groups: Groups, others: Sequence[T]) -> list[T]:
    """`others`, but with the item of each group that has one dimension."""
    return [
        item if len(group) == 1 else others[dim]
        for item, group in zip(items, groups)
        for dim in group
    ] or list(others)


def _pad_expanded(
    rw: Rewriter, pad: tensor.Pad, source: Value, groups: Groups, type: Type
) -> tensor.Pad:
    zeros: list[Mixed] = [0] * type.rank
    low, high = [_spread(side, groups, zeros) for side in (pad.mixed_low, pad.mixed_high)]
    return tensor.Pad.of(source, low, high, padding_value(rw, pad), nofold=pad.nofold, type=type)


def pad_before_collapse(op: tensor.Pad, rw: Rewriter) -> Replacement:
    """pad(collapse(x))  ->  collapse(pad(x))"""
    collapse = op.source.producer
    if not isinstance(collapse, tensor.CollapseShape) or not op.source.has_one_use:
        return None
    source, groups = collapse.src, collapse.groups
    if not _keeps_padded_dims(op, groups):
        return None
    type = source.tensor_type.with_shape(_spread(op.type.shape, groups, source.type.shape))
    padded = rw.emit(_pad_expanded(rw, op, source, groups, type))
    return tensor.CollapseShape(padded, groups, type=op.type)


def expand_before_pad(op: tensor.ExpandShape, rw: Rewriter) -> Replacement:
    """expand(pad(x))  ->  pad(expand(x))"""
    pad = op.src.producer
    if not isinstance(pad, tensor.Pad) or not op.src.has_one_use:
        return None
    if not _keeps_padded_dims(pad, op.groups):
        return None
    type = op.result.tensor_type.with_shape(
        _spread(pad.source.type.shape, op.groups, op.type.shape)
    )
    split = [op.static_output_shape[dim] for group in op.groups if len(group) > 1 for dim in group]
    with rw.guard():
        if DYNAMIC not in split:  # a dynamic size may be defined too late
            rw.after_value(pad.source)
        sizes = _spread(tensor.mixed_sizes(rw, pad.source), op.groups, op.mixed_output_shape)
        expanded = rw.emit(tensor.ExpandShape.of(pad.source, op.groups, sizes, type))
    return _pad_expanded(rw, pad, expanded, op.groups, op.type)


def expand_before_collapse(op: tensor.ExpandShape, rw: Rewriter) -> Replacement:
    """expand(collapse(x))  ->  collapse(expand(x)), where they reshape different dimensions."""
    collapse = op.src.producer
    if not isinstance(collapse, tensor.CollapseShape) or not op.groups:
        return None
    source, pairs = collapse.src, list(zip(collapse.groups, op.groups))
    for merged, split in pairs:
        before = [source.type.shape[dim] for dim in merged]
        if len(merged) == len(split):
            if before != [op.type.shape[dim] for dim in split] or before.count(DYNAMIC) > 1:
                return None
        elif len(merged) > 1 and len(split) > 1:
            return None
    source_sizes, result_sizes = tensor.mixed_sizes(rw, source), op.mixed_output_shape
    sizes: list[Mixed] = []
    expansion: list[list[int]] = []
    contraction: list[list[int]] = []
    for merged, split in pairs:
        dims = list(range(len(sizes), len(sizes) + max(len(merged), len(split))))
        apart = [[dim] for dim in dims]
        expansion += [dims] if len(split) > len(merged) else apart
        contraction += [dims] if len(merged) > len(split) else apart
        is_merged = len(merged) > len(split)
        sizes += (
            [source_sizes[d] for d in merged] if is_merged else [result_sizes[d] for d in split]
        )
    if len(expansion) < len(sizes):
        type = op.result.tensor_type.with_shape(static_numbers(sizes))
        source = rw.emit(tensor.ExpandShape.of(source, expansion, sizes, type))
    if len(contraction) < len(sizes):
        source = rw.emit(tensor.CollapseShape(source, contraction))
    return tensor.cast_to(rw, source, op.type)
