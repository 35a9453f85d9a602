"""Folds of the spirv dialect."""

from __future__ import annotations

from pyopt.dialects import spirv
from pyopt.hints import Callable
from pyopt.ir import Attribute, DenseElementsAttr, Operation, Type, declare_dialect
from pyopt.ir.integers import quotient
from pyopt.rewrite import Folded, evaluate, folds


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    is_possible = spirv.is_valid(type) and spirv.fits(value, type)
    return spirv.Constant(value, type=type) if is_possible else None


declare_dialect("spirv").materialize_constant = materialize_constant


# Each op's function, whether that reads its operands as unsigned, and its right identity.
_BINARY: dict[str, tuple[Callable[[int, int], int | None], bool, int | None]] = {
    "spirv.IAdd": (lambda a, b: a + b, False, 0),
    "spirv.ISub": (lambda a, b: a - b, False, None),
    "spirv.IMul": (lambda a, b: a * b, False, 1),
    "spirv.SDiv": (lambda a, b: quotient(a, b) if b else None, False, 1),
    "spirv.UDiv": (lambda a, b: a // b if b else None, True, 1),
    "spirv.UMod": (lambda a, b: a % b if b else None, True, None),
    "spirv.BitwiseAnd": (lambda a, b: a & b, False, -1),
    "spirv.BitwiseOr": (lambda a, b: a | b, False, 0),
    "spirv.BitwiseXor": (lambda a, b: a ^ b, False, 0),
}


@folds.on(*_BINARY)
def fold_binary(op: spirv.IntegerBinary) -> Folded:
    function, as_unsigned, identity = _BINARY[op.name]
    if op.rhs.const == 0 and op.name in ("spirv.IMul", "spirv.BitwiseAnd"):
        return op.rhs
    if identity is not None and op.rhs.const == identity:
        return op.lhs
    return evaluate(op, function, as_unsigned=as_unsigned)


@folds.on(spirv.Shift)
def fold_shift(op: spirv.Shift) -> Folded:
    if op.rhs.const == 0:
        return op.lhs
    width, is_left = op.type.element_type.width, op.name == "spirv.ShiftLeftLogical"
    return evaluate(
        op,
        lambda a, b: (a << b if is_left else a >> b) if 0 <= b < width else None,
        as_unsigned=op.name != "spirv.ShiftRightArithmetic",
    )


@folds.on("spirv.Not", "spirv.SNegate")
def fold_negation(op: spirv.IntegerUnary) -> Folded:
    inner = op.value.producer
    if inner is not None and inner.name == op.name:
        return inner.operands[0]
    return evaluate(op, lambda a: ~a if op.name == "spirv.Not" else -a)


@folds.on(spirv.Select)
def fold_select(op: spirv.Select) -> Folded:
    if op.true_value is op.false_value:
        return op.true_value
    if op.condition.const is None:
        return None
    return op.true_value if op.condition.const else op.false_value


@folds.on(spirv.CompositeExtract)
def fold_extract(op: spirv.CompositeExtract) -> Folded:
    whole = op.composite
    while isinstance(insert := whole.producer, spirv.CompositeInsert):
        if insert.indices == op.indices:
            return insert.member
        if insert.indices[0] == op.indices[0]:
            return None
        whole = insert.composite
    if len(op.indices) != 1:
        return None
    made = whole.producer
    if isinstance(made, spirv.CompositeConstruct):
        is_one_each = len(made.uses) == spirv.member_count(whole.type)
        return made.operands[op.indices[0]] if is_one_each else None
    if isinstance(whole.constant, DenseElementsAttr) and spirv.is_scalar(op.type):
        return whole.constant.element_attr(op.indices[0])
    return None
