"""Tiles of linalg.pack and linalg.unpack, which loop over the outer dimensions of the result."""

from __future__ import annotations

from math import gcd

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine, arith, linalg, tensor
from pyopt.dialects.tensor.arrays import slice_of
from pyopt.hints import Sequence, TypeVar
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed, constant_int, same_mixed
from pyopt.interfaces.tiling import Tile, Tileable, Tiled, tileable
from pyopt.ir import AffineMap, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineSymbol, dim_exprs
from pyopt.rewrite import Builder

OpT = TypeVar("OpT", bound=linalg.Relayout)


class _RelayoutModel(Tileable[OpT]):
    @property
    def iterators(self) -> Sequence[str]:
        return [linalg.PARALLEL] * self.op.plain_type.rank

    def domain(self, b: Builder) -> Sequence[Mixed]:
        return tensor.mixed_sizes(b, self.op.dest)[: self.op.plain_type.rank]

    @property
    def _tile_of(self) -> dict[int, Mixed]:
        return dict(zip(self.op.inner_dims_pos, self.op.tiles))

    def _insert_on(self, b: Builder, source: Value, dest: Value) -> OpT:
        return b.insert_like(self.op, [source, dest, *self.op.operands[2:]], [dest.type])


@tileable.on(linalg.Pack)
class PackModel(_RelayoutModel[linalg.Pack]):
    def tile(self, b: Builder, tile: Tile) -> Tiled:
        op, (d0, d1), ranges = self.op, dim_exprs(2), []
        totals = tensor.mixed_sizes(b, op.source)
        for dim, place in enumerate(linalg.inverted(op.outer_order)):
            offset, size = tile.offsets[place], tile.sizes[place]
            if (inner := self._tile_of.get(dim)) is not None:
                offset = affine.folded_apply(b, d0 * AffineSymbol(0), [offset, inner])
                size = affine.folded_apply(b, d0 * AffineSymbol(0), [size, inner])
            if op.padding_value is not None:
                left = affine.folded_apply(b, d0 - d1, [totals[dim], offset])
                size = affine.folded_min(b, AffineMap.identity(2), [size, left])
            ranges.append((offset, size))
        source = b.insert(slice_of(op.source, Tile.of(ranges)))
        dest = b.insert(slice_of(op.dest, self.result_tile(b, op.result, tile)))
        return Tiled([self._insert_on(b, source.result, dest.result)], [source, dest])

    def result_tile(self, b: Builder, result: Value, tile: Tile) -> Tile:
        inner = tensor.mixed_sizes(b, self.op.dest)[len(tile.sizes) :]
        return Tile([*tile.offsets, *[0] * len(inner)], [*tile.sizes, *inner])

    def iterations_for_result(self, b: Builder, result: Value, tile: Tile) -> Tile | None:
        rank = self.op.plain_type.rank
        if any(constant_int(offset) != 0 for offset in tile.offsets[rank:]):
            return None
        is_whole = all(map(same_mixed, tile.sizes[rank:], self.op.tiles))
        return Tile(tile.offsets[:rank], tile.sizes[:rank]) if is_whole else None


@tileable.on(linalg.UnPack)
class UnPackModel(_RelayoutModel[linalg.UnPack]):
    def tile(self, b: Builder, tile: Tile) -> Tiled:
        op, ranges = self.op, enumerate(zip(tile.offsets, tile.sizes))
        cuts = [_Cut(b, offset, size, self._tile_of.get(dim)) for dim, (offset, size) in ranges]
        outer = [(cuts[dim].first, cuts[dim].count) for dim in op.outer_order]
        source = b.insert(slice_of(op.source, Tile.of([*outer, *[(0, n) for n in op.tiles]])))
        if all(cut.is_aligned for cut in cuts):
            dest = b.insert(slice_of(op.dest, tile))
            return Tiled([self._insert_on(b, source.result, dest.result)], [source, dest])
        empty = b.emit(tensor.Empty.of([cut.span for cut in cuts], op.type.element_type))
        unpack = self._insert_on(b, source.result, empty)
        part = b.emit(slice_of(unpack.result, Tile([cut.skipped for cut in cuts], tile.sizes)))
        return Tiled([unpack], [source], [part])


class _Cut:
    """The `count` inner tiles, from the `first`, that hold a range of one plain dimension.

    Unpacked they `span` some elements, of which those `skipped` come before the range.
    """

    def __init__(self, b: Builder, offset: Mixed, size: Mixed, inner: Mixed | None) -> None:
        self.first, self.count, self.span = offset, size, size
        self.skipped: Mixed = 0
        self.is_aligned = True
        if inner is None:
            return
        (d0, d1), width, most = dim_exprs(2), constant_int(inner), _upper_bound(size)
        if width and most is not None and most % width == 0 and _divisor(offset) % width == 0:
            self.first = affine.folded_apply(b, d0 // d1, [offset, inner])
            is_one = most == width
            self.count = 1 if is_one else affine.folded_apply(b, d0.ceildiv(d1), [size, inner])
            return
        self.is_aligned = False
        self.first, self.skipped = _divmod(b, offset, inner)
        end = affine.folded_apply(b, d0 + d1, [offset, size])
        last, _ = _divmod(b, affine.folded_apply(b, d0 - d1, [end, 1]), inner)
        between = affine.folded_apply(b, d0 - d1, [last, self.first])
        self.count = affine.folded_apply(b, d0 + d1, [between, 1])
        self.span = b.fold(arith.MulI(arith.value_of(b, self.count), arith.value_of(b, inner)))


def _upper_bound(size: Mixed) -> int | None:
    """The first that is found, as in MLIR: a tile's full size, even if no tile is full."""
    if isinstance(size, Value) and isinstance(least := size.producer, affine.Min):
        numbers = [expr.value for expr in least.map.results if isinstance(expr, AffineConstant)]
        if numbers:
            return min(numbers)
    bounds = Bounds(thorough=False)
    return bounds.upper(bounds[size])


def _divmod(b: Builder, dividend: Mixed, divisor: Mixed) -> tuple[Value, Value]:
    (d0, d1), operands = dim_exprs(2), [arith.value_of(b, dividend), arith.value_of(b, divisor)]
    return affine.composed_apply(b, d0 // d1, operands), affine.composed_apply(b, d0 % d1, operands)


def _divisor(index: Mixed) -> int:
    """A number of which `index` is always a multiple."""
    if (number := constant_int(index)) is not None:
        return number
    assert isinstance(index, Value)
    if isinstance(apply := index.producer, affine.Apply):
        terms = [AffineDim(place) * _divisor(value) for place, value in enumerate(apply.operands)]
        split = apply.map.num_dims
        expr = apply.map.results[0].replace_dims_and_symbols(terms[:split], terms[split:])
        return AffineMap(len(terms), 0, [expr]).largest_known_divisor
    if isinstance(loop := index.block.parent_op, Loop) and index in loop.induction_variables:
        for lower, _, step in (loop.bounds or ())[index.index :]:
            is_once = loop.trip_counts[index.index] == 1
            return gcd(_divisor(lower), 0 if is_once else _divisor(step))
    return 1
