"""Lowers an n-D transfer to loops over its rows.

A vector cannot be indexed by a loop's variable in any dimension but its last, so it is kept in a
buffer on the stack, and so is its mask.
"""

from __future__ import annotations

from pyopt.dialects import memref, vector
from pyopt.hints import Sequence
from pyopt.ir import ALLOCATION_SCOPE, MemRefType, Value
from pyopt.passes.convert.vector_to_scf.rows import Box, can_split, loop, written_tensors
from pyopt.passes.vector.emit import broadcast, row_type
from pyopt.rewrite import Builder, Replacement, Rewriter


class _Slot:
    """One vector in a memref of vectors."""

    def __init__(self, buffer: Value, indices: Sequence[Value] = ()) -> None:
        self.buffer = buffer
        self.indices = indices

    def load(self, b: Builder) -> Value:
        return b.emit(memref.Load(self.buffer, self.indices))

    def store(self, b: Builder, value: Value) -> None:
        b.insert(memref.Store(value, self.buffer, self.indices))

    def as_rows(self, b: Builder) -> Value:
        """The buffer as a memref of the rows of its vectors."""
        shape, element = self.buffer.type.shape, self.buffer.type.element_type
        type = MemRefType([*shape, element.shape[0]], row_type(element))
        return b.emit(vector.TypeCast(self.buffer, type=type))

    def row(self, rows: Value, position: Value) -> _Slot:
        return _Slot(rows, [*self.indices, position])


def lower(op: vector.Transfer, rw: Rewriter, target_rank: int) -> Replacement:
    scope = op.enclosing_with_trait(ALLOCATION_SCOPE)
    if scope is None:
        return None
    region = next(region for region in scope.regions if region.encloses(op.parent_region))
    with rw.at_start(region.entry):
        data = _Slot(rw.emit(memref.Alloca(type=MemRefType([], op.vector_type))))
        mask = op.mask and _Slot(rw.emit(memref.Alloca(type=MemRefType([], op.mask.type))))
    if mask is not None and op.mask is not None:
        mask.store(rw, op.mask)
    mover, box, bits = (
        _Mover(op, rw, target_rank),
        Box(op, op.indices),
        mask.load(rw) if mask else None,
    )
    if isinstance(op, vector.TransferWrite):
        data.store(rw, op.value_to_store)
        return mover.move_rows(box, data, mask, bits, written_tensors(op))
    mover.move_rows(box, data, mask, bits, [])
    return data.load(rw)


class _Mover:
    """Moves a box between the base and a slot. `bits` is what the slot `mask` holds."""

    def __init__(self, op: vector.Transfer, b: Builder, target_rank: int) -> None:
        self.op = op
        self.b = b
        self.target_rank = target_rank

    def move_rows(
        self,
        box: Box,
        data: _Slot,
        mask: _Slot | None,
        bits: Value | None,
        tensors: Sequence[Value],
    ) -> Sequence[Value]:
        b, rows = self.b, data.as_rows(self.b)
        has_mask_rows = bits is not None and bits.type.rank > 1 and box.axis is not None
        mask_rows = mask.as_rows(b) if mask and has_mask_rows else None

        def move_row(position: Value, tensors: Sequence[Value]) -> Sequence[Value]:
            slot = data.row(rows, position)
            row_mask = mask if box.axis is None else None
            if mask and mask_rows:
                row_mask = mask.row(mask_rows, position)
            return box.guard(
                b,
                position,
                bits,
                lambda: self._move(box.row(b, position), slot, row_mask, tensors),
                lambda: self._skip(slot, tensors),
                tensors,
            )

        return loop(b, vector.dims_of(box.type)[0], move_row, lambda: tensors)

    def _move(
        self, box: Box, data: _Slot, mask: _Slot | None, tensors: Sequence[Value]
    ) -> Sequence[Value]:
        b = self.b
        if can_split(box.type, self.target_rank):
            return self.move_rows(box, data, mask, mask.load(b) if mask else None, tensors)
        if isinstance(self.op, vector.TransferWrite):
            return box.write(b, data.load(b), mask.load(b) if mask else None, tensors)
        data.store(b, box.read(b, mask.load(b) if mask else None))
        return []

    def _skip(self, data: _Slot, tensors: Sequence[Value]) -> Sequence[Value]:
        if isinstance(self.op, vector.TransferRead):
            data.store(self.b, broadcast(self.b, self.op.padding, data.buffer.type.element_type))
        return tensors
