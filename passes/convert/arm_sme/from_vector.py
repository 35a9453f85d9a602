"""--convert-vector-to-arm-sme and --convert-arith-to-arm-sme."""

from __future__ import annotations

from pyopt.dialects import arith, arm_sme, arm_sve, memref, scf, vector
from pyopt.dialects.arm_sme import is_tile
from pyopt.dialects.arm_sve.constraints import PREDICATE_LENGTHS
from pyopt.ir import (
    DYNAMIC,
    AffineMap,
    MemRefType,
    Operation,
    Value,
)
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, apply_greedily
from pyopt.transforms.arm.slices import (
    all_lanes,
    fill_slices,
    has_dense_rows,
    is_cleared,
    side_masks,
    slice_mask_type,
)
from pyopt.transforms.building.vectors import broadcast, extract, insert, row_type

_from_vector = PatternSet()
_from_arith = PatternSet()


class ConvertVectorToArmSME(Pass, name="convert-vector-to-arm-sme"):
    """Turn vector ops on values the size of a tile into ops on SME's tiles."""

    display_name = "ConvertVectorToArmSMEPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _from_vector)


class ConvertArithToArmSME(Pass, name="convert-arith-to-arm-sme"):
    """Build splat constants the size of a tile in SME's tiles."""

    display_name = "ArithToArmSMEConversionPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _from_arith)


def _repeat(b: Builder, row: Value, op: Operation) -> Value:
    return fill_slices(b, op.type, lambda tile, number: arm_sme.InsertTileSlice(row, tile, number))


@_from_arith.on(arith.Constant)
def splat_tile(op: arith.Constant, rw: Rewriter) -> Replacement:
    number = op.result.const
    if not is_tile(op.type) or number is None:
        return None
    if is_cleared(op.result):
        return arm_sme.Zero(type=op.type)
    return _repeat(rw, arith.constant(rw, number, row_type(op.type)), op)


def _is_matrix(base: Value) -> bool:
    type = base.type
    return isinstance(type, MemRefType) and type.rank == 2 and type.strides_and_offset() is not None


def _layout_of(op: vector.Transfer) -> str | None:
    """How the slices of a tile lie in the rows of the memref, if it is moved whole."""
    if not is_tile(op.vector_type) or not _is_matrix(op.base):
        return None
    if op.may_overhang or op.masking_op or not op.permutation_map.is_permutation:
        return None
    return "horizontal" if op.permutation_map.is_identity else "vertical"


@_from_vector.on(vector.TransferRead)
def read_tile(op: vector.TransferRead, rw: Rewriter) -> Replacement:
    layout = _layout_of(op)
    if layout is None:
        return None
    padding = op.padding if op.mask else None
    return arm_sme.TileLoad(op.base, op.indices, padding, op.mask, layout, type=op.type)


@_from_vector.on(vector.TransferWrite)
def write_tile(op: vector.TransferWrite, rw: Rewriter) -> Replacement:
    layout = _layout_of(op)
    if layout is None:
        return None
    return arm_sme.TileStore(op.value_to_store, op.base, op.indices, op.mask, layout)


@_from_vector.on(vector.TransferWrite)
def write_slice(op: vector.TransferWrite, rw: Rewriter) -> Replacement:
    taken = op.value_to_store.producer
    if not isinstance(taken, arm_sme.ExtractTileSlice) or not has_dense_rows(op.base):
        return None
    if op.may_overhang or op.masking_op or not op.permutation_map.is_minor_identity:
        return None
    mask = op.mask or all_lanes(rw, slice_mask_type(taken.tile_type))
    return arm_sme.StoreTileSlice(
        taken.tile, taken.tile_slice_index, mask, op.base, op.indices, taken.layout
    )


@_from_vector.on(vector.Load)
def load_tile(op: vector.Load, rw: Rewriter) -> Replacement:
    if not is_tile(op.type) or not _is_matrix(op.base):
        return None
    return arm_sme.TileLoad(op.base, op.indices, type=op.type)


@_from_vector.on(vector.Store)
def store_tile(op: vector.Store, rw: Rewriter) -> Replacement:
    if not is_tile(op.value_to_store.type) or not _is_matrix(op.base):
        return None
    return arm_sme.TileStore(op.value_to_store, op.base, op.indices)


@_from_vector.on(vector.Broadcast)
def broadcast_to_tile(op: vector.Broadcast, rw: Rewriter) -> Replacement:
    if not is_tile(op.type) or len(op.source.type.shape) > 1:
        return None
    row = row_type(op.type)
    return _repeat(rw, op.source if op.source.type is row else broadcast(rw, op.source, row), op)


