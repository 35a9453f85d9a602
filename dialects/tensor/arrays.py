"""Sizes and slices of a value that may be a tensor or a memref."""

from __future__ import annotations

from pyopt.dialects import memref, tensor
from pyopt.hints import TYPE_CHECKING
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import BaseTensorType, Operation, Value

if TYPE_CHECKING:
    from pyopt.interfaces.tiling import Tile
    from pyopt.rewrite import Builder


def size_of(b: Builder, array: Value, dim: int) -> Mixed:
    """The size of one dimension: a number if the type says."""
    if isinstance(array.type, BaseTensorType):
        return tensor.mixed_size(b, array, dim)
    return memref.mixed_size(b, array, dim)


def slice_of(array: Value, tile: Tile) -> Operation:
    """A new `tensor.extract_slice` or `memref.subview`."""
    if isinstance(array.type, BaseTensorType):
        return tensor.ExtractSlice.of(array, *tile.lists)
    return memref.subview(array, *tile.lists)
