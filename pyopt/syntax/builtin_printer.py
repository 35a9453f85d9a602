"""How the builtin types, attributes and locations are written."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING
from pyopt.ir.attributes import (
    UNIT,
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    IntegerSetAttr,
    OpaqueAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from pyopt.ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    ElementsAttr,
    SparseElementsAttr,
)
from pyopt.ir.integers import decimal_text
from pyopt.ir.locations import (
    UNKNOWN,
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    Location,
    NameLocation,
)
from pyopt.ir.types import (
    F64,
    I1,
    I64,
    BaseMemRefType,
    BaseTensorType,
    ComplexType,
    FloatType,
    FunctionType,
    OpaqueType,
    ShapedType,
    TupleType,
    Type,
    VectorType,
)
from pyopt.syntax.literals import (
    element_text,
    element_texts,
    keyword_or_quoted,
    nested_lists,
    pack_bits,
    quoted,
    size_text,
)

if TYPE_CHECKING:
    from pyopt.syntax.attribute_printer import AttributePrinter


def mnemonic_length(body: str) -> int:
    """How long the name is that the text of a dialect's term starts with."""
    for index, character in enumerate(body):
        if not (character.isascii() and character.isalnum()) and character not in "._":
            return index
    return len(body)


def dialect_term_text(sigil: str, namespace: str, body: str) -> str:
    """`!namespace.body` if that can be read back, and otherwise `!namespace<body>`."""
    rest = body[mnemonic_length(body) :]
    is_simple = not rest or (rest.startswith("<") and rest.endswith(">"))
    if is_simple and body[:1].isalpha():
        return f"{sigil}{namespace}.{body}"
    return f"{sigil}{namespace}<{body}>"


def _opaque_text(sigil: str, namespace: str, body: str) -> str:
    # NUL can only be inside a string here, and it marks placeholders in the printer's output.
    return dialect_term_text(sigil, namespace, body.replace("\0", "\\00"))


# Types


def print_type(p: AttributePrinter, type: Type) -> None:
    if isinstance(type, ShapedType):
        _shaped_type(p, type)
    elif isinstance(type, FunctionType):
        p.function_type(type.inputs, type.results)
    elif isinstance(type, ComplexType):
        p.write(f"complex<{type.part_type}>")
    elif isinstance(type, TupleType):
        p.write("tuple<")
        p.types(type.types)
        p.write(">")
    else:
        assert isinstance(type, OpaqueType)
        p.write(_opaque_text("!", type.namespace, type.body))


def _shaped_type(p: AttributePrinter, type: ShapedType) -> None:
    sizes = [size_text(size) for size in type.shape] if type.has_rank else ["*"]
    if isinstance(type, VectorType):
        p.write("vector<")
        sizes = [f"[{size}]" if type.scalable[i] else size for i, size in enumerate(sizes)]
    else:
        p.write("tensor<" if isinstance(type, BaseTensorType) else "memref<")
    p.write("x".join([*sizes, ""]))
    p.type(type.element_type)
    if isinstance(type, BaseTensorType) and type.encoding is not None:
        p.write(", ")
        p.attribute(type.encoding)
    elif isinstance(type, BaseMemRefType):
        for attribute in [type.layout, type.memory_space]:
            if attribute is not None:
                p.write(", ")
                _without_default_type(p, attribute)
    p.write(">")


# Attributes


def _without_default_type(p: AttributePrinter, attribute: Attribute) -> None:
    """Leaves out the type of a number that would be given that type anyway."""
    if isinstance(attribute, IntegerAttr) and attribute.type is I64:
        p.write(str(attribute.value))
    elif isinstance(attribute, FloatAttr) and attribute.type is F64:
        text = attribute.value.text()
        p.write(f"{text} : f64" if text.startswith("0x") else text)
    else:
        p.attribute(attribute)


def print_attribute(p: AttributePrinter, attribute: Attribute) -> None:
    """Writes an attribute other than a location, up to its `: type`."""
    if isinstance(attribute, IntegerAttr):
        is_bool = attribute.type is I1
        p.write(element_text(attribute.value, I1) if is_bool else decimal_text(attribute.value))
    elif isinstance(attribute, FloatAttr):
        p.write(attribute.value.text())
    elif isinstance(attribute, StringAttr):
        p.write(quoted(attribute.value))
    elif isinstance(attribute, ElementsAttr):
        _elements(p, attribute)
    elif isinstance(attribute, TypeAttr):
        p.type(attribute.value)
    elif isinstance(attribute, SymbolRefAttr):
        names = [attribute.root, *attribute.nested]
        p.write("::".join([symbol_text(name) for name in names]))
    elif isinstance(attribute, ArrayAttr):
        _array(p, attribute)
    elif isinstance(attribute, DictionaryAttr):
        p.attribute_dict(attribute.entries)
    elif isinstance(attribute, DistinctAttr):
        p.write("<")  # the number before it depends on the order of the final text
        if attribute.referenced is not UNIT:
            p.attribute(attribute.referenced)
        p.write(">")
    else:
        p.write(_leaf_text(attribute))


