"""Copies parts of a product's operands into the order in which its innermost loop reads them."""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.hints import Iterator
from pyopt.ir import Value
from pyopt.passes.optimize.contractions.axes import Array, Axis, Place
from pyopt.passes.optimize.contractions.formulas import Formula
from pyopt.passes.optimize.contractions.lanes import Lanes, transposed
from pyopt.passes.optimize.contractions.nest import Nest
from pyopt.passes.optimize.emit import Emitter, Number, ceil_div


@dataclass(frozen=True)
class Block:
    """A part of a reduction."""

    axis: Axis
    start: Number
    length: Number

    def runs(
        self, e: Emitter, array: Array, place: Place
    ) -> Iterator[tuple[Place, Number, Number]]:
        """Emits a loop over the stretches of the block that have one stride through `array`.

        Yields where a stretch starts, in the array and in the block, and its length.
        """
        if self.axis.is_straight(array):
            yield self.axis.step(place, self.start), 0, self.length
            return
        size, end = e.max(self.axis.run(array).size, 1), self.start + self.length
        with e.loop(self.start // size, ceil_div(end, size)) as run:
            first, length = run * size, size
            if not self._holds_whole_runs(size):
                first = e.max(first, self.start)
                length = e.min((run + 1) * size, end) - first
            yield self.axis.step(place, first), first - self.start, length

    def _holds_whole_runs(self, size: Number) -> bool:
        return isinstance(self.length, int) and isinstance(size, int) and self.length % size == 0


def pack_row(
    nest: Nest, factor: Formula, place: Place, block: Block, packed: Value, row: Number
) -> None:
    """Fills `packed[row, k]`, which needs room for a vector beyond the end of the block."""
    e, array = nest.e, nest.array_of(factor)
    along = block.axis.run(array)
    for start, first, length in block.runs(e, array, place):
        for k, lanes in Lanes(e, nest.vector, along).across(length):
            e.store(nest.evaluate(factor, lanes, along.step(start, k)), packed, [row, first + k])


def pack_panel(
    nest: Nest,
    factor: Formula,
    place: Place,
    block: Block,
    whole: Lanes,
    vectors: int,
    count: Number,
    packed: Value,
    panel: Number,
) -> None:
    """Fills `packed[panel, k, column]` from `count` columns."""
    e, array, columns = nest.e, nest.array_of(factor), whole.loop
    along = block.axis.run(array)
    is_transposed = along.strides[array] == 1 and columns.strides[array] != 1
    for start, first, length in block.runs(e, array, place):
        done: Number = 0
        if is_transposed and isinstance(side := nest.width, int):
            done = e.select(e.less(count, vectors * side), 0, length - length % side)
            with e.loop(0, vectors * side, side) as column, e.loop(0, done, side) as k:
                corner = columns.step(along.step(start, k), column)
                square = [
                    nest.evaluate(factor, Lanes(e, nest.vector, along), columns.step(corner, lane))
                    for lane in range(side)
                ]
                for ahead, value in enumerate(transposed(e, square)):
                    e.store(value, packed, [panel, first + k + ahead, column])
        with e.loop(done, length) as k:
            for vector in range(vectors):
                column = vector * nest.width
                here = columns.step(along.step(start, k), column)
                value = nest.evaluate(factor, whole.limited(count - column), here)
                e.store(value, packed, [panel, first + k, column])
