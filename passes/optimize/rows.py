"""--linalg-fuse-rows: one loop around ops such as those of a softmax or a layer norm.

A row is what the ops do for one value of their leading loops. It stays in the cache from one op
to the next, and a temporary needs to hold only one.
"""

from __future__ import annotations

from math import prod

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import linalg, memref
from pyopt.dialects.memref.layouts import drop_dims
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, AffineMap, Operation, Use, Value
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.transforms.building.emitter import Emitter, Number, ceil_div, tentatively
from pyopt.transforms.linalg.fusion.hazards import (
    buffer_uses,
    clashing_uses,
    erase_if_unneeded,
    is_dead_after,
    movable_nests,
    overwrites,
)
from pyopt.transforms.linalg.nests import is_plain_nest, loops_of, spans_loops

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
                _RowLoop(groups[depth], depth).write(self.threads_for(last))


def _reductions(group: list[linalg.Structured]) -> int:
    return sum(not op.is_parallel for op in group)


class _RowLoop:
    def __init__(self, group: list[linalg.Structured], depth: int) -> None:
        self.group = group
        self.depth = depth
        firsts: dict[Value, tuple[linalg.Structured, AffineMap]] = {}
        for op in group:
            for use in buffer_uses(op):
                firsts.setdefault(use.value, (op, op.map_of(use)))
        self.temporaries = {
            buffer: _row_loops(map, depth)
            for buffer, (op, map) in firsts.items()
            if overwrites(op, buffer) and is_dead_after(buffer, group[-1])
        }

    def write(self, threads: int) -> None:
        """Each thread takes a share of the rows, with temporaries of its own."""
        with tentatively(self.group[-1]) as e:
            sizes = list(map(e.number, linalg.loop_sizes(e.b, self.group[-1])[: self.depth]))
            count: Number = prod(sizes)
            if threads == 1:
                self._write_share(e, sizes, 0, count)
            else:
                share = e.max(ceil_div(count, threads), 1)
                with e.loop(0, count, share, parallel=True) as first:
                    self._write_share(e, sizes, first, e.min(first + share, count))
        for op in self.group:
            op.erase()
        for buffer in self.temporaries:
            erase_if_unneeded(buffer)

    def _write_share(self, e: Emitter, sizes: list[Number], first: Number, end: Number) -> None:
        own = {}
        for buffer, loops in self.temporaries.items():
            shape = [e.size(buffer, dim) for dim, loop in enumerate(loops) if loop is None]
            own[buffer, loops] = e.allocate(buffer.type.element_type, shape)
        with e.loop(first, end) as number:
            position, rows = e.delinearize(number, sizes), dict(own)
            for op in self.group:
                keys = [(v, _row_loops(map, self.depth)) for v, map in zip(op.operands, op.maps)]
                for key in keys:
                    if key not in rows:
                        rows[key] = _row_of(e, *key, position)
                self._write_op(e, op, [rows[key] for key in keys], position)
        for row in own.values():
            e.b.insert(memref.Dealloc(row))

    def _write_op(
        self, e: Emitter, op: linalg.Structured, rows: list[Value], position: list[Number]
    ) -> None:
        depth, count, maps = self.depth, op.num_inputs, []
        for map in op.maps:
            picked = [dim for dim, loop in enumerate(_row_loops(map, depth)) if loop is not None]
            maps.append(map.drop_results(picked).compress_dims(range(depth)))
        iterators = op.iterators[depth:]
        new = linalg.Generic(rows[:count], rows[count:], maps, iterators, region=op.regions[0])
        for index in e.b.insert(new).index_ops:
            if index.dim < depth:
                index.replace_uses([e.value(position[index.dim])])
                index.erase()
            else:
                index.dim -= depth


def _row_of(e: Emitter, buffer: Value, loops: Sequence[int | None], at: list[Number]) -> Value:
    picked = {dim for dim, loop in enumerate(loops) if loop is not None}
    if not picked:
        return buffer
    offsets = [0 if loop is None else e.value(at[loop]) for loop in loops]
    sizes = [1 if n in picked else memref.mixed_size(e.b, buffer, n) for n in range(len(loops))]
    view = memref.subview(buffer, offsets, sizes, [1] * len(loops))
    view.result.type = drop_dims(view.result.memref_type, picked)
    return e(view)
