"""The frac dialect: exact fractions.

A fraction is kept in lowest terms, in two 64-bit integers. One that does not fit, or that has been
divided by zero, is undefined, and so is all that is computed from it. Hence no op can fail.
"""

import operator
from fractions import Fraction

from pyopt.extend import (
    COMMUTATIVE,
    CONSTANT,
    INTEGER,
    PURE,
    WRITE,
    DialectAttribute,
    DialectType,
    Effect,
    Op,
    attribute,
    declare_dialect,
    folds,
    operand,
    parameter,
    patterns,
    result,
    types,
)

LIMIT = 2**63


class RatioType(DialectType, name="frac.ratio"):
    """A fraction, or undefined."""


class Literal(DialectAttribute, name="frac.literal"):
    """A known fraction."""

    numerator: int = parameter(INTEGER)
    denominator: int = parameter(INTEGER)
    syntax = "`<` $numerator `over` $denominator `>`"

    @property
    def number(self):
        return Fraction(self.numerator, self.denominator)

    def problem(self):
        if self.denominator <= 0 or literal(self.number) is not self:
            return "expected a 64-bit fraction in lowest terms, with a positive denominator"
        return None


def literal(number):
    """The attribute for a `Fraction`, or None if it does not fit."""
    fits = abs(number.numerator) < LIMIT and number.denominator < LIMIT
    return Literal(number.numerator, number.denominator) if fits else None


ratio = RatioType.constraint("a ratio")


class Constant(Op, name="frac.constant", traits=PURE | CONSTANT):
    """A known fraction."""

    value = attribute(Literal.constraint("a literal fraction"))
    result = result(ratio)
    syntax = "$value attr-dict"


class Arithmetic(Op, traits=PURE):
    lhs = operand(ratio)
    rhs = operand(ratio)
    result = result(ratio)
    syntax = "$lhs `,` $rhs attr-dict"


class Add(Arithmetic, name="frac.add", traits=COMMUTATIVE):
    """The sum."""


class Sub(Arithmetic, name="frac.sub"):
    """The difference."""


class Mul(Arithmetic, name="frac.mul", traits=COMMUTATIVE):
    """The product."""


class Div(Arithmetic, name="frac.div"):
    """The quotient."""


class Less(Op, name="frac.less", traits=PURE):
    """Whether both are defined and the first is the smaller."""

    lhs = operand(ratio)
    rhs = operand(ratio)
    result = result(types.i1)
    syntax = "$lhs `,` $rhs attr-dict"


class Print(Op, name="frac.print"):
    """Writes a line to standard output."""

    value = operand(ratio)
    syntax = "$value attr-dict"

    def effects(self):
        return [Effect(WRITE)]


def known(value):
    """The `Fraction` that `value` is, if it is a constant."""
    return value.constant.number if isinstance(value.constant, Literal) else None


OPERATORS = {Add: operator.add, Sub: operator.sub, Mul: operator.mul, Div: operator.truediv}


@folds.on(Arithmetic)
def fold_arithmetic(op):
    lhs, rhs = known(op.lhs), known(op.rhs)
    if rhs == (0 if isinstance(op, Add | Sub) else 1):
        return op.lhs
    if lhs is None or rhs is None or (isinstance(op, Div) and rhs == 0):
        return None
    return literal(OPERATORS[type(op)](lhs, rhs))


declare_dialect("frac").materialize_constant = lambda value, type: Constant(value)


@patterns.on(Div)
def multiply_by_reciprocal(op, rw):
    """x / c  ->  x * (1 / c)"""
    divisor = known(op.rhs)
    if not divisor:
        return None
    return Mul(op.lhs, rw.emit(Constant(literal(1 / divisor))))
