"""Steps that make handles out of other handles."""

from __future__ import annotations

from pyopt.define import (
    Same,
    attribute,
    attrs,
    flag,
    operand,
    optional_attribute,
    result,
    results,
    variadic,
)
from pyopt.dialects.transform.base import FUNCTIONAL, Matcher, Positions, Query
from pyopt.dialects.transform.types import (
    Handle,
    any_handle,
    op_handle,
    param_handle,
    same_family,
    value_handle,
)
from pyopt.hints import Sequence
from pyopt.ir import CAST, I64, Attribute, IntegerAttr, Value


class Cast(Query, name="transform.cast", traits=CAST):
    """The same ops under another type."""

    input: Value = operand(op_handle)
    result: Value = result(op_handle, name="output")
    syntax = "$input attr-dict `:` type($input) `to` type($result)"


_Merged = Same(any_handle)


class MergeHandles(Matcher, name="transform.merge_handles"):
    """Joins lists."""

    handles: Sequence[Value] = variadic(_Merged)
    deduplicate: bool = flag()
    result: Value = result(_Merged)
    syntax = "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)"


class SplitHandle(Query, name="transform.split_handle"):
    """A handle for each item of a list."""

    handle: Value = operand(any_handle)
    pass_through_empty_handle: bool = attribute(attrs.boolean, default=True)
    fail_on_payload_too_small: bool = attribute(attrs.boolean, default=True)
    overflow_result: int | None = optional_attribute(attrs.i64)
    outputs: Sequence[Value] = results(any_handle, name="results")
    syntax = f"$handle {FUNCTIONAL}"

    def verify_types(self) -> None:
        if self.overflow_result is not None and not 0 <= self.overflow_result < len(self.results):
            raise self.error("overflow_result is not a valid result index")
        if not all(same_family(self.handle.type, type) for type in self.types):
            raise self.error(
                "expects result types to implement the same transform interface as the operand type"
            )


_Replicated = Same(any_handle, "failed to verify that all of {handles, replicated} have same type")


class Replicate(Query, name="transform.replicate"):
    """Repeats lists, once for each op of `pattern`."""

    pattern: Value = operand(op_handle)
    handles: Sequence[Value] = variadic(_Replicated)
    replicated: Sequence[Value] = results(_Replicated)
    syntax = "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` "
    syntax += "custom<twice>(type($handles), type($replicated))"


class Select(Query, name="transform.select"):
    """The ops of a list that have a name."""

    target: Value = operand(op_handle)
    op_name: str = attribute(attrs.string)
    result: Value = result(op_handle)
    syntax = f"$op_name `in` $target {FUNCTIONAL}"


class NumAssociations(Matcher, name="transform.num_associations"):
    """The length of a list."""

    handle: Value = operand(any_handle)
    result: Value = result(param_handle, name="num")
    syntax = f"$handle {FUNCTIONAL}"

    def verify_types(self) -> None:
        assert isinstance(self.type, Handle)
        if misfit := self.type.misfit(IntegerAttr(0, I64)):
            raise self.plain_error(misfit)


class ParamConstant(Matcher, name="transform.param.constant"):
    """A list of one attribute."""

    value: Attribute = attribute(attrs.any_attribute)
    result: Value = result(param_handle, name="param")
    syntax = "$value attr-dict `->` type($result)"


class GetParentOp(Matcher, name="transform.get_parent_op"):
    """For each op, one around it."""

    target: Value = operand(op_handle)
    isolated_from_above: bool = flag()
    allow_empty_results: bool = flag()
    op_name: str | None = optional_attribute(attrs.string)
    deduplicate: bool = flag()
    nth_parent: int = attribute(
        attrs.i64.where("whose value is positive", lambda value: value > 0), default=1
    )
    result: Value = result(op_handle, name="parent")
    syntax = f"$target {FUNCTIONAL}"


class GetProducerOfOperand(Matcher, name="transform.get_producer_of_operand"):
    """For each op, the one that defines an operand."""

    target: Value = operand(op_handle)
    operand_number: int = attribute(attrs.i64)
    result: Value = result(op_handle, name="producer")
    syntax = f"$target `[` $operand_number `]` {FUNCTIONAL}"


class GetConsumersOfResult(Query, name="transform.get_consumers_of_result"):
    """The ops that use a result of one op."""

    target: Value = operand(op_handle)
    result_number: int = attribute(attrs.i64)
    result: Value = result(op_handle, name="consumers")
    syntax = f"$target `[` $result_number `]` {FUNCTIONAL}"


class GetDefiningOp(Matcher, name="transform.get_defining_op"):
    """For each value, the op that defines it."""

    target: Value = operand(value_handle)
    result: Value = result(op_handle)
    syntax = f"$target {FUNCTIONAL}"


class _GetValues(Positions):
    target: Value = operand(op_handle, kw_only=True)
    result: Value = result(value_handle)
    syntax = f"$target `[` custom<positions>($positions, $is_inverted, $is_all) `]` {FUNCTIONAL}"


class GetOperand(_GetValues, Matcher, name="transform.get_operand"):
    """Some operands of each op."""


class GetResult(_GetValues, Query, name="transform.get_result"):
    """Some results of each op."""


class GetType(Matcher, name="transform.get_type"):
    """For each value, its type or that of its elements."""

    value: Value = operand(value_handle)
    elemental: bool = flag()
    result: Value = result(param_handle, name="type_param")
    syntax = f"(`elemental` $elemental^)? $value {FUNCTIONAL}"
