"""Steps that simplify affine.min and affine.max."""

from __future__ import annotations

from pyopt.define import attribute, attrs, variadic
from pyopt.dialects.transform.base import Rewrite, Update
from pyopt.dialects.transform.types import op_handle
from pyopt.hints import Sequence
from pyopt.ir import Value


class SimplifyBounded(Rewrite, name="transform.affine.simplify_bounded_affine_ops"):
    """Decides minima and maxima, given that the results of some ops are in closed ranges."""

    bounded_values: Sequence[Value] = variadic(op_handle)
    lower_bounds: Sequence[int] = attribute(attrs.dense_i64_array)
    upper_bounds: Sequence[int] = attribute(attrs.dense_i64_array)
    syntax = """$target `with` `[` ($bounded_values^ `:` type($bounded_values))? `]`
        `within` $lower_bounds `and` $upper_bounds attr-dict `:` type($target)"""

    def verify(self) -> None:
        count = len(self.bounded_values)
        for side, bounds in ("lower", self.lower_bounds), ("upper", self.upper_bounds):
            if len(bounds) != count:
                raise self.error(
                    f"incorrect number of {side} bounds, expected {count} but found {len(bounds)}"
                )


class SimplifyMinMax(Rewrite, name="transform.affine.simplify_min_max_affine_ops"):
    """Drops the results of minima and maxima that bounds show cannot win."""

    syntax = Update.syntax
