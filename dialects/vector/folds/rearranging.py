"""Folds of casts, transposes and shuffles."""

from __future__ import annotations

from pyopt.dialects.arith.numbers import is_poison
from pyopt.dialects.vector.constants import dense_of, splat_as
from pyopt.dialects.vector.matching import preserves_order
from pyopt.dialects.vector.ops import (
    POISON_INDEX,
    BitCast,
    Broadcast,
    ShapeCast,
    Shuffle,
    Transpose,
)
from pyopt.ir import F16, F32, DenseElementsAttr, Float, IntegerType, unsigned
from pyopt.ir.elements import Element
from pyopt.rewrite import Folded, folds


@folds.on(ShapeCast)
def fold_shape_cast(op: ShapeCast) -> Folded:
    source = op.source
    if source.type is op.type:
        return source
    match source.producer:
        case ShapeCast(original):
            op.source = original
            return op
        case Transpose(original) as transpose if preserves_order(transpose):
            op.source = original
            return op
        case Broadcast(original) if original.type is op.type:
            return original
    if dense := dense_of(source):
        return dense.reshaped(op.type)
    return source.constant if is_poison(source) else None


@folds.on(BitCast)
def fold_bitcast(op: BitCast) -> Folded:
    source = op.source
    if source.type is op.type:
        return source
    if isinstance(earlier := source.producer, BitCast):
        if earlier.source.type is op.type:
            return earlier.source
        op.source = earlier.source
        return op
    number, narrow, wide = source.const, source.type.element_type, op.type.element_type
    if isinstance(number, Float) and narrow is F16 and wide is F32:
        return Float(F32.format, _repeated(number.bits, F16.width, F32.width))
    are_integers = isinstance(narrow, IntegerType) and isinstance(wide, IntegerType)
    if isinstance(number, int) and are_integers and 0 < narrow.width < wide.width:
        bits = unsigned(number, narrow.width)
        return None if wide.width % narrow.width else _repeated(bits, narrow.width, wide.width)
    return None


def _repeated(bits: int, width: int, total: int) -> int:
    """`total` bits that are the `width` of `bits` over and over."""
    return bits * (((1 << total) - 1) // ((1 << width) - 1))


@folds.on(Transpose)
def fold_transpose(op: Transpose) -> Folded:
    source = op.vector
    if is_poison(source):
        return source.constant
    if source.const is not None:
        return splat_as(source, op.type)
    return source if source.type is op.type and preserves_order(op) else None


@folds.on(Shuffle)
def fold_shuffle(op: Shuffle) -> Folded:
    first, second, mask = op.v1, op.v2, list(op.mask)
    if not first.type.rank:
        return None
    count = first.type.shape[0]
    for source, start in (first, 0), (second, count):
        if source.type is op.type and mask == list(range(start, start + len(mask))):
            return source
    known = [source for source in (first, second) if not is_poison(source)]
    if not known:
        return first.constant
    filler = dense_of(known[0])
    if filler is None or dense_of(known[-1]) is None or first.type.rank != 1:
        return None

    def element(row: int) -> Element:
        """Any number will do for poison."""
        dense = None if row == POISON_INDEX else dense_of(first if row < count else second)
        if dense is None:
            return filler.element(0)
        return dense.element(row if row < count else row - count)

    return DenseElementsAttr.from_values(op.type, [element(row) for row in mask])
