"""Folds of the spirv dialect."""

from __future__ import annotations

import operator

from pyopt.dialects import spirv
from pyopt.hints import Callable
from pyopt.ir import Attribute, DenseElementsAttr, Operation, Type, Value, declare_dialect, unsigned
from pyopt.ir.integers import quotient
from pyopt.rewrite import Folded, evaluate, folds
from pyopt.rewrite.folding import constant_attr


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    is_possible = spirv.is_valid(type) and spirv.fits(value, type)
    return spirv.Constant(value, type=type) if is_possible else None


declare_dialect("spirv").materialize_constant = materialize_constant


class _Rule:
    """An op on two integers. It ignores a right operand of `identity`, and gives `fixed[y]` for y.

    Of equal operands it gives `twice`: a number, or _EITHER.
    """

    def __init__(
        self,
        function: Callable[[int, int], int | None],
        identity: int | None = None,
        fixed: dict[int, int] | None = None,
        twice: int | str | None = None,
    ) -> None:
        self.function = function
        self.identity = identity
        self.fixed = fixed or {}
        self.twice = twice


_EITHER = "either"
_RULES: dict[type[Operation], _Rule] = {
    spirv.IAdd: _Rule(operator.add, 0),
    spirv.ISub: _Rule(operator.sub, twice=0),
    spirv.IMul: _Rule(operator.mul, 1, {0: 0}),
    spirv.SDiv: _Rule(lambda a, b: quotient(a, b) if b else None, 1),
    spirv.UDiv: _Rule(lambda a, b: a // b if b else None, 1),
    spirv.SRem: _Rule(lambda a, b: a - b * quotient(a, b) if b else None, fixed={1: 0}),
    spirv.SMod: _Rule(lambda a, b: a % b if b else None, fixed={1: 0}),
    spirv.UMod: _Rule(lambda a, b: a % b if b else None, fixed={1: 0}),
    spirv.BitwiseAnd: _Rule(operator.and_, -1, {0: 0}, _EITHER),
    spirv.BitwiseOr: _Rule(operator.or_, 0, {-1: -1}, _EITHER),
    spirv.BitwiseXor: _Rule(operator.xor, 0, twice=0),
    spirv.IEqual: _Rule(operator.eq, twice=1),
    spirv.INotEqual: _Rule(operator.ne, twice=0),
    spirv.LogicalEqual: _Rule(operator.eq, twice=1),
    spirv.LogicalNotEqual: _Rule(operator.ne, 0, twice=0),
    spirv.SLessThan: _Rule(operator.lt, twice=0),
    spirv.ULessThan: _Rule(operator.lt, twice=0),
    spirv.SLessThanEqual: _Rule(operator.le, twice=1),
    spirv.ULessThanEqual: _Rule(operator.le, twice=1),
    spirv.SGreaterThan: _Rule(operator.gt, twice=0),
    spirv.UGreaterThan: _Rule(operator.gt, twice=0),
    spirv.SGreaterThanEqual: _Rule(operator.ge, twice=1),
    spirv.UGreaterThanEqual: _Rule(operator.ge, twice=1),
}


@folds.on(*_RULES)
def fold_binary(op: Operation) -> Folded:
    lhs, rhs = op.operands
    rule, right = _RULES[type(op)], rhs.const
    if isinstance(op.type, spirv.MatrixType):
        return None
    if isinstance(right, int):
        is_idle_mask = isinstance(op, spirv.BitwiseAnd) and _keeps_all_bits(lhs, right)
        if right == rule.identity or is_idle_mask:
            return lhs
        if right in rule.fixed:
            return rhs if rule.fixed[right] == right else constant_attr(0, op.type)
    if lhs is rhs and rule.twice is not None:
        return lhs if isinstance(rule.twice, str) else constant_attr(rule.twice, op.type)
    if isinstance(op, spirv.SDiv | spirv.SRem | spirv.SMod) and _may_overflow(op):
        return None
    return evaluate(op, rule.function, as_unsigned=op.name.startswith("spirv.U"))


def _keeps_all_bits(value: Value, mask: int) -> bool:
    made = value.producer
    if not isinstance(made, spirv.UConvert):
        return False
    return unsigned(~mask, made.operands[0].type.element_type.width) == 0


def _may_overflow(op: Operation) -> bool:
    least = -(2 ** (op.type.element_type.width - 1))
    return evaluate(op, lambda a, b: None if (a, b) == (least, -1) else 0) is None


@folds.on(spirv.LogicalAnd, spirv.LogicalOr)
def fold_connective(op: spirv.LogicalBinary) -> Folded:
    if op.rhs.const is None:
        return None
    return op.lhs if bool(op.rhs.const) == isinstance(op, spirv.LogicalAnd) else op.rhs.constant


@folds.on(spirv.Shift)
def fold_shift(op: spirv.Shift) -> Folded:
    if op.rhs.const == 0:
        return op.lhs
    width, is_left = op.type.element_type.width, isinstance(op, spirv.ShiftLeftLogical)
    return evaluate(
        op,
        lambda a, b: (a << b if is_left else a >> b) if 0 <= b < width else None,
        as_unsigned=not isinstance(op, spirv.ShiftRightArithmetic),
    )


@folds.on(spirv.Not, spirv.LogicalNot, spirv.SNegate)
def fold_negation(op: spirv.IntegerUnary | spirv.LogicalUnary) -> Folded:
    inner = op.value.producer
    if inner is not None and inner.name == op.name:
        return inner.operands[0]
    return evaluate(op, lambda a: -a if isinstance(op, spirv.SNegate) else ~a)


@folds.on(spirv.Select)
def fold_select(op: spirv.Select) -> Folded:
    if op.true_value is op.false_value:
        return op.true_value
    if op.condition.const is not None:
        return op.true_value if op.condition.const else op.false_value
    if not spirv.is_vector(op.condition.type):
        return None
    return evaluate(op, lambda condition, a, b: a if condition else b)


@folds.on(spirv.Bitcast)
def fold_bitcast(op: spirv.Bitcast) -> Folded:
    inner = op.value.producer
    if not isinstance(inner, spirv.Bitcast):
        return None
    if inner.value.type is op.type:
        return inner.value
    op.value = inner.value
    return op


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
