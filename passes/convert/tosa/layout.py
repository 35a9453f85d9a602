"""Lowers the ops that have counterparts in the tensor dialect."""

from __future__ import annotations

from itertools import accumulate, pairwise
from math import prod

from pyopt.dialects import arith, tensor, tosa
from pyopt.dialects.tosa.checks import integers
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, as_mixed
from pyopt.ir import DYNAMIC, TensorType, Value
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building.elements import blank, query_size

lowerings = PatternSet()


@lowerings.on(tosa.Reshape)
def lower_reshape(op: tosa.Reshape, new: Converter) -> Replacement:
    """Collapses to the finest shape from which the result can be expanded."""
    if not op.input.type.has_rank or integers(op.shape) is None:
        return None
    source, shape = new[op.input], list(op.infer_shapes()[0] or ())
    element = source.type.element_type
    if not shape:
        source = tensor.cast_to(new, source, TensorType([1] * source.type.rank, element))
    elif not source.type.has_static_shape and DYNAMIC not in shape:
        shape[0] = DYNAMIC
    common = _common_shape(source.type.shape, shape)
    groups = _groups(source.type.shape, common)
    result = new.fold(tensor.CollapseShape.of(source, groups, TensorType(common, element)))
    type, groups = TensorType(shape, element), _groups(shape, common)
    sizes = tensor.expanded_sizes(new, result, groups, type) or []
    result = new.fold(tensor.ExpandShape.of(result, groups, sizes, type))
    due = new.type(op.type)
    return result if result.type is due else new.fold(tensor.Cast(result, type=due))


def _common_shape(a: Sequence[int], b: Sequence[int]) -> list[int]:
    if not a or not b:
        return []
    if DYNAMIC in (*a, *b):
        return [DYNAMIC]
    common, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        left, right, i, j = a[i], b[j], i + 1, j + 1
        while left != right:
            if left < right:
                left, i = left * a[i], i + 1
            else:
                right, j = right * b[j], j + 1
        common.append(left)
    return common


def _groups(fine: Sequence[int], coarse: Sequence[int]) -> list[list[int]]:
    """A dimension of size 1 joins the group before it, unless it is due as a group itself."""
    if DYNAMIC in coarse:
        return [list(range(len(fine)))]
    ends = [0]
    for size, following in zip(coarse, [*coarse[1:], 0]):
        end = ends[-1] + 1
        while prod(fine[ends[-1] : end]) < size or (following != 1 and 1 in fine[end : end + 1]):
            end += 1
        ends.append(end)
    return [list(range(start, end)) for start, end in pairwise(ends)]


@lowerings.on(tosa.Slice)
def lower_slice(op: tosa.Slice, new: Converter) -> Replacement:
    starts, counts = integers(op.start), integers(op.size)
    if starts is None or counts is None or not (op.type.has_rank and op.input.type.has_rank):
        return None
    sizes: list[Mixed] = [
        new.emit(arith.SubI(query_size(new, op.input, dim), arith.index(new, start)))
        if count == -1
        else count
        for dim, (start, count) in enumerate(zip(starts, counts))
    ]
    result = new.emit(tensor.ExtractSlice.of(op.input, starts, sizes, [1] * len(sizes)))
    for shape in (op.start, op.size):
        if shape.has_one_use and shape.producer is not None:
            new.erase(shape.producer)
    return tensor.cast_to(new, result, op.type)


@lowerings.on(tosa.Pad)
def lower_pad(op: tosa.Pad, new: Converter) -> Replacement:
    padding = integers(op.padding)
    if padding is None or min(padding) < 0 or not (op.type.has_rank and op.input.type.has_rank):
        return None
    value = new.fold(tensor.Extract(op.pad_const, [arith.index(new, 0)]))
    amounts = [arith.index(new, amount) for amount in padding]
    return tensor.Pad.of(op.input, amounts[::2], amounts[1::2], value, type=op.type)


@lowerings.on(tosa.Concat)
def lower_concat(op: tosa.Concat, new: Converter) -> Replacement:
    def add(offset: Mixed, part: Value) -> Mixed:
        size = new.fold(tensor.Dim(part, axis))
        return as_mixed(new.fold(arith.AddI(arith.value_of(new, offset), size)))

    if not all(type.has_rank for type in (*op.operand_types, *op.types)):
        return None
    parts, rank, axis = new.all(op.inputs), op.type.rank, arith.index(new, op.axis)
    sizes = tensor.mixed_sizes(new, parts[0])
    *starts, sizes[op.axis] = 0, *accumulate(parts[1:], add, initial=sizes[op.axis])
    dynamic = [arith.value_of(new, s) for s, due in zip(sizes, op.type.shape) if due == DYNAMIC]
    result = blank(new, new.type(op.type), dynamic)
    for part, start in zip(parts, starts):
        offsets = [start if dim == op.axis else 0 for dim in range(rank)]
        sizes = tensor.mixed_sizes(new, part)
        result = new.fold(tensor.InsertSlice.of(part, result, offsets, sizes, [1] * rank))
    return result
