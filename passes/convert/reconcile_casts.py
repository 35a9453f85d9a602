"""--reconcile-unrealized-casts."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite.casts import reconcile_casts
from pyopt.rewrite.regions import independent_parts


class ReconcileUnrealizedCasts(
    Pass, name="reconcile-unrealized-casts", consumes="builtin.unrealized_conversion_cast"
):
    """Remove the casts between conversions that cancel out."""

    display_name = "ReconcileUnrealizedCastsPass"

    def run(self, op: Operation) -> None:
        for part in independent_parts(op):
            reconcile_casts([*part.find(UnrealizedCast)])
