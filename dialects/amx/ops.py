"""The ops of the amx dialect."""

from __future__ import annotations

from pyopt.define import Op, flag, operand, optional, result, variadic
from pyopt.define.types import f32, i8, i32, index, ranked_memref
from pyopt.dialects.amx.types import (
    MOST_ROW_BYTES,
    MOST_ROWS,
    TileType,
    any_tile,
    half_tile,
    tile_of,
)
from pyopt.dialects.vector.constraints import same
from pyopt.dialects.vector.ops.memory import has_unit_last_stride, verify_index_count
from pyopt.hints import Sequence
from pyopt.ir import PURE, READ, WRITE, Value
from pyopt.ir.effects import Effect

_GROUP_BYTES = 4  # that a product takes from a row at a time

_float_sums, _integer_sums = same(tile_of(f32), "acc, res"), same(tile_of(i32), "acc, res")
_PRODUCT_TYPES = "qualified(type($lhs)) `,` qualified(type($rhs)) `,` qualified(type($acc))"


def tile_type(value: Value) -> TileType:
    assert isinstance(value.type, TileType)
    return value.type


class TileZero(Op, name="amx.tile_zero"):
    """A tile of zeros."""

    result: Value = result(any_tile, name="res")
    syntax = "attr-dict `:` qualified(type($result))"

    def effects(self) -> list[Effect]:
        return [Effect(WRITE)]  # so that two accumulators are not merged into one register

    def verify(self) -> None:
        _verify_size(self, self.result)


class TileLoad(Op, name="amx.tile_load"):
    """The tile that starts at `indices`. Rows are `stride` elements apart, or as in the memref."""

    base: Value = operand(ranked_memref)
    indices: Sequence[Value] = variadic(index)
    stride: Value | None = optional(index)
    result: Value = result(any_tile, name="res")
    syntax = """$base `[` $indices `]` (`,` $stride^)? attr-dict
        `:` type($base) `into` qualified(type($result))"""

    def effects(self) -> list[Effect]:
        return [Effect(WRITE), Effect(READ, self.base)]

    def verify(self) -> None:
        _verify_transfer(self, self.result)


class TileStore(Op, name="amx.tile_store"):
    """Writes a tile from `indices` on. Rows are `stride` elements apart, or as in the memref."""

    base: Value = operand(ranked_memref, effects=WRITE)
    indices: Sequence[Value] = variadic(index)
    tile: Value = operand(any_tile, name="val", kw_only=True)
    stride: Value | None = optional(index)
    syntax = """$base `[` $indices `]` `,` $tile (`,` $stride^)? attr-dict
        `:` type($base) `,` qualified(type($tile))"""

    def verify(self) -> None:
        _verify_transfer(self, self.tile)


class TileMulF(Op, name="amx.tile_mulf", traits=PURE):
    """`acc` plus a matrix product. Each row of `rhs` interleaves two rows of its matrix."""

    lhs: Value = operand(half_tile)
    rhs: Value = operand(half_tile)
    acc: Value = operand(_float_sums)
    result: Value = result(_float_sums, name="res")
    syntax = f"$lhs `,` $rhs `,` $acc attr-dict `:` {_PRODUCT_TYPES}"

    def verify(self) -> None:
        _verify_product(self)


class TileMulI(Op, name="amx.tile_muli", traits=PURE):
    """`acc` plus a matrix product. Each row of `rhs` interleaves four rows of its matrix.

    The bytes of a factor are signed unless it is marked `zext`.
    """

    lhs: Value = operand(tile_of(i8))
    rhs: Value = operand(tile_of(i8))
    acc: Value = operand(_integer_sums)
    is_zext_lhs: bool = flag(name="isZextLhs")
    is_zext_rhs: bool = flag(name="isZextRhs")
    result: Value = result(_integer_sums, name="res")
    syntax = f"""$lhs (`zext` $is_zext_lhs^)? `,` $rhs (`zext` $is_zext_rhs^)? `,` $acc attr-dict
        `:` {_PRODUCT_TYPES}"""

    def verify(self) -> None:
        _verify_product(self)


def _verify_size(op: Op, value: Value) -> None:
    tile = tile_type(value)
    if tile.rows > MOST_ROWS:
        raise op.error(f"bad row height: {tile.rows}")
    if tile.row_bytes > MOST_ROW_BYTES or tile.row_bytes % _GROUP_BYTES:
        raise op.error(f"bad column width: {tile.row_bytes}")


def _verify_transfer(op: TileLoad | TileStore, tile: Value) -> None:
    verify_index_count(op, op.base, op.indices)
    _verify_size(op, tile)
    if op.stride is None and op.base.type.rank < 2:
        raise op.error("requires at least 2D memref")
    if op.stride is None and not has_unit_last_stride(op.base.memref_type):
        raise op.error("requires memref with unit innermost stride")


def _verify_product(op: TileMulF | TileMulI) -> None:
    for value in op.operands:
        _verify_size(op, value)
    lhs, rhs, acc = map(tile_type, op.operands)
    depth = lhs.row_bytes // _GROUP_BYTES
    if (lhs.rows, depth, rhs.row_bytes) != (acc.rows, rhs.rows, acc.row_bytes):
        raise op.error(f"bad mult shape: {acc.rows} x {acc.sizes[1]} x {depth}")
    if lhs.element is not rhs.element:
        raise op.error("unsupported type combination")
