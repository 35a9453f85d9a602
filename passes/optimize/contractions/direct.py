"""A tile of accumulators that reads its operands where they are.

This suits whatever would not repay packing: small and flat products, depthwise convolutions and
poolings. Each element is reduced in the order of the loops, so the body can be any at all.
"""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.ir import Value
from pyopt.passes.optimize.contractions.axes import Array, Axis, Loop, Place, only
from pyopt.passes.optimize.contractions.formulas import multiply_add
from pyopt.passes.optimize.contractions.lanes import Lanes
from pyopt.passes.optimize.contractions.nest import Nest
from pyopt.passes.optimize.contractions.tiles import choose_tile, estimate, pieces, shares
from pyopt.passes.optimize.emit import Number, ceil_div

_MOST_UNSHARED_SUMS = 8  # a larger tile gains nothing if its rows load nothing in common


def emit_direct(nest: Nest, columns: Loop, by_single_rows: bool = False) -> None:
    """Emits the nest with vectors along `columns`."""
    e = nest.e
    others = [loop for loop in nest.parallel if loop is not columns]
    streamed = [array for array in nest.inputs if columns.moves(array)]
    sharing = [loop for loop in others if not all(map(loop.moves, streamed))]
    if by_single_rows or not others:
        rows = nest.single_iteration()
    else:
        rows = max(reversed(sharing), key=lambda loop: estimate(loop.size), default=others[-1])
    outer = Axis([loop for loop in others if loop is not rows])
    is_product = rows in sharing and not all(columns.moves(array) for array in nest.inputs)
    tile = choose_tile(nest, rows.size, columns.size, None if is_product else _MOST_UNSHARED_SUMS)
    length = nest.width * tile.vectors

    counts = [outer.size, ceil_div(rows.size, tile.rows), ceil_div(columns.size, length)]
    with shares(nest, counts, [1, 1]) as (in_outer, in_rows, in_columns):  # noqa: SIM117
        with e.loop(*in_outer) as index:
            start = outer.step(nest.origin, index)
            for row, height, _ in pieces(e, rows.size, 1, tile.rows, in_rows):
                strip = rows.step(start, row)
                for column, vectors, valid in pieces(
                    e, columns.size, nest.width, tile.vectors, in_columns
                ):
                    place = columns.step(strip, column)
                    _Tile(nest, rows, height, columns, vectors, valid).emit(place)
                if nest.has_epilogue:
                    first, last = (e.min(tile * length, columns.size) for tile in in_columns)
                    place = columns.step(strip, first)
                    nest.finish(place, Axis([rows]), 0, height, columns, last - first)


class _Tile:
    def __init__(
        self, nest: Nest, rows: Loop, height: int, columns: Loop, vectors: int, valid: Number | None
    ) -> None:
        self.nest = nest
        self.rows = rows
        self.columns = columns
        whole = Lanes(nest.e, nest.vector, columns)
        last = whole.limited(None if valid is None else valid - (vectors - 1) * nest.width)
        self.lanes = [whole] * (vectors - 1) + [last]
        self.cells = [(row, vector) for row in range(height) for vector in range(vectors)]

    def emit(self, place: Place) -> None:
        nest = self.nest
        results = only(place, nest.results)
        cells = [(self.lanes[v], self._cell(results, row, v)) for row, v in self.cells]
        totals = [nest.initial(lanes, here) for lanes, here in cells]
        totals = self._reduce(nest.reductions, only(place, nest.inputs), totals)
        for total, (lanes, here) in zip(totals, cells):
            lanes.write(total, nest.output, here)

    def _cell(self, place: Place, row: int, vector: int) -> Place:
        return self.columns.step(self.rows.step(place, row), vector * self.nest.width)

    def _reduce(self, loops: Sequence[Loop], place: Place, totals: list[Value]) -> list[Value]:
        if not loops:
            return self._update(place, totals)

        def iteration(index: Number, totals: list[Value]) -> list[Value]:
            return self._reduce(loops[1:], loops[0].step(place, index), totals)

        return self.nest.e.carry(0, loops[0].size, 1, totals, iteration)

    def _update(self, place: Place, totals: list[Value]) -> list[Value]:
        nest, e = self.nest, self.nest.e
        loaded: dict[tuple[Array, int, int], Value] = {}

        def update(row: int, vector: int, total: Value) -> Value:
            def read(element: Value) -> Value:
                array = nest.arrays[element]
                if array is nest.output:
                    return total
                key = array, row * self.rows.moves(array), vector * self.columns.moves(array)
                if key not in loaded:
                    here = self._cell(only(place, [array]), row, vector)
                    loaded[key] = self.lanes[vector].read(array, here)
                return loaded[key]

            if nest.product is None or nest.product.is_subtracted:
                return nest.update.emit(e, nest.vector, read)
            lhs, rhs = (factor.emit(e, nest.vector, read) for factor in nest.product.factors)
            return multiply_add(e, lhs, rhs, total, nest.target.has_fma)

        return [update(*cell, total) for cell, total in zip(self.cells, totals)]
