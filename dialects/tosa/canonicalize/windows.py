"""Simplifies convolutions and poolings."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.dialects.tosa.checks import integers
from pyopt.dialects.tosa.numbers import limits
from pyopt.ir import Float, Value
from pyopt.rewrite import Replacement, Rewriter, patterns

_MAX_PADDING = 8192  # of the level "8k"


@patterns.on(tosa.MaxPool2D)
def drop_pool_of_one_pixel(op: tosa.MaxPool2D, rw: Rewriter) -> Replacement:
    is_same = op.input.type is op.type and op.type.has_static_shape
    return op.input if is_same and op.type.shape[1:3] == (1, 1) else None


def _pads_alike(op: tosa.Conv2D | tosa.DepthwiseConv2D | tosa.MaxPool2D, value: Value) -> bool:
    """Whether `op` treats its own padding as it would `value`."""
    number = value.const
    if isinstance(op, tosa.MaxPool2D):
        if isinstance(number, Float):
            return number.compare(number.format.largest(True)) == 0
        return number == limits(tosa.stored_element(value.type))[0]
    if isinstance(number, Float):
        return number.equals(0.0)
    return number is not None and number == op.input_zp.const


@patterns.on(tosa.Conv2D, tosa.DepthwiseConv2D, tosa.MaxPool2D)
def absorb_pad(
    op: tosa.Conv2D | tosa.DepthwiseConv2D | tosa.MaxPool2D, rw: Rewriter
) -> Replacement:
    pad = op.input.producer
    if not isinstance(pad, tosa.Pad) or not _pads_alike(op, pad.pad_const):
        return None
    padding = integers(pad.padding)
    if padding is None or min(padding) < 0 or any(padding[:2] + padding[6:]):
        return None
    total = [own + added for own, added in zip(op.pad, padding[2:])]
    if max(total) > _MAX_PADDING:
        return None
    if isinstance(op, tosa.MaxPool2D) and any(n >= op.kernel[i // 2] for i, n in enumerate(total)):
        return None
    op.input, op.pad = pad.input, total
    return op
