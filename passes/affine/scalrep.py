"""--affine-scalrep."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.transforms.affine.scalrep import replace_scalars


class ScalarReplacement(LoopPass, name="affine-scalrep"):
    """Forward stores to loads, and drop redundant accesses."""

    display_name = "AffineScalarReplacement"

    def transform(self, function: Operation) -> None:
        replace_scalars(function, self.aliases)
