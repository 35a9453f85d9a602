"""Makes a buffer or tensor as large as any iteration needs, so that it can leave its loops."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, value_of
from pyopt.analysis.graphs import reachable
from pyopt.dialects import affine, arith, memref, scf, tensor
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, merge_mixed, split_mixed
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Rewriter
from pyopt.transforms.memref.replacing import replace_buffer
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.padding import padding_value

_UNBOUNDED = Refusal("a size has no upper bound that is the same in all iterations")


def make_independent(op: Operation, loops: Sequence[scf.For], rw: Rewriter) -> Operation | Refusal:
    """Replaces a tensor.pad, tensor.empty or memref.alloca by a part of a larger one."""
    if isinstance(op, tensor.Pad):
        if op.uniform_value is None:
            return Refusal("its padding is not one value")
        sizes = [*op.mixed_low, *op.mixed_high]
    else:
        sizes = merge_mixed(op.type.shape, op.operands)
    largest = _largest(sizes, loops, rw)
    if largest is None:
        return _UNBOUNDED
    if largest == sizes:
        return op
    zeros, ones = [0] * op.type.rank, [1] * op.type.rank
    if isinstance(op, memref.Alloca):
        shape, dynamic = split_mixed(largest)
        buffer = rw.insert(memref.Alloca(dynamic, type=op.result.memref_type.with_shape(shape)))
        buffer.alignment = op.alignment
        view = rw.insert(memref.subview(buffer.result, zeros, sizes, ones))
        replace_buffer(op.result, view.result, rw)
        return view
    if isinstance(op, tensor.Pad):
        part = _part_of_pad(op, largest[: len(ones)], largest[len(ones) :], rw)
    else:
        empty = rw.emit(tensor.Empty.of(largest, op.type.element_type))
        part = tensor.ExtractSlice.of(empty, zeros, sizes, ones)
    rw.replace(op, part)
    return part


def _part_of_pad(
    op: tensor.Pad, low: Sequence[Mixed], high: Sequence[Mixed], rw: Rewriter
) -> tensor.ExtractSlice:
    padded = rw.emit(tensor.Pad.of(op.source, low, high, padding_value(rw, op), nofold=op.nofold))
    (sizes,) = op.reify_shapes(rw)
    gap = AffineMap(2, 0, [AffineDim(0) - AffineDim(1)])
    offsets: list[Mixed] = [
        0 if isinstance(old, int) else rw.emit(affine.Apply(gap, [arith.value_of(rw, new), old]))
        for new, old in zip(low, op.mixed_low)
    ]
    return tensor.ExtractSlice.of(padded, offsets, sizes, [1] * len(sizes), op.type)


def _largest(sizes: Sequence[Mixed], loops: Sequence[scf.For], rw: Rewriter) -> list[Mixed] | None:
    """An upper bound of each size that does not depend on the induction variables."""
    indices = {loop.induction_variable for loop in loops}

    def is_independent(value: Value) -> bool:
        sources = reachable([value], lambda each: each.producer.operands if each.producer else [])
        return indices.isdisjoint(sources)

    limits = []
    for size in sizes:
        b = Bounds(stop=lambda quantity: is_independent(value_of(quantity)), thorough=False)
        limits.append(b.limits(b[size], 1))
    if not all(map.results for map, _ in limits):
        return None
    largest: list[Mixed] = []
    for map, quantities in limits:
        operands = [q if isinstance(q, Value) else size_of(rw, *q) for q in quantities]
        fold = affine.folded_apply if len(map.results) == 1 else affine.folded_min
        largest.append(fold(rw, map, operands))
    return largest
