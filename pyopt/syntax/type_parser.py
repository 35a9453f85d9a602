"""The builtin types. Each function starts at the type's keyword."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING
from pyopt.ir.attributes import (
    AffineMapAttr,
    Attribute,
    DictionaryAttr,
    IntegerAttr,
    StridedLayoutAttr,
    StringAttr,
)
from pyopt.ir.floats import FORMATS
from pyopt.ir.types import (
    INDEX,
    MAX_INTEGER_WIDTH,
    NONE,
    ComplexType,
    FloatType,
    IntegerType,
    MemRefType,
    TensorType,
    TupleType,
    Type,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
    is_tensor_element,
)
from pyopt.syntax.lexer import INTEGER

if TYPE_CHECKING:
    from pyopt.syntax.attribute_parser import AttributeParser


def is_composite_keyword(word: str) -> bool:
    return word in ("memref", "tensor", "vector", "complex", "tuple")


def is_scalar_keyword(word: str) -> bool:
    if word == "index" or word == "none" or word in FORMATS:
        return True
    prefix, _, width = word.partition("i")
    return prefix in ("", "s", "u") and width.isdigit()


def scalar_type(p: AttributeParser) -> Type:
    """The type that the current word names, which is not consumed."""
    word = p.word
    if word == "index":
        return INDEX
    if word == "none":
        return NONE
    if word in FORMATS:
        return FloatType(word)
    signedness, _, digits = word.partition("i")
    width = p.integer_at(p.end - len(digits), p.end)
    if width.bit_length() > 32:
        raise p.plain_error("invalid integer width")
    if width > MAX_INTEGER_WIDTH:
        raise p.plain_error(f"integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits")
    return IntegerType(width, signedness)


def composite_type(p: AttributeParser) -> Type:
    keyword, start = p.word, p.start
    p.advance()
    p.expect("<", f" in {keyword} type")
    if keyword == "memref":
        return _memref(p, start)
    if keyword == "tensor":
        return _tensor(p)
    if keyword == "vector":
        return _vector(p, start)
    return _complex(p) if keyword == "complex" else _tuple(p)


def _complex(p: AttributeParser) -> Type:
    start = p.start
    part_type = p.type()
    p.expect(">", " in complex type")
    if not isinstance(part_type, (IntegerType, FloatType)):
        raise p.plain_error("invalid element type for complex", start)
    return ComplexType(part_type)


def _tuple(p: AttributeParser) -> Type:
    types = [] if p.at(">") else p.types()
    p.expect(">", " in tuple type")
    return TupleType(types)


def _vector(p: AttributeParser, start: int) -> Type:
    shape: list[int] = []
    scalable: list[bool] = []
    while p.kind == INTEGER or p.at("["):
        scalable.append(p.accept("["))
        shape.append(p.static_dimension())
        if scalable[-1]:
            p.require("]", "missing ']' closing scalable dimension")
        p.dimension_separator()
    element_type = p.type()
    p.expect(">", " in vector type")
    if not element_type.is_vector_element():
        message = "failed to verify 'elementType': VectorElementTypeInterface instance"
        raise p.plain_error(message, start)
    if 0 in shape:
        sizes = ", ".join([str(size) for size in shape])
        raise p.plain_error(
            f"vector types must have positive constant sizes but got {sizes}", start
        )
    return VectorType(shape, element_type, scalable)


def _shape(p: AttributeParser) -> list[int] | None:
    """The sizes before an element type; None for `*x`."""
    if not p.accept("*"):
        return p.dimension_list()
    p.dimension_separator()
    return None


def _tensor(p: AttributeParser) -> Type:
    shape = _shape(p)
    element_start = p.start
    element_type = p.type()
    encoding = p.optional_attribute() if p.accept(",") else None
    p.expect(">", " in tensor type")
    if not is_tensor_element(element_type):
        raise p.plain_error("invalid tensor element type", element_start)
    if shape is not None:
        return TensorType(shape, element_type, encoding)
    if encoding is not None:
        raise p.plain_error("cannot apply encoding to unranked tensor")
    return UnrankedTensorType(element_type)


def _memref(p: AttributeParser, start: int) -> Type:
    shape = _shape(p)
    element_start = p.start
    element_type = p.type()
    if not element_type.is_memref_element():
        raise p.plain_error("invalid memref element type", element_start)
    layout, space = (None, None) if p.accept(">") else _layout_and_space(p, shape is not None)
    if shape is not None and (problem := layout_problem(layout, len(shape))):
        raise p.plain_error(problem, start)
    if space is not None and not is_memory_space(space):
        raise p.plain_error("unsupported memory space Attribute", start)
    if shape is None:
        return UnrankedMemRefType(element_type, space)
    return MemRefType(shape, element_type, layout, space)


def _layout_and_space(
    p: AttributeParser, is_ranked: bool
) -> tuple[Attribute | None, Attribute | None]:
    p.require(",", "expected ',' or '>' in memref type")
    if p.at(">"):
        raise p.wrong_token("expected list element")
    layout: Attribute | None = None
    space: Attribute | None = None
    while True:
        attribute = p.attribute()
        if not attribute.is_memref_layout():
            if space is not None:
                raise p.plain_error("multiple memory spaces specified in memref type")
            space = attribute
        elif not is_ranked:
            raise p.plain_error("cannot have affine map for unranked memref type")
        elif space is not None:
            raise p.plain_error("expected memory space to be last in memref type")
        else:
            layout = attribute
        if not p.more_until(">"):
            return layout, space


def is_memory_space(space: Attribute) -> bool:
    is_plain = isinstance(space, (IntegerAttr, StringAttr, DictionaryAttr))
    return is_plain or space.dialect_name != "builtin"


def layout_problem(layout: Attribute | None, rank: int) -> str:
    if isinstance(layout, StridedLayoutAttr) and len(layout.strides) != rank:
        return "expected the number of strides to match the rank"
    if isinstance(layout, AffineMapAttr) and layout.value.num_dims != rank:
        mismatch = f"{rank} != {layout.value.num_dims}"
        return f"memref layout mismatch between rank and affine map: {mismatch}"
    return ""
