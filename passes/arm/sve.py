"""--arm-sve-legalize-vector-storage."""

from __future__ import annotations

from math import prod

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import arith, arm_sve, memref, vector
from pyopt.dialects.arm_sve.constraints import as_svbools, is_predicates
from pyopt.ir import I1, UNIT, MemRefType, Operation, Type, Value, VectorType
from pyopt.ir.types import contiguous_strides
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, apply_greedily

_legalizations = PatternSet()
_WIDENED = "__arm_sve_legalize_vector_storage__"


class LegalizeVectorStorage(Pass, name="arm-sve-legalize-vector-storage"):
    """Keep masks in memory as whole predicates, and align scalable vectors as the stack allows."""

    def run(self, op: Operation) -> None:
        apply_greedily(op, _legalizations)
        for cast in op.find(UnrealizedCast):
            if cast.attr(_WIDENED) is not None:
                raise cast.plain_error(
                    f"failed to legalize operation '{cast.name}' that was explicitly marked illegal"
                )


def _is_narrow_mask(type: Type) -> bool:
    return is_predicates(type) and type.shape[-1] < 16


def _with_wide_masks(b: Builder, op: Operation, operands: list[Value]) -> Operation:
    """`op` on a buffer of whole predicates, behind a cast that its users look through."""
    type = op.results[0].memref_type
    assert isinstance(type.element_type, VectorType)
    wide = b.insert_like(op, operands, [type.with_element_type(as_svbools(type.element_type))])
    cast = UnrealizedCast([wide.result], types=[type])
    cast.set_attr(_WIDENED, UNIT)
    return cast


def _wide_buffer(buffer: Value) -> Value | None:
    cast = buffer.producer
    return cast.operands[0] if cast and cast.attr(_WIDENED) is not None else None


@_legalizations.on(memref.Alloca)
def relax_alignment(op: memref.Alloca, rw: Rewriter) -> Replacement:
    element = op.type.element_type
    if not isinstance(element, VectorType) or not element.is_scalable or op.alignment is not None:
        return None
    op.alignment = 2 if element.element_type is I1 else 16
    return op


@_legalizations.on(memref.Alloca, memref.Alloc)
def widen_allocation(op: Operation, rw: Rewriter) -> Replacement:
    return (
        _with_wide_masks(rw, op, list(op.operands))
        if _is_narrow_mask(op.type.element_type)
        else None
    )


@_legalizations.on(vector.TypeCast)
def widen_type_cast(op: vector.TypeCast, rw: Rewriter) -> Replacement:
    wide = _wide_buffer(op.memref)
    return (
        _with_wide_masks(rw, op, [wide]) if wide and _is_narrow_mask(op.type.element_type) else None
    )


@_legalizations.on(memref.Store)
def store_svbools(op: memref.Store, rw: Rewriter) -> Replacement:
    wide = _wide_buffer(op.memref)
    if wide is None:
        return None
    return memref.Store(rw.emit(arm_sve.ConvertToSvbool(op.operands[0])), wide, op.indices)


@_legalizations.on(memref.Load)
def load_svbools(op: memref.Load, rw: Rewriter) -> Replacement:
    wide = _wide_buffer(op.memref)
    if wide is None:
        return None
    return arm_sve.ConvertFromSvbool(rw.emit(memref.Load(wide, op.indices)), type=op.type)


@_legalizations.on(vector.TransferRead)
def read_flat(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    """vector<[4]x8xi8> is read as vector<[32]xi8>, if its rows are next to each other."""
    type, base = op.vector_type, op.base.type
    if op.is_masked or not op.permutation_map.is_minor_identity or sum(type.scalable) != 1:
        return None
    axis = type.scalable.index(True)
    inner = type.shape[axis + 1 :]
    if not inner or not isinstance(base, MemRefType) or base.shape[-len(inner) :] != inner:
        return None
    layout, kept = base.strides_and_offset(), base.rank - len(inner)
    if layout is None or tuple(layout[0][kept - 1 :]) != contiguous_strides([1, *inner]):
        return None
    if not all(op.in_bounds[axis + 1 :]):
        return None
    groups = [*[[dim] for dim in range(kept - 1)], list(range(kept - 1, base.rank))]
    flat, width = rw.emit(memref.collapse_shape(op.base, groups)), prod(inner)
    *indices, row = op.indices[:kept]
    start = row if row.const == 0 else rw.emit(arith.MulI(row, arith.index(rw, width)))
    dims = [*vector.dims_of(type)[:axis], (type.shape[axis] * width, True)]
    read = vector.TransferRead.of(
        vector.vector_of(dims, type.element_type),
        flat,
        [*indices, start],
        op.padding,
        in_bounds=op.in_bounds[: axis + 1],
    )
    return vector.ShapeCast(rw.emit(read), type=type)
