"""The step with which most scripts find their ops."""

from __future__ import annotations

from pyopt.define import attrs, operand, optional_attribute, result
from pyopt.define.enums import Enum
from pyopt.dialects.transform.base import FUNCTIONAL, Query
from pyopt.dialects.transform.types import op_handle
from pyopt.hints import Sequence
from pyopt.ir import I32, DictionaryAttr, Type, Value

_interface = Enum("MatchInterfaceEnum", "LinalgOp TilingInterface LoopLikeInterface").as_integer(
    "interface", I32, "An interface to match"
)


class Match(Query, name="transform.structured.match"):
    """The ops inside one op that meet all of some conditions."""

    target: Value = operand(op_handle)
    ops: Sequence[str] | None = optional_attribute(attrs.string_array)
    interface: str | None = optional_attribute(_interface)
    op_attrs: DictionaryAttr | None = optional_attribute(attrs.dictionary)
    filter_result_type: Type | None = optional_attribute(attrs.any_type)
    filter_operand_types: Sequence[Type] | None = optional_attribute(attrs.type_array)
    result: Value = result(op_handle, name="results")
    syntax = f"""(`ops` `{{` $ops^ `}}`)? (`interface` `{{` $interface^ `}}`)?
        (`attributes` $op_attrs^)? (`filter_result_type` `=` $filter_result_type^)?
        (`filter_operand_types` `=` $filter_operand_types^)? `in` $target {FUNCTIONAL}"""
