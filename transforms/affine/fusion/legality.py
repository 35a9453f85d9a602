"""Proves that a nest with a slice in it computes what the two nests did."""

from __future__ import annotations

import re

import islpy as isl

from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Access
from pyopt.dialects.affine.analysis.polyhedra import names, vector
from pyopt.dialects.affine.analysis.timeline import Timeline, depth_of, united
from pyopt.hints import Collection, Sequence
from pyopt.ir import Operation, Value
from pyopt.transforms.affine.fusion.graph import Graph, in_order, memrefs_of
from pyopt.transforms.affine.fusion.slices import Slice, loops_around
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.refusals import Refusal


class Rescheduling:
    """Compares when each op runs now with when it would run once `slice` is inserted.

    A slice may repeat iterations and leave some out. Where it is known exactly which elements are
    accessed, that is right if each read sees the value of the same write as before. Any other
    access must run once, and keep its order with those that it may meet.
    """

    def __init__(self, graph: Graph, slice: Slice) -> None:
        self.graph = graph
        self.model = graph.model
        self.slice = slice
        nests = [slice.source, slice.hosts[0]]
        depths = len(slice.hosts) + depth_of(self.model, nests[0]), depth_of(self.model, nests[1])
        self.timeline = Timeline(self.model, in_order(nests), max(depths))

    def stays_within_source(self) -> bool:
        """Whether the slice has only iterations that the source has."""
        for loop in self.slice.bounds:
            body = loop.body.terminator
            depth = len(self.model.statement(body).indices)
            point = vector([*names("i", depth), *names("o", len(self.slice.hosts))])
            conditions = self._slice_conditions(body)
            inside = isl.Set(self.model.text(point, self.model.statement(body).conditions))
            outer = self.model.statement(loop).conditions
            if not isl.Set(self.model.text(point, [*outer, *conditions])).is_subset(inside):
                return False
        return True

    def covers_source(self) -> bool:
        """Whether each iteration of the source is in the slice of some iteration."""
        ends = [loop.body.terminator for loop in self.slice.source.find(affine.For)]
        return all(self.model.domain(op).is_subset(self._slice_times(op).domain()) for op in ends)

    def refusal(self, keeps_source: bool, dead: Collection[Value]) -> Refusal | None:
        """Why the results would change. Nothing reads the memrefs `dead` after the nests."""
        graph, source = self.graph, self.slice.source
        moved, unmoved = graph.accesses(source), graph.accesses(self.slice.hosts[0])
        pairs = [*graph.conflicts(moved, unmoved), *graph.conflicts(unmoved, moved)]
        if keeps_source or not self._keeps_own_order():
            pairs += graph.conflicts(moved, moved)
        memrefs = {first.memref for first, _ in pairs}
        accesses = [access for access in [*moved, *unmoved] if access.memref in memrefs]
        old = {access: self.timeline.times(access.op) for access in accesses}
        new = dict(old)
        for access in filter(old.__contains__, moved):
            times = self._slice_times(access.op)
            new[access] = times.union(old[access]) if keeps_source else times
        vague = {access.memref for access in accesses if not self._is_exact(access)}
        vague |= {first.memref for first, second in pairs if first.memref is not second.memref}
        for first, second in [pair for pair in pairs if pair[0].memref in vague]:
            if not _runs_once(old[first], new[first]):
                return Refusal(f"it would repeat or skip runs of '{first.op.name}'")
            overlap = self.model.overlap(second, first)
            was_after = self._is_after(old[second], old[first]).intersect(overlap)
            if not was_after.is_subset(self._is_after(new[second], new[first])):
                return reordering(first, second)
        for memref in [memref for memref in memrefs_of(accesses) if memref not in vague]:
            flow = _Flow(
                self.timeline, [each for each in accesses if each.memref is memref], old, new
            )
            if found := flow.changed_read() or (None if memref in dead else flow.changed_result()):
                return found
        return None

    def _keeps_own_order(self) -> bool:
        """Whether the slices together run each access of the source once, in the old order."""
        ops = [access.op for access in self.graph.accesses(self.slice.source)]
        # What holds for the first and the last in a block holds for those between them.
        ends = {op for order in (ops, ops[::-1]) for op in {op.block: op for op in order}.values()}
        times = [(self.timeline.times(op), self._slice_times(op)) for op in ends]
        if not all(_runs_once(old, new) for old, new in times):
            return False
        origins = united(new.reverse().apply_range(old) for old, new in times)
        return self._is_after(origins, origins).is_subset(self.timeline.is_after)

    def _is_exact(self, access: Access) -> bool:
        """Whether `access` touches one element, which is known, of a memref that stays the same."""
        if access.memref is None or access.extents or not self.model.is_fixed(access.memref):
            return False
        return self.model.is_exact(access)

    def _is_after(self, later: isl.Map, earlier: isl.Map) -> isl.Map:
        return later.apply_range(self.timeline.is_after).apply_range(earlier.reverse())

    def _slice_times(self, op: Operation) -> isl.Map:
        """From each iteration of `op` in the source to the times of its copies."""
        hosts = self.slice.hosts
        outer = self.timeline.coordinates(hosts[-1].body.terminator, "o")[:-1]
        side = -1 if self.slice.comes_first else len(self.timeline.positions)
        time = [*outer, str(side), *self.timeline.coordinates(op)[1:]]
        return self.timeline.schedule(op, time, self._slice_conditions(op))

    def _slice_conditions(self, op: Operation) -> list[str]:
        """When the iteration i0, i1, ... of `op` is in the slice for the iteration o0, o1, ..."""
        host_body = self.slice.hosts[-1].body.terminator
        hosts, own = self.model.statement(host_body), self.model.statement(op)
        indices = [*own.indices, *hosts.indices]
        conditions = [_of_hosts(each, 0) for each in hosts.conditions]
        for loop in loops_around(self.model, [op]):
            if loop in self.slice.bounds:
                index, (lower, upper) = loop.induction_variable, self.slice.bounds[loop]
                found = self.model.range_conditions(index, lower, upper, loop.step, indices)
                conditions += [_of_hosts(each, len(own.indices)) for each in found if each]
        return conditions


