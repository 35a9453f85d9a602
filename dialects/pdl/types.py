"""The types of pdl values, which stand for parts of the IR that a pattern meets."""

from __future__ import annotations

from pyopt.define import TypeConstraint
from pyopt.define.terms import Codec, DialectType, parameter
from pyopt.define.types import any_of
from pyopt.ir import Type, declare_dialect
from pyopt.syntax import AttributeParser


class PDLType(DialectType):
    """Any of the types below."""


class AttributeType(PDLType, name="pdl.attribute"):
    """An attribute."""


class OperationType(PDLType, name="pdl.operation"):
    """An op."""


class TypeType(PDLType, name="pdl.type"):
    """A type."""


class ValueType(PDLType, name="pdl.value"):
    """A value."""


def _parse_element(p: AttributeParser) -> Type:
    start, mnemonic = p.start, p.keyword()
    if mnemonic == "range":
        p.expect("<")
        nested = RangeType(_parse_element(p))
        raise p.error(f"element of pdl.range cannot be another range, but got'{nested}'", start)
    parse = declare_dialect("pdl").types.get(mnemonic)
    if parse is None:
        raise p.error(f"invalid 'pdl' type: `{mnemonic}'", start)
    return parse(p)


class RangeType(PDLType, name="pdl.range"):
    """Any number of things of one kind."""

    element: Type = parameter(Codec(_parse_element, lambda p, type: p.write(type.mnemonic), Type))
    syntax = "`<` $element `>`"


def element_of(type: Type) -> Type:
    """What a range holds, or else `type` itself."""
    return type.element if isinstance(type, RangeType) else type


def range_of(element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        f"range of {element.summary} values",
        lambda type: element.accepts(type.element),
        RangeType,
        RangeType(element.only) if element.only else None,
    )


def one_or_range_of(element: TypeConstraint) -> TypeConstraint:
    summary = f"single element or range of {element.summary}"
    return any_of(element, range_of(element), summary=summary)


any_handle = TypeConstraint("pdl type", lambda type: isinstance(type, PDLType))
attribute_handle = AttributeType.constraint("PDL handle to an `mlir::Attribute`")
operation_handle = OperationType.constraint("PDL handle to an `mlir::Operation *`")
type_handle = TypeType.constraint("PDL handle to an `mlir::Type`")
value_handle = ValueType.constraint("PDL handle for an `mlir::Value`")
type_range = range_of(type_handle)
value_range = range_of(value_handle)
type_or_range = one_or_range_of(type_handle)
value_or_range = one_or_range_of(value_handle)
