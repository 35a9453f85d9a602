"""--convert-arm-sme-to-llvm."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import arith, arm_sme, cf, llvm, memref, scf, vector
from pyopt.ir import (
    DYNAMIC,
    I32,
    I64,
    INDEX,
    Block,
    MemRefType,
    Operation,
    Type,
    Value,
)
from pyopt.passes.convert.arm_sme.instructions import lower_tile_op, slice_access
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.passes.convert.llvm.descriptors import STRIDES, Descriptor
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement, Target
from pyopt.transforms.arm.allocation import IN_MEMORY, allocate_tiles
from pyopt.transforms.arm.slices import all_lanes, slice_mask_type
from pyopt.transforms.building.vectors import row_type

lowerings = PatternSet()

_LANES_IN_DOUBLE = {"byte": 8, "half": 4, "word": 2, "double": 1}
_SPILLED = "arm_sme.in_memory_tile_id"


class _KeepingTiles(LLVMTypes):
    def rule(self, type: Type) -> Type | None:
        return type if arm_sme.is_tile(type) else super().rule(type)


class ConvertArmSMEToLLVM(LowerToLLVM, name="convert-arm-sme-to-llvm"):
    """Allocate tiles, and turn the ops on them into SME's intrinsics."""

    anchor = "function"
    display_name = "ConvertArmSMEToLLVMPass"
    lowerings = lowerings
    dump_tile_live_ranges: bool = option(default=False, help="Chart where tiles live, on stderr.")

    def types(self, op: Operation) -> LLVMTypes:
        return _KeepingTiles(self.index_width(op), self.sizes(op))

    def restrict(self, target: Target) -> None:
        target.illegal("arm_sme").legal(arm_sme.SMEIntrinsic, arm_sme.GetTile, arm_sme.CopyTile)
        target.legal("arith", "vector", "scf", "memref")

    def run(self, op: Operation) -> None:
        allocate_tiles(op, self.dump_tile_live_ranges)
        super().run(op)
        for block in op.regions[0].blocks:
            _merge_clearings(block)
        for left in op.walk():
            is_placeholder = isinstance(left, (arm_sme.GetTile, arm_sme.CopyTile, cf.Branch))
            if not is_placeholder and any(map(arm_sme.is_tile, [*left.types, *left.operand_types])):
                raise left.error("unexpected operation with SME tile type after conversion to LLVM")


def _merge_clearings(block: Block) -> None:
    """One instruction clears any set of tiles."""
    for op in list(block.ops):
        if isinstance(op, arm_sme.ZeroIntr) and isinstance(op.previous, arm_sme.ZeroIntr):
            op.tile_mask |= op.previous.tile_mask
            op.previous.erase()


def _spill_buffer(new: Converter, op: arm_sme.TileOp) -> Value:
    entry, number = op.block.region.entry, op.attr("tile_id")
    for known in entry.ops:
        if known.attr(_SPILLED) is number:
            return known.result
    with new.at_start(entry):
        scale = new.emit(vector.VectorScale())
        size = new.emit(arith.MulI(scale, arith.index(new, op.tile_type.shape[0])))
        type = MemRefType([DYNAMIC, DYNAMIC], op.tile_type.element_type)
        buffer = memref.Alloca([size, size], type=type)
        buffer.set_attr(_SPILLED, number)
        return new.emit(buffer)


def _row_address(new: Converter, buffer: Value, number: Value) -> Value:
    cast = new.emit(UnrealizedCast([buffer], types=[new.type(buffer.type)]))
    column, row = arith.constant(new, 0, I64), new.emit(arith.IndexCast(number, type=I64))
    descriptor, element = Descriptor(new, cast), buffer.type.element_type
    start = descriptor.first_element(buffer.memref_type, element)
    offset = new.emit(llvm.Add(new.emit(llvm.Mul(row, descriptor.get(STRIDES, 0))), column))
    return new.emit(llvm.gep(start, element, [offset]))


def _swap(new: Converter, tile: Type, buffer: Value) -> None:
    """Exchanges the elements of tile 0 with those of `buffer`."""
    least, start = arith.index(new, tile.shape[0]), arith.index(new, 0)
    end = new.emit(arith.MulI(least, new.emit(vector.VectorScale())))
    loop = new.insert(scf.For(start, end, arith.index(new, 1)))
    (number,) = loop.body.arguments
    with new.at_start(loop.body):
        position = new.emit(arith.IndexCast(number, type=I32))
        lanes = all_lanes(new, slice_mask_type(tile))
        unused = new.emit(llvm.Poison(type=row_type(tile)))
        address = _row_address(new, buffer, number)
        held = new.emit(arm_sme.ReadHorizIntr(unused, lanes, 0, position))
        new.insert(slice_access("ld", tile, "horizontal")(lanes, address, 0, position))
        new.insert(vector.Store(held, buffer, [number, arith.index(new, 0)]))


@lowerings.on(arm_sme.TileOp)
def lower_on_tile(op: arm_sme.TileOp, new: Converter) -> Replacement:
    """An op on a tile in memory borrows tile 0, whose elements wait in that memory meanwhile."""
    tile = op.assigned_tile
    if tile is None or isinstance(op, (arm_sme.TileLoad, arm_sme.TileStore)):
        return None
    if tile < IN_MEMORY:
        return lower_tile_op(new, op, tile)
    op.warn(
        "failed to allocate SME virtual tile to operation, tile value will go through memory, "
        "expect degraded performance"
    )
    buffer = _spill_buffer(new, op)
    _swap(new, op.tile_type, buffer)
    replacement = lower_tile_op(new, op, 0)
    _swap(new, op.tile_type, buffer)
    return replacement


@lowerings.on(arm_sme.StreamingVL)
def count_lanes(op: arm_sme.StreamingVL, new: Converter) -> Replacement:
    doubles = new.emit(arith.IndexCast(new.emit(arm_sme.CountIntr()), type=INDEX))
    return arith.MulI(doubles, arith.index(new, _LANES_IN_DOUBLE[op.type_size]))
