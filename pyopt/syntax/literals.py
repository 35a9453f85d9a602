"""The text of strings, names, numbers and dense data."""

from __future__ import annotations

import _struct as struct

from pyopt.hints import Final, Sequence
from pyopt.ir.elements import DenseElementsAttr, Element
from pyopt.ir.floats import Float
from pyopt.ir.integers import decimal_text
from pyopt.ir.types import DYNAMIC, FloatType, IntegerType, Type
from pyopt.syntax.number_lists import INTEGER_CODES

_ESCAPES: Final = {code: f"\\{code:02X}" for code in [*range(32), ord('"'), *range(127, 256)]}
_ESCAPES[ord("\\")] = "\\\\"


def quoted(text: str) -> str:
    """`text` as a string literal."""
    if not (text.isascii() and text.isprintable()) or '"' in text or "\\" in text:
        text = text.encode("utf-8", "surrogateescape").decode("latin-1").translate(_ESCAPES)
    return f'"{text}"'


def keyword_or_quoted(text: str) -> str:
    """`text` as it is if it is a bare word, and otherwise as a string literal."""
    is_word = text.isascii() and text.replace(".", "0").replace("$", "0").isidentifier()
    return text if is_word else quoted(text)


def size_text(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


def element_text(element: Element, type: Type) -> str:
    """One element of a dense attribute whose element type is `type`."""
    if isinstance(element, Float):
        return element.text()
    if isinstance(element, tuple):
        part_type = type.parts()[0]
        assert isinstance(part_type, Type)
        return f"({element_text(element[0], part_type)},{element_text(element[1], part_type)})"
    if type.width == 1:
        return "true" if element else "false"
    return decimal_text(element)


def element_texts(dense: DenseElementsAttr) -> list[str]:
    """The text of every element that is stored: one, for a splat."""
    type = dense.type.element_type
    if dense.is_splat:
        return [element_text(dense.element(0), type)]
    code = INTEGER_CODES.get(type.width)
    if code is None:
        return [element_text(element, type) for element in dense.values()]
    if isinstance(type, FloatType) or (isinstance(type, IntegerType) and type.signedness == "u"):
        code = code.upper()
    numbers = struct.unpack(f"<{dense.type.num_elements}{code}", dense.data)
    if isinstance(type, FloatType):
        return [Float(type.format, bits).text() for bits in numbers]
    return list(map(str, numbers))


def nested_lists(items: list[str], shape: Sequence[int]) -> str:
    """Row-major `items` in the brackets of `shape`; nothing if there are none."""
    if not items:
        return ""
    for size in reversed(shape):
        items = ["[" + ", ".join(items[i : i + size]) + "]" for i in range(0, len(items), size)]
    return items[0]


def pack_bits(flags: bytes) -> bytes:
    """Eight of `flags` to a byte, which is how `i1` data is written in hexadecimal."""
    digits = flags[::-1].translate(bytes.maketrans(b"\x00\x01", b"01"))
    return int(digits, 2).to_bytes((len(flags) + 7) // 8, "little")
