"""--convert-linalg-to-std."""

from __future__ import annotations

from pyopt.builtin import Module
from pyopt.dialects import linalg
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Target, convert
from pyopt.transforms.linalg.library import LibraryCalls
from pyopt.transforms.refusals import as_pattern


class ConvertLinalgToStandard(Pass, name="convert-linalg-to-std"):
    """Turn structured ops on buffers into calls to a library."""

    anchor = "builtin.module"
    display_name = "ConvertLinalgToStandardPass"

    def run(self, op: Operation) -> None:
        lowerings = PatternSet()
        lowerings.add(linalg.Structured, as_pattern(LibraryCalls().replace))
        target = Target().legal("affine", "arith", "func", "memref", "scf", Module)
        convert(op, lowerings, target, full=True)