def _of_hosts(condition: str, first: int) -> str:
    """Renames the indices from number `first` on to o0, o1, ..."""

    def name(index: re.Match[str]) -> str:
        return index[0] if int(index[1]) < first else f"o{int(index[1]) - first}"

    return re.sub(r"\bi(\d+)", name, condition)


def _runs_once(old: isl.Map, new: isl.Map) -> bool:
    return new.is_single_valued() and old.domain().is_subset(new.domain())


class _Flow:
    """The values that pass through one memref, whose `accesses` move from `old` to `new` times."""

    def __init__(
        self,
        timeline: Timeline,
        accesses: Sequence[Access],
        old: dict[Access, isl.Map],
        new: dict[Access, isl.Map],
    ) -> None:
        self.timeline = timeline
        self.old, self.new = old, new
        self.reads = [access for access in accesses if not access.is_write]
        self.writes = [access for access in accesses if access.is_write]
        self.old_writes = united(self._touched(write, old) for write in self.writes)
        self.new_writes = united(self._touched(write, new) for write in self.writes)
        self.write_origins = united(map(self._origins, self.writes))

    def changed_read(self) -> Refusal | None:
        for read in self.reads:
            before = self.timeline.sources(self._touched(read, self.old), self.old_writes)
            after = self.timeline.sources(self._touched(read, self.new), self.new_writes)
            due, seen = (
                self._origins(read).apply_range(before),
                after.apply_range(self.write_origins),
            )
            if write := self._write_among(due.subtract(seen)):
                return reordering(write, read)
            if write := self._write_among(seen.subtract(due)):
                return reordering(read, write)
        return None

    def changed_result(self) -> Refusal | None:
        due = self.old_writes.reverse().lexmax()
        left = self.new_writes.reverse().lexmax().apply_range(self.write_origins)
        if (last := self._write_among(due.subtract(left))) is None:
            return None
        other = self._write_among(left.subtract(due))
        if other is None:
            return Refusal(f"it would skip runs of '{last.op.name}'")
        return reordering(other, last)

    def _touched(self, access: Access, times: dict[Access, isl.Map]) -> isl.Map:
        return times[access].reverse().apply_range(self.timeline.model.footprint(access))

    def _origins(self, access: Access) -> isl.Map:
        """From each new time of `access` to the time of the run that it stands for."""
        return self.new[access].reverse().apply_range(self.old[access])

    def _write_among(self, relation: isl.Map) -> Access | None:
        times = relation.range()
        return next((w for w in self.writes if not self.old[w].range().is_disjoint(times)), None)
