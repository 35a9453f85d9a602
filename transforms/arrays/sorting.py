"""A stable merge sort of each row of a tensor."""

from __future__ import annotations

from pyopt.dialects import arith, math
from pyopt.hints import Callable, Sequence
from pyopt.ir import I1, I64, INDEX, Value
from pyopt.transforms.arrays.positions import (
    Position,
    empty,
    generate,
    read,
    replaced,
    visit,
    write,
)
from pyopt.transforms.building.emitter import Emitter, Index, Number
from pyopt.transforms.building.terms import Term


def sorted_order(
    e: Emitter, sizes: Sequence[Number], dim: int, in_order: Callable[[Position, Position], Value]
) -> Value:
    """A tensor of the index along `dim` from which each element of the sorted rows comes.

    `in_order` says whether the element at one position may stay before that at a later one.
    """
    length = sizes[dim]
    rounds = _bit_length(e, e.max(length, 1) - 1)

    def sort_row(row: Position, carried: list[Value]) -> list[Value]:
        def may_stay(left: Number, right: Number) -> Value:
            return in_order(replaced(row, dim, left), replaced(row, dim, right))

        def number(i: Number, work: list[Value]) -> list[Value]:
            return [write(e, e.value(i), work[0], [0, i])]

        def merge(round: Number, work: list[Value]) -> list[Value]:
            return _merge_runs(e, work, length, round, may_stay)

        def copy(i: Number, order: list[Value]) -> list[Value]:
            return [write(e, read(e, work[0], [rounds % 2, i]), order[0], replaced(row, dim, i))]

        work = e.carry(0, rounds, 1, e.carry(0, length, 1, carried[1:], number), merge)
        return e.carry(0, length, 1, carried[:1], copy) + work

    inits = [empty(e, sizes, INDEX), empty(e, [2, length], INDEX)]
    return visit(e, replaced(sizes, dim, 1), inits, sort_row)[0]


def _bit_length(e: Emitter, number: Number) -> Number:
    if isinstance(number, int):
        return number.bit_length()
    zeros = Term(e.b, number.value).convert(I64).apply(math.CountLeadingZeros)
    return 64 - Index(e, zeros.convert(INDEX).value)


def _merge_runs(
    e: Emitter,
    work: list[Value],
    length: Number,
    round: Number,
    may_stay: Callable[[Number, Number], Value],
) -> list[Value]:
    """Merges pairs of runs of 2 ** `round` indices, from one row of `work` into the other."""
    width, source = e.binary(arith.ShLI, 1, round), round % 2

    def merge_pair(start: Number, work: list[Value]) -> list[Value]:
        middle, end = e.min(start + width, length), e.min(start + 2 * width, length)

        def take(k: Number, carried: list[Value]) -> list[Value]:
            rows, i, j = carried[0], Index(e, carried[1]), Index(e, carried[2])
            left, right = (Index(e, read(e, rows, [source, e.min(n, end - 1)])) for n in (i, j))
            has_left, has_right = (
                e(arith.CmpI("slt", *e.values(x))) for x in ((i, middle), (j, end))
            )
            stays = e(arith.Select(has_right, may_stay(left, right), e.constant(1, I1)))
            takes_left = e(arith.AndI(has_left, stays))
            taken = e.value(e.select(takes_left, left, right))
            cursors = e.select(takes_left, i + 1, i), e.select(takes_left, j, j + 1)
            return [write(e, taken, rows, [1 - source, k]), *e.values(cursors)]

        return e.carry(start, end, 1, [*work, *e.values([start, middle])], take)[:1]

    return e.carry(0, length, 2 * width, work, merge_pair)


def reordered(e: Emitter, source: Value, order: Value, dim: int, sizes: Sequence[Number]) -> Value:
    """As much of `source`, in the `order` of a sort, as fits in `sizes`."""

    def element(position: Position) -> Value:
        return read(e, source, replaced(position, dim, Index(e, read(e, order, position))))

    return generate(e, sizes, source.type.element_type, element)
