"""The shape of a tile of registers, and how tiles are dealt out to loops and threads."""

from __future__ import annotations

from contextlib import contextmanager
from dataclasses import dataclass

from pyopt.hints import Iterator, Sequence, TypeAlias
from pyopt.ir import Type
from pyopt.passes.optimize.contractions.axes import is_multiple
from pyopt.passes.optimize.contractions.nest import Nest
from pyopt.passes.optimize.targets import Target
from pyopt.transforms.building.emitter import Emitter, Number

Range: TypeAlias = "tuple[Number, Number]"

STREAMS = 8  # how many rows of a large operand the hardware prefetches at once
_SUMS_IN_FLIGHT = 8  # two FMAs start in each cycle, and each takes four
_TYPICAL_SIZE = 20160  # stands for a size that is not known; the usual tiles divide it
_WORK_A_THREAD = 1 << 18  # multiply-adds; fewer take hardly longer than handing them over


@dataclass(frozen=True)
class Tile:
    """Accumulators for `rows` rows of `vectors` vectors. `cost` is an estimate for each element."""

    rows: int
    vectors: int
    cost: float


def estimate(size: Number | None) -> int:
    return size if isinstance(size, int) else _TYPICAL_SIZE


def most_rows(target: Target, vectors: int) -> int:
    """The height of the largest tile that leaves registers for its operands."""
    scratch = 2 if target.has_fma else 3
    accumulators = min(target.registers * 3 // 4, target.registers - scratch - vectors)
    return max(accumulators // vectors, 1)


def choose_tile(
    target: Target, element: Type, height: int, width: int, most: int | None = None
) -> Tile:
    """The tile that covers an output in the fewest cycles, with at most `most` accumulators.

    This gives 6 by 2 with 16 registers and 8 by 3 with 32, unless the output is small.
    """
    lanes, most = target.lanes(element), most or target.registers

    def tile(rows: int, vectors: int) -> Tile:
        count = -(-height // rows) * -(-width // (vectors * lanes))
        traffic = rows + 3 * vectors  # the vectors come from further away
        cycles = max(rows * vectors, rows + vectors, _SUMS_IN_FLIGHT) + traffic / 8
        return Tile(rows, vectors, count * cycles / (height * width))

    return min(
        (
            tile(rows, vectors)
            for vectors in range(1, _SUMS_IN_FLIGHT + 1)
            for rows in range(1, min(most // vectors, most_rows(target, vectors)) + 1)
        ),
        key=lambda tile: tile.cost,
    )


@contextmanager
def shares(nest: Nest, counts: Sequence[Number], grains: Sequence[int]) -> Iterator[list[Range]]:
    """Opens a loop over the threads, and gives a thread's part of each of several ranges.

    One range is divided: the first that has enough of its grain for even shares, or else the last.
    """
    e = nest.e
    parts = 1 if nest.threads == 1 else e.min(e.max(nest.work // _WORK_A_THREAD, 1), nest.threads)
    if parts == 1:
        yield [(0, count) for count in counts]
        return
    divisors: list[Number] = []
    rest = parts
    for count, grain in zip(counts[:-1], grains):
        units = e.max(count // grain, 1)
        is_even = e.either(e.equal(units % parts, 0), e.less(4 * parts, units))
        divisors.append(e.select(is_even, rest, 1))
        rest = e.select(is_even, 1, rest)
    with e.loop(0, parts, parallel=True) as thread:
        yield [
            (count * (thread % n) // n, count * (thread % n + 1) // n)
            for count, n in zip(counts, [*divisors, rest])
        ]


def pieces(
    e: Emitter, size: Number, unit: Number, units: int, share: Range
) -> Iterator[tuple[Number, int, Number | None]]:
    """Emits loops that cover `size` with tiles of `units` units, and what is left with less.

    Yields the start of a piece, its units, and its length if the last unit may be incomplete.
    `share` is a range of tiles, the remainder counting as one.
    """
    length = unit * units
    whole = size // length
    first, last = share
    if whole != 0:
        with e.loop(first * length, e.min(last, whole) * length, length) as start:
            yield start, units, None
    left = size % length
    if left == 0 or length == 1:
        return
    for _ in e.when(e.less(whole, last)):
        if isinstance(left, int) and isinstance(unit, int):
            yield whole * length, -(-left // unit), left
        else:
            with e.loop(whole * length, size, unit) as start:
                yield start, 1, None if unit == 1 else size - start


def clipped(e: Emitter, start: Number, step: Number, stop: Number, first: Number = 0) -> Number:
    """The length of the step from `start`, in a loop from `first` to `stop`."""
    return step if stop != 0 and is_multiple(stop - first, step) else e.min(step, stop - start)
