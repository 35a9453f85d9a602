"""Intrinsics that tell the debugger where variables and labels are."""

from __future__ import annotations

from pyopt.define import attribute, operand
from pyopt.dialects.llvm.attributes.debug_info import (
    DIExpressionAttr,
    DILabelAttr,
    DILocalVariableAttr,
)
from pyopt.dialects.llvm.constraints import compatible, named, pointer
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.ir import Value


class DebugRecord(Intrinsic):
    """Ties a variable of the source program to a value, through an optional expression."""

    value: Value = operand(compatible)
    var_info: DILocalVariableAttr = attribute(named("di_local_variable"), name="varInfo")
    location_expr: DIExpressionAttr = attribute(
        named("di_expression"), name="locationExpr", default=DIExpressionAttr()
    )
    syntax = """qualified($var_info) (qualified($location_expr)^)? `=` $value `:`
        qualified(type($value)) attr-dict"""


class DbgDeclare(DebugRecord, name="llvm.intr.dbg.declare"):
    """The variable lives at this address."""

    value: Value = operand(pointer, name="addr")


class DbgValue(DebugRecord, name="llvm.intr.dbg.value"):
    """From here on, the variable has this value."""


class DbgLabel(Intrinsic, name="llvm.intr.dbg.label"):
    """A label of the source program is here."""

    label: DILabelAttr = attribute(named("di_label"))
    syntax = "$label attr-dict"
