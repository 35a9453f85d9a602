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


def _is_neutral(op: complex.Binary, zero: float) -> bool:
    """Whether both parts of `op.rhs` are the zero that changes no sum or difference."""
    parts = _known_parts(op.rhs)
    return bool(parts) and all(x.is_zero if "nsz" in op.fastmath else x.equals(zero) for x in parts)


def _may_cancel(op: complex.Binary) -> bool:
    return {"reassoc", "nsz"} <= op.fastmath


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
        if isinstance(difference, complex.Sub) and difference.rhs is other and _may_cancel(op):
            return difference.lhs
    return op.lhs if _is_neutral(op, -0.0) else None


@folds.on(complex.Sub)
def fold_sub(op: complex.Sub) -> Folded:
    total = op.lhs.producer
    if isinstance(total, complex.Add) and total.rhs is op.rhs and _may_cancel(op):
        return total.lhs
    return op.lhs if _is_neutral(op, 0.0) else None


@folds.on(complex.Mul, complex.Div)
def fold_by_one(op: complex.Binary) -> Folded:
    """Each part gains the other times zero, which can change a zero's sign or give NaN."""
    is_one = [float(part) for part in _known_parts(op.rhs)] == [1.0, 0.0]
    return op.lhs if is_one and {"nnan", "nsz"} <= op.fastmath else None


_UNDOES: dict[type[Operation], type[complex.Unary]] = {
    complex.Neg: complex.Neg,
    complex.Conj: complex.Conj,
    complex.Exp: complex.Log,
}


@folds.on(*_UNDOES)
def fold_inverse(op: complex.Unary) -> Folded:
    inner = op.complex.producer
    return inner.complex if isinstance(inner, _UNDOES[type(op)]) else None
