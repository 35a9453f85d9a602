"""The encodings of the builtin attributes and locations."""

from __future__ import annotations

from pyopt.bytecode.encodings import (
    ATTRIBUTE,
    BLOB,
    NAME,
    NUMBER,
    STRING,
    TYPE,
    Encoding,
    EncodingError,
    Part,
    attribute_of,
    list_of,
    require,
    type_of,
)
from pyopt.bytecode.term_reader import TermReader
from pyopt.bytecode.term_writer import TermWriter
from pyopt.hints import Final
from pyopt.ir.attributes import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
)
from pyopt.ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    ElementsAttr,
    SparseElementsAttr,
    element_size,
    encode_element,
)
from pyopt.ir.floats import Float
from pyopt.ir.integers import MAX_CONSTANT_BITS, signed, unsigned
from pyopt.ir.locations import (
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
    UnknownLocation,
    fused,
)
from pyopt.ir.types import I64, ComplexType, FloatType, IndexType, IntegerType, ShapedType, Type
from pyopt.syntax.elements_parser import dense_data, sparse_problem
from pyopt.syntax.literals import pack_bits

# Numbers


def read_bits(r: TermReader, width: int) -> int:
    if width <= 8:
        return unsigned(r.byte(), width)
    r.expand(width // 8)
    words = [unsigned(r.signed(), 64) for _ in range(1 if width <= 64 else r.count())]
    data = b"".join([word.to_bytes(8, "little") for word in words])
    return unsigned(int.from_bytes(data, "little"), width)


def write_bits(w: TermWriter, bits: int, width: int) -> None:
    if width <= 8:
        w.sink.byte(bits)
        return
    data = bits.to_bytes(max((bits.bit_length() + 63) // 64, 1) * 8, "little")
    if width > 64:
        w.sink.number(len(data) // 8)
    for start in range(0, len(data), 8):
        w.sink.signed(signed(int.from_bytes(data[start : start + 8], "little"), 64))


def _read_number(r: TermReader) -> Attribute:
    type = r.type(r.number())
    if isinstance(type, FloatType):
        return FloatAttr(Float(type.format, read_bits(r, type.width)), type)
    require(isinstance(type, (IntegerType, IndexType)), "the type of a number")
    number = IntegerAttr(read_bits(r, type.width), type)
    require(number.value.bit_length() <= MAX_CONSTANT_BITS, f"at most {MAX_CONSTANT_BITS} bits")
    return number


def _write_number(w: TermWriter, number: IntegerAttr | FloatAttr) -> None:
    value, width = number.value, number.type.width
    w.sink.number(w.index_of(number.type))
    write_bits(w, value.bits if isinstance(value, Float) else unsigned(value, width), width)


# Elements


def _is_number(type: Type) -> bool:
    return isinstance(type, (IntegerType, IndexType, FloatType))


def _static(type: ShapedType) -> ShapedType:
    require(type.has_static_shape, "a static shape")
    return type


def _array(element: Type, count: int, data: bytes | memoryview) -> Attribute:
    size = element_size(element)
    require(isinstance(element, (IntegerType, FloatType)) and size, "an array of numbers")
    require(element.width in (1, size * 8) and len(data) == count * size, "the data of an array")
    numbers = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    if isinstance(element, FloatType):
        return DenseArrayAttr([Float(element.format, bits) for bits in numbers], element)
    return DenseArrayAttr(numbers, element)


def _array_data(array: DenseArrayAttr) -> bytes:
    return b"".join([encode_element(number, array.element_type) for number in array.values])


def _dense(type: ShapedType, stored: bytes | memoryview) -> Attribute:
    element = type.element_type
    require(_is_number(element) or isinstance(element, ComplexType), "elements that are numbers")
    data = dense_data(type, stored)
    if data is None:
        raise EncodingError("the size of a constant's data does not fit its type")
    return DenseElementsAttr(type, data)


def _dense_data(dense: DenseElementsAttr) -> bytes | memoryview:
    if dense.type.element_type.width != 1 or not dense.buffer:
        return dense.buffer
    return (b"\xff" if dense.scalar else b"\0") if dense.is_splat else pack_bits(dense.data)


def _read_strings(r: TermReader) -> Attribute:
    type: ShapedType = _STATIC_TYPE.read(r)
    element = type.element_type
    require(not _is_number(element) and not isinstance(element, ComplexType), "a type of strings")
    count = 1 if r.number() else type.num_elements
    return DenseStringsAttr(type, [r.string(r.number()) for _ in range(count)])


def _write_strings(w: TermWriter, dense: DenseStringsAttr) -> None:
    w.sink.number(w.index_of(dense.type))
    w.sink.number(int(dense.is_splat))
    for string in dense.strings:
        w.sink.number(w.index_of_string(string))


def _sparse(type: ShapedType, indices: DenseElementsAttr, values: ElementsAttr) -> Attribute:
    if not isinstance(values, (DenseElementsAttr, DenseStringsAttr)):
        raise EncodingError("expected the values of a sparse constant")
    is_bounded = not indices.is_splat or indices.type.num_elements <= max(type.rank, 1)
    require(indices.type.element_type is I64 and is_bounded, "the indices of a sparse constant")
    require(values.type.element_type is type.element_type, "values of the constant's type")
    sparse = SparseElementsAttr(type, indices, values)
    if problem := sparse_problem(sparse):
        raise EncodingError(problem)
    return sparse


# Others


def _read_entry(r: TermReader) -> tuple[str, Attribute]:
    name: str = NAME.read(r)
    require(name, "the name of an attribute")
    return name, r.attribute(r.number())


def _write_entry(w: TermWriter, entry: tuple[str, Attribute]) -> None:
    w.sink.number(w.index_of(StringAttr(entry[0])))
    w.sink.number(w.index_of(entry[1]))


def _range(filename: str, numbers: list[int]) -> Location:
    """A line and a column; then the last column, or the last line and column."""
    require(len(numbers) <= 4, "at most four numbers in a location")
    line, column = [*numbers, 0, 0][:2]
    end_line = numbers[2] if len(numbers) == 4 else line
    return FileLocation(filename, line, column, end_line, numbers[-1] if numbers[2:] else column)


def _position(at: FileLocation) -> list[object] | None:
    is_point = at.line == at.end_line and at.column == at.end_column
    return [at.filename, at.line, at.column] if is_point else None


def _whole(kind: type[Attribute], part: Part) -> Encoding:
    """An encoding whose one part is the attribute itself."""
    return Encoding(kind, [part], lambda attribute: [attribute], lambda attribute: attribute)


_NUMBER: Final = Part(_read_number, _write_number)
_STATIC_TYPE: Final = type_of(ShapedType).seen_as(_static, lambda type: type)
_LOCATION: Final = attribute_of(Location)
_SYMBOL: Final = attribute_of(SymbolRefAttr).seen_as(lambda symbol: symbol.root, SymbolRefAttr)
_RESOURCE: Final = Part(
    lambda r: r.resource(), lambda w, it: w.sink.number(w.index_of_resource(it))
)

ATTRIBUTES: Final[list[Encoding | None]] = [
    Encoding(ArrayAttr, [list_of(ATTRIBUTE)], lambda a: [a.items]),
    Encoding(
        DictionaryAttr,
        [list_of(Part(_read_entry, _write_entry))],
        lambda a: [list(a.entries.items())],
        lambda entries: DictionaryAttr(dict(entries)),
    ),
    Encoding(StringAttr, [STRING], lambda a: None if a.type else [a.value]),
    Encoding(StringAttr, [STRING, TYPE], lambda a: [a.value, a.type]),
    Encoding(SymbolRefAttr, [NAME], lambda a: None if a.nested else [a.root]),
    Encoding(SymbolRefAttr, [NAME, list_of(_SYMBOL)], lambda a: [a.root, a.nested]),
    Encoding(TypeAttr, [TYPE], lambda a: [a.value]),
    Encoding(UnitAttr, [], lambda a: []),
    _whole(IntegerAttr, _NUMBER),
    _whole(FloatAttr, _NUMBER),
    Encoding(CallSiteLocation, [_LOCATION, _LOCATION], lambda a: [a.callee, a.caller]),
    Encoding(FileLocation, [NAME, NUMBER, NUMBER], _position),
    Encoding(
        FusedLocation, [list_of(_LOCATION)], lambda a: None if a.metadata else [a.locations], fused
    ),
    Encoding(
        FusedLocation, [list_of(_LOCATION), ATTRIBUTE], lambda a: [a.locations, a.metadata], fused
    ),
    Encoding(NameLocation, [NAME, _LOCATION], lambda a: [a.name, a.child]),
    Encoding(UnknownLocation, [], lambda a: []),
    Encoding(DenseResourceAttr, [type_of(ShapedType), _RESOURCE], lambda a: [a.type, a.resource]),
    Encoding(
        DenseArrayAttr,
        [TYPE, NUMBER, BLOB],
        lambda a: [a.element_type, len(a.values), _array_data(a)],
        _array,
    ),
    Encoding(DenseElementsAttr, [_STATIC_TYPE, BLOB], lambda a: [a.type, _dense_data(a)], _dense),
    _whole(DenseStringsAttr, Part(_read_strings, _write_strings)),
    Encoding(
        SparseElementsAttr,
        [_STATIC_TYPE, attribute_of(DenseElementsAttr), attribute_of(ElementsAttr)],
        lambda a: [a.type, a.indices, a.nonzeros],
        _sparse,
    ),
    # Written as text, since only its number ties it to those inside other texts.
    Encoding(DistinctAttr, [ATTRIBUTE], lambda a: None),
    Encoding(
        FileLocation,
        [NAME, list_of(NUMBER)],
        lambda a: [a.filename, [a.line, a.column, a.end_line, a.end_column]],
        _range,
    ),
]
