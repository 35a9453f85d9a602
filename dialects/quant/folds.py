"""The folds of the quant dialect."""

from __future__ import annotations

from pyopt.dialects.quant.ops import DequantizeCast, QuantizeCast, StorageCast
from pyopt.rewrite import Folded, folds


@folds.on(QuantizeCast, StorageCast)
def fold_round_trip(op: QuantizeCast | StorageCast) -> Folded:
    """Not dcast(qcast(x)), which rounds."""
    inner = op.input.producer
    if not isinstance(inner, DequantizeCast if isinstance(op, QuantizeCast) else StorageCast):
        return None
    return inner.operands[0] if inner.operand_types == op.types else None
