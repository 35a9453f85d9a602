"""Matrix multiplication from packed panels, for operands that are used many times over.

    for each block of columns:
      for each block of the reduction:
        pack the block of the right operand into panels, each as wide as a tile    stays in L2
        for each tile's worth of rows:
          pack those rows of the left operand                                      stay in L1
          for each panel:
            multiply into a tile of registers, and add that to the output

Packing undoes the operands' strides, casts and zero points, so the innermost loop is always the
same. A convolution is such a product, whose rows, columns and reduction are several loops each.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import prod

from pyopt.dialects import memref
from pyopt.hints import Iterator, Sequence
from pyopt.ir import Value
from pyopt.passes.optimize.contractions.axes import Axis, Loop, Place, is_multiple, only
from pyopt.passes.optimize.contractions.formulas import Formula, Product, empty_sum, multiply_add
from pyopt.passes.optimize.contractions.lanes import Lanes
from pyopt.passes.optimize.contractions.nest import Nest
from pyopt.passes.optimize.contractions.packing import (
    Block,
    Columns,
    PackedPanels,
    PackedRows,
    allocate,
)
from pyopt.passes.optimize.contractions.tiles import (
    Range,
    Tile,
    choose_tile,
    clipped,
    estimate,
    shares,
)
from pyopt.transforms.building.emitter import Number, ceil_div

_UNROLLING = 4
_LEAST_PANELS_A_THREAD = 4  # with fewer, packing the same rows in every thread costs too much
_DEPTH_MULTIPLE = 16


@dataclass(frozen=True)
class Side:
    """A factor, and the parallel loops that move through it and not through the other."""

    factor: Formula
    loops: Sequence[Loop]


def tile_for(nest: Nest, rows: Side, columns: Side) -> Tile:
    *runs, along = (estimate(loop.size) for loop in columns.loops)
    padded = along + -along % nest.vector.shape[0]
    height = prod(estimate(loop.size) for loop in rows.loops)
    tile = choose_tile(nest.target, nest.output.element, height, prod(runs) * padded)
    return replace(tile, cost=tile.cost * padded / along)


class PackedProduct:
    """Writes the loops above for a nest whose factors are `rows` and `columns`."""

    def __init__(self, nest: Nest, product: Product, rows: Side, columns: Side) -> None:
        self.nest = nest
        self.e = nest.e
        self.product = product
        self.lhs, self.rhs = rows.factor, columns.factor
        self.rows, self.depth = Axis(rows.loops), Axis(nest.reductions)
        self.batch = Axis([x for x in nest.parallel if x not in (*rows.loops, *columns.loops)])
        self.tile = tile_for(nest, rows, columns)
        self.width = nest.width * self.tile.vectors
        self.columns = Columns(nest, columns.loops, self.tile.vectors)
        fitting = nest.target.l1 // 4 // nest.bytes_of(self.tile.rows)
        self.most_depth = fitting + -fitting % _DEPTH_MULTIPLE

    def emit(self) -> None:
        e, nest, tile = self.e, self.nest, self.tile
        depth = e.max(self.depth.size, 1)  # the output is written even if nothing is added to it
        step = ceil_div(_even_part(depth, self.most_depth), _DEPTH_MULTIPLE) * _DEPTH_MULTIPLE
        most_panels = e.max(nest.target.l2 // 2 // (step * self.width * nest.bytes_of(1)), 1)
        counts = [self.batch.size, self.columns.panels, ceil_div(self.rows.size, tile.rows)]
        with shares(nest, counts, [1, _LEAST_PANELS_A_THREAD]) as (batch, (first, last), tiles):
            at_once = _even_part(e.max(last - first, 1), most_panels)
            pitch = step if isinstance(step, int) else self.most_depth
            self.left = PackedRows(nest, self.lhs, self.rows, tile.rows, pitch)
            self.right = PackedPanels(nest, self.rhs, self.columns, step, at_once)
            self.spilled = allocate(nest, [tile.rows, self.width])
            with e.loop(*batch) as index, e.loop(first, last, at_once) as panel:
                place = self.batch.step(nest.origin, index)
                count = clipped(e, panel, at_once, last, first)
                with e.loop(0, depth, step) as start:
                    length = clipped(e, start, step, self.depth.size)
                    block = Block(self.depth, start, length)
                    self._multiply_block(place, block, panel, count, tiles)
            for buffer in (self.left.buffer, self.right.buffer, self.spilled):
                e.b.insert(memref.Dealloc(buffer))

    def _multiply_block(
        self, place: Place, block: Block, first_panel: Number, panels: Number, tiles: Range
    ) -> None:
        e, height, results = self.e, self.tile.rows, only(place, self.nest.results)
        self.right.fill(place, block, first_panel, panels)
        with e.loop(tiles[0] * height, tiles[1] * height, height) as row:
            rows = clipped(e, row, height, self.rows.size)
            self.left.fill(place, block, row, rows)
            with e.loop(0, panels) as slot:
                panel = first_panel + slot
                self._prefetch_output(results, row, panel)
                sums = self._multiply(slot, block, self._upcoming(place, block, row, slot))
                self._add(sums, results, block, row, rows, panel)
                if self.nest.has_epilogue:
                    for _ in e.when(e.equal(block.start + block.length, self.depth.size)):
                        for _, _, here, lanes in self._cells(results, row, rows, panel):
                            self.nest.apply_epilogue(lanes, here)

    def _cells(
        self, place: Place, row: Number, rows: Number, panel: Number
    ) -> Iterator[tuple[Number, Number, Place, Lanes]]:
        """Emits loops over a tile's rows and vectors that exist, and yields each with its place."""
        e, columns = self.e, self.columns
        with e.loop(
            0, clipped(e, panel * columns.a_panel, columns.a_panel, columns.count)
        ) as vector:
            start, lanes = columns.vector(place, panel, vector)
            with e.loop(0, rows) as index:
                yield index, vector, self.rows.step(start, row + index), lanes

    def _prefetch_output(self, place: Place, row: Number, panel: Number) -> None:
        """Fetches a tile of the output while its products are computed."""
        output = self.nest.output
        if self.columns.along.strides[output] == 1:
            for start, _ in self.columns.vectors(only(place, [output]), panel):
                for index in range(self.tile.rows):
                    last = self.rows.step(start, row + index)[output] + (self.nest.width - 1)
                    self.nest.prefetch(output, last)

    def _upcoming(self, place: Place, block: Block, row: Number, slot: Number) -> Place | None:
        """What to fetch during one panel, so that all the panels fetch the next rows to pack."""
        array, height = self.left.array, self.tile.rows
        if not self.depth.is_straight(array):  # a window, which mostly reads what the last one did
            return None
        start, k = only(place, [array]), block.start
        if self.rows.run(array).strides[array] == 1:
            row, k = row + 2 * height + 1, k + slot % _UNROLLING
        else:
            row += height + self.e.min(slot, height - 1)
        return self.depth.step(self.rows.step(start, row), k)

    def _multiply(self, slot: Number, block: Block, upcoming: Place | None) -> list[Value]:
        """The innermost loop. Returns the tile, row by row."""
        e, nest, type = self.e, self.nest, self.nest.vector
        columns, length = [v * nest.width for v in range(self.tile.vectors)], block.length

        def step(k: Number, sums: list[Value]) -> list[Value]:
            vectors = [e.load(type, self.right.buffer, [slot, k, column]) for column in columns]
            old, new = iter(sums), []
            for row in range(self.tile.rows):
                lhs = e.splat(e.load(type.element_type, self.left.buffer, [row, k]), type)
                new += [multiply_add(e, lhs, v, next(old), nest.target.has_fma) for v in vectors]
            return new

        def steps(k: Number, sums: list[Value]) -> list[Value]:
            if upcoming is not None:
                nest.prefetch(self.left.array, self.depth.step(upcoming, k)[self.left.array])
            for ahead in range(_UNROLLING):
                sums = step(k + ahead, sums)
            return sums

        sums = [empty_sum(e, type)] * (self.tile.rows * self.tile.vectors)
        if is_multiple(self.depth.size, _UNROLLING):
            return e.carry(0, length, _UNROLLING, sums, steps)
        split = length - length % _UNROLLING
        return e.carry(split, length, 1, e.carry(0, split, _UNROLLING, sums, steps), step)

    def _add(
        self,
        sums: list[Value],
        place: Place,
        block: Block,
        row: Number,
        rows: Number,
        panel: Number,
    ) -> None:
        """Adds a tile to the output: from the registers if it is whole, otherwise by a loop."""
        e, nest, output = self.e, self.nest, self.nest.output
        vectors = self.columns.vectors(place, panel)
        cells = [(index, v) for index in range(self.tile.rows) for v in range(self.tile.vectors)]
        is_first = nest.has_prologue and e.equal(block.start, 0)

        def add(lanes: Lanes, here: Place, sum: Value, is_first: bool | Value) -> None:
            (old,) = nest.totals_so_far([(lanes, here)], is_first)
            lanes.write(self.product.join(e, old, sum), output, here)

        def from_registers(is_first: bool) -> None:
            for (index, vector), sum in zip(cells, sums):
                start, lanes = vectors[vector]
                add(lanes.limited(None), self.rows.step(start, row + index), sum, is_first)

        def through_memory() -> None:
            for (index, vector), sum in zip(cells, sums):
                e.store(sum, self.spilled, [index, vector * nest.width])
            for at_row, at_vector, here, lanes in self._cells(place, row, rows, panel):
                sum = e.load(nest.vector, self.spilled, [at_row, at_vector * nest.width])
                add(lanes, here, sum, is_first)

        is_awkward = self.columns.along.strides[output] != 1 or e.less(rows, self.tile.rows)
        for _, lanes in vectors:
            is_awkward = e.either(is_awkward, lanes.is_partial())
        e.branch(
            is_awkward,
            through_memory,
            lambda: e.branch(is_first, lambda: from_registers(True), lambda: from_registers(False)),
        )


def _even_part(size: Number, most: Number) -> Number:
    """The length of the fewest parts that cover `size`, if they are equal and at most `most`."""
    return ceil_div(size, ceil_div(size, most))
