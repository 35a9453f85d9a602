"""Reads and writes of vectors that are laid along the last dimensions of a tensor or memref."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import Operation, Type, Value
from pyopt.rewrite import Builder
from pyopt.transforms.building.vectors import poison


def sizes_of(b: Builder, array: Value) -> list[Mixed]:
    return [size_of(b, array, axis) for axis in range(array.type.rank)]


def box_mask(b: Builder, type: Type, sizes: Sequence[Mixed]) -> Value:
    """The mask for a vector of `type` that is set in a leading box."""
    bounds = [arith.value_of(b, size) for size in sizes]
    return b.emit(vector.CreateMask(bounds, type=vector.mask_type_of(type)))


def _fits_exactly(type: Type, array: Value) -> bool:
    return type.shape == array.type.shape and not any(flag for _, flag in vector.dims_of(type))


def read_all(
    b: Builder, array: Value, type: Type, padding: Value | None, *, masks: bool = True
) -> Value:
    """`array` in a vector that may be larger. Unless it `masks`, the read overhangs."""
    start = [arith.index(b, 0)] * type.rank
    padding = padding or poison(b, type.element_type)
    in_bounds = [masks or lanes == size for lanes, size in zip(type.shape, array.type.shape)]
    needs_mask = masks and not _fits_exactly(type, array)
    mask = box_mask(b, type, sizes_of(b, array)) if needs_mask else None
    read = vector.TransferRead.of(type, array, start, padding, in_bounds=in_bounds)
    return vector.masked(b, read, mask).result


def write_all(b: Builder, value: Value, array: Value, *, masks: bool = True) -> Operation:
    """Fills `array` from a vector that may be larger. Unless it `masks`, the write overhangs."""
    type = value.type
    start = [arith.index(b, 0)] * type.rank
    in_bounds = [masks or lanes <= size for lanes, size in zip(type.shape, array.type.shape)]
    needs_mask = masks and not _fits_exactly(type, array)
    mask = box_mask(b, type, sizes_of(b, array)) if needs_mask else None
    return vector.masked(b, vector.TransferWrite.of(value, array, start, in_bounds=in_bounds), mask)
