"""--convert-amx-to-llvm."""

from __future__ import annotations

from pyopt.dialects import amx, llvm
from pyopt.ir import DYNAMIC, F16, I64, IntegerType, Value
from pyopt.ir.types import layout_of
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.passes.convert.llvm.descriptors import STRIDES, Descriptor
from pyopt.passes.convert.llvm.memref.base import element_address
from pyopt.passes.convert.x86.intrinsics import call_instead
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()


class ConvertAMXToLLVM(LowerToLLVM, name="convert-amx-to-llvm", consumes="amx", produces="llvm"):
    """Lower tile ops to intrinsics, as enable-amx of --convert-vector-to-llvm does."""

    lowerings = lowerings
    converts_late_types = True


def _sizes(new: Converter, tile: Value) -> list[Value]:
    type = amx.tile_type(tile)
    return [llvm.constant(new, size, IntegerType(16)) for size in (type.rows, type.row_bytes)]


def _place(op: amx.TileLoad | amx.TileStore, new: Converter) -> list[Value]:
    """The address of the first row, and the bytes from one row to the next."""
    address, type = element_address(new, op.base, op.indices), op.base.memref_type
    size = type.element_type.width // 8
    if op.stride is not None:
        stride = new[op.stride]
    elif (known := layout_of(type)[0][-2]) == DYNAMIC:
        stride = Descriptor(new, new[op.base]).get(STRIDES, type.rank - 2)
    else:
        return [address, llvm.constant(new, known * size, I64)]
    return [address, new.emit(llvm.Mul(llvm.constant(new, size, I64), stride))]


def _has_plain_rows(op: amx.TileLoad | amx.TileStore) -> bool:
    """Whether the width of an element says how far apart the rows are."""
    element = op.base.type.element_type
    return element is element.element_type and element.width in (8, 16, 32, 64)


@lowerings.on(amx.TileZero)
def lower_zero(op: amx.TileZero, new: Converter) -> Replacement:
    return call_instead(op, new, "tilezero.internal", _sizes(new, op.result))


@lowerings.on(amx.TileLoad)
def lower_load(op: amx.TileLoad, new: Converter) -> Replacement:
    if not _has_plain_rows(op):
        return None
    return call_instead(op, new, "tileloadd64.internal", _sizes(new, op.result) + _place(op, new))


@lowerings.on(amx.TileStore)
def lower_store(op: amx.TileStore, new: Converter) -> Replacement:
    if not _has_plain_rows(op):
        return None
    arguments = [*_sizes(new, op.tile), *_place(op, new), new[op.tile]]
    return call_instead(op, new, "tilestored64.internal", arguments)


@lowerings.on(amx.TileMulF, amx.TileMulI)
def lower_product(op: amx.TileMulF | amx.TileMulI, new: Converter) -> Replacement:
    if isinstance(op, amx.TileMulI):
        name = f"tdpb{'u' if op.is_zext_lhs else 's'}{'u' if op.is_zext_rhs else 's'}d"
    else:
        name = "tdpfp16ps" if amx.tile_type(op.lhs).element is F16 else "tdpbf16ps"
    (rows, depth), (_, width) = _sizes(new, op.lhs), _sizes(new, op.rhs)
    arguments = [rows, width, depth, new[op.acc], new[op.lhs], new[op.rhs]]
    return call_instead(op, new, f"{name}.internal", arguments)
