"""Control flow, and text that is written as it is."""

from __future__ import annotations

from pyopt.define import Op, Same, attribute, attrs, operand, optional, region, regions, variadic
from pyopt.define.types import i1
from pyopt.dialects.emitc.ops.expressions import Expression
from pyopt.dialects.emitc.types import c_type, integral, value_or_place
from pyopt.hints import Sequence
from pyopt.ir import (
    I1,
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    PURE,
    RECURSIVE_EFFECTS,
    TERMINATOR,
    Region,
    Value,
)


class Yield(Op, name="emitc.yield", traits=PURE | TERMINATOR):
    """Ends a region."""

    value: Value | None = optional(c_type, name="result")
    syntax = "attr-dict ($value^ `:` type($value))?"
    parents = ("emitc.do", "emitc.expression", "emitc.for", "emitc.if", "emitc.switch")

    def verify(self) -> None:
        parent = self.block.region.op
        if self.value and len(parent.results) != 1 and not isinstance(parent, Do):
            raise self.error("yields a value not returned by parent")
        if not self.value and parent.results:
            raise self.error("does not yield a value to be returned by parent")


class _Statement(Op, traits=RECURSIVE_EFFECTS):
    default_dialect = "emitc"


_Bound = Same(
    integral, "failed to verify that all of {lowerBound, upperBound, step} have same type"
)


class For(_Statement, name="emitc.for"):
    """`for (T i = lower; i < upper; i += step)`."""

    lower_bound: Value = operand(_Bound, name="lowerBound")
    upper_bound: Value = operand(_Bound, name="upperBound")
    step: Value = operand(_Bound)
    body: Region = region(name="region", blocks=1)
    implicit_terminator = "emitc.yield"

    def verify_regions(self) -> None:
        if len(self.body.arguments) != 1:
            raise self.error(
                "expected body to have a single block argument for the induction variable"
            )
        if self.body.arguments[0].type is not self.step.type:
            raise self.error("expected induction variable to be same type as bounds and step")


class If(_Statement, name="emitc.if", traits=NO_REGION_ARGUMENTS):
    """`if`, perhaps with `else`."""

    condition: Value = operand(i1)
    then_region: Region = region(name="thenRegion", blocks=1)
    else_region: Region = region(name="elseRegion", max_blocks=1)
    implicit_terminator = "emitc.yield"


class Switch(_Statement, name="emitc.switch"):
    """`switch`, with a `break` after each case."""

    selector: Value = operand(integral, name="arg")
    cases: Sequence[int] = attribute(attrs.dense_i64_array)
    default_region: Region = region(name="defaultRegion", blocks=1)
    case_regions: Sequence[Region] = regions(name="caseRegions", blocks=1)
    syntax = """$selector `:` type($selector) attr-dict custom<cases>($cases, $case_regions) `\\n`
        `` `default` $default_region"""
    implicit_terminator = "emitc.yield"

    def verify(self) -> None:
        if len(self.cases) != len(self.case_regions):
            raise self.error(
                f"has {len(self.case_regions)} case regions but {len(self.cases)} case values"
            )
        for index, case in enumerate(self.cases):
            if case in self.cases[:index]:
                raise self.error(f"has duplicate case value: {case}")


class Do(_Statement, name="emitc.do", traits=NO_TERMINATOR):
    """`do { ... } while (condition)`."""

    body: Region = region(name="bodyRegion", blocks=1)
    condition: Region = region(name="conditionRegion", blocks=1)
    syntax = "$body `while` $condition attr-dict-with-keyword"

    def verify(self) -> None:
        ops = self.condition.ops
        if len(ops) != 2:
            raise self.error(
                "condition region must contain exactly two operations: 'emitc.expression' followed "
                f"by 'emitc.yield', but found {len(ops)} operations"
            )
        if not isinstance(ops[0], Expression):
            raise self.error(
                "expected first op in condition region to be 'emitc.expression', but got "
                f"{ops[0].name}"
            )
        if ops[0].type is not I1:
            raise self.error(
                f"emitc.expression in condition region must return 'i1', but returns "
                f"'{ops[0].type}'"
            )
        if not isinstance(ops[1], Yield):
            raise self.error(
                f"expected last op in condition region to be 'emitc.yield', but got {ops[1].name}"
            )
        if ops[1].operands != [ops[0].result]:
            raise self.plain_error(
                "'emitc.yield' must return result of 'emitc.expression' from this condition region"
            )
        if self.body.entry.last is not None and self.body.entry.last.has_trait(TERMINATOR):
            raise self.error("body region must not contain terminator")


class Verbatim(Op, name="emitc.verbatim"):
    """A line of text. If it has operands, each takes the place of a `{}`, and `{{` is `{`."""

    value: str = attribute(attrs.string)
    arguments: Sequence[Value] = variadic(value_or_place, name="fmtArgs", default=())
    syntax = "$value (`args` $arguments^ `:` type($arguments))? attr-dict"

    def pieces(self) -> list[str]:
        """The text before, between and after the operands."""
        if not self.arguments:
            return [self.value]
        pieces, rest = [""], self.value
        while "{" in rest:
            before, _, rest = rest.partition("{")
            if rest[:1] not in ("{", "}"):
                raise self.error("expected '}' after unescaped '{'")
            pieces[-1:] = (
                [pieces[-1] + before + "{"] if rest[0] == "{" else [pieces[-1] + before, ""]
            )
            rest = rest[1:]
        return [*pieces[:-1], pieces[-1] + rest]

    def verify_types(self) -> None:
        if len(self.pieces()) != len(self.arguments) + 1:
            raise self.error("requires operands for each placeholder in the format string")
