"""--reconcile-unrealized-casts."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite.casts import reconcile_casts


class ReconcileUnrealizedCasts(Pass):
    """Removes the casts between conversions that cancel out or are unused."""

    display_name = "ReconcileUnrealizedCastsPass"

    def run(self, op: Operation) -> None:
        reconcile_casts([*op.find(UnrealizedCast)])
