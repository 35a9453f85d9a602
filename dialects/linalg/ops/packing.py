"""Ops that move a tensor into and out of a tiled layout."""

from __future__ import annotations

from pyopt.define import (
    TypeConstraint,
    attribute,
    attrs,
    operand,
    optional,
    optional_attribute,
    optional_result,
    variadic,
)
from pyopt.define.types import any_type, index, ranked_tensor
from pyopt.dialects.linalg.ops.primitives import inverted
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.mixed import Mixed, constant_int, merge_mixed
from pyopt.interfaces.shapes import ReifiesShapes
from pyopt.ir import DYNAMIC, READ, WRITE, Effect, MemRefType, TensorType, Type, Value
from pyopt.ir.invariants import shapes_are_compatible

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

# On memrefs since MLIR 23. Errors name only tensors, as in MLIR 22.
_array = TypeConstraint(
    ranked_tensor.summary, lambda type: isinstance(type, TensorType | MemRefType)
)
_TILING_SYNTAX = """(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<index_list>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)"""


def _are_distinct_dims(dims: Sequence[int], rank: int) -> bool:
    return len(set(dims)) == len(dims) and all(0 <= dim < rank for dim in dims)


class Relayout(DestinationStyle, ReifiesShapes):
    """Converts between a plain tensor and a packed one, or between such memrefs.

    Each dimension in `inner_dims_pos` is cut into tiles. The packed tensor has the plain one's
    dimensions, which now count tiles and are permuted by `outer_dims_perm`, and then the tile's.
    """

    source: Value = operand(_array)
    dest: Value = operand(_array)
    outer_dims_perm: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    inner_dims_pos: Sequence[int] = attribute(attrs.dense_i64_array, kw_only=True)
    static_inner_tiles: Sequence[int] = attribute(attrs.dense_i64_array, kw_only=True)
    absorbs_casts = False

    @property
    def plain_type(self) -> Type:
        raise NotImplementedError

    @property
    def packed_type(self) -> Type:
        raise NotImplementedError

    @property
    def tiles(self) -> list[Mixed]:
        return merge_mixed(self.static_inner_tiles, [u.value for u in self.uses_of("inner_tiles")])

    @property
    def outer_order(self) -> Sequence[int]:
        """For each outer dimension of the packed tensor, the plain dimension that it comes from."""
        return self.outer_dims_perm or tuple(range(self.plain_type.rank))

    @property
    def tile_counts(self) -> list[int]:
        """The outer sizes of the packed tensor, in the order of the plain one."""
        return [self.packed_type.shape[dim] for dim in inverted(self.outer_order)]

    @property
    def has_static_tiling(self) -> bool:
        """Whether the tiles, and the packed dimensions that hold them, have known sizes."""
        inner = self.packed_type.shape[self.plain_type.rank :]
        return DYNAMIC not in inner and None not in map(constant_int, self.tiles)

    @property
    def needs_padding(self) -> bool:
        """Whether the tiles are known not to divide the plain tensor."""
        for dim, tile in zip(self.inner_dims_pos, self.tiles):
            size, divisor = self.plain_type.shape[dim], constant_int(tile) or self.tile_counts[dim]
            if size != DYNAMIC and divisor not in (DYNAMIC, 0) and size % divisor:
                return True
        return False

    def reify_shapes(self, b: Builder) -> Sequence[Sequence[Mixed]]:
        return [[size_of(b, self.dest, dim) for dim in range(self.dest.type.rank)]]

    def infer_types(self) -> Sequence[Type]:
        return [self.dest.type] if isinstance(self.dest.type, TensorType) else []

    def effects(self) -> list[Effect]:
        return [] if self.results else [Effect(READ, self.source), Effect(WRITE, self.dest)]

    def is_speculatable(self) -> bool:
        return bool(self.results) and self.has_static_tiling

    def verify_types(self) -> None:
        if self.types != self.infer_types():
            raise self.error("failed to verify that result type matches type of dest")
        if not self.is_on_tensors and not self.is_on_buffers:
            raise self.error("mixing tensor and buffer semantics is not allowed")

    def verify(self) -> None:
        if self.static_inner_tiles.count(DYNAMIC) != len(self.uses_of("inner_tiles")):
            raise self.error("expected one operand for each dynamic tile size")
        problem = self._tiling_problem() or self._shape_problem()
        if problem:
            raise self.plain_error(problem)

    def _tiling_problem(self) -> str | None:
        tiles, rank = self.tiles, self.plain_type.rank
        if 0 in map(constant_int, tiles):
            return "invalid zero tile factor"
        if not _are_distinct_dims(self.inner_dims_pos, rank):
            return "invalid inner_dims_pos vector"
        if not _are_distinct_dims(self.outer_dims_perm, rank):
            return "invalid outer_dims_perm vector"
        if len(self.outer_order) != rank:
            return "outer_dims_perm must be a permutation or empty"
        if len(tiles) > rank:
            return (
                "tiling factors must be less than or equal to the input rank for pack or output "
                "rank for unpack"
            )
        if len(tiles) != len(self.inner_dims_pos):
            return "tiling factors must equal the number of dimensions to tile"
        return None

    def _shape_problem(self) -> str | None:
        plain, packed, tiles = self.plain_type, self.packed_type, self.static_inner_tiles
        if packed.rank != plain.rank + len(tiles):
            return (
                "packed rank != (unpacked rank + num tiling factors), got "
                f"{packed.rank} != {plain.rank + len(tiles)}"
            )
        if list(packed.shape[plain.rank :]) != list(tiles):
            return (
                "mismatch in inner tile sizes specified and shaped of tiled dimension in the "
                "packed type"
            )
        counts = list(plain.shape)
        for dim, tile in zip(self.inner_dims_pos, tiles):
            counts[dim] = DYNAMIC if DYNAMIC in (counts[dim], tile) else -(-counts[dim] // tile)
        shape = [*[counts[dim] for dim in self.outer_order], *tiles]
        expected = TensorType(shape, plain.element_type)
        if not shapes_are_compatible([expected, packed]):
            return f"expected '{expected}' for the packed domain value, got '{packed}'"
        return None


class Pack(Relayout, name="linalg.pack"):
    """Cuts a tensor into tiles. `padding_value` fills up those that are incomplete."""

    padding_value: Value | None = optional(any_type)
    inner_tiles: Sequence[Value] = variadic(index, default=())
    tensor: Value | None = optional_result(ranked_tensor, name="result", hint="pack")
    syntax = (
        "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? "
        + _TILING_SYNTAX
    )

    @property
    def plain_type(self) -> Type:
        return self.source.type

    @property
    def packed_type(self) -> Type:
        return self.dest.type

    @property
    def has_only_full_tiles(self) -> bool:
        """Whether the tiles are known to divide the source."""
        sizes = [self.source.type.shape[dim] for dim in self.inner_dims_pos]
        return DYNAMIC not in (*sizes, *self.static_inner_tiles) and not self.needs_padding

    def is_speculatable(self) -> bool:
        return bool(self.results) and (self.padding_value is not None or self.has_static_tiling)

    def verify(self) -> None:
        padding, element = self.padding_value, self.source.type.element_type
        if padding is not None and padding.type is not element:
            raise self.error(f"expected padding_value has '{element}' but got: '{padding.type}'")
        if padding is None and self.needs_padding:
            raise self.error(
                "invalid tile factor or output size provided. Only full tiles are supported when "
                "padding_value is not set"
            )


class UnPack(Relayout, name="linalg.unpack"):
    """Puts tiles back together, and drops their padding."""

    inner_tiles: Sequence[Value] = variadic(index, default=())
    tensor: Value | None = optional_result(ranked_tensor, name="result", hint="unpack")
    syntax = "$source " + _TILING_SYNTAX

    @property
    def plain_type(self) -> Type:
        return self.dest.type

    @property
    def packed_type(self) -> Type:
        return self.source.type
