"""Matchers for the loops, operands and bodies of linalg's structured ops."""

from __future__ import annotations

from pyopt.define import (
    Op,
    TypeConstraint,
    attribute,
    attrs,
    flag,
    operand,
    optional_attribute,
    optional_result,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_of
from pyopt.dialects.transform.base import FUNCTIONAL, Matcher, Positions, Step
from pyopt.dialects.transform.ops.sequences import failure_mode
from pyopt.dialects.transform.types import (
    AffineMapParamType,
    any_handle,
    op_handle,
    op_or_value_handle,
    param_handle,
    value_handle,
)
from pyopt.hints import Sequence
from pyopt.ir import TERMINATOR, FunctionType, Region, Type, Value
from pyopt.syntax import Parser, Printer

_SELECTION = """$target `[` custom<positions>($positions, $is_inverted, $is_all) `]` attr-dict `:`
    custom<optional_result>(type($target), type($result))"""
_map_handle = TypeConstraint("", kind=AffineMapParamType)


class Structured(Matcher, name="transform.match.structured"):
    """Accepts a structured op of which all the predicates in its region hold."""

    target: Value = operand(op_handle, name="current")
    failure_propagation_mode: str | None = optional_attribute(failure_mode)
    outputs: Sequence[Value] = results(any_handle)
    body: Region = region(name="body_region", blocks=1)
    syntax = """(`failures` `(` $failure_propagation_mode^ `)`)? $target `:`
        custom<any_results>(type($target), type($outputs)) attr-dict-with-keyword $body"""
    implicit_terminator = "transform.match.structured.yield"

    def verify(self) -> None:
        arguments = self.body.arguments
        if len(arguments) != 1:
            raise self.error("expected one body argument")
        if not op_handle.accepts(arguments[0].type):
            raise self.error("expected body argument to implement TransformHandleTypeInterface")
        for op in self.body.entry.ops_without_terminator:
            if not isinstance(op, Step) or not op.is_matcher:
                error = self.error("expects nested operations to implement MatchOpInterface")
                raise error.note("offending operation", op.location)
        last = self.body.entry.last
        if isinstance(last, Yield) and len(last.uses) != len(self.results):
            raise self.error("expects as many results as its body yields")


class Yield(Op, name="transform.match.structured.yield", traits=TERMINATOR):
    """Ends the predicates with the handles that they give."""

    handles: Sequence[Value] = variadic(any_handle, default=())
    syntax = "$handles attr-dict (`:` type($handles)^)?"


class Predicate(Matcher):
    """A question about the op that the `match.structured` around it has accepted."""

    target: Value = operand(op_handle, name="operand_handle")
    syntax = f"$target {FUNCTIONAL}"

    def verify(self) -> None:
        if not isinstance(self.parent_op, Structured):
            raise self.error("expects parent op to be 'transform.match.structured'")
        if self.target is not self.block.arguments[0]:
            raise self.error("expected predicate to apply to the surrounding structured op")


class Body(Predicate, name="transform.match.structured.body"):
    """Accepts a body that reduces, copies, is elementwise, or contracts with two given ops."""

    reduction_position: int | None = optional_attribute(attrs.i64)
    passthrough: bool = flag()
    elementwise: bool = flag()
    contraction: Sequence[str] | None = optional_attribute(attrs.string_array)
    syntax = "$target attr-dict `:` type($target)"

    def verify(self) -> None:
        names = "reduction_position", "passthrough", "elementwise", "contraction"
        if sum(self.attr(name) is not None for name in names) > 1:
            listed = ", ".join([f'"{name}"' for name in names])
            raise self.error(f"only one of {{{listed}}} is allowed")
        if self.contraction is not None and len(self.contraction) != 2:
            raise self.error('expects "contraction" to contain two elements')


class ContractionDims(Predicate, name="transform.match.structured.classify_contraction_dims"):
    """The loops of `C(batch, m, n) += A(batch, m, k) * B(batch, k, n)`."""

    batch: Value = result(param_handle)
    m: Value = result(param_handle)
    n: Value = result(param_handle)
    k: Value = result(param_handle)


class ConvolutionDims(Predicate, name="transform.match.structured.classify_convolution_dims"):
    """The loops of a convolution by their roles, and the steps of its window."""

    batch: Value = result(param_handle)
    output_image: Value = result(param_handle)
    output_channel: Value = result(param_handle)
    filter_loop: Value = result(param_handle)
    input_channel: Value = result(param_handle)
    depth: Value = result(param_handle)
    strides: Value = result(param_handle)
    dilations: Value = result(param_handle)


class Dim(Positions, Predicate, name="transform.match.structured.dim"):
    """Checks the kind of some loops, and may give their sizes."""

    positions: Sequence[int] = attribute(attrs.dense_i64_array, name="raw_dim_list")
    parallel: bool = flag()
    reduction: bool = flag()
    result: Value | None = optional_result(param_handle)  # type: ignore[assignment]
    syntax = _SELECTION

    def verify(self) -> None:
        if self.parallel and self.reduction:
            raise self.error("cannot request the same dimension to be both parallel and reduction")


class Operands(Positions, Predicate):
    """Checks the maps of some operands, and may give them, their producers or their maps."""

    permutation: bool = flag()
    projected_permutation: bool = flag()
    result: Value | None = optional_result(  # type: ignore[assignment]
        any_of(op_or_value_handle, _map_handle, summary="transform operation or value handle or ")
    )
    syntax = _SELECTION

    def verify(self) -> None:
        if self.permutation and self.projected_permutation:
            raise self.error('"permutation" and "projected_permutation" are mutually exclusive')
        if len(self.positions) > 1 and self.results:
            raise self.error("cannot bind multiple inputs/inits to the same value")


class Input(Operands, name="transform.match.structured.input"):
    """Asks about inputs."""


class Init(Operands, name="transform.match.structured.init"):
    """Asks about inits."""


class NumInputs(Predicate, name="transform.match.structured.num_inputs"):
    """The number of inputs."""

    result: Value = result(param_handle)


class NumInits(Predicate, name="transform.match.structured.num_inits"):
    """The number of inits."""

    result: Value = result(param_handle)


class Rank(Predicate, name="transform.match.structured.rank"):
    """The number of loops."""

    result: Value = result(param_handle, name="rank")


class Result(Predicate, name="transform.match.structured.result"):
    """A result, or else `any` or the `single` op that uses it."""

    position: int = attribute(attrs.i64)
    any: bool = flag()
    single: bool = flag()
    result: Value = result(op_or_value_handle)
    syntax = f"$target `[` $position `]` (`any` $any^)? (`single` $single^)? {FUNCTIONAL}"

    def verify(self) -> None:
        if (self.any or self.single) != op_handle.accepts(self.type):
            raise self.error(
                "expects either the any/single keyword or the type value handle result type"
            )
        if self.any and self.single:
            raise self.error("'any' and 'single' are mutually exclusive")


class ElementalBitwidth(Matcher, name="transform.match.structured.elemental_bitwidth"):
    """The width of a value, or of its elements."""

    target: Value = operand(value_handle, name="operand_handle")
    result: Value = result(param_handle)
    syntax = f"$target {FUNCTIONAL}"


def parse_any_results(p: Parser) -> tuple[Type, list[Type]]:
    """`type`, or `(type) -> results`."""
    if not p.accept("("):
        return p.type(), []
    type = p.type()
    p.expect(")")
    p.expect("->")
    return type, p.function_result_types()


def print_any_results(p: Printer, type: Type, types: Sequence[Type]) -> None:
    p.type(FunctionType([type], types) if types else type)


def parse_optional_result(p: Parser) -> tuple[Type, Type | None]:
    type, types = parse_any_results(p)
    if len(types) > 1:
        raise p.error("expected at most one result")
    return type, types[0] if types else None


def print_optional_result(p: Printer, type: Type, result: Type | None) -> None:
    print_any_results(p, type, [] if result is None else [result])
