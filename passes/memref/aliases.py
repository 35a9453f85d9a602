"""--fold-memref-alias-ops and --affine-fold-memref-alias-ops."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.memref.aliases import affine_alias_folds, alias_folds


class FoldMemRefAliasOps(Pass, name="fold-memref-alias-ops"):
    """Access the sources of views directly."""

    display_name = "FoldMemRefAliasOpsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, alias_folds)


class AffineFoldMemRefAliasOps(Pass, name="affine-fold-memref-alias-ops"):
    """Access the sources of views affinely."""

    display_name = "AffineFoldMemRefAliasOps"

    def run(self, op: Operation) -> None:
        apply_greedily(op, affine_alias_folds)
