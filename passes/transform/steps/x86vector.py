"""The patterns that each op of the x86vector extension stands for."""

from __future__ import annotations

from pyopt.dialects.transform.extensions import x86vector as ops
from pyopt.ir import Operation
from pyopt.passes.transform.interpreter import pattern_sets
from pyopt.rewrite import PatternSet
from pyopt.transforms.x86.contractions import by_fma, by_packed_dot
from pyopt.transforms.x86.sinking import read_sinkings
from pyopt.transforms.x86.widening import by_widening_loads

_SETS: dict[type[Operation], PatternSet] = {
    ops.ContractBF16ToFMA: by_widening_loads,
    ops.ContractToFMA: by_fma,
    ops.ContractToPackedDot: by_packed_dot,
    ops.SinkReads: read_sinkings,
}


@pattern_sets.on(*_SETS)
def fixed_set(op: Operation) -> PatternSet:
    return _SETS[type(op)]
