"""Splits a transfer that may overhang: it is direct where it fits, and else through a buffer."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine, arith, linalg, memref, scf, vector
from pyopt.dialects.affine.compose import folded_apply
from pyopt.dialects.memref.layouts import can_cast
from pyopt.hints import Sequence
from pyopt.ir import (
    ALLOCATION_SCOPE,
    DYNAMIC,
    I1,
    INDEX,
    AffineMap,
    MemRefType,
    Region,
    StridedLayoutAttr,
    Type,
    Value,
)
from pyopt.ir.affine import dim_exprs
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter

_ALIGNMENT = 32


def transfer_splits(strategy: str) -> PatternSet:
    """The slow path of "linalg-copy" is a copy, and that of "vector-transfer" a transfer.

    "force-in-bounds" takes it on trust that there is no need for one.
    """

    def split(op: vector.Transfer, rw: Rewriter) -> Replacement:
        if strategy == "none" or not op.may_overhang or not op.permutation_map.is_minor_identity:
            return None
        if op.is_masked or isinstance(op.parent_op, scf.If):  # as are the slow paths
            return None
        if strategy != "force-in-bounds" and not _split(op, rw, strategy == "linalg-copy"):
            return None
        op.in_bounds = [True] * op.transfer_rank
        return op

    splits = PatternSet()
    splits.add(vector.Transfer, split)
    return splits


def _split(op: vector.Transfer, rw: Rewriter, copies: bool) -> bool:
    """Makes `op` work on its own memref or on a buffer, whichever it stays inside."""
    type, scope = op.vector_type, _buffer_scope(op)
    own = MemRefType(type.shape, type.element_type)
    common = _common_type(op.base.type, own)
    if common is None or scope is None or type.is_scalable:
        return False
    if (fits := _fits(rw, op)) is None:
        return False
    with rw.at_start(scope.entry):
        buffer = rw.emit(memref.Alloca(alignment=_ALIGNMENT, type=own))
    origin = [arith.index(rw, 0)] * type.rank
    choice = rw.insert(scf.If(fits, types=[common, *[INDEX] * type.rank]))
    with rw.at_end(choice.then_block):
        rw.insert(scf.Yield([_cast(rw, op.base, common), *op.indices]))
    with rw.at_end(choice.else_block):
        if isinstance(op, vector.TransferRead):
            _fill_buffer(rw, op, buffer, copies)
        rw.insert(scf.Yield([_cast(rw, buffer, common), *origin]))
    indices = list(choice.results[1:])
    if isinstance(op, vector.TransferWrite):
        latest = dict(zip(op.indices, indices))  # as in MLIR, where an index is repeated
        indices = [latest[index] for index in op.indices]
        rw.after(op)
        overhangs = rw.emit(arith.XOrI(fits, arith.constant(rw, 1, I1)))
        with rw.at_start(rw.insert(scf.If(overhangs)).then_block):
            _drain_buffer(rw, op, buffer, copies)
    op.base, op.indices = choice.results[0], indices
    return True


def _buffer_scope(op: vector.Transfer) -> Region | None:
    """Where a buffer on the stack is made once for all iterations of the loops around `op`."""
    for inner, outer in zip([op, *op.ancestors], op.ancestors):
        if outer.has_trait(ALLOCATION_SCOPE) and not isinstance(outer, scf.For | affine.For):
            return inner.parent_region
    return None


def _common_type(base: Type, buffer: MemRefType) -> MemRefType | None:
    """A type that both can be cast to."""
    if not isinstance(base, MemRefType) or base.element_type is not buffer.element_type:
        return None
    if can_cast(base, buffer) and all(
        size in (DYNAMIC, lanes) for size, lanes in zip(base.shape, buffer.shape)
    ):
        return base
    one, other = base.strides_and_offset(), buffer.strides_and_offset()
    if base.rank != buffer.rank or one is None or other is None:
        return None
    offset, *strides = _agreed([one[1], *one[0]], [other[1], *other[0]])
    shape = _agreed(base.shape, buffer.shape)
    return MemRefType(shape, base.element_type, StridedLayoutAttr(strides, offset))


def _agreed(first: Sequence[int], second: Sequence[int]) -> list[int]:
    return [one if one == other else DYNAMIC for one, other in zip(first, second)]


def _cast(b: Builder, value: Value, type: MemRefType) -> Value:
    old = value.memref_type
    if old.memory_space != type.memory_space:
        moved = MemRefType(old.shape, old.element_type, old.layout, type.memory_space)
        value = b.emit(memref.MemorySpaceCast(value, type=moved))
    return value if value.type is type else b.emit(memref.Cast(value, type=type))


def _fits(b: Builder, op: vector.Transfer) -> Value | None:
    """The condition that `op` is in bounds; None if that is certain."""
    fits = None
    for axis, (index, lanes) in enumerate(zip(op.indices, op.vector_type.shape)):
        if op.in_bounds[axis]:
            continue
        end = folded_apply(b, dim_exprs(1)[0] + lanes, [index])
        size = memref.mixed_size(b, op.base, axis)
        if not (isinstance(end, int) and isinstance(size, int) and end <= size):
            test = b.emit(arith.CmpI("sle", arith.value_of(b, end), arith.value_of(b, size)))
            fits = test if fits is None else b.emit(arith.AndI(fits, test))
    return fits


def _overlap(b: Builder, op: vector.Transfer, buffer: Value) -> list[memref.SubView]:
    """New views of the elements that `op` reaches, in its memref and in `buffer`."""
    bounds, (size, start, lanes) = Bounds(at=op), dim_exprs(3)
    map, sizes = AffineMap(3, 0, [size - start, lanes]), []
    for axis, index in enumerate(op.indices):
        whole, part = [b.emit(memref.Dim(m, arith.index(b, axis))) for m in (op.base, buffer)]
        count = b.emit(affine.Min(map, [whole, index, part]))
        starts_inside = op.in_bounds[axis] or bounds.proves(
            bounds.size(op.base, axis) - bounds[index]
        )
        sizes.append(count if starts_inside else b.emit(arith.MaxSI(count, arith.index(b, 0))))
    ones = [1] * len(sizes)
    return [
        memref.subview(op.base, op.indices, sizes, ones),
        memref.subview(buffer, [0] * len(sizes), sizes, ones),
    ]


def _fill_buffer(b: Builder, op: vector.TransferRead, buffer: Value, copies: bool) -> None:
    if copies:
        b.insert(linalg.Fill([op.padding], [buffer]))
        source, target = [b.emit(view) for view in _overlap(b, op, buffer)]
        b.insert(memref.Copy(source, target))
    else:
        b.insert(memref.Store(b.clone(op).result, b.emit(vector.TypeCast(buffer)), []))


def _drain_buffer(b: Builder, op: vector.TransferWrite, buffer: Value, copies: bool) -> None:
    if copies:
        source, target = [b.emit(view) for view in reversed(_overlap(b, op, buffer))]
        b.insert(memref.Copy(source, target))
    else:
        b.clone(op, {op.value_to_store: b.emit(memref.Load(b.emit(vector.TypeCast(buffer)), []))})
