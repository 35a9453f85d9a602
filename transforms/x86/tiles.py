"""Matrix products on vectors as products of AMX tiles, which come and go only through memory."""

from __future__ import annotations

from pyopt.dialects import amx, arith, memref, vector
from pyopt.dialects.memref.layouts import collapsed_type
from pyopt.hints import Callable
from pyopt.interfaces.mixed import as_mixed
from pyopt.ir import BF16, DYNAMIC, F16, F32, I8, I32, MemRefType, Operation, Type, Value
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import poison
from pyopt.transforms.vector.contractions import iterators_of
from pyopt.transforms.x86.contractions import is_fixed_sum

by_tiles = PatternSet()

_PRODUCTS: dict[tuple[Type, Type], Callable[..., Operation]] = {
    (F16, F32): amx.TileMulF,
    (BF16, F32): amx.TileMulF,
    (I8, I32): amx.TileMulI,
}


@by_tiles.on(vector.Contraction)
def multiply_tiles(op: vector.Contraction, rw: Rewriter) -> Replacement:
    product = _PRODUCTS.get((op.lhs.type.element_type, op.type.element_type))
    if product is None or not _is_tile_product(op):
        return None
    tile = rw.emit(product(*[_load(rw, value) for value in op.operands]))
    user = op.result.users[0] if op.result.has_one_use else None
    if isinstance(user, vector.TransferWrite) and _moves_rows(user):
        with rw.before(user):
            view = _rows_of(rw, user)
            rw.insert(amx.TileStore(view, _origin(rw, view), tile=tile))
        rw.erase(user)
        return op  # which is now unused
    buffer = _buffer_for(rw, op.type)
    origin = _origin(rw, buffer)
    rw.insert(amx.TileStore(buffer, origin, tile=tile))
    padding = poison(rw, op.type.element_type)
    return vector.TransferRead.of(op.type, buffer, origin, padding, in_bounds=[True, True])


def _is_tile_product(op: vector.Contraction) -> bool:
    """Whether `op` is M x K x G times K x N x G, where G elements fill a word, and all fit."""
    if not is_fixed_sum(op) or [type.rank for type in op.operand_types] != [3, 3, 2]:
        return False
    element, (m, k, g), rhs_axes, outputs = op.lhs.type.element_type, *iterators_of(op)
    if rhs_axes != [k, outputs[1], g] or outputs[0] != m or op.rhs.type.element_type is not element:
        return False
    is_packed = op.lhs.type.shape[2] * element.width == I32.width
    return is_packed and all(_tile_for(type).fits for type in op.operand_types)


def _tile_for(type: Type) -> amx.TileType:
    return amx.TileType((type.shape[0], type.num_elements // type.shape[0]), type.element_type)


def _load(b: Builder, value: Value) -> Value:
    """Loads from where `value` was read, at that time, or else from a copy on the stack."""
    read, type = value.producer, _tile_for(value.type)
    if isinstance(read, vector.TransferRead) and _moves_rows(read):
        with b.before(read):
            view = _rows_of(b, read)
            return b.emit(amx.TileLoad(view, _origin(b, view), type=type))
    buffer = _buffer_for(b, value.type)
    origin = _origin(b, buffer)
    b.insert(vector.TransferWrite.of(value, buffer, origin, in_bounds=[True] * len(origin)))
    return b.emit(amx.TileLoad(_unpacked(b, buffer, value.type), origin[:2], type=type))


def _moves_rows(op: vector.Transfer) -> bool:
    """Whether each row of the tile is one whole run of memory."""
    base, shape = op.base.type, op.vector_type.shape
    if not isinstance(base, MemRefType) or base.element_type is not op.vector_type.element_type:
        return False
    if op.may_overhang or op.is_masked or not op.permutation_map.is_minor_identity:
        return False
    layout, group = base.strides_and_offset(), shape[2:]
    if layout is None or DYNAMIC in base.shape[1 - len(shape) :]:
        return False
    return layout[0][1 - len(shape) :] == (*group, 1) and group in ((), base.shape[-1:])


def _rows_of(b: Builder, op: vector.Transfer) -> Value:
    """A view of just what `op` moves."""
    rank, shape = op.base.type.rank, op.vector_type.shape
    sizes = [*[1] * (rank - len(shape)), *shape]
    view = b.emit(memref.subview(op.base, [*map(as_mixed, op.indices)], sizes, [1] * rank))
    return _unpacked(b, view, op.vector_type)


def _unpacked(b: Builder, buffer: Value, held: Type) -> Value:
    """`buffer` with the groups of a packed factor merged into its rows."""
    if held.rank == 2:
        return buffer
    last = buffer.type.rank - 1
    groups = [*[[dim] for dim in range(last - 1)], [last - 1, last]]
    type = collapsed_type(buffer.memref_type, groups)
    assert type is not None
    return b.emit(memref.CollapseShape(buffer, groups, type=type))


def _buffer_for(b: Builder, type: Type) -> Value:
    return b.emit(memref.Alloca(type=MemRefType(type.shape, type.element_type)))


def _origin(b: Builder, buffer: Value) -> list[Value]:
    return [arith.index(b, 0)] * buffer.type.rank
