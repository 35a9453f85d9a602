"""`builtin.module` and `builtin.unrealized_conversion_cast`."""

from __future__ import annotations

from pyopt.define import Op, attrs, optional_attribute, region, results, variadic
from pyopt.define.types import any_type
from pyopt.hints import Sequence
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    AFFINE_SCOPE,
    GRAPH_REGIONS,
    ISOLATED,
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    PURE,
    SINGLE_BLOCK,
    SYMBOL_TABLE,
    Region,
    Value,
)

_CONTAINER = SINGLE_BLOCK | NO_TERMINATOR | NO_REGION_ARGUMENTS | GRAPH_REGIONS


class Module(
    Symbol, name="builtin.module", traits=_CONTAINER | ISOLATED | SYMBOL_TABLE | AFFINE_SCOPE
):
    """A container of functions and other symbols."""

    sym_name: str | None = optional_attribute(attrs.symbol_name)
    sym_visibility: str | None = optional_attribute(attrs.string)
    body: Region = region(name="bodyRegion", blocks=1)
    syntax = "($sym_name^)? attr-dict-with-keyword $body"
    default_dialect = "builtin"

    def after_construction(self) -> None:
        self.body.add_block()

    def verify(self) -> None:
        for name in sorted(self.discardable_attrs):
            if "." not in name:
                raise self.error(
                    f"can only contain attributes with dialect-prefixed names, found: '{name}'"
                )


class UnrealizedCast(Op, name="builtin.unrealized_conversion_cast", traits=PURE):
    """Stands between the types before and after a conversion that is not finished."""

    inputs: Sequence[Value] = variadic(any_type)
    outputs: Sequence[Value] = results(any_type)
    syntax = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"

    def verify(self) -> None:
        if not self.results:
            raise self.error("expected at least one result for cast operation")
