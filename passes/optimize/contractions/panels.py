"""A product whose right operand lies in panels already, as --pack-weights leaves it.

    for each block of panels:                          stays in L2, while the next is fetched
      for each tile's worth of rows:                   read where they are
        for each panel:
          multiply along the whole reduction, finish the tile in its registers, and store it

The rows of a convolution are its pixels, so a tile may span several lines of the image.
"""

from __future__ import annotations

from math import prod

from pyopt.dialects import memref
from pyopt.hints import Iterator, Sequence
from pyopt.ir import DYNAMIC, Type, Value
from pyopt.passes.optimize.contractions.axes import Axis, Loop, Place, is_multiple, only
from pyopt.passes.optimize.contractions.formulas import Product, empty_sum, is_float, multiply_add
from pyopt.passes.optimize.contractions.groups import Groups
from pyopt.passes.optimize.contractions.lanes import Lanes
from pyopt.passes.optimize.contractions.nest import CHEAP_EPILOGUE, Nest
from pyopt.passes.optimize.contractions.packing import CACHE_LINE, allocate
from pyopt.passes.optimize.contractions.tiles import (
    Range,
    choose_tile,
    clipped,
    estimate,
    most_rows,
    shares,
)
from pyopt.passes.optimize.targets import Target
from pyopt.transforms.building.emitter import Number, ceil_div

_UNROLLING = 4
_MOST_POINTERS = 8  # to rows that have no constant distance
_MOST_REPETITION = 1.011
_NEVER = 1 << 30  # a grain that no range has


