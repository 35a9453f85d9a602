"""Moves the layout of a memref into its shape and into the indices of its accesses."""

from __future__ import annotations

from pyopt.dialects import affine, arith, memref
from pyopt.dialects.affine.operands import canonical, fully_composed
from pyopt.dialects.memref.layouts import can_cast, contiguous_like, layout_map
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import merge_mixed
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, MemRefType, Type, Use, Value, VectorType
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim
from pyopt.ir.types import contiguous_strides
from pyopt.rewrite import Builder


def _range(expr: AffineExpr, shape: Sequence[int]) -> tuple[int, int]:
    """The least and greatest value of a pure expression of the indices into `shape`."""
    if isinstance(expr, AffineConstant):
        return expr.value, expr.value
    if isinstance(expr, AffineDim):
        return 0, shape[expr.position] - 1
    assert isinstance(expr, AffineBinary)
    (low, high), (least, greatest) = _range(expr.lhs, shape), _range(expr.rhs, shape)
    match expr.kind:
        case "+":
            return low + least, high + greatest
        case "*":
            ends = [x * y for x in (low, high) for y in (least, greatest)]
            return min(ends), max(ends)
        case "mod":
            return 0, greatest - 1
    bias = greatest - 1 if expr.kind == "ceildiv" else 0
    return (low + bias) // greatest, (high + bias) // greatest


def _divides_by_zero(expr: AffineExpr) -> bool:
    if not isinstance(expr, AffineBinary):
        return False
    is_wrong = expr.kind not in "+*" and isinstance(expr.rhs, AffineConstant) and expr.rhs.value < 1
    return is_wrong or _divides_by_zero(expr.lhs) or _divides_by_zero(expr.rhs)


def _tiled_size(expr: AffineExpr) -> AffineExpr | None:
    """The extent of an index or of its tile's number or position, from the sizes of the memref."""
    if isinstance(expr, AffineDim):
        return expr
    if not isinstance(expr, AffineBinary) or not isinstance(expr.lhs, AffineDim):
        return None
    return {"floordiv": expr.lhs.ceildiv(expr.rhs), "mod": expr.rhs}.get(expr.kind)


def _is_tiled(map: AffineMap) -> bool:
    """Whether some index is split in two, and each such one is used for nothing else."""
    splits = [e for e in map.results if isinstance(e, AffineBinary) and e.kind == "floordiv"]
    return bool(splits) and all(
        {e for e in map.results if e.dim_mask & split.dim_mask} == {split, split.lhs % split.rhs}
        for split in splits
    )


def normalized_type(type: Type) -> MemRefType | None:
    """A type without a layout whose indices are the results of the layout of `type`."""
    if not isinstance(type, MemRefType) or type.has_identity_layout or not type.rank:
        return None
    map = layout_map(type)
    if map.used_symbols or not map.is_pure_affine or any(_divides_by_zero(e) for e in map.results):
        return None
    if 0 in type.shape or not (type.has_static_shape or _is_tiled(map)):
        return None
    dynamic = [dim for dim, size in enumerate(type.shape) if size == DYNAMIC]
    shape = []
    for expr in map.results:
        if not any(expr.uses_dim(dim) for dim in dynamic):
            shape.append(max(_range(expr, type.shape)[1] + 1, 0))
        else:
            shape.append(DYNAMIC if _tiled_size(expr) else 0)
    return None if 0 in shape else contiguous_like(type, shape)


def can_reindex(use: Use, normalized: MemRefType) -> bool:
    """Whether `reindex` keeps the meaning of a use."""
    op, type = use.op, use.value.memref_type
    if isinstance(op, affine.Subscripted | memref.Load | memref.Store):
        vectors = [t for t in (*op.operand_types, *op.types) if isinstance(t, VectorType)]
        spans_rows = any(t.rank > 1 and t is not type.element_type for t in vectors)
        return use in op.uses_of("memref") and not spans_rows
    results = layout_map(type).results
    if isinstance(op, memref.Dim):
        dim = op.constant_index
        return dim is not None and results[dim : dim + 1] == (AffineDim(dim),)
    if isinstance(op, memref.Cast):
        is_same = results == AffineMap.identity(type.rank).results
        return is_same and can_cast(normalized, op.type)
    return isinstance(op, memref.Dealloc | memref.ReinterpretCast)


def _apply_each(b: Builder, map: AffineMap, operands: Sequence[Value]) -> list[Value]:
    if map is AffineMap.identity(map.num_dims):
        return list(operands)
    return [b.emit(affine.Apply(map.with_results([expr]), operands)) for expr in map.results]


def reindex(use: Use) -> None:
    """Puts the indices of an access through the layout that its memref is about to lose."""
    op, b, type = use.op, Builder(use.op), use.value.memref_type
    if isinstance(op, affine.Subscripted):
        indices = _apply_each(b, op.map, op.map_operands)
    elif isinstance(op, memref.Load | memref.Store):
        indices = list(op.indices)
    else:
        return
    map, operands = fully_composed(AffineMap(type.rank, 0, layout_map(type).results), indices)
    map, operands = canonical(map.simplified(), operands)
    if isinstance(op, affine.Subscripted):
        op.map, op.map_operands = map, operands
    else:
        op.indices = [b.emit(affine.Apply(map.with_results([e]), operands)) for e in map.results]


def resize(op: memref.Allocation | memref.ReinterpretCast, normalized: MemRefType) -> None:
    """Gives an op that makes a memref the sizes of the type that this is about to get."""
    b, type = Builder(op), op.result.memref_type
    for name in op.discardable_attrs:
        op.set_attr(name, None)
    if isinstance(op, memref.ReinterpretCast):
        for size in type.shape:  # MLIR leaves these behind
            arith.index(b, size - 1)
        op.offsets = op.sizes = op.strides = ()
        op.static_offsets, op.static_sizes = [0], normalized.shape
        op.static_strides = contiguous_strides(normalized.shape)
        return
    if op.dynamic_sizes:
        sizes = [arith.value_of(b, size) for size in merge_mixed(type.shape, op.dynamic_sizes)]
        pairs = zip(layout_map(type).results, normalized.shape)
        exprs = [tiled for e, size in pairs if size == DYNAMIC and (tiled := _tiled_size(e))]
        op.dynamic_sizes = _apply_each(b, AffineMap(type.rank, 0, exprs), sizes)
    op.symbol_operands = ()
