"""How Python numbers cross into compiled code and back."""

from __future__ import annotations

import numbers
import operator

from pyopt.hints import Any
from pyopt.ir import BF16, F16, F32, F64, INDEX, ComplexType, FloatType, IntegerType, Type, floats

WORD = 8
"""A call's arguments and results lie one after another in a frame, each in whole words."""

_FLOATS = (BF16, F16, F32, F64)


class UnsupportedTypeError(Exception):
    """A type has no counterpart in Python."""


class Call:
    """What one call's arguments and results have to know of each other."""

    __slots__ = ("kept", "owners")

    def __init__(self) -> None:
        self.kept: list[object] = []  # alive until the call returns
        self.owners: dict[int, Any] = {}  # the array behind each allocation, by its address


class Codec:
    """Writes values of one type into a frame, and reads them from it.

    `pack` raises `TypeError`, `ValueError` or `OverflowError` with a message that continues
    "argument 0 of 'f' ...".
    """

    fields: list[int]
    """The bytes that each of the LLVM parameters for one value takes."""

    def pack(self, value: Any, call: Call) -> bytes:
        raise NotImplementedError

    def unpack(self, data: bytes, call: Call) -> object:
        raise NotImplementedError


def wrong_type(value: object, expected: str) -> TypeError:
    return TypeError(f"must be {expected}, not {type(value).__name__}")


def _as_integer(value: Any) -> int:
    is_numpy_bool = getattr(value, "shape", None) == () and value.dtype == bool
    try:
        return operator.index(bool(value) if is_numpy_bool else value)
    except TypeError:
        raise wrong_type(value, "an integer") from None


class Integer(Codec):
    """A signless integer takes either reading of its bits, and comes back signed."""

    def __init__(self, type: Type) -> None:
        self.width = 64 if type is INDEX else type.width
        self.fields = [-(-self.width // (8 * WORD)) * WORD]
        spelling = str(type)
        self.is_boolean = spelling == "i1"
        self.least = 0 if spelling.startswith("u") else -(1 << self.width - 1)
        self.limit = 1 << self.width - spelling.startswith("s")

    def pack(self, value: Any, call: Call) -> bytes:
        number = value if type(value) is int else _as_integer(value)
        if not self.least <= number < self.limit:
            raise OverflowError(f"must be from {self.least} to {self.limit - 1}, not {number}")
        return (number % (1 << self.width)).to_bytes(self.fields[0], "little")

    def unpack(self, data: bytes, call: Call) -> object:
        number = int.from_bytes(data, "little") % (1 << self.width)
        if self.is_boolean:
            return bool(number)
        return number - (1 << self.width) if self.least and number >> self.width - 1 else number


class Float(Codec):
    """A real number or, with two parts, a complex one. Each part is rounded once."""

    def __init__(self, part: Type, count: int) -> None:
        assert isinstance(part, FloatType)
        self.format = part.format
        self.size = part.width // 8
        self.count = count
        self.fields = [max(WORD, self.size * count)]

    def pack(self, value: Any, call: Call) -> bytes:
        if type(value) is float and self.count == 1:
            return self.format.from_python(value).bits.to_bytes(WORD, "little")
        return b"".join(map(self._rounded, self._parts(value))).ljust(WORD, b"\0")

    def _parts(self, value: Any) -> list[Any]:
        expected = "a real number" if self.count == 1 else "a complex number"
        is_number = hasattr(value, "imag") and not getattr(value, "shape", ())
        if not is_number or (self.count == 1 and value.imag):
            raise wrong_type(value, expected)
        return [value.real, value.imag][: self.count]

    def _rounded(self, number: Any) -> bytes:
        if isinstance(number, numbers.Integral):
            rounded = self.format.from_int(int(number))
        else:
            rounded = self.format.from_python(float(number))
        return rounded.bits.to_bytes(self.size, "little")

    def unpack(self, data: bytes, call: Call) -> object:
        pieces = [data[self.size * i : self.size * (i + 1)] for i in range(self.count)]
        parts = [float(floats.Float(self.format, int.from_bytes(x, "little"))) for x in pieces]
        return parts[0] if self.count == 1 else complex(*parts)


class Pointer(Codec):
    """An address, or the address of a NumPy array's first element."""

    def __init__(self) -> None:
        self.fields = [WORD]

    def pack(self, value: Any, call: Call) -> bytes:
        interface = getattr(value, "__array_interface__", None)
        if interface and interface["shape"]:
            if interface["strides"] or interface["data"][1]:
                raise ValueError("must be contiguous and writable to be passed as a pointer")
            value = interface["data"][0]
        if not isinstance(value, int):
            raise wrong_type(value, "an address or a NumPy array")
        if not 0 <= value < 1 << 8 * WORD:
            raise OverflowError(f"must be an address, not {value}")
        return value.to_bytes(WORD, "little")

    def unpack(self, data: bytes, call: Call) -> object:
        return int.from_bytes(data, "little")


def scalar_codec(type: Type) -> Codec:
    if type is INDEX or (isinstance(type, IntegerType) and type.width):
        return Integer(type)
    if type in _FLOATS:
        return Float(type, 1)
    if isinstance(type, ComplexType) and type.part_type in _FLOATS:
        return Float(type.part_type, 2)
    if str(type) == "!llvm.ptr":
        return Pointer()
    raise UnsupportedTypeError(f"'{type}' has no counterpart in Python")
