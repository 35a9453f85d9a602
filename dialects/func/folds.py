"""How the func dialect makes constants."""

from __future__ import annotations

from pyopt.dialects.func.ops import Constant
from pyopt.ir import Attribute, FunctionType, Operation, SymbolRefAttr, Type, declare_dialect


def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if isinstance(value, SymbolRefAttr) and not value.nested and isinstance(type, FunctionType):
        return Constant(value.root, type=type)
    return None


declare_dialect("func").materialize_constant = materialize_constant
