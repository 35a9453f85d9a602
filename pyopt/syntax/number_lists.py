"""Converts long lists of decimal numbers in bulk, without a Python step for each token.

These functions give None for whatever is unusual or wrong; the ordinary parser then reads the list.
"""

from __future__ import annotations

import _struct as struct

from pyopt.hints import Final
from pyopt.ir.types import FloatType, IndexType, IntegerType, Type

_SPACES: Final = b" \t\r\n"
_NUMERALS: Final = b"0123456789.eE+-"
_NUMERALS_AS_ZERO: Final = bytes.maketrans(_NUMERALS, b"0" * len(_NUMERALS))
_DIGITS_AS_ZERO: Final = bytes.maketrans(b"123456789E", b"000000000e")
_BRACKETS_AS_SPACE: Final = bytes.maketrans(b"[]", b"  ")
FLOAT_CODES: Final = {"f16": "e", "f32": "f", "f64": "d"}
INTEGER_CODES: Final = {8: "b", 16: "h", 32: "i", 64: "q"}
"""How `struct` spells the signed integers, by width; the unsigned are in upper case."""


def is_number_list(text: bytes) -> bool:
    """Whether `text` has only the characters of nested lists of decimal numbers."""
    return not text.translate(None, _NUMERALS + _SPACES + b"[],")


def pack_number_list(text: bytes, type: Type) -> bytes | None:
    """The dense data for nested lists that have the shape of `type`."""
    if not 0 < type.num_elements < len(text) or not _has_shape(text, type.shape):
        return None
    items = text.translate(_BRACKETS_AS_SPACE).split(b",")
    element_type = type.element_type
    try:
        if isinstance(element_type, FloatType):
            return _pack_floats(text, items, element_type)
        return _pack_integers(text, items, element_type)
    except (ValueError, OverflowError, struct.error):  # type: ignore[attr-defined]
        return None


def _has_shape(text: bytes, shape: tuple[int, ...]) -> bool:
    expected = b""
    for size in reversed(shape):
        expected = b"[" + (expected + b",") * (size - 1) + expected + b"]"
        if len(expected) > len(text):
            return False
    outline = text.translate(_NUMERALS_AS_ZERO, _SPACES)
    if b"0[" in outline or b"]0" in outline:
        return False
    return outline.translate(None, b"0") == expected


def _pack_floats(text: bytes, items: list[bytes], element_type: FloatType) -> bytes | None:
    # Python also reads `1`, `.5` and `+1.0`; MLIR does not.
    outline = text.translate(_DIGITS_AS_ZERO)
    if outline.count(b"0.") != len(items) or outline.count(b"+") != outline.count(b"e+"):
        return None
    code = FLOAT_CODES.get(element_type.name)
    if code is not None:
        return struct.pack(f"<{len(items)}{code}", *map(float, items))
    size, format = (element_type.width + 7) // 8, element_type.format
    numbers = [format.from_decimal(item.strip().decode("ascii")) for item in items]
    return b"".join([number.bits.to_bytes(size, "little") for number in numbers])


def _pack_integers(text: bytes, items: list[bytes], element_type: Type) -> bytes | None:
    code = INTEGER_CODES.get(element_type.width)
    if code is None or b"+" in text or b"-0" in text:
        return None
    signedness = element_type.signedness if isinstance(element_type, IntegerType) else "s"
    assert isinstance(element_type, (IntegerType, IndexType))
    if signedness == "u" or (signedness == "" and b"-" not in text):
        code = code.upper()
    return struct.pack(f"<{len(items)}{code}", *map(int, items))
