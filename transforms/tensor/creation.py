"""Makes tensors in simpler ways: as empty ones, as constants, or by insertions."""

from __future__ import annotations

from itertools import product

from pyopt.dialects import affine, arith, tensor
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.shapes import ReifiesShapes, reified_shape
from pyopt.ir import DYNAMIC, DenseElementsAttr
from pyopt.ir.affine import symbol_exprs
from pyopt.rewrite import Replacement, Rewriter

MADE_OF_PARTS = tensor.CollapseShape, tensor.ExpandShape, tensor.ExtractSlice, tensor.Concat
_MOST_ELEMENTS = 2**24


def stay_empty(op: ReifiesShapes, rw: Rewriter) -> Replacement:
    """What is made of empty tensors alone is an empty tensor. For the ops in `MADE_OF_PARTS`."""
    sources = op.operands if isinstance(op, tensor.Concat) else op.operands[:1]
    if not all(isinstance(source.producer, tensor.Empty) for source in sources):
        return None
    sizes, type = reified_shape(rw, op.result), op.result.tensor_type
    if sizes is None:
        return None
    empty = rw.emit(tensor.Empty.of(sizes, type.element_type, type.encoding))
    return tensor.cast_to(rw, empty, type)


def decompose_concat(op: tensor.Concat, rw: Rewriter) -> Replacement:
    """concat(x, y)  ->  insert_slice(y, insert_slice(x, empty))"""
    s0, s1 = symbol_exprs(2)
    shapes: list[list[Mixed]] = []
    ends: list[Mixed] = []
    for part in op.inputs:
        shapes.append(tensor.mixed_sizes(rw, part))
        size = shapes[-1][op.dim]
        ends.append(affine.folded_apply(rw, s0 + s1, [ends[-1], size]) if ends else size)
    sizes = [ends[-1] if dim == op.dim else size for dim, size in enumerate(shapes[0])]
    whole = rw.emit(tensor.Empty.of(sizes, op.type.element_type))
    for part, shape, start in zip(op.inputs, shapes, [0, *ends]):
        offsets = [start if dim == op.dim else 0 for dim in range(len(sizes))]
        whole = rw.emit(tensor.InsertSlice.of(part, whole, offsets, shape, [1] * len(sizes)))
    return tensor.cast_to(rw, whole, op.type)


def evaluate_generate(op: tensor.Generate, rw: Rewriter) -> Replacement:
    """generate(constant)  ->  constant"""
    element = op.body.entry.terminator.operands[0]
    if (
        DYNAMIC in op.type.shape
        or element.const is None
        or element.type.element_type is not element.type
    ):
        return None
    return arith.Constant(DenseElementsAttr.splat(op.type, element.const))


def evaluate_pad(op: tensor.Pad, rw: Rewriter) -> Replacement:
    """pad(constant, constant)  ->  constant"""
    source, border = op.source.producer, op.uniform_value
    if op.nofold or border is None or border.const is None:
        return None
    if not isinstance(source, arith.Constant) or not isinstance(source.value, DenseElementsAttr):
        return None
    lows = [low for low in op.mixed_low if isinstance(low, int) and low >= 0]
    highs = [high for high in op.mixed_high if isinstance(high, int) and high >= 0]
    if not len(lows) == len(highs) == op.type.rank:
        return None
    inside = [range(low, low + size) for low, size in zip(lows, source.type.shape)]
    type = op.result.tensor_type.with_shape([span.stop + high for span, high in zip(inside, highs)])
    if type.num_elements > _MOST_ELEMENTS:
        return None
    given = iter(source.value.values())
    elements = [
        next(given) if all(index in span for index, span in zip(point, inside)) else border.const
        for point in product(*map(range, type.shape))
    ]
    padded = rw.emit(arith.Constant(DenseElementsAttr.from_values(type, elements)))
    return tensor.cast_to(rw, padded, op.type)
