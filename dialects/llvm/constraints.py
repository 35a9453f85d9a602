"""What the dialect's ops demand of types and attributes. The summaries are MLIR's."""

from __future__ import annotations

from pyopt.define import AttrConstraint, TypeConstraint, attrs
from pyopt.define.terms import DialectAttribute
from pyopt.define.types import any_of, exactly, i1, signless_integer
from pyopt.dialects.llvm import types
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import I1, ArrayAttr, Attribute, VectorType, declare_dialect

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser


def vector_of(element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        f"LLVM dialect-compatible vector of {element.summary}",
        lambda type: types.is_vector(type) and element.accepts(type.element_type),
        VectorType,
    )


def scalar_or_vector_of(element: TypeConstraint) -> TypeConstraint:
    return any_of(element, vector_of(element))


compatible = TypeConstraint("LLVM dialect-compatible type", types.is_compatible_outside)
primitive = TypeConstraint(
    "primitive LLVM type",
    lambda type: (
        types.is_compatible_outside(type)
        and not isinstance(type, types.VoidType | types.FunctionType)
    ),
)
loadable = TypeConstraint("LLVM type with size", types.is_loadable)
aggregate = TypeConstraint(
    "LLVM aggregate type", lambda type: isinstance(type, types.StructType | types.ArrayType)
)
token = exactly(types.TOKEN, "LLVM token type")
pointer = TypeConstraint("LLVM pointer type", kind=types.PointerType)
floating = TypeConstraint("floating point LLVM type", types.is_float)
vector = TypeConstraint("LLVM dialect-compatible vector type", types.is_vector, VectorType)

integers = scalar_or_vector_of(signless_integer)
booleans = scalar_or_vector_of(i1)
floats = scalar_or_vector_of(floating)
pointers = scalar_or_vector_of(pointer)

function_type = attrs.type_of(TypeConstraint("LLVM function type", kind=types.FunctionType))
bit = attrs.integer(I1)  # bool
bit.unwrap = attrs.boolean.unwrap


def is_named(attribute: Attribute | None, mnemonic: str) -> bool:
    """Whether this is an `#llvm.mnemonic`. Asking does not load the module that defines those."""
    return (
        isinstance(attribute, DialectAttribute)
        and attribute.mnemonic == mnemonic
        and attribute.dialect_name == "llvm"
    )


def named(mnemonic: str, summary: str = "") -> AttrConstraint:
    """An `#llvm.mnemonic`, which a format writes without that prefix."""

    def is_qualified(p: AttributeParser) -> bool:
        return p.byte_at(p.start) == ord("#")

    def parse(p: AttributeParser) -> Attribute:
        start = p.start
        if is_qualified(p):
            attribute = p.attribute()
        else:
            parse_body = declare_dialect("llvm").find_term("#", mnemonic)
            assert parse_body is not None
            p.enter()
            attribute = parse_body(p)
            p.leave()
        if not is_named(attribute, mnemonic):
            raise p.error("invalid kind of attribute specified", start)
        return attribute

    return AttrConstraint(
        summary,
        DialectAttribute,
        lambda attribute: is_named(attribute, mnemonic),
        parse=parse,
        print=lambda p, attribute: p.stripped(attribute),
        is_next=lambda p: is_qualified(p) or p.at("<"),
        convert=lambda attribute: attribute if is_named(attribute, mnemonic) else None,
    )


def array_of_named(mnemonic: str, summary: str) -> AttrConstraint:
    """An `ArrayAttr` of `#llvm.mnemonic`s."""
    return AttrConstraint(
        summary, ArrayAttr, lambda array: all(is_named(item, mnemonic) for item in array.items)
    )


access_groups = array_of_named("access_group", "LLVM dialect access group metadata array")
alias_scopes = array_of_named("alias_scope", "LLVM dialect alias scope array")
tbaa_tags = array_of_named("tbaa_tag", "LLVM dialect TBAA tag metadata array")
dereferenceable = named("dereferenceable", "LLVM dereferenceable attribute")
loop_annotation = named("loop_annotation")
memory_effects = named("memory_effects")
