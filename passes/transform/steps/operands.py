"""Patterns that give structured ops fewer or smaller operands."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.dialects.transform.extensions import operands
from pyopt.ir import Operation
from pyopt.passes.transform.interpreter import pattern_sets
from pyopt.rewrite import PatternSet
from pyopt.transforms.linalg.destinations import add_in_contraction, read_through_last_operand
from pyopt.transforms.linalg.fusion.operands import drop_needless_operands
from pyopt.transforms.linalg.unit_dims.dropping import dropping_patterns
from pyopt.transforms.linalg.unit_dims.ranks import ByReshapes, BySlices


@pattern_sets.on(operands.EraseInputs)
def erase_inputs(op: Operation) -> PatternSet:
    chosen = PatternSet()
    chosen.add(linalg.Generic, lambda op, rw: drop_needless_operands(op, rw, keeps_inits=True))
    chosen.add(linalg.Generic, read_through_last_operand)
    return chosen


@pattern_sets.on(operands.FoldAddIntoDest)
def fold_add_into_dest(op: Operation) -> PatternSet:
    chosen = PatternSet()
    chosen.add(linalg.named_op("add"), add_in_contraction)
    return chosen


@pattern_sets.on(operands.UnitDimsByReshapes, operands.UnitDimsBySlices)
def fold_unit_dims(op: Operation) -> PatternSet:
    by_slices = isinstance(op, operands.UnitDimsBySlices)
    return dropping_patterns(BySlices() if by_slices else ByReshapes())
