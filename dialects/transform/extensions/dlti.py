"""The step that reads descriptions of the target."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, result
from pyopt.dialects.transform.base import FUNCTIONAL, Query
from pyopt.dialects.transform.types import op_handle, param_handle
from pyopt.ir import ArrayAttr, Value


class QueryTarget(Query, name="transform.dlti.query"):
    """Looks up a path of keys in the nearest dlti attribute around each op."""

    target: Value = operand(op_handle)
    keys: ArrayAttr = attribute(attrs.any_array)
    associated_attr: Value = result(param_handle)
    syntax = f"$keys `at` $target {FUNCTIONAL}"
