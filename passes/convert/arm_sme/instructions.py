"""The intrinsics for each op on a tile whose number is known."""

from __future__ import annotations

from pyopt.define.op import op_class
from pyopt.dialects import arith, arm_sme, vector
from pyopt.hints import Callable
from pyopt.ir import I1, I32, FloatType, Operation, Type, Value
from pyopt.passes.convert.llvm.memref.base import element_address
from pyopt.rewrite import Converter
from pyopt.transforms.arm.slices import all_lanes, slice_mask_type
from pyopt.transforms.building.vectors import broadcast, zeros

_SIZE_LETTERS = {8: "b", 16: "h", 32: "w", 64: "d", 128: "q"}
_DIRECTIONS = {"horizontal": "horiz", "vertical": "vert"}


def _intrinsic(name: str) -> Callable[..., Operation]:
    return op_class("arm_sme.intr." + name)


def slice_access(verb: str, tile: Type, layout: str) -> Callable[..., Operation]:
    """The intrinsic that loads ("ld") or stores ("st") a slice."""
    return _intrinsic(f"{verb}1{_SIZE_LETTERS[tile.element_type.width]}.{_DIRECTIONS[layout]}")


def lower_tile_op(new: Converter, op: arm_sme.TileOp, tile: int) -> list[Value]:
    """A result that is a tile becomes a placeholder, which nothing uses in the end."""
    if isinstance(op, arm_sme.Product):
        return [_multiply(new, op, tile)]
    if isinstance(op, arm_sme.InsertTileSlice):
        position = new.emit(arith.IndexCastUI(op.tile_slice_index, type=I32))
        lanes = broadcast(new, arith.constant(new, 1, I1), slice_mask_type(op.type))
        new.insert(_intrinsic("write." + _DIRECTIONS[op.layout])(tile, position, lanes, op.vector))
        return [op.tile]
    if isinstance(op, arm_sme.ExtractTileSlice):
        lanes, unused = all_lanes(new, slice_mask_type(op.tile_type)), zeros(new, op.type)
        position = new.emit(arith.IndexCast(op.tile_slice_index, type=I32))
        read = _intrinsic("read." + _DIRECTIONS[op.layout])
        return [new.emit(read(unused, lanes, tile, position))]
    if isinstance(op, (arm_sme.LoadTileSlice, arm_sme.StoreTileSlice)):
        address = element_address(new, op.base, op.indices)
        position = new.emit(arith.IndexCastUI(op.tile_slice_index, type=I32))
        access = slice_access("ld" if op.results else "st", op.tile_type, op.layout)
        new.insert(access(op.mask, address, tile, position))
        return [op.tile] if op.results else []
    return [_clear(new, op, tile)]


def _clear(new: Converter, op: arm_sme.TileOp, tile: int) -> Value:
    tile_count = op.type.element_type.width // 8
    if tile_count > 8:
        raise op.error("cannot clear a tile of 128-bit elements")
    new.insert(arm_sme.ZeroIntr(sum(1 << part for part in range(tile, 8, tile_count))))
    placeholder = arm_sme.GetTile(type=op.type)
    with new.at_start(op.block):  # so that clearings stay next to each other
        return new.emit(placeholder)


def _product_intrinsic(op: arm_sme.Product) -> str:
    if isinstance(op, arm_sme.OuterProduct):
        if not isinstance(op.type.element_type, FloatType):
            raise op.plain_error("unsupported type")
        return "mopa" if op.kind == "add" else "mops"
    stem = op.name.removeprefix("arm_sme.").partition("_")[0].removeprefix("f")
    return stem + (".za32" if isinstance(op, arm_sme.IntegerPairs) else ".wide")


def _multiply(new: Converter, op: arm_sme.Product, tile: int) -> Value:
    product = _intrinsic(_product_intrinsic(op))
    acc = op.acc or _clear(new, op, tile)
    rows = op.lhs_mask or all_lanes(new, vector.mask_type_of(op.lhs.type))
    new.insert(product(tile, rows, op.rhs_mask or rows, op.lhs, op.rhs))
    return acc
