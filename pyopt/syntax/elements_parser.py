"""The attributes that hold many numbers: `dense`, `sparse`, `dense_resource` and `array`."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Final, Sequence, final
from pyopt.ir.attributes import Attribute, DenseArrayAttr
from pyopt.ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    SparseElementsAttr,
    element_size,
    encode_element,
)
from pyopt.ir.floats import Float
from pyopt.ir.types import (
    I64,
    INDEX,
    ComplexType,
    FloatType,
    IntegerType,
    ShapedType,
    TensorType,
    Type,
    is_unsigned,
)
from pyopt.syntax.lexer import FLOAT, INTEGER, STRING, WORD, Lexer
from pyopt.syntax.number_lists import is_number_list, pack_number_list

if TYPE_CHECKING:
    from pyopt.syntax.attribute_parser import AttributeParser

_LONG_LIST: Final = 64  # in bytes of text


def literal_fits(magnitude: int, negative: bool, type: Type) -> bool:
    """Whether an integer literal is in range. A signless type takes either reading of its bits."""
    if negative:
        return magnitude > 0 and (magnitude - 1).bit_length() < type.width
    is_signed = type is INDEX or (isinstance(type, IntegerType) and type.signedness == "s")
    return magnitude == 0 or magnitude.bit_length() + int(is_signed) <= type.width


def hex_string(p: Lexer, start: int, end: int) -> bytes | None:
    """The bytes that the token `"0x..."` with this extent spells, if it is of that form."""
    if not p.data.startswith(b'"0x', start):
        return None
    from binascii import a2b_hex  # a shared library, which most runs can do without

    try:
        return a2b_hex(memoryview(p.data)[start + 3 : end - 1])
    except ValueError:
        return None


def _is_number(type: Type) -> bool:
    return type is INDEX or isinstance(type, (IntegerType, FloatType))


def _listed(numbers: Sequence[int]) -> str:
    return "[" + ", ".join([str(number) for number in numbers]) + "]"


@final
class _Token:
    """One element as written. Its value depends on the type, which comes later."""

    def __init__(self, p: Lexer, negative: bool) -> None:
        self.kind = p.kind
        self.start = p.start
        self.end = p.end
        self.negative = negative


@final
class _Literal:
    """Nested lists of elements, one element for a splat, or a string of hexadecimal data."""

    def __init__(self, parser: AttributeParser) -> None:
        self.p = parser
        self.shape: list[int] = []  # empty unless there are brackets
        self.tokens: list[_Token] = []
        self.may_be_hex = False

    def read(self, allow_hex: bool) -> None:
        self.may_be_hex = allow_hex and self.p.kind == STRING
        self.shape = self._item()

    def _item(self) -> list[int]:
        """Reads a list or an element, and gives its shape."""
        p = self.p
        if not p.accept("["):
            self._element()
            return []
        if p.accept("]"):
            return [0]
        p.enter()
        inner = self._item()
        count = 1
        while p.accept(","):
            if self._item() != inner:
                raise p.plain_error(
                    "tensor literal is invalid; ranks are not consistent between elements"
                )
            count += 1
        p.leave()
        p.expect("]")
        return [count, *inner]

    def _element(self) -> None:
        p = self.p
        if p.accept("("):
            p.enter()
            self._element()
            p.expect(",", " between complex elements")
            self._element()
            p.expect(")", " after complex elements")
            p.leave()
            return
        negative = p.accept("-")
        if p.kind != INTEGER and p.kind != FLOAT:
            if negative:
                raise p.plain_error("expected integer or floating point literal")
            if p.kind != STRING and not p.at("true") and not p.at("false"):
                raise p.plain_error("expected element literal of primitive type")
        self.tokens.append(_Token(p, negative))
        p.advance()

    def attribute(self, type: ShapedType, start: int) -> DenseElementsAttr | DenseStringsAttr:
        """The literal as a constant of `type`. Errors about the whole of it point at `start`."""
        p, element_type = self.p, type.element_type
        part_type = (
            element_type.part_type if isinstance(element_type, ComplexType) else element_type
        )
        if self.may_be_hex and _is_number(part_type):
            return DenseElementsAttr(type, self._hex_data(type, start))
        self._check_count(type, start)
        if not _is_number(part_type):
            return DenseStringsAttr(type, [self._string(token, start) for token in self.tokens])
        p.expand(len(self.tokens) * element_size(part_type))
        pieces = [
            encode_element(self._number(token, part_type), part_type) for token in self.tokens
        ]
        return DenseElementsAttr(type, b"".join(pieces))

    def _check_count(self, type: ShapedType, start: int) -> None:
        p, count, element_type = self.p, len(self.tokens), type.element_type
        if self.shape and tuple(self.shape) != type.shape:
            message = (
                f"inferred shape of elements literal ({_listed(self.shape)}) "
                f"does not match type ({_listed(type.shape)})"
            )
            raise p.plain_error(message, start)
        if count == 0 and type.num_elements > 0:
            message = f"parsed zero elements, but type ('{type}') expected at least 1"
            raise p.plain_error(message, start)
        parts = 2 if isinstance(element_type, ComplexType) else 1
        expected = parts * (type.num_elements if self.shape else 1)
        if count > 0 and count != expected:
            shown = type if self.shape else element_type
            message = f"parsed {count} elements, but type ('{shown}') expected {expected} elements"
            raise p.plain_error(message, start)

    def _hex_data(self, type: ShapedType, start: int) -> bytes | memoryview:
        p, token = self.p, self.tokens[0]
        data = hex_string(p, token.start, token.end)
        if data is None:
            message = "expected string containing hex digits starting with `0x`"
            raise p.plain_error(message, token.start)
        elements = dense_data(type, data)
        if elements is None:
            message = f"elements hex data size is invalid for provided type: '{type}'"
            raise p.plain_error(message, start)
        return elements

    def _string(self, token: _Token, start: int) -> str:
        p, resume = self.p, self.p.start
        p.rescan_from(token.start)
        if token.kind != STRING:
            raise p.plain_error(f"expected string token, got {p.spelling()}", start)
        text = p.string_value()
        p.rescan_from(resume)
        return text

    def _number(self, token: _Token, type: Type) -> int | Float:
        p, start = self.p, token.start
        if isinstance(type, FloatType):
            return p.float_at(token.kind, start, token.end, token.negative, type.format)
        if token.negative and is_unsigned(type):
            message = "expected unsigned integer elements, but parsed negative value"
            raise p.plain_error(message, start)
        if token.kind == WORD:
            if type.width != 1:
                raise p.plain_error("expected i1 type for 'true' or 'false' values", start)
            return int(p.data[start] == ord("t"))
        if token.kind == FLOAT:
            raise p.plain_error("expected integer elements, but parsed floating-point", start)
        magnitude = p.integer_at(start, token.end) if token.kind == INTEGER else 0
        if token.kind == STRING or not literal_fits(magnitude, token.negative, type):
            raise p.plain_error("integer constant out of range for type", start)
        return -magnitude if token.negative else magnitude


def dense_data(type: ShapedType, stored: bytes | memoryview) -> bytes | memoryview | None:
    """The data of a constant from its form in a file, where `i1` is packed; None if it is unfit."""
    size, count = element_size(type.element_type), type.num_elements
    if type.element_type.width != 1:
        return stored if len(stored) == size or len(stored) == size * count else None
    if stored == b"\x00" or stored == b"\xff":
        return bytes([stored[0] & 1])
    return _unpack_bits(stored, count) if len(stored) == (count + 7) // 8 else None


def _unpack_bits(packed: bytes | memoryview, count: int) -> bytes:
    """A byte for each of the first `count` bits."""
    digits = format(int.from_bytes(packed, "little"), f"0{len(packed) * 8}b").encode("ascii")
    return digits[::-1][:count].translate(bytes.maketrans(b"01", b"\x00\x01"))


def _given_or_trailing(p: AttributeParser, type: Type | None) -> Type:
    if type is not None:
        return type
    p.expect(":")
    return p.type()


def _literal_type(p: AttributeParser, given: Type | None, start: int) -> ShapedType:
    type = _given_or_trailing(p, given)
    if not isinstance(type, ShapedType):
        raise p.plain_error("elements literal must be a shaped type", start)
    if not type.has_static_shape:
        raise p.plain_error("elements literal type must have static shape", start)
    return type


def parse_dense(p: AttributeParser, type: Type | None) -> Attribute:
    start = p.start
    p.advance()
    p.expect("<", " after 'dense'")
    if p.at("[") and (quick := _dense_in_bulk(p, type)) is not None:
        return quick
    literal = _Literal(p)
    if not p.at(">"):
        literal.read(allow_hex=True)
    p.expect(">")
    return literal.attribute(_literal_type(p, type, start), start)


def _dense_in_bulk(p: AttributeParser, type: Type | None) -> Attribute | None:
    """Reads a long list of plain numbers and its type, or else consumes nothing."""
    start = p.start
    close = p.data.find(b">", start, p.limit)
    if close - start < _LONG_LIST or not is_number_list(text := p.data[start:close]):
        return None
    p.rescan_from(close + 1)
    if type is None and p.accept(":"):
        type = p.optional_type()
    if isinstance(type, ShapedType) and type.has_static_shape and _is_number(type.element_type):
        data = pack_number_list(text, type)
        if data is not None:
            return DenseElementsAttr(type, data)
    p.rescan_from(start)
    return None


def parse_sparse(p: AttributeParser, given: Type | None) -> Attribute:
    start = p.start
    p.advance()
    p.require("<", "Expected '<' after 'sparse'")
    indices, values = _Literal(p), _Literal(p)
    indices_start = values_start = p.start
    is_empty = p.at(">")
    if not is_empty:
        indices.read(allow_hex=False)
        p.expect(",")
        values_start = p.start
        values.read(allow_hex=True)
    p.expect(">")
    type = _literal_type(p, given, start)
    indices_type = TensorType(indices.shape or [0 if is_empty else 1, type.rank], I64)
    values_type = TensorType(values.shape or [indices_type.shape[0]], type.element_type)
    coordinates = indices.attribute(indices_type, indices_start)
    assert isinstance(coordinates, DenseElementsAttr)
    sparse = SparseElementsAttr(type, coordinates, values.attribute(values_type, values_start))
    if problem := sparse_problem(sparse):
        raise p.plain_error(problem, start)
    return sparse


def sparse_problem(sparse: SparseElementsAttr) -> str:
    shape, indices, values = (
        sparse.type.shape,
        sparse.indices.type.shape,
        sparse.nonzeros.type.shape,
    )
    if len(values) != 1:
        return "expected 1-d tensor for sparse element values"
    if indices != (values[0], len(shape)) and (indices != values or len(shape) != 1):
        return (
            f"expected shape ({_listed(shape)}); inferred shape of indices literal "
            f"({_listed(indices)}); inferred shape of values literal ({_listed(values)})"
        )
    for number, coordinate in enumerate(sparse.coordinates()):
        for dimension, index in enumerate(coordinate):
            if not 0 <= index < shape[dimension]:
                return (
                    f"sparse index #{number} is not contained within the value shape, with "
                    f"index={_listed([part % 2**64 for part in coordinate])}, "
                    f"and type='{sparse.type}'"
                )
    return ""


def parse_dense_resource(p: AttributeParser, given: Type | None) -> Attribute:
    p.advance()
    p.expect("<", " after 'dense_resource'")
    resource = p.resource()
    p.expect(">")
    type_start = p.start
    type = _given_or_trailing(p, given)
    if not isinstance(type, ShapedType):
        raise p.plain_error("`dense_resource` expected a shaped type", type_start)
    return DenseResourceAttr(type, resource)


def parse_dense_array(p: AttributeParser) -> Attribute:
    p.advance()
    p.expect("<", " after 'array'")
    type_start = p.start
    if not p.at_type():
        error = p.plain_error("expected an integer or floating point type", type_start)
        raise p.wrong_token("expected non-function type").followed_by(error)
    type = p.type()
    if not _is_number(type) or type is INDEX:
        raise p.plain_error(f"expected integer or float type, got: '{type}'", type_start)
    if type.width != 1 and type.width % 8 != 0:
        raise p.plain_error("element type bitwidth must be a multiple of 8", type_start)
    values: list[int | Float] = []
    if not p.at(">"):
        p.expect(":", " after dense array type")
        values.append(_array_element(p, type))
        while p.accept(","):
            values.append(_array_element(p, type))
    p.expect(">", " to close an array attribute")
    return DenseArrayAttr(values, type)


def _array_element(p: AttributeParser, type: Type) -> int | Float:
    if isinstance(type, FloatType):
        return p.float_literal(type.format)
    negative = p.accept("-")
    if p.at("true") or p.at("false"):
        if type.width != 1:
            raise p.plain_error("expected i1 type for 'true' or 'false' values")
        return p.integer()
    if p.kind != INTEGER:
        raise p.plain_error("expected integer literal")
    magnitude = p.integer_value()
    p.advance()
    if type.width == 1:
        raise p.plain_error("expected 'true' or 'false' values for i1 type")
    if not literal_fits(magnitude, negative, type):
        raise p.plain_error("integer constant out of range")
    p.expand(element_size(type))
    return -magnitude if negative else magnitude
