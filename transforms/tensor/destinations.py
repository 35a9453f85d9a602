"""Rewrites the ops that make a new tensor as ones that write to a given one."""

from __future__ import annotations

from itertools import product

from pyopt.dialects import arith, bufferization, linalg, tensor
from pyopt.interfaces.shapes import reified_shape
from pyopt.ir import DYNAMIC, AffineMap, Operation, Value
from pyopt.rewrite import Builder, Replacement, Rewriter
from pyopt.transforms.tensor.padding import padding_value


def computed_sizes(b: Builder, value: Value) -> list[Value]:
    """The dynamic sizes of `value`, from the operands of its producer if that can tell."""
    dims = [dim for dim, size in enumerate(value.type.shape) if size == DYNAMIC]
    sizes = reified_shape(b, value) if dims else ()
    if sizes is None:
        return [b.emit(tensor.Dim(value, arith.index(b, dim))) for dim in dims]
    return [arith.value_of(b, sizes[dim]) for dim in dims]


def _tabulate(rw: Rewriter, op: tensor.Pad | tensor.Generate, dest: Value) -> Operation:
    """Fills `dest` with what the body of `op`, which is used up, makes of each position."""
    rank = dest.type.rank
    loops = linalg.Generic([], [dest], [AffineMap.identity(rank)], [linalg.PARALLEL] * rank)
    with rw.at_end(rw.insert(loops).body):
        indices = [rw.emit(linalg.Index(dim)) for dim in range(rank)]
        last = op.body.entry.terminator
        rw.inline_block(op.body.entry, loops.body, indices)
        rw.replace(last, linalg.Yield(last.operands))
    return loops


def fill_with_border(rw: Rewriter, pad: tensor.Pad, dest: Value) -> Operation:
    """Writes the border of `pad` to all of `dest`. The caller then erases `pad`."""
    value = pad.uniform_value
    if value is None:
        return _tabulate(rw, pad, dest)
    if value.producer and value.constant is not None:
        value = rw.clone(value.producer).result
    return rw.insert(linalg.Fill([value], [dest]))


def _insert_source(b: Builder, pad: tensor.Pad, filled: Value) -> Operation:
    sizes = tensor.mixed_sizes(b, pad.source)
    ones = [1] * len(sizes)
    return b.insert(tensor.InsertSlice.of(pad.source, filled, pad.mixed_low, sizes, ones))


def _pad_in_destination(rw: Rewriter, op: tensor.Pad) -> Operation:
    sizes = computed_sizes(rw, op.result)
    if op.nofold and not op.padded_dims:
        buffer = rw.emit(bufferization.AllocTensor(sizes, type=op.type))
        return rw.insert(linalg.Copy([op.source], [buffer]))
    empty = rw.emit(tensor.Empty(sizes, type=op.type))
    return _insert_source(rw, op, fill_with_border(rw, op, empty).result)


def _insert_elements(b: Builder, op: tensor.FromElements) -> Operation:
    last: Operation = b.insert(tensor.Empty(type=op.type))
    numbers = [arith.index(b, number) for number in range(max(op.type.shape, default=0))]
    for element, place in zip(op.elements, product(*[numbers[:size] for size in op.type.shape])):
        last = b.insert(tensor.Insert(element, last.result, place))
    return last


def in_destination_style(
    op: tensor.Pad | tensor.Generate | tensor.FromElements, rw: Rewriter
) -> Operation:
    """Replaces `op`, and returns the last op that writes."""
    rw.before(op)
    if isinstance(op, tensor.Pad):
        new = _pad_in_destination(rw, op)
    elif isinstance(op, tensor.Generate):
        new = _tabulate(rw, op, rw.emit(tensor.Empty(op.dynamic_extents, type=op.type)))
    else:
        new = _insert_elements(rw, op)
    rw.replace(op, new)
    return new


def padded_sizes(b: Builder, op: tensor.Pad) -> list[Value]:
    """The dynamic sizes of its result."""
    sizes = []
    for dim in [dim for dim, size in enumerate(op.type.shape) if size == DYNAMIC]:
        size = arith.value_of(b, tensor.mixed_size(b, op.source, dim))
        for margin in op.mixed_low[dim], op.mixed_high[dim]:
            size = b.fold(arith.AddI(size, arith.value_of(b, margin)))
        sizes.append(size)
    return sizes


def decompose_pad(op: tensor.Pad, rw: Rewriter) -> Replacement:
    """pad(x)  ->  insert_slice(x, fill(empty))"""
    sizes = padded_sizes(rw, op)
    if op.uniform_value is None:
        filled = rw.emit(tensor.Generate(sizes, type=op.type, body=op.body))
    else:
        empty = rw.emit(tensor.Empty(sizes, type=op.type))
        filled = rw.emit(linalg.Fill([padding_value(rw, op)], [empty]))
    return _insert_source(rw, op, filled)


def spell_out_copy(op: tensor.SliceInsertion, rw: Rewriter) -> Operation:
    """Makes `op` insert a linalg.copy of its source to the very slice, and returns that copy."""
    if isinstance(op.source.producer, linalg.Copy):
        return op.source.producer
    rw.before(op if op.results else op.block.region.op)
    type = op.source.type if op.source.type.rank else None  # one element fills a slice of any rank
    part = rw.emit(tensor.ExtractSlice.of(op.dest, *op.mixed_lists, type))
    copy = rw.insert(linalg.Copy([op.source], [part]))
    rw.before(op)
    rw.replace(op, op.of(copy.result, op.dest, *op.mixed_lists))
    return copy
