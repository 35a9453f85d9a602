"""The folds of the arith dialect, and how it makes constants."""

from __future__ import annotations

from pyopt.dialects import ub
from pyopt.dialects.arith import Constant
from pyopt.dialects.arith.folds import casts, floats, integers, logic  # noqa: F401
from pyopt.ir import Attribute, Operation, Type, declare_dialect


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if value.is_poison():
        return ub.Poison(value, type=type)
    return Constant(value) if Constant.can_hold(value, type) else None


declare_dialect("arith").materialize_constant = materialize_constant
