"""Whether the slices that some loops take of a tensor meet each element exactly once."""

from __future__ import annotations

from itertools import product
from math import prod

from pyopt.dialects import affine
from pyopt.hints import Sequence
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed, constant_int, same_mixed
from pyopt.interfaces.slices import Slice
from pyopt.ir import DYNAMIC, Operation, Value

_MAX_TILES = 4096
_SAMPLE_SIZE = 61  # a prime, so that the last tile is short


def is_partition(slice: Slice, shape: Sequence[int], outermost: Operation) -> bool:
    """Whether nothing shows that `slice` misses or repeats elements as the loops around it run.

    Each loop must move one offset. The tiles of each dimension are then listed, where possible.
    """
    ranges: dict[Value, tuple[Mixed, Mixed, Mixed] | None] = {}
    counts: dict[Value, int | None] = {}
    for loop in [op for op in slice.ancestors if isinstance(op, Loop) and outermost.encloses(op)]:
        if not loop.induction_variables:
            return False
        ranges |= dict.fromkeys(loop.induction_variables)
        ranges |= zip(loop.induction_variables, loop.bounds or ())
        counts |= zip(loop.induction_variables, loop.trip_counts)
    movers = [[index for index in ranges if _depends(at, index)] for at in slice.mixed_offsets]
    for index, count in counts.items():
        if count != 1 and sum(index in indices for indices in movers) != 1:
            return False
    for indices, offset, size, total in zip(movers, slice.mixed_offsets, slice.mixed_sizes, shape):
        tiles = _listed(offset, size, {index: ranges[index] for index in indices}, total)
        if tiles is not None and not _are_adjacent(tiles, total):
            return False
    return True


def is_same_place(first: Slice, second: Slice) -> bool:
    """As `is_same_slice`, also where an index is computed twice over."""
    pairs = list(zip(first.mixed_lists, second.mixed_lists))
    return all(len(a) == len(b) and all(map(_is_same_index, a, b)) for a, b in pairs)


def _is_same_index(first: Mixed, second: Mixed) -> bool:
    if same_mixed(first, second):
        return True
    a, b = [item.producer if isinstance(item, Value) else None for item in (first, second)]
    if a is None or b is None or a.name != b.name or a.attrs != b.attrs:
        return False
    is_repeatable = isinstance(a, affine.MapEvaluation) or a.name == "tensor.dim"
    return is_repeatable and all(map(_is_same_index, a.operands, b.operands))


def _depends(item: Mixed, index: Value) -> bool:
    pending, seen = [item] if isinstance(item, Value) else [], set()
    while pending and index not in seen:
        if (value := pending.pop()) not in seen:
            seen.add(value)
            pending += value.producer.operands if value.producer else []
    return index in seen


def _listed(
    offset: Mixed, size: Mixed, loops: dict[Value, tuple[Mixed, Mixed, Mixed] | None], total: int
) -> list[tuple[int, int]] | None:
    """The offset and size of each tile. Of a dynamic dimension, for one size that it may have."""
    sample = _SAMPLE_SIZE if total == DYNAMIC else None
    ranges = []
    for bounds in loops.values():
        lower, upper, step = [_number(n, {}, sample) for n in bounds] if bounds else [None] * 3
        if lower is None or upper is None or not step:
            return None
        ranges.append(range(lower, upper, step))
    if prod(map(len, ranges)) > _MAX_TILES:
        return None
    tiles = []
    for point in product(*ranges):
        start, length = [_number(n, dict(zip(loops, point)), sample) for n in (offset, size)]
        if start is None or length is None:
            return None
        tiles += [(start, length)] if length > 0 else []
    return sorted(tiles)


def _number(item: Mixed, known: dict[Value, int], sample: int | None) -> int | None:
    if isinstance(item, int) or item.producer is None:
        return item if isinstance(item, int) else known.get(item)
    op = item.producer
    if not isinstance(op, affine.MapEvaluation):
        return sample if op.name == "tensor.dim" else constant_int(item)
    results = op.map.evaluate([_number(operand, known, sample) for operand in op.operands])
    return None if results is None else (max if isinstance(op, affine.Max) else min)(results)


def _are_adjacent(tiles: list[tuple[int, int]], total: int) -> bool:
    end = 0
    for start, length in tiles:
        if start != end:
            return False
        end += length
    return total in (DYNAMIC, end)
