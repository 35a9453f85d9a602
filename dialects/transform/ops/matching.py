"""Steps that fail, silenceably, unless something holds."""

from __future__ import annotations

from pyopt.define import Same, attribute, attrs, operand
from pyopt.define.enums import Enum
from pyopt.dialects.transform.base import Matcher
from pyopt.dialects.transform.types import op_handle, param_handle
from pyopt.hints import Sequence
from pyopt.ir import I32, Value

_predicate = Enum("MatchCmpIPredicate", "eq ne lt le gt ge").as_integer("predicate", I32)
_Compared = Same(param_handle, "requires all operands to have the same type")


class MatchEmpty(Matcher, name="transform.match.operation_empty"):
    """Accepts a handle to no op."""

    target: Value = operand(op_handle, name="operand_handle")
    syntax = "$target attr-dict `:` type($target)"


class MatchName(Matcher, name="transform.match.operation_name"):
    """Accepts an op with one of some names."""

    target: Value = operand(op_handle, name="operand_handle")
    op_names: Sequence[str] = attribute(attrs.string_array)
    syntax = "$target $op_names attr-dict `:` type($target)"


class MatchCmpI(Matcher, name="transform.match.param.cmpi"):
    """Compares two lists of integers, item by item."""

    param: Value = operand(_Compared)
    reference: Value = operand(_Compared)
    predicate: str = attribute(_predicate)
    syntax = "$predicate $param `,` $reference attr-dict `:` type($param)"
