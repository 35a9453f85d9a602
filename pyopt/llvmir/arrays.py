"""The text of large arrays of numbers, such as weights, made from their bytes a piece at a time."""

from __future__ import annotations

import operator
import struct
from itertools import compress, count, repeat

from pyopt.hints import Iterator
from pyopt.llvmir.constants import ZEROS, from_bits
from pyopt.llvmir.text import quoted
from pyopt.llvmir.types import ARRAY, FLOAT, INTEGER, IRType

_PIECE = 1 << 14  # bytes of data
_CODES = {8: "b", 16: "h", 32: "i", 64: "q"}


def element_of(type: IRType) -> IRType | None:
    """The number at the bottom of nested arrays, if `ArrayText` can write it."""
    while type.kind == ARRAY:
        type = type.parts[0]
    return type if type.kind in (INTEGER, FLOAT) and type.width in _CODES else None


class ArrayText:
    """Writes arrays of `element`."""

    def __init__(self, element: IRType) -> None:
        self._element = element
        self._size = element.width // 8
        self._known: dict[int, str] = {}  # the numbers that are written one by one, by their bits

    def pieces(self, type: IRType, data: memoryview) -> Iterator[str]:
        inner = type.parts[0]
        if not any(data):
            yield ZEROS
        elif inner.text == "i8":
            yield "c" + quoted(bytes(data))
        else:
            step = len(data) // type.count
            stride = max(_PIECE // step, 1) * step
            for start in range(0, len(data), stride):
                yield ", " if start else "["
                yield from self._items(inner, data[start : start + stride], step)
            yield "]"

    def _items(self, type: IRType, data: memoryview, step: int) -> Iterator[str]:
        if type.kind != ARRAY or (step <= _PIECE and self._is_regular(type, bytes(data))):
            yield ", ".join([_template(type)] * (len(data) // step)) % self._numbers(data)
            return
        for start in range(0, len(data), step):
            yield f", {type} " if start else f"{type} "
            yield from self.pieces(type, data[start : start + step])

    def _is_regular(self, type: IRType, data: bytes) -> bool:
        """Whether each row is a list of numbers: no string, and not all zero."""
        while type.parts[0].kind == ARRAY:
            type = type.parts[0]
        return self._size > 1 and bytes(type.count * self._size) not in data

    def _numbers(self, data: memoryview) -> tuple[object, ...]:
        length = len(data) // self._size
        bits = struct.unpack(f"<{length}{_CODES[self._element.width]}", data)
        if self._element.kind == INTEGER:
            return bits
        if self._size == 2:
            return tuple([self._known.get(number) or self._text(number) for number in bits])
        # A float is the bits of its double, unless it is not finite or a short decimal gives it.
        values = struct.unpack(f"<{length}{'f' if self._size == 4 else 'd'}", data)
        doubles = struct.unpack(f"<{length}Q", struct.pack(f"<{length}d", *values))
        texts = ("0x%X " * length % doubles).split()
        errors = map(operator.sub, values, map(float, ("%.6e " * length % values).split()))
        is_inexact = map(operator.gt, map(abs, errors), repeat(0.0))
        for index in compress(count(), map(operator.not_, is_inexact)):
            texts[index] = self._known.get(bits[index]) or self._text(bits[index])
        return tuple(texts)

    def _text(self, bits: int) -> str:
        self._known[bits] = text = str(from_bits(self._element, bits % (1 << self._element.width)))
        return text


def _template(type: IRType) -> str:
    if type.kind != ARRAY:
        return f"{type} %s"
    return f"{type} [{', '.join([_template(type.parts[0])] * type.count)}]"
