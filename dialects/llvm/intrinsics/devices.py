"""What the dialects of particular GPUs share."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, optional_attribute, result
from pyopt.dialects.llvm.attributes.functions import ConstantRangeAttr
from pyopt.dialects.llvm.constraints import compatible, named
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.dialects.llvm.types import PointerType
from pyopt.hints import Any
from pyopt.ir import PURE, Value
from pyopt.ir.classes import op_subclass


def pointer_into(space: int) -> TypeConstraint:
    summary = f"LLVM pointer in address space {space}"
    return TypeConstraint(summary, kind=PointerType, only=PointerType(space))


def declare_ops(
    base: type[Op], prefix: str, names: str, doc: str, traits: int = 0, /, **members: Any
) -> None:
    """Ops that differ only in their `names`. They have no class names."""
    family = op_subclass(base.__name__, (base,), members, traits=traits)
    for name in names.split():
        op_subclass(prefix + name, (family,), {"__doc__": doc}, name=prefix + name)


class Register(Intrinsic, traits=PURE):
    """Reads an id or a size, which is promised to lie in `range`."""

    range: ConstantRangeAttr | None = optional_attribute(named("constant_range"))
    result: Value = result(compatible, name="res")
    syntax = "(`range` $range^)? attr-dict `:` type($result)"
