"""The fold of `builtin.unrealized_conversion_cast`."""

from __future__ import annotations

from pyopt.builtin.ops import UnrealizedCast
from pyopt.rewrite import Folded, folds


@folds.on(UnrealizedCast)
def fold_round_trip(op: UnrealizedCast) -> Folded:
    inputs = op.operands
    if op.operand_types == op.types:
        return inputs
    source = inputs[0].producer if inputs else None
    if isinstance(source, UnrealizedCast) and list(source.results) == inputs:
        return source.operands if source.operand_types == op.types else None
    return None
