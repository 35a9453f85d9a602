"""The ops of the ub dialect."""

from __future__ import annotations

from pyopt.define import AttrConstraint, Op, attribute, result
from pyopt.define.terms import DialectAttribute
from pyopt.define.types import any_type
from pyopt.ir import CONSTANT, PURE, TERMINATOR, Attribute, Value


class PoisonAttr(DialectAttribute, name="ub.poison"):
    """The constant that stands for a value that must not be relied on."""

    def is_poison(self) -> bool:
        return True


POISON = PoisonAttr()
_any_poison = AttrConstraint("PoisonAttrInterface instance", test=lambda value: value.is_poison())


class Poison(Op, name="ub.poison", traits=PURE | CONSTANT):
    """A poison value of any type."""

    value: Attribute = attribute(_any_poison, default=POISON)
    result: Value = result(any_type)
    syntax = "attr-dict (`<` $value^ `>`)? `:` type($result)"


class Unreachable(Op, name="ub.unreachable", traits=TERMINATOR):
    """Ends a block that control never reaches."""

    syntax = "attr-dict"
