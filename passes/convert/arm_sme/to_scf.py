"""--convert-arm-sme-to-scf."""

from __future__ import annotations

from pyopt.dialects import arith, arm_sme, scf, vector
from pyopt.ir import I32, I64, INDEX, Operation, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, Target, convert
from pyopt.transforms.arm.slices import (
    all_lanes,
    fill_slices,
    has_dense_rows,
    is_cleared,
    slice_mask_type,
)
from pyopt.transforms.building.vectors import broadcast, row_type

_lowerings = PatternSet()


class ConvertArmSMEToSCF(Pass, name="convert-arm-sme-to-scf"):
    """Load and store tiles in loops over their slices."""

    display_name = "ConvertArmSMEToSCFPass"

    def run(self, op: Operation) -> None:
        target = Target().legal("arm_sme", "vector", "arith", "scf")
        convert(op, _lowerings, target.illegal(arm_sme.TileLoad, arm_sme.TileStore))


def _can_loop(op: arm_sme.TileLoad | arm_sme.TileStore) -> bool:
    return len(op.indices) == 2 and (not op.mask or isinstance(op.mask.producer, vector.CreateMask))


def _mask_sizes(mask: Value) -> list[Value]:
    assert mask.producer is not None
    return list(mask.producer.operands)


def _row_indices(
    b: Builder, op: arm_sme.TileLoad | arm_sme.TileStore, number: Value
) -> list[Value]:
    return [b.emit(arith.AddI(op.indices[0], number)), op.indices[1]]


def _loop_over_rows(
    b: Builder, op: arm_sme.TileLoad | arm_sme.TileStore, carried: list[Value]
) -> tuple[scf.For, Value]:
    """An empty loop over the rows that the mask has, and the mask of each."""
    least = arith.index(b, op.tile_type.shape[0])
    end = b.emit(arith.MulI(least, b.emit(vector.VectorScale())))
    if op.mask:
        rows, columns = _mask_sizes(op.mask)
        wanted, most = [b.emit(arith.IndexCast(count, type=I64)) for count in (rows, end)]
        end = b.emit(arith.IndexCast(b.emit(arith.MinSI(wanted, most)), type=INDEX))
        lanes = b.emit(vector.CreateMask([columns], type=slice_mask_type(op.tile_type)))
    else:
        lanes = all_lanes(b, slice_mask_type(op.tile_type))
    return b.insert(scf.For(arith.index(b, 0), end, arith.index(b, 1), carried)), lanes


@_lowerings.on(arm_sme.TileLoad)
def load_by_slices(op: arm_sme.TileLoad, new: Converter) -> Replacement:
    if not _can_loop(op):
        return None
    if op.padding and op.mask and not is_cleared(op.padding):
        return _load_padded(new, op, op.padding, op.mask)
    start = new.emit((arm_sme.Zero if op.mask else arm_sme.GetTile)(type=op.type))
    loop, lanes = _loop_over_rows(new, op, [start])
    number, tile = loop.body.arguments
    with new.at_end(loop.body):
        indices = _row_indices(new, op, number)
        if has_dense_rows(op.base):
            tile = new.emit(arm_sme.LoadTileSlice(op.base, lanes, tile, indices, number, op.layout))
        else:
            zero = arith.constant(new, 0, op.type.element_type)
            row = _read_row(new, op, indices, lanes, zero)
            tile = new.emit(arm_sme.InsertTileSlice(row, tile, number, op.layout))
        new.insert(scf.Yield([tile]))
    return loop.result


def _read_row(
    b: Builder, op: arm_sme.TileLoad, indices: list[Value], lanes: Value, padding: Value
) -> Value:
    row = row_type(op.type)
    if has_dense_rows(op.base):
        rest = broadcast(b, padding, row)
        return b.emit(vector.MaskedLoad(op.base, indices, lanes, rest, type=row))
    return b.emit(vector.TransferRead.of(row, op.base, indices, padding, None, lanes, [True]))


def _load_padded(b: Builder, op: arm_sme.TileLoad, padding: Value, mask: Value) -> Value:
    """SME's loads pad with zeros, so each slice goes through a vector."""
    rows, columns = _mask_sizes(mask)
    width = b.emit(arith.IndexCastUI(columns, type=I32))

    def load(tile: Value, number: Value) -> Operation:
        ones = b.emit(arith.ExtSI(b.emit(arith.CmpI("slt", number, rows)), type=I32))
        count = b.emit(arith.IndexCast(b.emit(arith.AndI(ones, width)), type=INDEX))
        lanes = b.emit(vector.CreateMask([count], type=slice_mask_type(op.type)))
        row = _read_row(b, op, _row_indices(b, op, number), lanes, padding)
        return arm_sme.InsertTileSlice(row, tile, number, op.layout)

    return fill_slices(b, op.type, load)


@_lowerings.on(arm_sme.TileStore)
def store_by_slices(op: arm_sme.TileStore, new: Converter) -> Replacement:
    if not _can_loop(op):
        return None
    loop, lanes = _loop_over_rows(new, op, [])
    (number,) = loop.body.arguments
    with new.at_start(loop.body):
        indices, tile = _row_indices(new, op, number), new[op.value_to_store]
        if has_dense_rows(op.base):
            new.insert(arm_sme.StoreTileSlice(tile, number, lanes, op.base, indices, op.layout))
        else:
            row = new.emit(arm_sme.ExtractTileSlice(tile, number, op.layout))
            new.insert(vector.TransferWrite.of(row, op.base, indices, None, lanes, [True]))
    return []
