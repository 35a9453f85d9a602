"""Copies parts of a product's operands into the order in which its innermost loop reads them."""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.dialects import memref
from pyopt.hints import Iterator, Sequence
from pyopt.ir import DYNAMIC, MemRefType, Value
from pyopt.passes.optimize.contractions.axes import Axis, Loop, Place, is_multiple, only
from pyopt.passes.optimize.contractions.formulas import Formula
from pyopt.passes.optimize.contractions.lanes import Lanes, transposed
from pyopt.passes.optimize.contractions.nest import Nest
from pyopt.passes.optimize.contractions.tiles import STREAMS, clipped
from pyopt.transforms.building.emitter import Number, ceil_div

CACHE_LINE = 64


@dataclass(frozen=True)
class Block:
    """A part of a reduction."""

    axis: Axis
    start: Number
    length: Number


class Columns:
    """Loops cut into vectors along the last of them, and the vectors grouped into panels.

    A vector never spans two runs of that loop, but a panel may.
    """

    def __init__(self, nest: Nest, loops: Sequence[Loop], a_panel: int) -> None:
        self.nest = nest
        self.runs, self.along = Axis(loops[:-1]), loops[-1]
        self.a_panel = a_panel
        self.a_run = ceil_div(self.along.size, nest.width)
        self.count = self.runs.size * self.a_run
        self.panels = ceil_div(self.count, a_panel)

    def vector(self, place: Place, panel: Number, vector: Number) -> tuple[Place, Lanes]:
        """Where one vector of a panel starts, and its lanes; none are valid beyond the end."""
        e, width, size = self.nest.e, self.nest.width, self.along.size
        index = panel * self.a_panel + vector
        run, column = (index // self.a_run, index % self.a_run) if self.runs.loops else (0, index)
        valid = None if is_multiple(size, width) else size - column * width
        may_be_beyond = vector != 0 and not is_multiple(self.count, self.a_panel)
        if may_be_beyond and (self.runs.loops or valid is None):
            valid = e.select(e.less(index, self.count), width if valid is None else valid, 0)
        place = self.along.step(self.runs.step(place, run), column * width)
        return place, Lanes(e, self.nest.vector, self.along).limited(valid)

    def vectors(self, place: Place, panel: Number) -> list[tuple[Place, Lanes]]:
        return [self.vector(place, panel, vector) for vector in range(self.a_panel)]


def allocate(nest: Nest, sizes: Sequence[Number]) -> Value:
    shape = [size if isinstance(size, int) else DYNAMIC for size in sizes]
    dynamic = [size.value for size in sizes if not isinstance(size, int)]
    type = MemRefType(shape, nest.output.element)
    return nest.e(memref.Alloc(dynamic, alignment=CACHE_LINE, type=type))


class _Packed:
    """A buffer for the values of a factor."""

    def __init__(self, nest: Nest, factor: Formula, sizes: Sequence[Number]) -> None:
        self.nest = nest
        self.e = nest.e
        self.factor = factor
        self.array = nest.array_of(factor)
        self.buffer = allocate(nest, sizes)

    def _runs(self, block: Block, place: Place) -> Iterator[tuple[Place, Number, Number]]:
        """Emits a loop over the stretches of a block that have one stride through the array.

        Yields where a stretch starts, in the array and in the block, and its length.
        """
        e, axis = self.e, block.axis
        if axis.is_straight(self.array):
            yield axis.step(place, block.start), 0, block.length
            return
        size, end = e.max(axis.run(self.array).size, 1), block.start + block.length
        with e.loop(block.start // size, ceil_div(end, size)) as run:
            first, length = run * size, size
            if not is_multiple(block.length, size):
                first = e.max(first, block.start)
                length = e.min((run + 1) * size, end) - first
            yield axis.step(place, first), first - block.start, length

    def _read(self, along: Loop, place: Place, valid: Number | None = None) -> Value:
        lanes = Lanes(self.e, self.nest.vector, along).limited(valid)
        return self.nest.evaluate(self.factor, lanes, place)

    def _lies_across(self, along: Loop, across: Loop) -> bool:
        """Whether vectors `along` one loop are best loaded along the other, and transposed."""
        is_crossed = across.strides[self.array] == 1 and along.strides[self.array] != 1
        return is_crossed and not self.nest.vector.is_scalable

    def _read_square(
        self, along: Loop, across: Loop, corner: Place, valid: Number | None = None
    ) -> list[Value]:
        """Vectors `along` one loop, for a vector's worth of iterations of the other."""
        lanes = range(self.nest.vector.shape[0])
        return transposed(self.e, [self._read(across, along.step(corner, i), valid) for i in lanes])


class PackedRows(_Packed):
    """`buffer[row, k]`: what one tile needs of the left operand."""

    def __init__(self, nest: Nest, factor: Formula, rows: Axis, height: int, depth: int) -> None:
        super().__init__(nest, factor, [height, depth + nest.width])  # whole vectors are stored
        self.rows = rows
        self.height = height

    def fill(self, place: Place, block: Block, row: Number, count: Number) -> None:
        """Packs `count` rows. If a tile has more, the last is repeated or they are zero."""
        e, place = self.e, only(place, [self.array])
        along, across = block.axis.run(self.array), self.rows.run(self.array)
        is_straight = block.axis.is_straight(self.array) and self.rows.is_straight(self.array)
        done: Number = 0
        if is_straight and self._lies_across(along, across):
            corner = along.step(across.step(place, row), block.start)
            done = self._fill_squares(corner, block.length, along, across, self.rows.size - row)
            block = Block(block.axis, block.start + done, block.length - done)
        with e.loop(0, self.height) as index:
            source = row + (index if count == self.height else e.min(index, count - 1))
            for start, first, length in self._runs(block, self.rows.step(place, source)):
                for k, lanes in Lanes(e, self.nest.vector, along).across(length):
                    value = self._read(along, along.step(start, k), lanes.valid)
                    e.store(value, self.buffer, [index, done + first + k])

    def _fill_squares(
        self, corner: Place, length: Number, along: Loop, across: Loop, rows_left: Number
    ) -> Number:
        side = self.nest.vector.shape[0]
        done = length - length % side
        with self.e.loop(0, done, side) as k:
            for top in range(0, self.height, side):
                here = across.step(along.step(corner, k), top)
                square = self._read_square(along, across, here, rows_left - top)
                for index, value in zip(range(top, self.height), square):
                    self.e.store(value, self.buffer, [index, k])
        return done


class PackedPanels(_Packed):
    """`buffer[panel, k, column]`: a block of the right operand, in panels as wide as a tile.

    For a tile whose width is known only at run time, so many panels lie `abreast` as one.
    """

    def __init__(
        self,
        nest: Nest,
        factor: Formula,
        columns: Columns,
        depth: Number,
        panels: Number,
        abreast: Number = 1,
    ) -> None:
        width = abreast * columns.a_panel * nest.width
        super().__init__(nest, factor, [ceil_div(panels, abreast), depth, width])
        self.columns = columns
        self.abreast = abreast

    def fill(self, place: Place, block: Block, first_panel: Number, count: Number) -> None:
        """Packs `count` panels. Columns that do not exist are zero."""
        e, place, along = self.e, only(place, [self.array]), block.axis.run(self.array)
        if self._lies_across(self.columns.along, along):
            with e.loop(0, count) as slot, e.loop(0, self.columns.a_panel) as vector:
                start, lanes = self.columns.vector(place, first_panel + slot, vector)
                self._fill_across(start, lanes, block, slot, vector)
        elif block.axis.is_straight(self.array):
            # A few rows of every panel at a time, which reads the operand in the order it lies.
            with e.loop(0, block.length, STREAMS) as k, e.loop(0, count) as slot:
                part = Block(block.axis, block.start + k, clipped(e, k, STREAMS, block.length))
                self._fill_along(place, part, first_panel + slot, slot, k)
        else:
            with e.loop(0, count) as slot:
                self._fill_along(place, block, first_panel + slot, slot, 0)

    def _fill_along(
        self, place: Place, block: Block, panel: Number, slot: Number, done: Number
    ) -> None:
        along, vectors = block.axis.run(self.array), self.columns.vectors({self.array: 0}, panel)
        for start, first, length in self._runs(block, place):
            with self.e.loop(0, length) as k:
                row = along.step(start, k)[self.array]
                for vector, (offset, lanes) in enumerate(vectors):
                    here = {self.array: row + offset[self.array]}
                    value = self.nest.evaluate(self.factor, lanes, here)
                    self._store(value, slot, done + first + k, vector)

    def _fill_across(
        self, place: Place, lanes: Lanes, block: Block, slot: Number, vector: Number
    ) -> None:
        e, side, along = self.e, self.nest.vector.shape[0], block.axis.run(self.array)
        for start, first, length in self._runs(block, place):
            done = e.select(lanes.is_partial(), 0, length - length % side)
            with e.loop(0, done, side) as k:
                square = self._read_square(lanes.loop, along, along.step(start, k))
                for ahead, value in enumerate(square):
                    self._store(value, slot, first + k + ahead, vector)
            with e.loop(done, length) as k:
                value = self.nest.evaluate(self.factor, lanes, along.step(start, k))
                self._store(value, slot, first + k, vector)

    def _store(self, value: Value, slot: Number, k: Number, vector: Number) -> None:
        vector += slot % self.abreast * self.columns.a_panel
        self.e.store(value, self.buffer, [slot // self.abreast, k, vector * self.nest.width])
