"""Making tiles, and moving them and their slices. A vertical slice is a column."""

from __future__ import annotations

from pyopt.define import (
    Derived,
    Op,
    Same,
    TypeConstraint,
    attribute,
    operand,
    optional,
    result,
    variadic,
)
from pyopt.define.types import any_type, index, ranked_memref
from pyopt.dialects.arm_sme.tiles import (
    TileOp,
    any_tile,
    element_size,
    slice_layout,
    slice_of,
    tile_slice,
)
from pyopt.dialects.arm_sve.constraints import predicate
from pyopt.dialects.vector.lane_types import mask_of
from pyopt.hints import Sequence
from pyopt.ir import I1, PURE, READ, WRITE, MemRefType, Value

_TILE = Same(any_tile)
_MATRIX = TypeConstraint("2D memref of any type values", lambda type: type.rank == 2, MemRefType)
_LAYOUT = "(`layout` `` $layout^)? attr-dict"


def _slice(summary: str) -> Derived:
    return Derived(tile_slice, "tile", lambda type: slice_of(type.element_type), summary)


def _slice_mask(field: str) -> Derived:
    return Derived(
        predicate,
        field,
        lambda type: slice_of(type.element_type).with_element_type(I1),
        f"`mask` has i1 element type and the shape is a slice of `{field}`",
    )


def _verify_access(op: TileOp, field: str, base: Value, indices: Sequence[Value]) -> None:
    if base.type.element_type is not op.tile_type.element_type:
        raise op.error(f"failed to verify that all of {{{field}, base}} have same element type")
    if len(indices) > base.type.rank:
        raise op.error(f"has {len(indices)} indices for a memref of rank {base.type.rank}")


class GetTile(TileOp, name="arm_sme.get_tile", traits=PURE):
    """A tile whose elements are undefined."""

    tile: Value = result(any_tile)
    syntax = "attr-dict `:` type($tile)"


class Zero(TileOp, name="arm_sme.zero", traits=PURE):
    """A tile of zeros."""

    res: Value = result(any_tile)
    syntax = "attr-dict `:` type($res)"


class CopyTile(TileOp, name="arm_sme.copy_tile", traits=PURE):
    """The same elements as another value. Allocation puts these at branches."""

    tile: Value = operand(_TILE)
    result: Value = result(_TILE)
    syntax = "$tile attr-dict `:` type($result)"


class TileLoad(TileOp, name="arm_sme.tile_load"):
    """A square of a memref, transposed if the layout is vertical."""

    base: Value = operand(_MATRIX, effects=READ)
    indices: Sequence[Value] = variadic(index)
    padding: Value | None = optional(
        Derived(
            any_type,
            "result",
            lambda type: type.element_type,
            "padding type matches element type of result",
        )
    )
    mask: Value | None = optional(
        mask_of("result", "mask has i1 element type and same shape as result")
    )
    layout: str = attribute(slice_layout, default="horizontal")
    result: Value = result(any_tile)
    syntax = f"""$base `[` $indices `]` (`,` $padding `,` $mask^)? {_LAYOUT}
        `:` type($base) `,` type($result)"""

    def verify_types(self) -> None:
        _verify_access(self, "result", self.base, self.indices)
        if (self.padding is None) != (self.mask is None):
            raise self.error(
                "failed to verify that both `padding` and `mask` should be provided or neither"
            )


class TileStore(TileOp, name="arm_sme.tile_store"):
    """Writes a tile to a memref, transposed if the layout is vertical."""

    value_to_store: Value = operand(any_tile, name="valueToStore")
    base: Value = operand(_MATRIX, effects=WRITE)
    indices: Sequence[Value] = variadic(index)
    mask: Value | None = optional(
        mask_of("value_to_store", "mask has i1 element type and same shape as valueToStore")
    )
    layout: str = attribute(slice_layout, default="horizontal")
    syntax = f"""$value_to_store `,` $base `[` $indices `]` (`,` $mask^)? {_LAYOUT}
        `:` type($base) `,` type($value_to_store)"""

    def verify_types(self) -> None:
        _verify_access(self, "valueToStore", self.base, self.indices)


class LoadTileSlice(TileOp, name="arm_sme.load_tile_slice"):
    """`tile` with one slice read from memory. Lanes that are masked off become zero."""

    base: Value = operand(ranked_memref, effects=READ)
    mask: Value = operand(_slice_mask("result"))
    tile: Value = operand(_TILE)
    indices: Sequence[Value] = variadic(index)
    tile_slice_index: Value = operand(index)
    layout: str = attribute(slice_layout, default="horizontal")
    result: Value = result(_TILE)
    syntax = f"""$base `[` $indices `]` `,` $mask `,` $tile `,` $tile_slice_index {_LAYOUT}
        `:` type($base) `,` type($mask) `,` type($result)"""

    def verify_types(self) -> None:
        _verify_access(self, "tile", self.base, self.indices)


class StoreTileSlice(TileOp, name="arm_sme.store_tile_slice"):
    """Writes the lanes of one slice that are set in the mask."""

    tile: Value = operand(any_tile)
    tile_slice_index: Value = operand(index)
    mask: Value = operand(_slice_mask("tile"))
    base: Value = operand(ranked_memref, effects=WRITE)
    indices: Sequence[Value] = variadic(index)
    layout: str = attribute(slice_layout, default="horizontal")
    syntax = f"""$tile `,` $tile_slice_index `,` $mask `,` $base `[` $indices `]` {_LAYOUT}
        `:` type($base) `,` type($mask) `,` type($tile)"""

    def verify_types(self) -> None:
        _verify_access(self, "tile", self.base, self.indices)


class InsertTileSlice(TileOp, name="arm_sme.insert_tile_slice", traits=PURE):
    """`tile` with one slice replaced."""

    vector: Value = operand(_slice("type of 'vector' matches type of 'tile' slice"))
    tile: Value = operand(_TILE)
    tile_slice_index: Value = operand(index)
    layout: str = attribute(slice_layout, default="horizontal")
    result: Value = result(_TILE)
    syntax = f"""$vector `,` $tile `[` $tile_slice_index `]` {_LAYOUT}
        `:` type($vector) `into` type($result)"""


class ExtractTileSlice(TileOp, name="arm_sme.extract_tile_slice", traits=PURE):
    """One slice of a tile."""

    tile: Value = operand(any_tile)
    tile_slice_index: Value = operand(index)
    layout: str = attribute(slice_layout, default="horizontal")
    result: Value = result(_slice("type of 'result' matches type of 'tile' slice"))
    syntax = f"$tile `[` $tile_slice_index `]` {_LAYOUT} `:` type($result) `from` type($tile)"


class StreamingVL(Op, name="arm_sme.streaming_vl", traits=PURE):
    """The number of lanes of this size in a vector in streaming mode, whatever the mode now."""

    type_size: str = attribute(element_size)
    result: Value = result(index)
    syntax = "$type_size attr-dict"
