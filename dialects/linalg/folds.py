"""The folds of the linalg dialect."""

from __future__ import annotations

from pyopt.dialects import memref
from pyopt.dialects.linalg import (
    Generic,
    Index,
    Named,
    Pack,
    Relayout,
    Softmax,
    Structured,
    Transpose,
)
from pyopt.ir import DenseElementsAttr, MemRefType, Operation, TensorType, declare_dialect
from pyopt.rewrite import Folded, folds

declare_dialect("linalg").constants_from = "arith"


@folds.on(Generic, Named, Softmax)
def fold_memref_casts(op: Operation) -> Folded:
    """op(memref.cast(x))  ->  op(x)"""
    if not any(use.value.producer and isinstance(use.value.type, MemRefType) for use in op.uses):
        return None
    return memref.fold_casts(op)


@folds.on(Index)
def fold_index(op: Index) -> Folded:
    parent = op.parent_op
    return 0 if isinstance(parent, Structured) and parent.static_loop_sizes[op.dim] == 1 else None


@folds.on(Transpose)
def fold_transpose(op: Transpose) -> Folded:
    is_identity = list(op.permutation) == sorted(op.permutation)
    return op.input if is_identity and isinstance(op.input.type, TensorType) else None


@folds.on(Relayout)
def fold_relayout(op: Relayout) -> Folded:
    """A splat stays one in any layout, unless it is padded with something else."""
    source = op.source.constant
    if not isinstance(source, DenseElementsAttr) or not source.is_splat:
        return None
    padding = op.padding_value if isinstance(op, Pack) and not op.has_only_full_tiles else None
    if padding is not None and padding.constant is not source.element_attr(0):
        return None
    return DenseElementsAttr.splat(op.type, source.element(0)) if op.type.has_static_shape else None
