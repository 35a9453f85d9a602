"""A tile of accumulators that reads its operands where they are.

This suits whatever would not repay packing: small and flat products, depthwise convolutions and
poolings. Each element is reduced in the order of the loops, so the body can be any at all.
"""

from __future__ import annotations

from pyopt.hints import Iterator, Sequence
from pyopt.ir import Value
from pyopt.passes.optimize.contractions.axes import Array, Axis, Loop, Place, only
from pyopt.passes.optimize.contractions.formulas import multiply_add
from pyopt.passes.optimize.contractions.lanes import Lanes
from pyopt.passes.optimize.contractions.nest import CHEAP_EPILOGUE, Nest
from pyopt.passes.optimize.contractions.tiles import (
    STREAMS,
    choose_tile,
    clipped,
    estimate,
    pieces,
    shares,
)
from pyopt.transforms.building.emitter import Number, ceil_div

_MOST_UNSHARED_SUMS = 8  # a larger tile gains nothing if its rows load nothing in common
_MOST_UNROLLED = 3


def emit_direct(nest: Nest, columns: Loop, is_thin: bool = False) -> None:
    """Emits the nest with vectors along `columns`. `is_thin` promises few rows, even if dynamic."""
    e = nest.e
    others = [loop for loop in nest.parallel if loop is not columns]
    streamed = [array for array in nest.inputs if columns.moves(array)]
    sharing = [loop for loop in others if not all(map(loop.moves, streamed))]
    candidates = [x for x in sharing or others[-1:] if isinstance(x.size, int) or not is_thin]
    rows = max(
        reversed(candidates), key=lambda x: estimate(x.size), default=nest.single_iteration()
    )
    outer = Axis([loop for loop in others if loop is not rows])
    is_product = rows in sharing and len(streamed) < len(nest.inputs)
    most = None if is_product else _MOST_UNSHARED_SUMS
    tile = choose_tile(
        nest.target, nest.output.element, estimate(rows.size), estimate(columns.size), most
    )
    length = nest.width * tile.vectors

    is_finished = nest.epilogue_cost <= CHEAP_EPILOGUE and not _has_passes(nest, columns, length)
    counts = [outer.size, ceil_div(rows.size, tile.rows), ceil_div(columns.size, length)]
    with shares(nest, counts, [1, 1]) as (batch, in_rows, in_columns), e.loop(*batch) as index:
        start = outer.step(nest.origin, index)
        for row, height, _ in pieces(e, rows.size, 1, tile.rows, in_rows):
            strip = rows.step(start, row)
            for place, loops, is_first in _passes(nest, strip, columns, length):
                for column, vectors, valid in pieces(
                    e, columns.size, nest.width, tile.vectors, in_columns
                ):
                    cells = _Tile(nest, rows, height, columns, vectors, valid)
                    cells.emit(columns.step(place, column), loops, is_first, is_finished)
            if nest.has_epilogue and not is_finished:
                first, last = (e.min(count * length, columns.size) for count in in_columns)
                with e.loop(0, height) as down:
                    place = columns.step(rows.step(strip, down), first)
                    nest.finish_row(place, columns, last - first)


def _has_passes(nest: Nest, columns: Loop, tile_length: Number) -> bool:
    """Whether a tile would walk down too large an operand."""
    depth, width = estimate(nest.reductions[-1].size), estimate(columns.size)
    is_wide = not isinstance(tile_length, int) or width > 2 * tile_length
    is_large = nest.bytes_of(depth * width) > nest.target.l2 // 2
    return len(nest.reductions) == 1 and is_wide and is_large and depth > STREAMS


def _passes(
    nest: Nest, place: Place, columns: Loop, tile_length: Number
) -> Iterator[tuple[Place, Sequence[Loop], bool | Value]]:
    """Emits a loop over parts of the reduction, if it has several.

    Yields where a part starts, its loops, and whether it is the first.
    """
    e, depth = nest.e, nest.reductions[-1]
    if not _has_passes(nest, columns, tile_length):
        yield place, nest.reductions, True
        return
    with e.loop(0, e.max(depth.size, 1), STREAMS) as start:
        part = Loop(clipped(e, start, STREAMS, depth.size), depth.strides)
        yield depth.step(place, start), [part], e.equal(start, 0)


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

    def emit(
        self, place: Place, reductions: Sequence[Loop], is_first: bool | Value, is_finished: bool
    ) -> None:
        nest = self.nest
        results = only(place, nest.results)
        cells = [(self.lanes[v], self._cell(results, row, v)) for row, v in self.cells]
        totals = nest.totals_so_far(cells, is_first)
        totals = self._reduce(reductions, only(place, nest.inputs), totals)
        for total, (lanes, here) in zip(totals, cells):
            if is_finished and nest.has_epilogue:
                total = nest.finished(lanes, here, total)
            lanes.write(total, nest.output, here)

    def _cell(self, place: Place, row: int, vector: int) -> Place:
        return self.columns.step(self.rows.step(place, row), vector * self.nest.width)

    def _reduce(self, loops: Sequence[Loop], place: Place, totals: list[Value]) -> list[Value]:
        if not loops:
            return self._update(place, totals)

        def iteration(index: Number, totals: list[Value]) -> list[Value]:
            return self._reduce(loops[1:], loops[0].step(place, index), totals)

        size = loops[0].size
        if len(loops) > 1 or not isinstance(size, int) or size > _MOST_UNROLLED:
            return self.nest.e.carry(0, size, 1, totals, iteration)
        for index in range(size):
            totals = iteration(index, totals)
        return totals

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
