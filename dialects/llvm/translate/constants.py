"""Attributes as LLVM constants."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import Any, Sequence
from pyopt.ir import ArrayAttr, Attribute, DenseElementsAttr, Float, StringAttr, SymbolRefAttr, Type
from pyopt.ir.elements import DenseResourceAttr, SparseElementsAttr, element_size
from pyopt.ir.floats import FORMATS
from pyopt.llvmir import constants
from pyopt.llvmir.arrays import ArrayText, element_of
from pyopt.llvmir.constants import Constant
from pyopt.llvmir.translator import Translator, UntranslatableError
from pyopt.llvmir.types import ARRAY, FLOAT, INTEGER, STRUCT, VECTOR, IRType

# LLVM IR spells out every element of an array, so a huge splat cannot be written.
_MAX_ELEMENTS = 2**28
_MANY_ELEMENTS = 1024


def initial_value(attribute: Attribute, type: IRType, t: Translator) -> str:
    """The text of a global's value. That of a large array is made from its bytes, at the end."""
    dense = _contents(attribute) if isinstance(attribute, DenseResourceAttr) else attribute
    if isinstance(dense, DenseElementsAttr) and dense.type.num_elements >= _MANY_ELEMENTS:
        element, count = element_of(type), 1
        for part in type.nested():
            count *= part.count if part.kind == ARRAY else 1
        is_whole = count == dense.type.num_elements and not dense.is_splat
        if is_whole and element and _is_stored_as(dense.type.element_type, element):
            return t.module.defer(ArrayText(element).pieces(type, memoryview(dense.data)))
    return constant_of(dense, type, t)


def constant_of(attribute: Attribute, type: IRType, t: Translator) -> Constant:
    if attribute.scalar is not None and type.kind in (INTEGER, FLOAT):
        return constants.scalar(type, _number(attribute.scalar, type))
    match attribute:
        case llvm.UndefAttr() | llvm.PoisonAttr():
            return constants.undefined(type, attribute.mnemonic)
        case llvm.ZeroAttr():
            return constants.zero(type)
        case SymbolRefAttr() if attribute.root in t.symbols:
            return t.symbols[attribute.root]
        case StringAttr() if type.kind == ARRAY:
            return constants.from_numbers(type, attribute.value.encode("utf-8", "surrogateescape"))
        case ArrayAttr() if type.kind in (ARRAY, STRUCT) and len(attribute.items) == type.count:
            items = [constant_of(item, type.part(i), t) for i, item in enumerate(attribute.items)]
            return constants.aggregate(type, items)
        case SparseElementsAttr():
            return _dense(attribute.to_dense(), type)
        case DenseResourceAttr():
            return _dense(_contents(attribute), type)
        case DenseElementsAttr():
            return _dense(attribute, type)
    raise UntranslatableError(f"unsupported constant value for the type {type}")


def _is_stored_as(type: Type, stored: IRType) -> bool:
    is_converted = stored.kind == FLOAT and str(type) != stored.mangled
    return type.width == stored.width and not is_converted


def _number(number: int | Float, type: IRType) -> int | Float:
    """A float of a format that LLVM lacks is kept as its bits."""
    if isinstance(number, Float) and type.kind == INTEGER and number.format.width == type.width:
        return number.bits
    if type.kind != (FLOAT if isinstance(number, Float) else INTEGER):
        raise UntranslatableError(f"the constant does not match the expected type {type}")
    return number.convert(FORMATS[type.mangled])[0] if isinstance(number, Float) else number


def _contents(attribute: DenseResourceAttr) -> DenseElementsAttr:
    data, type = attribute.resource.data, attribute.type
    if data is None:
        raise UntranslatableError("resource does not exist")
    if len(data) != type.num_elements * element_size(type.element_type):
        raise UntranslatableError("raw data size does not match element type size")
    return DenseElementsAttr(type, data)


def _dense(attribute: DenseElementsAttr, type: IRType) -> Constant:
    leaf, count = type, 1
    while leaf.kind in (ARRAY, VECTOR):
        leaf, count = leaf.parts[0], count * leaf.count
    if not count:
        return constants.zero(type)
    if attribute.is_splat:
        item = _element(attribute.element(0), leaf)
        if count > _MAX_ELEMENTS and not item.is_zero:
            raise UntranslatableError(f"a constant of {count} elements is too large for LLVM IR")
        return constants.filled(type, item)
    if count != attribute.type.num_elements:
        raise UntranslatableError(f"the constant does not match the expected type {type}")
    return _nested(attribute.values(), type)


def _element(value: Any, type: IRType) -> Constant:
    if not isinstance(value, tuple):
        return constants.scalar(type, _number(value, type))
    if type.kind != STRUCT or type.count != 2:
        raise UntranslatableError("expected struct type to be a complex number")
    return constants.aggregate(type, list(map(_element, value, type.parts)))


def _nested(values: Sequence[Any], type: IRType) -> Constant:
    if type.kind not in (ARRAY, VECTOR):
        return _element(values[0], type)
    inner = type.parts[0]
    if inner.kind in (INTEGER, FLOAT) and _number(values[0], inner) == values[0]:
        return constants.from_numbers(type, values)
    step = len(values) // type.count
    rows = [_nested(values[start : start + step], inner) for start in range(0, len(values), step)]
    return constants.aggregate(type, rows)
