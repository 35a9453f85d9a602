"""How a structured op runs a tile of its loops: as a copy of itself, on slices of its operands."""

from __future__ import annotations

from pyopt.dialects import affine, arith
from pyopt.dialects.linalg import PARALLEL, Generic, Structured
from pyopt.dialects.linalg.bodies import combiner_of
from pyopt.dialects.linalg.indexing import array_shape
from pyopt.dialects.tensor.arrays import size_of, slice_of
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, as_mixed, constant_int, same_mixed
from pyopt.interfaces.tiling import Tile, Tileable, Tiled, tileable
from pyopt.ir import AffineExpr, AffineMap, Operation, TensorType, Use, Value
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, AffineSymbol, simplify
from pyopt.ir.operation import destroy
from pyopt.rewrite import Builder


@tileable.on(Structured)
class StructuredModel(Tileable[Structured]):
    @property
    def iterators(self) -> Sequence[str]:
        return self.op.iterators

    def domain(self, b: Builder) -> Sequence[Mixed]:
        with b.before(self.op):  # MLIR asks for every size, needed or not
            sizes = [
                [size_of(b, value, dim) for dim in range(len(array_shape(value.type)))]
                for value in self.op.operands
            ]
            chosen = [sizes[operand][dim] for operand, dim in self.op.loop_sources]
            return [affine.folded_apply(b, AffineDim(0), [size]) for size in chosen]

    def problem(self, steps: Sequence[Mixed | None]) -> str | None:
        for expr in AffineMap.concat(self.op.maps).results:
            if not _is_same_in_each_tile(expr, steps):
                return f"the index '{expr}' would not be the same from the start of each tile"
        return None

    def tile(self, b: Builder, tile: Tile) -> Tiled:
        slices = self._slices(b, tile, self.op.uses)
        operands = [slices[use].result if use in slices else use.value for use in self.op.uses]
        copy = b.insert(self._copy_on(operands))
        _offset_indices(b, copy, tile.offsets)
        return Tiled([copy], list(slices.values()))

    def _slices(self, b: Builder, tile: Tile, uses: Sequence[Use]) -> dict[Use, Operation]:
        op, last = self.op, _last_indices(b, tile)
        parts = {
            use: _part(b, use.value, op.map_of(use), tile.offsets, last)
            for use in uses
            if op.map_of(use).dim_mask
            or (use in op.init_uses and isinstance(use.value.type, TensorType))
        }
        return {use: b.insert(slice_of(use.value, part)) for use, part in parts.items()}

    def _copy_on(self, operands: Sequence[Value]) -> Structured:
        copy = self.op.clone()
        for use, operand in zip(copy.uses, operands):
            use.set(operand)
        for result in copy.results:
            result.type = copy.tied_init(result).value.type
        return copy

    def result_tile(self, b: Builder, result: Value, tile: Tile) -> Tile:
        init = self.op.tied_init(result)
        return _part(b, init.value, self.op.map_of(init), tile.offsets, _last_indices(b, tile))

    def iterations_for_result(self, b: Builder, result: Value, tile: Tile) -> Tile | None:
        return self.iterations_for_operands(b, {self.op.tied_init(result): tile})

    def iterations_for_operands(self, b: Builder, tiles: dict[Use, Tile]) -> Tile | None:
        ranges: dict[int, tuple[Mixed, Mixed]] = {}
        for use, tile in tiles.items():
            indexing = self.op.map_of(use)
            if not indexing.is_projected_permutation():
                return None
            for loop, wanted in zip(indexing.dim_positions, zip(tile.offsets, tile.sizes)):
                if not all(map(same_mixed, ranges.setdefault(loop, wanted), wanted)):
                    return None
        return Tile.of([ranges.get(loop, (0, size)) for loop, size in enumerate(self.domain(b))])

    def combiner(self, result: Value) -> Operation | None:
        is_plain = self.op.map_of(self.op.tied_init(result)).is_projected_permutation()
        return combiner_of(self.op, result.index) if is_plain else None

    def result_loops(self, result: Value) -> Sequence[int]:
        return self.op.map_of(self.op.tied_init(result)).dim_positions

    def partial_tile(
        self, b: Builder, tile: Tile, inits: Sequence[Value], kept: Sequence[int]
    ) -> Tiled:
        op, slices = self.op, self._slices(b, tile, self.op.input_uses)
        inputs = [slices[use].result if use in slices else use.value for use in op.input_uses]
        if kept:
            maps = list(op.maps[: op.num_inputs])
            for result in op.results:
                loops = [*self.result_loops(result), *kept]
                maps.append(AffineMap.projection(op.num_loops, loops))
            kinds = [PARALLEL if loop in kept else kind for loop, kind in enumerate(op.iterators)]
            donor = op.clone()
            copy: Structured = Generic(inputs, inits, maps, kinds, region=donor.regions[0])
            destroy(donor)
        else:
            copy = self._copy_on([*inputs, *inits])
        _offset_indices(b, b.insert(copy), tile.offsets)
        return Tiled([copy], list(slices.values()))


