"""Steps that find ops by pdl patterns."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional, region, result
from pyopt.dialects.transform.base import FUNCTIONAL, Query, Step
from pyopt.dialects.transform.ops.control import Outermost
from pyopt.dialects.transform.types import op_handle
from pyopt.ir import NO_TERMINATOR, SYMBOL_TABLE, Region, SymbolRefAttr, Value


class WithPatterns(
    Outermost, name="transform.with_pdl_patterns", traits=NO_TERMINATOR | SYMBOL_TABLE
):
    """Holds pdl patterns, and one step that may use them."""

    root: Value | None = optional(op_handle)
    body: Region = region(blocks=1)
    syntax = "($root^ `:` type($root))? attr-dict-with-keyword $body"
    default_dialect = "transform"

    def verify(self) -> None:
        steps: list[Step] = []
        for op in self.body.ops:
            if isinstance(op, Outermost):
                steps.append(op)
            elif op.name != "pdl.pattern":
                error = self.error("expects only pattern and top-level transform ops in its body")
                raise error.note("offending op", op.location)
        if len(steps) > 1:
            error = self.error("expects only one non-pattern op in its body")
            error.note("first non-pattern op", steps[0].location)
            raise error.note("second non-pattern op", steps[1].location)
        if outer := self.enclosing(WithPatterns):
            raise self.error("cannot be nested").note("parent operation", outer.location)
        if not steps:
            raise self.error("expects at least one non-pattern op")


class Match(Query, name="transform.pdl_match"):
    """The ops inside the root that a pattern accepts."""

    root: Value = operand(op_handle)
    pattern_name: SymbolRefAttr = attribute(attrs.symbol_ref)
    result: Value = result(op_handle, name="matched")
    syntax = f"$pattern_name `in` $root {FUNCTIONAL}"
