"""The patterns that each op of the x86vector extension stands for."""

from __future__ import annotations

from pyopt.dialects.transform.extensions import x86vector as ops
from pyopt.ir import Operation
from pyopt.passes.transform.interpreter import pattern_sets
from pyopt.rewrite import PatternSet
from pyopt.transforms.x86.contractions import by_fma, by_packed_dot


@pattern_sets.on(ops.ContractToFMA, ops.ContractToPackedDot)
def contraction_set(op: Operation) -> PatternSet:
    return by_fma if isinstance(op, ops.ContractToFMA) else by_packed_dot
