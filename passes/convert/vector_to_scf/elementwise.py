"""Lowers the transfers whose elements have to be moved one at a time."""

from __future__ import annotations

from pyopt.dialects import arith, memref, vector
from pyopt.hints import Sequence
from pyopt.ir import MemRefType, Value
from pyopt.passes.convert.vector_to_scf.rows import Rows, loop
from pyopt.rewrite import Replacement, Rewriter
from pyopt.transforms.building.vectors import broadcast, extract, insert, length_of, row_type


def lower_strided_row(op: vector.Transfer, rw: Rewriter) -> Replacement:
    """Loops over a row whose elements are not next to each other in memory."""
    base, elements = op.base.type, Rows(op, rw)
    if not isinstance(base, MemRefType):
        return None
    if op.permutation_map.is_minor_identity and vector.has_unit_last_stride(base):
        return None

    def move(position: Value, carried: Sequence[Value]) -> Sequence[Value]:
        def then() -> Sequence[Value]:
            if isinstance(op, vector.TransferWrite):
                rw.insert(memref.Store(extract(rw, op.value_to_store, position), op.base, indices))
                return []
            return [insert(rw, rw.emit(memref.Load(op.base, indices)), carried[0], position)]

        indices = elements.indices(position)
        return elements.guard(position, carried, then)

    def start() -> Sequence[Value]:
        return [broadcast(rw, op.padding, op.type)] if isinstance(op, vector.TransferRead) else []

    return loop(rw, lambda: length_of(rw, *vector.dims_of(op.vector_type)), start, move)


def lower_transposed_write(op: vector.TransferWrite, rw: Rewriter) -> Replacement:
    """Writes the transpose of scalable rows, which LLVM has no type for, column by column."""
    transposed, mask = op.value_to_store.producer, op.mask and op.mask.producer
    if not isinstance(transposed, vector.Transpose) or tuple(transposed.permutation) != (1, 0):
        return None
    if op.vector_type.scalable != (True, False) or not op.permutation_map.is_identity:
        return None
    if op.mask is not None and not isinstance(mask, vector.CreateMask | vector.ConstantMask):
        return None
    columns, (height, (width, _)) = Rows(op, rw), vector.dims_of(op.vector_type)
    rows = [extract(rw, transposed.vector, i) for i in range(width)]
    count, row_mask = length_of(rw, height), None
    if isinstance(mask, vector.CreateMask):
        count = rw.emit(arith.MinSI(mask.sizes[0], count))
        row_mask = rw.emit(vector.CreateMask(mask.sizes[1:], type=row_type(mask.type)))
    elif isinstance(mask, vector.ConstantMask):
        row_mask = rw.emit(vector.ConstantMask(mask.mask_dim_sizes[1:], type=row_type(mask.type)))

    def write_column(position: Value, tensors: Sequence[Value]) -> Sequence[Value]:
        def then() -> Sequence[Value]:
            indices, elements = (
                columns.indices(position),
                [extract(rw, row, position) for row in rows],
            )
            column = rw.emit(vector.FromElements(elements, type=columns.type))
            return columns.write(indices, column, row_mask, tensors).results

        return columns.guard(position, tensors, then)

    return loop(rw, lambda: count, lambda: columns.written_tensors, write_column)
