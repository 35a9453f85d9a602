"""Reading and replacing boxes of constant vectors, a row of bytes at a time."""

from __future__ import annotations

from itertools import product

from pyopt.dialects.vector.shapes import linearize
from pyopt.hints import Sequence
from pyopt.ir import DenseElementsAttr, Type, Value, VectorType
from pyopt.ir.elements import element_size, encode_element

COPY_LIMIT = 256
"""A constant with more elements than this is not copied just to change a part of it."""
EXPANSION_LIMIT = 1 << 20
"""A vector with more elements than this is never written out element by element."""


def dense_of(value: Value) -> DenseElementsAttr | None:
    constant = value.constant
    return constant if isinstance(constant, DenseElementsAttr) else None


def splat_as(value: Value, type: Type) -> DenseElementsAttr | None:
    """A constant of `type` filled with the number that `value` is, or is filled with."""
    return None if value.const is None else DenseElementsAttr.splat(type, value.const)


def _all_bytes(value: Value) -> bytes | None:
    """Every element of a constant scalar or fixed-length vector."""
    type = value.type
    if isinstance(type, VectorType) and type.is_scalable:
        return None
    if value.const is None:
        dense = dense_of(value)
        return None if dense is None else dense.data
    if type.num_elements > EXPANSION_LIMIT:
        return None
    return encode_element(value.const, type.element_type) * type.num_elements


def _rows(whole: Type, offsets: Sequence[int], part: Type) -> list[slice]:
    """Where the rows of the box at `offsets` are in the bytes of `whole`."""
    shape = whole.shape
    starts = [*offsets, *[0] * (len(shape) - len(offsets))]
    sizes = [*[1] * (len(shape) - part.rank), *part.shape]
    unit = element_size(whole.element_type)
    length = unit * (sizes[-1] if sizes else 1)
    leading = [range(start, start + size) for start, size in zip(starts[:-1], sizes)]
    firsts = [unit * linearize([*position, *starts[-1:]], shape) for position in product(*leading)]
    return [slice(first, first + length) for first in firsts]


def constant_box(whole: Value, offsets: Sequence[int], type: Type) -> DenseElementsAttr | None:
    """The part of a constant vector that starts at `offsets` and has the vector type `type`."""
    if whole.const is not None:
        return splat_as(whole, type)
    data = _all_bytes(whole)
    if data is None:
        return None
    return DenseElementsAttr(type, b"".join([data[r] for r in _rows(whole.type, offsets, type)]))


def with_constant_box(
    whole: Value, offsets: Sequence[int], part: Value
) -> DenseElementsAttr | None:
    """A constant vector with the constant `part` written at `offsets`."""
    new = None if whole.constant is None else _all_bytes(part)
    old = None if new is None else _all_bytes(whole)
    if new is None or old is None:
        return None
    data = bytearray(old)
    for number, row in enumerate(_rows(whole.type, offsets, part.type)):
        length = row.stop - row.start
        data[row] = new[number * length : (number + 1) * length]
    return DenseElementsAttr(whole.type, bytes(data))