def panel_width(
    target: Target, element: Type, rows: Sequence[int], columns: int, depth: int
) -> int:
    """For an output with these sizes. A panel that is read many times has to fit L2."""
    height = estimate(None) if DYNAMIC in rows else prod(rows)
    tile = choose_tile(target, element, height, columns)
    fitting = max(target.l2 // 2 // (depth * target.vector_bits // 8), 2)
    return target.lanes(element) * (
        tile.vectors if height <= tile.rows else min(tile.vectors, fitting)
    )


class PanelProduct:
    """Writes the loops above."""

    def __init__(self, nest: Nest, product: Product) -> None:
        self.nest = nest
        self.e = nest.e
        self.product = product
        self.lhs, self.rhs = sorted(product.factors, key=lambda x: bool(nest.array_of(x).panels))
        self.data, self.weights = nest.array_of(self.lhs), nest.array_of(self.rhs)
        self.packed = nest.arrays_of(self.rhs)
        *outer, self.along = nest.parallel
        self.rows = Axis([loop for loop in outer if not any(map(loop.moves, self.packed))])
        assert self.weights.panels is not None
        self.width, self.pitch = self.weights.panels
        self.lanes = Lanes(nest.e, nest.vector, self.along)
        self.columns = range(0, self.width, nest.vector.shape[0])
        self.groups = Groups.of(nest, self.lhs, self.rhs)
        self.reductions = nest.reductions[:-1] if self.groups else nest.reductions
        # LLVM reorders the sums of integers in an unrolled loop, and runs out of registers.
        is_one_instruction = is_float(nest.vector) or (self.groups and self.groups.size == 4)
        self.unrolling = _UNROLLING if is_one_instruction else 1
        self.height = most_rows(nest.target, len(self.columns))
        if not self.rows.is_straight(self.data):
            self.height = min(self.height, _MOST_POINTERS)
        self.finishes_in_registers = nest.epilogue_cost <= CHEAP_EPILOGUE
        self.is_ragged = not is_multiple(self.along.size, self.width)
        # Blocks of channels take the same data again, so their panels follow each other.
        others = [loop for loop in outer if loop not in self.rows.loops]
        may_join = self.finishes_in_registers and not self.is_ragged
        blocks = [loop for loop in others if may_join and not loop.moves(self.data)]
        self.batch = Axis([loop for loop in others if loop not in blocks])
        self.panels = Axis([*blocks, self._panels_in_block()])
        self.channels = Axis([*blocks, self.along]).size

    def _panels_in_block(self) -> Loop:
        along, width = self.along, self.width
        strides = {x: x.panels[1] if x.panels else width * n for x, n in along.strides.items()}
        return Loop(ceil_div(along.size, width), strides)

    def emit(self) -> None:
        e, nest, heights = self.e, self.nest, self._heights()
        self.tiles = sum(count for _, count in heights)
        at_once = max(nest.target.l2 // 4 // (estimate(self.pitch) * self._weight_bytes), 1)
        if not self.finishes_in_registers and at_once > 1:
            at_once += -at_once % nest.chains
        # The threads divide the larger operand, so that each reads only its part of it.
        grain = 2 if estimate(self.channels) >= estimate(self.rows.size) else _NEVER
        counts = [self.batch.size, self.panels.size, self.tiles]
        with shares(nest, counts, [1, grain]) as (batch, (first, last), tiles):
            self.spilled = allocate(nest, [self.height, self.width]) if self.is_ragged else None
            with e.loop(*batch) as index, e.loop(first, last, at_once) as panel:
                place = self.batch.step(nest.origin, index)
                count = clipped(e, panel, at_once, last, first)
                for tile, row, height in self._strips(heights, tiles):
                    self._emit_strip(place, row, height, panel, count, tile)
            if self.spilled is not None:
                e.b.insert(memref.Dealloc(self.spilled))

    @property
    def _weight_bytes(self) -> int:
        return self.weights.element.width // 8

    def _heights(self) -> list[tuple[int, Number]]:
        """The heights of the tiles, and how many have each. A low tile waits for its own sums."""
        size = self.rows.size
        if isinstance(size, int):
            count = -(-size // self.height)
            may_repeat = self.nest.ignores_old_output and self.finishes_in_registers
            if may_repeat and count * self.height <= size * _MOST_REPETITION:
                return [(self.height, count)]  # half the code, as the last overlaps the one before
            low, higher = divmod(size, count)
            return [(low + 1, higher), (low, count - higher)]
        heights: list[tuple[int, Number]] = []
        for height in sorted({self.height, (self.height + 1) // 2, 1}, reverse=True):
            heights.append((height, size // height))
            size %= height
        return heights

    def _strips(
        self, heights: list[tuple[int, Number]], share: Range
    ) -> Iterator[tuple[Number, Number, int]]:
        """Emits loops over a share of the tiles. Yields the number, first row and height of one."""
        e = self.e
        tiles: Number = 0
        rows: Number = 0
        for height, count in heights:
            if count != 0:
                with e.loop(e.max(share[0], tiles), e.min(share[1], tiles + count)) as tile:
                    row = rows + (tile - tiles) * height
                    overlaps = len(heights) == 1 and not is_multiple(self.rows.size, height)
                    yield tile, e.min(row, self.rows.size - height) if overlaps else row, height
            tiles, rows = tiles + count, rows + count * height

    def _emit_strip(
        self, place: Place, row: Number, height: int, first: Number, count: Number, tile: Number
    ) -> None:
        e, nest, results = self.e, self.nest, only(place, self.nest.results)
        starts = [self.rows.step(only(place, [self.data]), row + n) for n in range(height)]
        outputs = [self.rows.step(results, row + n) for n in range(height)]
        ahead = self._fetched_ahead(count, tile)
        with e.loop(first, first + count) as panel:
            column = panel * self.width
            shift = self.panels.step(dict.fromkeys(results, 0), panel)
            corners = [{x: row[x] + shift[x] for x in row} for row in outputs]
            self._prefetch_results(corners)
            start = self.panels.step(only(place, self.packed), panel)
            sums = [empty_sum(e, nest.vector)] * (height * len(self.columns))
            sums = self._reduce(self.reductions, starts, start, sums, ahead)
            e.branch(
                self.spilled is not None and e.less(self.along.size, column + self.width),
                lambda: self._finish_part(sums, self.along.step(results, column), row, column),
                lambda: self._finish_whole(sums, corners),
            )
        if not self.finishes_in_registers:
            length = e.min((first + count) * self.width, self.along.size) - first * self.width
            with e.loop(0, height) as down:
                here = self.along.step(self.rows.step(results, row + down), first * self.width)
                nest.finish_row(here, self.along, length)

    # Fetching

    def _fetched_ahead(self, panels: Number, tile: Number) -> list[Number]:
        """What each round of the innermost loop fetches, as distances from the weights it reads.

        The first tiles each take some of the lines of the next block. The others have nothing to
        gain, and a single tile leaves it to the hardware.
        """
        if self.tiles == 1:
            return []
        line = CACHE_LINE // self._weight_bytes
        lines = -(-self.unrolling * estimate(self._depth.strides[self.weights]) // line)
        each = -(-lines // estimate(self.tiles))
        is_early = self.e.less(tile * each, lines)
        first = self.e.select(is_early, panels * self.pitch + tile * (each * line), 0)
        return [first + n * line for n in range(each)]

    def _prefetch_results(self, rows: Sequence[Place]) -> None:
        """Fetches a tile of the output, and of a residual, while its products are computed."""
        for array in self.nest.results:
            if self.along.strides[array] == 1 and any(x.moves(array) for x in self.rows.loops):
                for row in rows:
                    for offset in range(0, self.width, CACHE_LINE * 8 // array.element.width):
                        self.nest.prefetch(array, row[array] + offset)

    # Multiplying

    @property
    def _depth(self) -> Loop:
        return self.reductions[-1]

    def _reduce(
        self,
        loops: Sequence[Loop],
        rows: list[Place],
        panel: Place,
        sums: list[Value],
        ahead: list[Number],
    ) -> list[Value]:
        e, loop = self.e, loops[0]

        def step(k: Number, sums: list[Value]) -> list[Value]:
            here = [loop.step(row, k) for row in rows], loop.step(panel, k)
            if loop is self._depth:
                return self._multiply(*here, sums)
            return self._reduce(loops[1:], *here, sums, ahead)

        def steps(k: Number, sums: list[Value]) -> list[Value]:
            moved, start = [loop.step(row, k) for row in rows], loop.step(panel, k)
            for distance in ahead:
                self.nest.prefetch(self.weights, start[self.weights] + distance)
            for n in range(self.unrolling):
                sums = self._multiply([loop.step(x, n) for x in moved], loop.step(start, n), sums)
            return sums

        split = loop.size - loop.size % self.unrolling if loop is self._depth else 0
        return e.carry(split, loop.size, 1, e.carry(0, split, self.unrolling, sums, steps), step)

    def _multiply(self, rows: list[Place], panel: Place, sums: list[Value]) -> list[Value]:
        nest, old, new = self.nest, iter(sums), []
        places = [self.along.step(panel, column) for column in self.columns]
        if groups := self.groups:
            vectors = [groups.columns(place) for place in places]
            for lhs in map(groups.row, rows):
                new += [groups.multiply_add(lhs, vector, next(old)) for vector in vectors]
            return new
        vectors = [nest.evaluate(self.rhs, self.lanes, place) for place in places]
        for row in rows:
            lhs = nest.evaluate(self.lhs, self.lanes, row)
            new += [multiply_add(self.e, lhs, v, next(old), nest.target.has_fma) for v in vectors]
        return new

    # Finishing

    def _finish_whole(self, sums: list[Value], rows: list[Place]) -> None:
        places = [self.along.step(row, column) for row in rows for column in self.columns]
        for place, sum in zip(places, sums):
            self._finish(self.lanes, place, sum)

    def _finish_part(self, sums: list[Value], corner: Place, row: Number, column: Number) -> None:
        e, count = self.e, len(self.columns)
        assert self.spilled is not None
        for index, sum in enumerate(sums):
            e.store(sum, self.spilled, [index // count, self.columns[index % count]])
        with e.loop(0, len(sums) // count) as down:
            for across, lanes in self.lanes.across(self.along.size - column):
                place = self.along.step(self.rows.step(corner, row + down), across)
                self._finish(lanes, place, e.load(self.nest.vector, self.spilled, [down, across]))

    def _finish(self, lanes: Lanes, place: Place, sum: Value) -> None:
        nest = self.nest
        (old,) = nest.totals_so_far([(lanes, place)], is_first=True)
        total = self.product.join(self.e, old, sum)
        if nest.has_epilogue and self.finishes_in_registers:
            total = nest.finished(lanes, place, total)
        lanes.write(total, nest.output, place)
