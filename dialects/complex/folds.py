"""The folds of the complex dialect, and how it makes constants."""

from __future__ import annotations

from pyopt.dialects import complex
from pyopt.ir import (
    ArrayAttr,
    Attribute,
    ComplexType,
    Float,
    Operation,
    Type,
    Value,
    declare_dialect,
)
from pyopt.ir.dialect import find_dialect
from pyopt.rewrite import Folded, folding, folds


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if isinstance(value, ArrayAttr) and isinstance(type, ComplexType):
        fits = [part.type for part in value.items] == [type.part_type] * 2
        return complex.Constant(value, type=type) if fits else None
    return folding.materialize_constant(find_dialect("arith"), value, type)


declare_dialect("complex").materialize_constant = materialize_constant


def _known_parts(value: Value) -> list[Float]:
    """The two parts of a constant; empty for any other value."""
    items = value.constant.items if isinstance(value.constant, ArrayAttr) else ()
    return [item.scalar for item in items if isinstance(item.scalar, Float)]


def _is_real(value: Value, number: float) -> bool:
    return [float(part) for part in _known_parts(value)] == [number, 0.0]


@folds.on(complex.Bitcast)
def fold_bitcast(op: complex.Bitcast) -> Folded:
    return op.operand if op.operand.type is op.type else None


@folds.on(complex.Create)
def fold_create(op: complex.Create) -> Folded:
    match op.real.producer, op.imaginary.producer:
        case complex.Re(first), complex.Im(second) if first is second:
            return first
    return None


@folds.on(complex.Re, complex.Im)
def fold_part(op: complex.Measure) -> Folded:
    position, whole = int(isinstance(op, complex.Im)), op.complex
    if isinstance(whole.constant, ArrayAttr):
        return whole.constant.items[position]
    return whole.producer.operands[position] if isinstance(whole.producer, complex.Create) else None


@folds.on(complex.Add)
def fold_add(op: complex.Add) -> Folded:
    for difference, other in (op.lhs.producer, op.rhs), (op.rhs.producer, op.lhs):
        if (
            isinstance(difference, complex.Sub)
            and difference.rhs is other
            and "reassoc" in op.fastmath
        ):
            return difference.lhs
    return op.lhs if _is_real(op.rhs, 0.0) else None


@folds.on(complex.Sub)
def fold_sub(op: complex.Sub) -> Folded:
    total = op.lhs.producer
    if isinstance(total, complex.Add) and total.rhs is op.rhs and "reassoc" in op.fastmath:
        return total.lhs
    return op.lhs if _is_real(op.rhs, 0.0) else None


@folds.on(complex.Mul)
def fold_mul(op: complex.Mul) -> Folded:
    return op.lhs if _is_real(op.rhs, 1.0) else None


@folds.on(complex.Div)
def fold_div(op: complex.Div) -> Folded:
    return op.lhs if _is_real(op.rhs, 1.0) else None


_UNDOES: dict[type[Operation], type[complex.Unary]] = {
    complex.Neg: complex.Neg,
    complex.Conj: complex.Conj,
    complex.Exp: complex.Log,
}


@folds.on(*_UNDOES)
def fold_inverse(op: complex.Unary) -> Folded:
    inner = op.complex.producer
    return inner.complex if isinstance(inner, _UNDOES[type(op)]) else None
