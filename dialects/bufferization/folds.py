"""The folds of the bufferization dialect."""

from __future__ import annotations

from pyopt.dialects import memref
from pyopt.dialects.bufferization.ops import Clone, ToBuffer, ToTensor
from pyopt.rewrite import Folded, folds


@folds.on(Clone)
def fold_clone(op: Clone) -> Folded:
    return memref.fold_casts(op)


@folds.on(ToTensor)
def fold_to_tensor(op: ToTensor) -> Folded:
    inverse = op.buffer.producer
    # With no op between the two, nothing can have written to the buffer.
    if isinstance(inverse, ToBuffer) and inverse.next is op and inverse.tensor.type is op.type:
        return inverse.tensor
    return None


@folds.on(ToBuffer)
def fold_to_buffer(op: ToBuffer) -> Folded:
    inverse = op.tensor.producer
    if isinstance(inverse, ToTensor) and inverse.buffer.type is op.type:
        return inverse.buffer
    return None
