"""Patterns for ops whose operand is a tensor filled with one value."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.affine import folded_apply
from pyopt.dialects.linalg import Copy, Fill, Pack, Transpose
from pyopt.interfaces.mixed import same_mixed
from pyopt.interfaces.reshapes import Reshape
from pyopt.ir import DYNAMIC, Operation, Value
from pyopt.ir.affine import symbol_exprs
from pyopt.rewrite import Replacement, Rewriter, patterns

_GROUP = "linalg.fill"
_EARLY = 2  # before the tensor dialect's own patterns for its ops


def _fill_of(value: Value) -> Fill | None:
    return value.producer if isinstance(value.producer, Fill) else None


@patterns.on(tensor.Concat, benefit=_EARLY, group=_GROUP)
def fill_concatenation(op: tensor.Concat, rw: Rewriter) -> Replacement:
    """concat(fill(v, x), fill(v, y))  ->  fill(v, concat(x, y))"""
    fills = [fill for fill in map(_fill_of, op.inputs) if fill is not None]
    if len(fills) != len(op.inputs) or len({f.value.constant or f.value for f in fills}) != 1:
        return None
    whole = rw.emit(tensor.Concat(op.dim, [fill.output for fill in fills], type=op.type))
    return Fill([fills[0].value], [whole])


@patterns.on(Copy, Transpose, group=_GROUP)
def fill_destination(op: Copy | Transpose, rw: Rewriter) -> Replacement:
    """copy(fill(v), y)  ->  fill(v, y), and the same for a transpose."""
    source, init = op.operands
    fill = _fill_of(source)
    if fill is None or fill.value.type is not init.type.element_type:
        return None
    return Fill([fill.value], [init])


@patterns.on(Copy, group=_GROUP)
def skip_overwritten_fill(op: Copy, rw: Rewriter) -> Replacement:
    """copy(x, fill(v, y))  ->  copy(x, y)"""
    fill = _fill_of(op.outputs[0])
    if fill is None:
        return None
    attrs = {"cast": op.attr_table["cast"]} if op.is_unsigned else {}
    return Copy(op.inputs, fill.outputs, attrs=attrs)


@patterns.on(tensor.Extract, benefit=_EARLY, group=_GROUP)
def extract_filled_value(op: tensor.Extract, rw: Rewriter) -> Replacement:
    """extract(fill(v))  ->  v"""
    fill = _fill_of(op.tensor)
    return None if fill is None else fill.value


@patterns.on(Pack, group=_GROUP)
def fill_packed(op: Pack, rw: Rewriter) -> Replacement:
    """pack(fill(v), y)  ->  fill(v, y), where any padding is v too."""
    fill, padding = _fill_of(op.source), op.padding_value
    if fill is None or not op.dest.has_one_use:
        return None
    if padding is not None and not same_mixed(padding, fill.value):
        return None
    return Fill([fill.value], [op.dest])


@patterns.on(tensor.Pad, benefit=_EARLY, group=_GROUP)
def fill_padded(op: tensor.Pad, rw: Rewriter) -> Replacement:
    """pad(fill(v), v)  ->  fill(v, empty)"""
    fill = _fill_of(op.source)
    if fill is None or fill.value is not op.uniform_value:
        return None
    empty = rw.emit(tensor.Empty.of(op.reify_shapes(rw)[0], op.type.element_type))
    with rw.located(fill.location):
        return tensor.cast_to(rw, rw.emit(Fill([fill.value], [empty])), op.type)


@patterns.on(tensor.CollapseShape, tensor.ExpandShape, benefit=_EARLY, group=_GROUP)
def fill_reshaped(op: Reshape, rw: Rewriter) -> Replacement:
    """reshape(fill(v, x))  ->  fill(v, reshape(x))"""
    fill = _fill_of(op.reshaped)
    if fill is None:
        return None
    with rw.located(fill.location):
        reshaped = rw.insert_like(op, [fill.output, *op.operands[1:]])
    return Fill([fill.value], reshaped.results)


def _spans(op: tensor.InsertSlice) -> list[tuple[int, int] | None]:
    """The first and last index that `op` writes in each dimension, where they are static."""
    return [
        None if DYNAMIC in (offset, size, stride) else (offset, offset + (size - 1) * stride)
        for offset, size, stride in zip(op.static_offsets, op.static_sizes, op.static_strides)
    ]


def _last_writer(op: tensor.InsertSlice) -> Operation | None:
    """The op that made the destination of `op`, looking past insertions in other places."""
    writer, spans = op.dest.producer, _spans(op)
    while isinstance(writer, tensor.InsertSlice) and writer.source.type.rank == writer.type.rank:
        pairs = zip(spans, _spans(writer))
        if not any(a and b and (max(a) < min(b) or max(b) < min(a)) for a, b in pairs):
            break
        writer = writer.dest.producer
    return writer


@patterns.on(tensor.InsertSlice, benefit=_EARLY, group=_GROUP)
def insert_without_padding(op: tensor.InsertSlice, rw: Rewriter) -> Replacement:
    """insert_slice(pad(x, v), fill(v))  ->  insert_slice(x, fill(v))"""
    pad = op.source.producer
    if not isinstance(pad, tensor.Pad) or pad.type.rank != op.type.rank:
        return None
    fill = _last_writer(op)
    if not isinstance(fill, Fill) or fill.value is not pad.uniform_value:
        return None
    low, offset, stride = symbol_exprs(3)
    offsets = [
        folded_apply(rw, low * stride + offset, operands)
        for operands in zip(pad.mixed_low, op.mixed_offsets, op.mixed_strides)
    ]
    sizes = tensor.mixed_sizes(rw, pad.source)
    return tensor.InsertSlice.of(pad.source, op.dest, offsets, sizes, op.mixed_strides)
