"""Lowers an n-D transfer to a loop over its rows.

A vector cannot be indexed by a loop's variable in any dimension but its last, so it is kept in a
buffer on the stack, and so is its mask.
"""

from __future__ import annotations

from pyopt.dialects import arith, memref, vector
from pyopt.hints import Sequence
from pyopt.ir import ALLOCATION_SCOPE, MemRefType, Operation, Value
from pyopt.passes.convert.vector_to_scf.rows import Rows, loop
from pyopt.rewrite import Builder, Replacement, Rewriter
from pyopt.transforms.building.vectors import broadcast, row_type


def stage(op: vector.Transfer, rw: Rewriter) -> bool:
    """Makes the vector and mask of `op` pass through buffers, if there is a place for those."""
    scope = op.enclosing_with_trait(ALLOCATION_SCOPE)
    if scope is None:
        return False
    region = next(region for region in scope.regions if region.encloses(op.parent_region))
    with rw.at_start(region.entry):
        buffer = rw.emit(memref.Alloca(type=MemRefType([], op.vector_type)))
        mask_buffer = op.mask and rw.emit(memref.Alloca(type=MemRefType([], op.mask.type)))
    if op.mask and mask_buffer:
        op.mask = _pass_through(rw, op.mask, mask_buffer)
    if isinstance(op, vector.TransferWrite):
        op.value_to_store = _pass_through(rw, op.value_to_store, buffer)
        return True
    with rw.after(op):
        store = rw.insert(memref.Store(op.result, buffer))
        rw.replace_uses(op.result, rw.emit(memref.Load(buffer)), lambda use: use.op is not store)
    return True


def _pass_through(b: Builder, value: Value, buffer: Value) -> Value:
    b.insert(memref.Store(value, buffer))
    return b.emit(memref.Load(buffer))


class _Slot:
    """The element of a buffer that a staged vector or mask is loaded from or stored to."""

    def __init__(self, b: Builder, access: Operation | None, is_split: bool = True) -> None:
        assert isinstance(access, memref.Load | memref.Store)
        self.b = b
        self.buffer, self.indices = access.memref, access.indices
        if is_split:
            shape, whole = self.buffer.type.shape, self.buffer.type.element_type
            type = MemRefType([*shape, whole.shape[0]], row_type(whole))
            self.buffer = b.emit(vector.TypeCast(self.buffer, type=type))

    def load(self, *position: Value) -> Value:
        return self.b.emit(memref.Load(self.buffer, [*self.indices, *position]))

    def store(self, row: Value, position: Value) -> list[Value]:
        self.b.insert(memref.Store(row, self.buffer, [*self.indices, position]))
        return []


def lower(op: vector.Transfer, rw: Rewriter, parts: set[Operation]) -> Replacement:
    """Lowers a staged transfer. That of a row, which is staged too, is added to `parts`."""
    rows = Rows(op, rw)
    access = op.value_to_store.producer if isinstance(op, vector.TransferWrite) else op.users[0]
    data = _Slot(rw, access)
    masks = _Slot(rw, rows.masks.producer) if rows.masks else None
    shared = _Slot(rw, rows.shared_mask.producer, is_split=False) if rows.shared_mask else None

    def move_row(position: Value, tensors: Sequence[Value]) -> Sequence[Value]:
        def mask() -> Value | None:
            return masks.load(position) if masks else shared.load() if shared else None

        def read() -> Sequence[Value]:
            parts.add(part := rows.read(rows.indices(position), mask()))
            return data.store(part.vector, position)

        def write() -> Sequence[Value]:
            parts.add(
                part := rows.write(rows.indices(position), data.load(position), mask(), tensors)
            )
            return part.results

        if not isinstance(op, vector.TransferRead):
            return rows.guard(position, tensors, write)
        return rows.guard(
            position, [], read, lambda: data.store(broadcast(rw, op.padding, rows.type), position)
        )

    count = op.vector_type.shape[0]
    tensors = loop(rw, lambda: arith.index(rw, count), lambda: rows.written_tensors, move_row)
    if not isinstance(access, memref.Store):
        return tensors
    rw.erase(access)
    rw.erase(op)
    return op
