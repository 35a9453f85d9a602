"""The patterns that each op of the extensions for Arm stands for."""

from __future__ import annotations

from pyopt.dialects.transform.extensions import arm as ops
from pyopt.ir import Operation
from pyopt.passes.transform.interpreter import pattern_sets
from pyopt.rewrite import PatternSet
from pyopt.transforms.arm import contractions

_SETS: dict[type[Operation], PatternSet] = {
    ops.NeonI8MM: contractions.by_neon_i8mm,
    ops.NeonBfmmla: contractions.by_neon_bfmmla,
    ops.SVEI8MM: contractions.by_sve_i8mm,
    ops.SVEBfmmla: contractions.by_sve_bfmmla,
}


@pattern_sets.on(*_SETS)
def matrix_product_set(op: Operation) -> PatternSet:
    return _SETS[op.__class__]