def symbol_text(name: str) -> str:
    return "@" + keyword_or_quoted(name) if name else "@<<INVALID EMPTY SYMBOL>>"


def _array(p: AttributePrinter, array: ArrayAttr) -> None:
    p.write("[")
    for index, item in enumerate(array.items):
        if index:
            p.write(", ")
        _without_default_type(p, item)
    p.write("]")


def _leaf_text(attribute: Attribute) -> str:
    if isinstance(attribute, AffineMapAttr):
        return f"affine_map<{attribute.value}>"
    if isinstance(attribute, IntegerSetAttr):
        return f"affine_set<{attribute.value}>"
    if isinstance(attribute, StridedLayoutAttr):
        strides = ", ".join([size_text(stride) for stride in attribute.strides])
        offset = f", offset: {size_text(attribute.offset)}" if attribute.offset else ""
        return f"strided<[{strides}]{offset}>"
    if isinstance(attribute, DenseArrayAttr):
        type = attribute.element_type
        if isinstance(type, FloatType):
            items = [number.text() for number in attribute.floats()]
        else:
            items = [element_text(value, type) for value in attribute.values]
        return f"array<{type}: {', '.join(items)}>" if items else f"array<{type}>"
    assert isinstance(attribute, OpaqueAttr)
    return _opaque_text("#", attribute.namespace, attribute.body)


def _is_elided(p: AttributePrinter, elements: ElementsAttr) -> bool:
    if isinstance(elements, SparseElementsAttr):
        return _is_elided(p, elements.indices) or _is_elided(p, elements.nonzeros)
    limit = p.options.elide_elements_above
    if limit is None or not isinstance(elements, (DenseElementsAttr, DenseStringsAttr)):
        return False
    return not elements.is_splat and elements.type.num_elements > limit


def _elements(p: AttributePrinter, elements: ElementsAttr) -> None:
    if _is_elided(p, elements):
        p.write("dense_resource<__elided__")
    elif isinstance(elements, DenseResourceAttr):
        p.write("dense_resource<")
        p.resource(elements.resource)
    elif isinstance(elements, SparseElementsAttr):
        p.write("sparse<")
        if elements.indices.type.num_elements > 0:
            _dense_literal(p, elements.indices, allow_hex=False)
            p.write(", ")
            _dense_literal(p, elements.nonzeros, allow_hex=True)
    else:
        p.write("dense<")
        _dense_literal(p, elements, allow_hex=True)
    p.write(">")


def _dense_literal(p: AttributePrinter, dense: ElementsAttr, allow_hex: bool) -> None:
    type = dense.type
    if isinstance(dense, DenseStringsAttr):
        texts = [quoted(string) for string in dense.strings]
    else:
        assert isinstance(dense, DenseElementsAttr)
        if (
            allow_hex
            and not dense.is_splat
            and 0 <= p.options.hex_elements_above < type.num_elements
        ):
            p.write('"0x')
            p.hex(pack_bits(dense.data) if type.element_type.width == 1 else dense.buffer)
            p.write('"')
            return
        texts = element_texts(dense)
    p.write(texts[0] if len(texts) == 1 else nested_lists(texts, type.shape))


# Locations


def print_location(p: AttributePrinter, location: Location) -> None:
    """Writes what is inside `loc(...)`."""
    pretty = p.options.pretty_debug_info
    if isinstance(location, FileLocation):
        p.write(location.filename.replace("\0", "\\00") if pretty else quoted(location.filename))
        p.write(_range_text(location))
    elif isinstance(location, NameLocation):
        p.string(location.name)
        if location.child is not UNKNOWN:
            p.write("(")
            p.term(location.child)
            p.write(")")
    elif isinstance(location, CallSiteLocation):
        _call_site(p, location, pretty)
    elif isinstance(location, FusedLocation):
        _fusion(p, location, pretty)
    else:
        p.write("[unknown]" if pretty else "unknown")


def _range_text(location: FileLocation) -> str:
    start = f":{location.line}:{location.column}"
    if location.end_line != location.line:
        return f"{start} to {location.end_line}:{location.end_column}"
    return start if location.end_column == location.column else f"{start} to :{location.end_column}"


def _call_site(p: AttributePrinter, site: CallSiteLocation, pretty: bool) -> None:
    is_short = isinstance(site.callee, NameLocation) and isinstance(site.caller, FileLocation)
    p.write("" if pretty else "callsite(")
    p.term(site.callee)
    p.write("\n at " if pretty and not is_short else " at ")
    p.term(site.caller)
    p.write("" if pretty else ")")


def _fusion(p: AttributePrinter, fusion: FusedLocation, pretty: bool) -> None:
    p.write("" if pretty else "fused")
    if fusion.metadata is not None:
        p.write("<")
        p.attribute(fusion.metadata)
        p.write(">")
    p.write("[")
    for index, location in enumerate(fusion.locations):
        if index:
            p.write(", ")
        p.term(location)
    p.write("]")
