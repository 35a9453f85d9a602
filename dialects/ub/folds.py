"""How the ub dialect makes constants."""

from __future__ import annotations

from pyopt.dialects.ub.ops import Poison
from pyopt.ir import Attribute, Operation, Type, declare_dialect


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    return Poison(value, type=type) if value.is_poison() else None


declare_dialect("ub").materialize_constant = materialize_constant
