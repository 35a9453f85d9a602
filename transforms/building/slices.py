"""Builds the way from a position in a slice to the same one in what it was cut from."""

from __future__ import annotations

from pyopt.dialects import affine, arith
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import Value
from pyopt.ir.affine import AffineSymbol
from pyopt.rewrite import Builder

if TYPE_CHECKING:
    from pyopt.dialects import memref, tensor

_OFFSET_INDEX = AffineSymbol(0) + AffineSymbol(1) * AffineSymbol(2)


def indices_in_whole(
    b: Builder, slice: memref.SubView | tensor.TensorSlice, indices: Sequence[Mixed]
) -> list[Value]:
    remaining, dropped = iter(indices), slice.dropped_dims
    found = []
    for dim, (start, step) in enumerate(zip(slice.mixed_offsets, slice.mixed_strides)):
        index = 0 if dim in dropped else next(remaining)
        found.append(arith.value_of(b, affine.folded_apply(b, _OFFSET_INDEX, [start, index, step])))
    return found