def _last_indices(b: Builder, tile: Tile) -> list[Mixed]:
    return [affine.folded_apply(b, AffineDim(0) - 1, [size]) for size in tile.sizes]


def _part(
    b: Builder, array: Value, map: AffineMap, first: Sequence[Mixed], last: Sequence[Mixed]
) -> Tile:
    """What a tile accesses if it starts at `first`, and counts from there to `last`."""
    offsets: list[Mixed] = []
    sizes: list[Mixed] = []
    for dim, expr in enumerate(map.results):
        if expr.dim_mask and _never_falls(expr):
            start = map.with_results([expr - (expr.evaluate([0] * map.num_dims, ()) or 0)])
            offsets.append(affine.folded_apply(b, start, first))
            end = affine.folded_apply(b, map.with_results([expr]), last)
            sizes.append(affine.folded_apply(b, AffineSymbol(0) + 1, [end]))
        else:
            offsets.append(0)
            sizes.append(as_mixed(size_of(b, array, dim)))
    return Tile(offsets, sizes)


def _never_falls(expr: AffineExpr) -> bool:
    """Whether `expr` is greatest in the last iteration."""
    if not isinstance(expr, AffineBinary):
        return True
    if expr.kind == "+":
        return _never_falls(expr.lhs) and _never_falls(expr.rhs)
    is_positive = isinstance(expr.rhs, AffineConstant) and expr.rhs.value > 0
    return expr.kind != "mod" and is_positive and _never_falls(expr.lhs)


def _is_same_in_each_tile(expr: AffineExpr, steps: Sequence[Mixed | None]) -> bool:
    """Whether expr(start + i) = expr(start) - expr(0) + expr(i), for the start of any tile."""
    numbers = [None if step is None else constant_int(step) for step in steps]
    if not any(expr.uses_dim(loop) for loop, number in enumerate(numbers) if number != 0):
        return True
    rank = len(steps)
    starts = [AffineSymbol(loop) * (1 if n is None else n) for loop, n in enumerate(numbers)]
    moved = [AffineDim(loop) + start for loop, start in enumerate(starts)]
    gap = expr.replace_dims_and_symbols(moved, ()) - expr.replace_dims_and_symbols(starts, ())
    rest = simplify(gap - expr + (expr.evaluate([0] * rank, ()) or 0), rank, rank)
    return _never_falls(expr) and rest is AffineConstant(0)


def _offset_indices(b: Builder, op: Structured, offsets: Sequence[Mixed]) -> None:
    """Makes each `linalg.index` of a tile count from the start of the whole op again."""
    for index in op.index_ops:
        uses, operands = index.result.uses, [index.result, offsets[index.dim]]
        with b.after(index), b.located(index.location):
            moved = arith.value_of(b, affine.folded_apply(b, AffineDim(0) + AffineDim(1), operands))
        for use in uses:
            use.set(moved)
