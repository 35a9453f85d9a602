"""Steps that show what handles stand for."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional, optional_attribute
from pyopt.define.types import any_of
from pyopt.dialects.transform.base import Matcher
from pyopt.dialects.transform.types import op_handle, param_handle, value_handle
from pyopt.ir import Value


class EmitRemarkAt(Matcher, name="transform.debug.emit_remark_at"):
    """Makes a remark at each op or value."""

    at: Value = operand(any_of(op_handle, value_handle, summary="any transform handle"))
    message: str = attribute(attrs.string)
    syntax = "$at `,` $message attr-dict `:` type($at)"


class EmitParamAsRemark(Matcher, name="transform.debug.emit_param_as_remark"):
    """Makes a remark of some attributes, here or at each of some ops."""

    param: Value = operand(param_handle)
    anchor: Value | None = optional(op_handle)
    message: str | None = optional_attribute(attrs.string)
    syntax = """$param (`,` $message^)? (`at` $anchor^)? attr-dict `:` type($param)
        (`,` type($anchor)^)?"""
