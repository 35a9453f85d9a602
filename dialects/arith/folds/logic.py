"""Folds of comparisons and selection."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.arith.numbers import RELATIONS, SWAPPED, is_poison
from pyopt.ir import I1, DenseElementsAttr, Float, FloatAttr, Value
from pyopt.rewrite import Folded, evaluate, folds


def _tested_bool(op: arith.CmpI) -> Value | None:
    """The `i1` that `op` only repeats: x != 0, ext(x) != 0 or x == 1."""
    value, test = op.lhs, (op.predicate, op.rhs.const)
    if test == ("ne", 0):
        if isinstance(value.producer, (arith.ExtUI, arith.ExtSI)):
            value = value.producer.input
    elif test != ("eq", 1):
        return None
    return value if value.type.element_type is I1 else None


@folds.on(arith.CmpI)
def fold_cmpi(op: arith.CmpI) -> Folded:
    lhs, rhs, predicate = op.lhs, op.rhs, op.predicate
    relation = RELATIONS[predicate[-2:]]
    if lhs is rhs:
        return int(relation(0, 0))
    if rhs.constant is not None:
        tested = _tested_bool(op)
        if tested is not None or lhs.constant is None:
            return tested
        if is_poison(lhs) or is_poison(rhs):
            return None
        return evaluate(op, relation, as_unsigned=predicate[0] == "u")
    if lhs.constant is None:
        return None
    op.predicate = SWAPPED[predicate]
    op.set_operands([rhs, lhs])
    return op


def compare_floats(predicate: str, lhs: Float, rhs: Float) -> bool:
    if predicate in ("true", "false"):
        return predicate == "true"
    order = lhs.compare(rhs)
    if order is None:
        return predicate[0] == "u"
    if predicate in ("ord", "uno"):
        return predicate == "ord"
    return RELATIONS[predicate[1:]](order, 0)


@folds.on(arith.CmpF)
def fold_cmpf(op: arith.CmpF) -> Folded:
    known = [c.value for c in (op.lhs.constant, op.rhs.constant) if isinstance(c, FloatAttr)]
    if len(known) == 2 or (known and known[0].is_nan):
        return int(compare_floats(op.predicate, known[0], known[-1]))
    return None


@folds.on(arith.Select)
def fold_select(op: arith.Select) -> Folded:
    condition, true, false = op.operands
    if true is false or condition.const == 1:
        return true
    if condition.const == 0 or is_poison(true):
        return false
    if is_poison(false):
        return true
    if op.type is I1 and true.const == 1 and false.const == 0:
        return condition
    match condition.producer:
        case arith.CmpI("eq" | "ne" as predicate, x, y) if {x, y} == {true, false}:
            return true if predicate == "ne" else false
    mask, first, second = condition.constant, true.constant, false.constant
    if (
        isinstance(mask, DenseElementsAttr)
        and isinstance(first, DenseElementsAttr)
        and isinstance(second, DenseElementsAttr)
    ):
        rows = zip(mask.values(), first.values(), second.values())
        return DenseElementsAttr.from_values(op.type, [a if bit else b for bit, a, b in rows])
    return None
