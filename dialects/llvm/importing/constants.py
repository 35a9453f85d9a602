"""Constants: attributes where one can hold them, and otherwise ops at the start of their region."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.importing.importer import Importer, Instruction, convert
from pyopt.dialects.llvm.importing.listing import bytes_of, text_of, tokens_of
from pyopt.dialects.llvm.importing.reader import Operand
from pyopt.hints import Iterable, Sequence
from pyopt.ir import (
    F32,
    F64,
    I1,
    I32,
    UNKNOWN,
    Attribute,
    DenseElementsAttr,
    Float,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    Type,
    Value,
    VectorType,
)

_WITHOUT_PARTS = {
    "null": llvm.Zero,
    "zeroinitializer": llvm.Zero,
    "none": llvm.NoneToken,
    "undef": llvm.Undef,
    "poison": llvm.Poison,
}
_PACKED_ELEMENTS = ("i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64")


def value(operand: Operand, im: Importer) -> Value:
    if operand.is_local:
        return im.locals[operand.word]
    if operand not in im.constants:
        at = im.b.after(im.last_constant) if im.last_constant else im.b.at_start(im.entry)
        with at, im.b.located(UNKNOWN):
            for part in reversed(_parts_with_ops(operand, im)):
                value(part, im)
            with im.b.after(im.last_constant) if im.last_constant else im.b.guard():
                im.last_constant = _build(operand, im)
        im.constants[operand] = im.last_constant.result
    return im.constants[operand]


def values(operands: Iterable[Operand], im: Importer) -> list[Value]:
    return [value(operand, im) for operand in operands]


def _elements(constant: Operand) -> list[Operand]:
    is_splat = constant.word == "splat"
    return constant.parts * constant.type.shape[0] if is_splat else constant.parts


def _parts_with_ops(constant: Operand, im: Importer) -> list[Operand]:
    """LLVM keeps a row of ordinary numbers as bytes, and any other part as a constant."""
    parts = constant.parts
    if constant.word == "splat" and llvm.is_scalable(constant.type):
        return []
    if constant.word == "zeroinitializer":
        return [_zero(type, im) for type in _part_types(constant.type)]
    if constant.word == "shufflevector":
        return parts[:2]
    is_row = constant.word in ("[", "<", "splat") and not isinstance(constant.type, llvm.StructType)
    is_packed = is_row and all(p.is_number and str(p.type) in _PACKED_ELEMENTS for p in parts)
    return [] if is_packed else parts


def _part_types(type: Type) -> Sequence[Type]:
    if isinstance(type, llvm.ArrayType):
        return [type.element] if type.size else []
    if isinstance(type, llvm.StructType):
        return type.fields
    return [type.element_type] if isinstance(type, VectorType) else []


def _zero(type: Type, im: Importer) -> Operand:
    words = {IntegerType: "0", FloatType: "0.000000e+00", llvm.PointerType: "null"}
    return im.reader(
        ["false" if type is I1 else words.get(type.__class__, "zeroinitializer")]
    ).operand(type)


def _build(constant: Operand, im: Importer) -> Operation:
    b, word, type = im.b, constant.word, constant.type
    if (attribute := attribute_of(constant)) is not None:
        return b.insert(llvm.Constant(attribute, type=type))
    if word in _WITHOUT_PARTS:
        return b.insert(_WITHOUT_PARTS[word].create([], [type]))
    if word[0] == "@":
        return b.insert(llvm.AddressOf(im.symbol(word), type=type))
    if word == "dso_local_equivalent":
        return b.insert(llvm.DSOLocalEquivalent(im.symbol(constant.tokens[1]), type=type))
    if word == "blockaddress":
        return b.insert(llvm.BlockAddress(_block_address(constant, im), type=type))
    if word == "splat" and llvm.is_scalable(type):
        return _scalable_splat(constant, im)
    if word == "splat" or constant.is_aggregate:
        return _inserted(_elements(constant), type, im)
    if word in ("no_cfi", "ptrauth") or constant.is_number:
        raise im.error(f"unhandled constant: {' '.join(constant.tokens)}")
    return _expression(constant.tokens, im)


def _expression(tokens: list[str], im: Importer) -> Operation:
    r = im.reader(tokens[1:])
    flags = [flag for flag in r.expression_flags() if flag != "inrange"]
    tokens = [tokens[0], *flags, *r.tokens[r.position + 1 : -2]]
    op = convert(Instruction(tokens, im.scope), im)
    assert op is not None
    return op


def _scalable_splat(constant: Operand, im: Importer) -> Operation:
    """LLVM has it as a shuffle of an insertion."""
    type, (element,) = constant.type, constant.parts
    lane = im.reader(tokens_of("i64 0")).operand()
    poison = im.reader(["poison"]).operand(type)
    vector, position, item = values([poison, lane, element], im)
    with im.b.after(im.last_constant or im.entry.ops[0]):
        first = im.b.emit(llvm.InsertElement(vector, item, position))
        return im.b.insert(llvm.ShuffleVector(first, vector, (0,) * type.shape[0]))


def _inserted(elements: list[Operand], type: Type, im: Importer) -> Operation:
    op: Operation = im.b.insert(llvm.Undef(type=type))
    for index, item in enumerate(values(elements, im)):
        if isinstance(type, VectorType):
            op = im.b.insert(llvm.InsertElement(op.result, item, llvm.constant(im.b, index, I32)))
        else:
            op = im.b.insert(llvm.InsertValue(op.result, item, (index,)))
    return op


def _block_address(constant: Operand, im: Importer) -> llvm.BlockAddressAttr:
    name, label = constant.tokens[2], constant.tokens[4]
    function = next(function for function in im.listing.functions if function.name == name)
    tag = llvm.BlockTagAttr(function.tags[label])
    return llvm.BlockAddressAttr(SymbolRefAttr(im.symbol(name)), tag)


# As attributes


def attribute_of(constant: Operand) -> Attribute | None:
    type, word = constant.type, constant.word
    if word.startswith('c"'):
        return StringAttr(text_of(word))
    if isinstance(type, IntegerType) and constant.is_number:
        return IntegerAttr(constant.integer, type)
    if isinstance(type, FloatType) and constant.is_number:
        return FloatAttr(_float(word, type), type)
    shaped = _shaped_type(type)
    if shaped is None:
        return None
    if word == "zeroinitializer":
        element = shaped.element_type
        zero = Float(element.format, 0) if isinstance(element, FloatType) else 0
        return DenseElementsAttr.splat(shaped, zero)
    numbers: list[int | Float] = []
    return DenseElementsAttr.from_values(shaped, numbers) if _collect(constant, numbers) else None


def _shaped_type(type: Type) -> Type | None:
    """Nested arrays of numbers as a tensor, or as a vector if they end in one."""
    shape: list[int] = []
    while isinstance(type, llvm.ArrayType):
        shape, type = [*shape, type.size], type.element
    if not isinstance(type.element_type, IntegerType | FloatType) or llvm.is_scalable(type):
        return None
    if isinstance(type, VectorType):
        return None if 0 in shape else VectorType([*shape, *type.shape], type.element_type)
    return TensorType(shape, type) if shape else None


def _collect(constant: Operand, numbers: list[int | Float]) -> bool:
    """Adds the numbers in `constant`, and tells whether it has nothing else."""
    type, word = constant.type, constant.word
    if word.startswith('c"'):
        numbers += bytes_of(word)
    elif constant.is_number:
        numbers.append(_float(word, type) if isinstance(type, FloatType) else constant.integer)
    else:
        is_listed = constant.is_aggregate or word == "splat"
        return is_listed and all(_collect(part, numbers) for part in _elements(constant))
    return True


def _float(word: str, type: FloatType) -> Float:
    """In hexadecimal, a letter names the format; without one the bits are a double's."""
    if not word.startswith("0x"):
        return type.format.from_python(float(word))
    if word[2] in "HRKL":
        digits = word[19:] + word[3:19] if word[2] == "L" else word[3:]
        return Float(type.format, int(digits, 16))
    bits = int(word, 16)
    if type is F32 and bits >> 52 & 0x7FF == 0x7FF:  # converting would make a NaN quiet
        return Float(type.format, bits >> 63 << 31 | bits >> 29 & 0x7FFFFFFF)
    return (
        Float(F64.format, bits) if type is F64 else Float(F64.format, bits).convert(F32.format)[0]
    )
