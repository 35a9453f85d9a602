"""--linalg-fuse-rows: one loop around ops such as those of a softmax or a layer norm.

A row is what the ops do for one value of their leading loops. It stays in the cache from one op
to the next, and a temporary needs to hold only one.
"""

from __future__ import annotations

from math import prod

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import linalg
from pyopt.ir import DYNAMIC, AffineMap, Operation, Use, Value
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.transforms.linalg.fusion.hazards import (
    buffer_uses,
    clashing_uses,
    erase_if_unneeded,
    is_dead_after,
    movable_nests,
    overwrites,
)
from pyopt.transforms.linalg.nests import is_plain_nest, loops_of, spans_loops
from pyopt.transforms.tiling.groups import Group, tile_on_buffers

_SHORTEST = 16  # shorter rows do better with vectors that run across them


def _row_loops(map: AffineMap, depth: int) -> tuple[int | None, ...]:
    """For each dimension, the one of the first `depth` loops that indexes it, if any."""
    return tuple([n if n is not None and n < depth else None for n in loops_of(map)])


def _has_rows(op: linalg.Structured, depth: int) -> bool:
    """Whether the first `depth` loops pick the outermost dimensions, and a row of each init."""
    if op.num_loops < depth or not any(map(spans_loops, op.maps)):
        return False
    for use in op.uses:
        loops = op.map_of(use).drop_zero_results().dim_positions
        leading = [loop for loop in loops if loop < depth]
        if loops[: len(leading)] != leading or (use in op.init_uses and len(leading) < depth):
            return False
    return True


def _same_row(one: Use, other: Use, depth: int) -> bool:
    maps = [use.op.map_of(use) for use in (one, other) if isinstance(use.op, linalg.Structured)]
    return one.value is other.value and _row_loops(maps[0], depth) == _row_loops(maps[1], depth)


def _group_ending_at(
    last: linalg.Structured, depth: int, aliases: Aliases
) -> list[linalg.Structured]:
    """`last` and the ops that lead to it, in order, such that no row depends on another."""
    if not _has_rows(last, depth):
        return []
    group = [last]
    for op in movable_nests(last, aliases, group):
        clashes = [pair for member in group for pair in clashing_uses(op, member, aliases)]
        is_producer = any(one in op.init_uses for one, _ in clashes)
        if is_producer and _has_rows(op, depth) and all(_same_row(*c, depth) for c in clashes):
            group.insert(0, op)
    return group if _is_worthwhile(group, depth) else []


def _is_worthwhile(group: list[linalg.Structured], depth: int) -> bool:
    rows = [(op, op.static_loop_sizes[depth:]) for op in group]
    long = [op for op, sizes in rows if DYNAMIC in sizes or prod(sizes) >= _SHORTEST]
    return len(long) > 1 and not all(op.is_parallel for op in long)


class FuseRows(TargetedPass, name="linalg-fuse-rows"):
    """Run the ops around a reduction one row at a time."""

    def run(self, op: Operation) -> None:
        aliases = Aliases(distinct_arguments=True)
        for last in reversed(op.find(linalg.Structured)):
            if last.is_erased or last.num_loops < 2 or not is_plain_nest(last, aliases):
                continue
            groups = {n: _group_ending_at(last, n, aliases) for n in range(1, last.num_loops)}
            depth = max(groups, key=lambda n: (_reductions(groups[n]), n))
            if groups[depth]:
                _fuse(groups[depth], depth, self.threads_for(last))


def _reductions(group: list[linalg.Structured]) -> int:
    return sum(not op.is_parallel for op in group)


def _fuse(ops: list[linalg.Structured], depth: int, threads: int) -> None:
    firsts: dict[Value, tuple[linalg.Structured, AffineMap]] = {}
    for op in ops:
        for use in buffer_uses(op):
            firsts.setdefault(use.value, (op, op.map_of(use)))
    temporaries = {
        buffer: [dim for dim, loop in enumerate(_row_loops(map, depth)) if loop is not None]
        for buffer, (op, map) in firsts.items()
        if overwrites(op, buffer) and is_dead_after(buffer, ops[-1])
    }
    group: Group = {op: _row_loops(AffineMap.identity(op.num_loops), depth) for op in ops}
    tile_on_buffers(group, depth, temporaries, threads)
    for buffer in temporaries:
        erase_if_unneeded(buffer)
