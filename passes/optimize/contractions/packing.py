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
from pyopt.passes.optimize.emit import Number, ceil_div

CACHE_LINE = 64


@dataclass(frozen=True)
class Block:
    """A part of a reduction."""

    axis: Axis
    start: Number
    length: Number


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
    """`buffer[panel, k, column]`: a block of the right operand, in panels as wide as a tile."""

    def __init__(
        self, nest: Nest, factor: Formula, columns: Loop, vectors: int, depth: Number, most: Number
    ) -> None:
        super().__init__(nest, factor, [most, depth, vectors * nest.width])
        self.columns = columns
        self.offsets = [vector * nest.width for vector in range(vectors)]

    def fill(self, place: Place, block: Block, panel: Number, count: Number) -> None:
        """Packs `count` columns. If a panel has more, they are zero."""
        e, along = self.e, block.axis.run(self.array)
        for start, first, length in self._runs(block, place):
            done: Number = 0
            if self._lies_across(self.columns, along):
                done = self._fill_squares(start, along, panel, first, length, count)
            with e.loop(done, length) as k:
                for column in self.offsets:
                    here = self.columns.step(along.step(start, k), column)
                    value = self._read(self.columns, here, count - column)
                    e.store(value, self.buffer, [panel, first + k, column])

    def _fill_squares(
        self, start: Place, along: Loop, panel: Number, first: Number, length: Number, count: Number
    ) -> Number:
        e, side = self.e, self.nest.vector.shape[0]
        width = side * len(self.offsets)
        done = e.select(e.less(count, width), 0, length - length % side)
        with e.loop(0, width, side) as column, e.loop(0, done, side) as k:
            corner = self.columns.step(along.step(start, k), column)
            for ahead, value in enumerate(self._read_square(self.columns, along, corner)):
                e.store(value, self.buffer, [panel, first + k + ahead, column])
        return done
