"""--flatten-memref and --normalize-memrefs."""

from __future__ import annotations

from pyopt.builtin import Module
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.memref.flatten import flattenings
from pyopt.transforms.memref.normalize import normalize_memrefs


class FlattenMemrefs(Pass, name="flatten-memref"):
    """Make allocations and accesses one-dimensional."""

    display_name = "FlattenMemrefsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, flattenings)


class NormalizeMemRefs(
    Pass, name="normalize-memrefs", consumes="tiled-layouts", produces="affine arith func memref"
):
    """Move the layouts of memrefs into their shapes and indices."""

    anchor = "builtin.module"
    display_name = "NormalizeMemRefsPass"

    def run(self, op: Operation) -> None:
        for module in op.find(Module):
            normalize_memrefs(module)
