"""Types, constants and names in C."""

from __future__ import annotations

from pyopt.dialects import emitc
from pyopt.hints import Sequence
from pyopt.ir import (
    BF16,
    F16,
    F32,
    F64,
    INDEX,
    Attribute,
    CompileError,
    DenseElementsAttr,
    Float,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    SymbolRefAttr,
    TensorType,
    TupleType,
    Type,
    TypeAttr,
    unsigned,
)
from pyopt.ir.floats.decimals import short_text
from pyopt.ir.types import is_unsigned

# The name, the suffix of a literal, and how many digits tell all numbers apart.
_FLOATS: dict[Type, tuple[str, str, int]] = {
    F16: ("_Float16", "f16", 5),
    BF16: ("__bf16", "bf16", 4),
    F32: ("float", "f", 9),
    F64: ("double", "", 17),
}


def identifier(op: Operation, name: str) -> str:
    """A symbol or a member, which must not turn into other code."""
    if not name or not all(c.isalnum() or c in "_$.:" for c in name):
        raise op.error(f"cannot be written as C, since {name!r} is not an identifier")
    return name


def type_text(op: Operation, type: Type) -> str:
    if isinstance(type, IntegerType) and emitc.is_integer(type):
        return "bool" if type.width == 1 else f"{'u' * is_unsigned(type)}int{type.width}_t"
    if type in _FLOATS:
        return _FLOATS[type][0]
    if type is INDEX or isinstance(type, emitc.PointerWide):
        return "size_t" if type is INDEX else str(type).partition(".")[2]
    if isinstance(type, emitc.OpaqueType):
        return type.text
    if isinstance(type, emitc.LValueType):
        return type_text(op, type.held)
    if isinstance(type, emitc.ArrayType):
        return declaration(op, type, "")
    if isinstance(type, emitc.PointerType) and not isinstance(type.pointee, emitc.ArrayType):
        return type_text(op, type.pointee) + "*"
    if isinstance(type, TupleType):
        return _tuple(op, [part for part in type.parts() if isinstance(part, Type)])
    if isinstance(type, TensorType) and type.has_static_shape:
        return f"Tensor<{', '.join([type_text(op, type.element_type), *map(str, type.shape)])}>"
    raise CompileError(op.location, f"cannot emit type '{type}'")


def _tuple(op: Operation, types: Sequence[Type]) -> str:
    return f"std::tuple<{', '.join([type_text(op, type) for type in types])}>"


def result_text(op: Operation, types: Sequence[Type]) -> str:
    return _tuple(op, types) if len(types) > 1 else type_text(op, types[0]) if types else "void"


def declaration(op: Operation, type: Type, name: str) -> str:
    if not isinstance(type, emitc.ArrayType):
        return f"{type_text(op, type)} {name}"
    sizes = "".join([f"[{size}]" for size in type.sizes])
    return f"{type_text(op, type.element)} {name}".rstrip() + sizes


def _number(op: Operation, number: object, type: Type) -> str:
    if isinstance(number, Float):
        if type not in _FLOATS:
            raise CompileError(
                op.location, "expected floating point attribute to be f16, bf16, f32 or f64"
            )
        if not number.is_finite:
            return "NAN" if number.is_nan else "-INFINITY" if number.is_negative else "INFINITY"
        _, suffix, digits = _FLOATS[type]
        if number.is_zero:
            return f"{'-' * number.is_negative}0.0e+00{suffix}"
        return short_text(number.format, number.bits, digits) + suffix
    if not isinstance(number, int):
        raise CompileError(op.location, f"cannot emit a constant of type '{type}'")
    if type is not INDEX and type.width == 1:
        return "true" if number else "false"
    return str(unsigned(number, type.width) if is_unsigned(type) else number)


def attribute_text(op: Operation, attribute: Attribute) -> str:
    if isinstance(attribute, IntegerAttr | FloatAttr):
        return _number(op, attribute.value, attribute.type)
    if isinstance(attribute, DenseElementsAttr):
        element = attribute.type.element_type
        return f"{{{', '.join([_number(op, number, element) for number in attribute.values()])}}}"
    if isinstance(attribute, emitc.OpaqueAttr):
        return attribute.text
    if isinstance(attribute, SymbolRefAttr) and not attribute.nested:
        return identifier(op, attribute.root)
    if isinstance(attribute, TypeAttr):
        return type_text(op, attribute.value)
    raise CompileError(op.location, f"cannot emit attribute: {attribute}")
