"""LLVM's constants, in the one canonical form that LLVM gives each."""

from __future__ import annotations

from pyopt.hints import Callable, Sequence
from pyopt.ir import Float, signed, unsigned
from pyopt.ir.floats import FORMATS
from pyopt.ir.integers import decimal_text
from pyopt.llvmir.text import quoted
from pyopt.llvmir.types import ARRAY, FLOAT, INTEGER, POINTER, STRUCT, VECTOR, IRType, braced

POISON = "poison"
UNDEF = "undef"
ZEROS = "zeroinitializer"
_SPELLED_ZEROS = {"token": "none", "ppc_fp128": f"0xM{0:032}"}


class Constant(str):
    """The text of a constant, which also knows its value. Other operands are plain strings."""

    type: IRType
    number: int | Float | None = None  # an integer (signed), a float, or a pointer's address
    element: Callable[[int], Constant] | None = None  # of an aggregate or vector
    drafted: list[Constant] | None = None  # the elements of an aggregate that is being filled
    is_zero = False
    is_splat = False
    base: Constant | None = None  # of an address within a global
    offset = 0
    no_wrap: frozenset[str] = frozenset()  # the flags that hold from `base` to here
    extent = 0  # of a global: how many bytes are known to be there
    may_be_null = True
    is_unique = False  # of a global: whether no other can have its address
    source: Constant | None = None  # what a `ptrtoint` casts, or an `insertelement` puts first

    @property
    def typed(self) -> str:
        return f"{self.type.text} {self}"

    @property
    def is_undefined(self) -> bool:
        return self in (POISON, UNDEF)

    def elements(self) -> list[Constant] | None:
        return None if self.element is None else list(map(self.element, range(self.type.count)))


def opaque(type: IRType, text: str) -> Constant:
    constant = Constant(text)
    constant.type = type
    return constant


def scalar_text(type: IRType, number: int | Float) -> str:
    if isinstance(number, Float):
        return number.llvm_text()
    if type.width == 1:
        return "true" if number & 1 else "false"
    return decimal_text(signed(number, type.width))


def scalar(type: IRType, number: int | Float) -> Constant:
    constant = opaque(type, scalar_text(type, number))
    constant.number = number if isinstance(number, Float) else signed(number, type.width)
    constant.is_zero = not (number.bits if isinstance(number, Float) else constant.number)
    return constant


def from_bits(type: IRType, bits: int) -> Constant:
    return scalar(type, Float(FORMATS[type.mangled], bits) if type.kind == FLOAT else bits)


def address(type: IRType, integer: Constant, width: int) -> Constant:
    """The pointer of `width` bits that an integer is zero-extended or truncated to."""
    assert isinstance(integer.number, int)
    if integer.is_zero:
        return zero(type)
    constant = opaque(type, f"inttoptr ({integer.typed} to {type})")
    constant.number = signed(unsigned(integer.number, integer.type.width), width)
    return constant


def undefined(type: IRType, text: str = POISON) -> Constant:
    constant = opaque(type, text)
    if type.kind in (VECTOR, ARRAY, STRUCT):
        constant.element = lambda index: undefined(type.part(index), text)
        constant.is_splat = type.kind == VECTOR
    return constant


def zero(type: IRType) -> Constant:
    if type.kind in (INTEGER, FLOAT):
        return from_bits(type, 0)
    if type.kind == POINTER:
        null = opaque(type, "null")
        null.number, null.is_zero = 0, True
        return null
    constant = opaque(type, _SPELLED_ZEROS.get(type.text, ZEROS))
    constant.is_zero, constant.is_splat = True, type.kind == VECTOR
    constant.element = lambda index: zero(type.part(index))
    return constant


def filled(type: IRType, item: Constant) -> Constant:
    """A vector, or an array at any depth, with `item` everywhere; or `item` itself."""
    if type.text == item.type.text:
        return item
    if item.is_zero:
        return zero(type)
    if item.is_undefined:
        return undefined(type, item)
    inner = filled(type.parts[0], item)
    if type.kind == VECTOR and (
        type.is_scalable or (inner.type.kind != POINTER and inner.number is not None)
    ):
        constant = opaque(type, f"splat ({inner.typed})")
        constant.element, constant.is_splat = lambda index: inner, True
        return constant
    return listed(type, [inner] * type.count)


def aggregate(type: IRType, items: Sequence[Constant]) -> Constant:
    """A struct, array or vector of `items`."""
    if all(item.is_zero for item in items):
        return zero(type)
    if all(item == items[0] for item in items):
        if items[0].is_undefined:
            return undefined(type, items[0])
        if type.kind == VECTOR:
            return filled(type, items[0])
    return listed(type, items)


def listed(type: IRType, items: Sequence[Constant]) -> Constant:
    if type.kind == STRUCT:
        text = braced([item.typed for item in items], type.is_packed)
    elif _is_string(type) and all(item.number is not None for item in items):
        text = "c" + quoted(
            bytes([item.number & 255 for item in items if isinstance(item.number, int)])
        )
    else:
        text = _sequence_text(type, items)
    constant = opaque(type, text)
    constant.element = items.__getitem__
    return constant


def _is_string(type: IRType) -> bool:
    return type.kind == ARRAY and type.parts[0].text == "i8"


def _sequence_text(type: IRType, items: Sequence[str]) -> str:
    prefix = f"{type.parts[0].text} "
    body = prefix + f", {prefix}".join(items)
    return f"<{body}>" if type.kind == VECTOR else f"[{body}]"


def from_numbers(type: IRType, numbers: Sequence[int | Float]) -> Constant:
    """An array or vector of scalars. Weights come this way, so there is no Constant for each."""
    element = type.parts[0]
    if all(number == numbers[0] for number in numbers):
        return filled(type, scalar(element, numbers[0])) if numbers else zero(type)
    if _is_string(type):
        text = "c" + quoted(bytes([n & 255 for n in numbers if isinstance(n, int)]))
    else:
        text = _sequence_text(type, [scalar_text(element, number) for number in numbers])
    constant = opaque(type, text)
    constant.element = lambda index: scalar(element, numbers[index])
    return constant
