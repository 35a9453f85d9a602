"""Loops over the slices of a tile, and the masks of slices."""

from __future__ import annotations

from pyopt.dialects import arith, arm_sme, scf, vector
from pyopt.hints import Callable
from pyopt.ir import I1, MemRefType, Operation, Type, Value, VectorType
from pyopt.rewrite import Builder


def slice_mask_type(tile: Type) -> VectorType:
    return VectorType(tile.shape[1:], I1, [True])


def all_lanes(b: Builder, mask_type: Type) -> Value:
    return arith.constant(b, 1, mask_type)


def has_dense_rows(base: Value) -> bool:
    """Whether it is a memref whose last stride is 1, as SME's loads and stores need."""
    layout = base.type.strides_and_offset() if isinstance(base.type, MemRefType) else None
    return layout is not None and layout[0][-1] == 1


def is_cleared(value: Value) -> bool:
    """Whether all its bits are zero, as those of -0.0 are not."""
    number = value.const
    return number is not None and (number if isinstance(number, int) else number.bits) == 0


def fill_slices(b: Builder, type: Type, fill: Callable[[Value, Value], Operation]) -> Value:
    """A new tile, made in a loop whose body is `fill(tile, slice number)`."""
    start = b.emit(arm_sme.GetTile(type=type))
    step, least = arith.index(b, 1), arith.index(b, type.shape[0])
    scale, zero = b.emit(vector.VectorScale()), arith.index(b, 0)
    loop = b.insert(scf.For(zero, b.emit(arith.MulI(least, scale)), step, [start]))
    number, tile = loop.body.arguments
    with b.at_end(loop.body):
        b.insert(scf.Yield([b.emit(fill(tile, number))]))
    return loop.result


def side_masks(b: Builder, mask: vector.CreateMask) -> list[Value]:
    """The 1-D masks of the rows and of the columns of a 2-D one."""
    return [
        b.emit(vector.CreateMask([size], type=vector.vector_of([dim], I1)))
        for size, dim in zip(mask.sizes, vector.dims_of(mask.type))
    ]


def vscale_multiples(b: Builder) -> Callable[[int], Value]:
    """A builder of `count * vscale`. Its first product must dominate the others."""
    scales: list[Value] = []

    def multiple(count: int) -> Value:
        if not scales:
            scales.append(b.emit(vector.VectorScale()))
        return b.emit(arith.MulI(scales[0], arith.index(b, count)))

    return multiple
