"""Estimates how many rows, elements or lane numbers the lowering of a vector op spells out."""

from __future__ import annotations

from math import gcd, prod

from pyopt.dialects import vector
from pyopt.ir import Operation, Type, VectorType
from pyopt.ir.effects import is_dead
from pyopt.transforms.vector.limits import limit_pieces

# These lower to a few ops, whatever their size.
_WHOLE = (
    *(vector.Extract, vector.Insert, vector.Mask, vector.Print, vector.Reduction),
    *(vector.Load, vector.Store, vector.MultiDimReduction),
)


def limit_unrolling(root: Operation) -> None:
    """Raises an error if --convert-vector-to-llvm would blow up an op in `root`.

    Lowerings unroll a dimension at a time, so none of them sees how many pieces there will be.
    """
    for op in root.walk():
        if op.dialect_name == "vector" and not (isinstance(op, _WHOLE) or is_dead(op)):
            limit_pieces(_pieces(op), op.location)


def _row_count(type: Type) -> int:
    return prod(type.shape[:-1])


def _pieces(op: Operation) -> int:
    if isinstance(op, vector.Transfer):
        return prod(op.vector_type.shape[-1:])
    if isinstance(op, vector.Transpose):
        moved = [axis for axis, source in enumerate(op.permutation) if axis != source]
        return prod(op.type.shape[: max(moved, default=-1) + 1])
    if isinstance(op, vector.Contraction):
        extents = [size for size, _ in vector.dims_of(op.expected_mask_type)]
        return prod(extents) // min(extents, default=1)
    if isinstance(op, vector.ShapeCast):
        lengths = [prod(type.shape[-1:]) for type in (op.source.type, op.type)]
        return op.type.num_elements // gcd(*lengths)
    if isinstance(op, vector.InsertStridedSlice):
        return max(_row_count(op.value_to_store.type), op.type.shape[-1])
    types = [type for type in op.types if isinstance(type, VectorType)]
    return max([max(_row_count(type), prod(type.shape[-1:])) for type in types], default=0)