@_from_vector.on(vector.Transpose)
def transpose_tile(op: vector.Transpose, rw: Rewriter) -> Replacement:
    """A tile is transposed by reading its rows into columns."""
    if not is_tile(op.type) or tuple(op.permutation) != (1, 0):
        return None
    read = op.vector.producer
    if (
        isinstance(read, vector.TransferRead)
        and op.vector.has_one_use
        and len(set(read.in_bounds)) == 1
    ):
        read.permutation_map = AffineMap.permutation([1, 0]).compose(read.permutation_map)
        rw.modified(read)
        return op.vector
    scale = rw.emit(vector.VectorScale())
    least, zero = arith.index(rw, op.type.shape[0]), arith.index(rw, 0)
    size = rw.emit(arith.MulI(scale, least))
    type = MemRefType([DYNAMIC, DYNAMIC], op.type.element_type)
    buffer = rw.emit(memref.Alloca([size, size], type=type))
    rw.insert(arm_sme.TileStore(op.vector, buffer, [zero, zero]))
    return arm_sme.TileLoad(buffer, [zero, zero], layout="vertical", type=op.type)


def _is_tile_product(op: vector.OuterProduct) -> bool:
    return is_tile(op.type) and op.kind == "add"


@_from_vector.on(vector.OuterProduct)
def multiply_into_tile(op: vector.OuterProduct, rw: Rewriter) -> Replacement:
    if not _is_tile_product(op) or op.masking_op:
        return None
    return arm_sme.OuterProduct(op.lhs, op.rhs, acc=op.acc)


@_from_vector.on(vector.Mask)
def multiply_into_part_of_tile(op: vector.Mask, rw: Rewriter) -> Replacement:
    product, mask = op.masked_op, op.mask.producer
    if not isinstance(product, vector.OuterProduct) or not isinstance(mask, vector.CreateMask):
        return None
    if not _is_tile_product(product):
        return None
    rows, columns = side_masks(rw, mask)
    return arm_sme.OuterProduct(product.lhs, product.rhs, rows, columns, product.acc)


def _as_index(b: Builder, place: Value | int) -> Value:
    return place if isinstance(place, Value) else arith.index(b, place)


@_from_vector.on(vector.Extract)
def extract_from_tile(op: vector.Extract, rw: Rewriter) -> Replacement:
    if not is_tile(op.source.type) or not op.position:
        return None
    number, *lane = op.position
    row = rw.emit(arm_sme.ExtractTileSlice(op.source, _as_index(rw, number)))
    return extract(rw, row, *lane) if lane else row


@_from_vector.on(vector.Insert)
def insert_into_tile(op: vector.Insert, rw: Rewriter) -> Replacement:
    if not is_tile(op.type) or not op.position:
        return None
    row, number = op.value_to_store, _as_index(rw, op.position[0])
    if len(op.position) == 2:
        row = insert(rw, row, rw.emit(arm_sme.ExtractTileSlice(op.dest, number)), op.position[1])
    return arm_sme.InsertTileSlice(row, op.dest, number)


@_from_vector.on(vector.Extract)
def select_row_of_mask(op: vector.Extract, rw: Rewriter) -> Replacement:
    mask = op.source.producer
    if not isinstance(mask, vector.CreateMask) or len(op.position) != 1:
        return None
    if mask.result.vector_type.scalable != (True, True):
        return None
    if any(size not in PREDICATE_LENGTHS for size in mask.type.shape):
        return None
    with rw.before(mask):  # which is usually outside the loop over the rows
        rows, columns = side_masks(rw, mask)
    return arm_sve.Psel(columns, rows, _as_index(rw, op.position[0]))


@_from_vector.on(vector.Print)
def print_tile(op: vector.Print, rw: Rewriter) -> Replacement:
    if op.source is None or not is_tile(op.source.type):
        return None
    scale = rw.emit(vector.VectorScale())
    least, zero = arith.index(rw, op.source.type.shape[0]), arith.index(rw, 0)
    loop = rw.insert(scf.For(zero, rw.emit(arith.MulI(least, scale)), arith.index(rw, 1)))
    with rw.at_start(loop.body):
        row = rw.emit(arm_sme.ExtractTileSlice(op.source, loop.body.arguments[0]))
        rw.insert(vector.Print(row, op.punctuation))
    return []
