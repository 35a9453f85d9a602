"""Chooses how deep to fuse two nests."""

from __future__ import annotations

from functools import partial
from itertools import takewhile

from pyopt.analysis.graphs import nodes_in_cycles
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Access, dependences
from pyopt.dialects.affine.analysis.polyhedra import within_limit
from pyopt.dialects.affine.operands import composed
from pyopt.hints import Sequence
from pyopt.ir import Operation, Value
from pyopt.transforms.affine.fusion import cost
from pyopt.transforms.affine.fusion.graph import Graph, in_order, memrefs_of
from pyopt.transforms.affine.fusion.legality import Rescheduling
from pyopt.transforms.affine.fusion.reductions import have_same_range
from pyopt.transforms.affine.fusion.slices import Slice, find_slice, loops_around, subscripts_of
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.affine.nests import (
    constant_trip_count,
    enclosing_loops,
    lower_bound,
    upper_bound,
)
from pyopt.transforms.affine.parallelize import is_analysable
from pyopt.transforms.affine.working_set import has_working_set
from pyopt.transforms.refusals import Refusal

_TOO_COSTLY = Refusal("it would repeat too much work")
_TOO_HARD = Refusal("the dependences are too complex to analyse")


class Plan:
    """A legal fusion: `slice` goes into its hosts, and they go before `place`."""

    def __init__(self, slice: Slice, place: Operation, keeps_source: bool) -> None:
        self.slice = slice
        self.place = place
        self.keeps_source = keeps_source


class Pair:
    """Two nests, of which `source` is to be sliced into `target`."""

    may_keep_source = False
    """Whether the source may also stay where it is, if the slices leave some of it out."""

    def __init__(self, graph: Graph, source: affine.For, target: affine.For) -> None:
        self.graph = graph
        self.source = source
        self.target = target

    def plan(self, tolerance: float | None) -> Plan | Refusal:
        """The deepest fusion that adds at most the fraction `tolerance` of work, if it is given."""
        both = self.source, self.target
        place = self.graph.meeting_point(*in_order(both))
        if place is None:
            return Refusal("an op between the nests depends on the first, and the second on that")
        if any(nest.find(affine.If) or nest.find(affine.Parallel) for nest in both):
            return Refusal("a nest contains an 'affine.if' or an 'affine.parallel'")
        if tolerance is not None and not all(map(_is_measurable, both)):
            return Refusal("its cost is not known, and 'maximal' is off")
        if any(map(self._has_symbolic_bounds, self._wanted())):
            return Refusal("its bounds depend on a symbol")  # as in MLIR
        hosts = self._hosts()
        if not isinstance(hosts, list):
            return hosts
        meetings = self._meetings()
        if not meetings:
            return Refusal("the nests access different elements")
        if tolerance is not None and any(self._share_outer_index(*each) for each in meetings):
            return Refusal("its cost is not known, and 'maximal' is off")  # as in MLIR
        hosts = hosts[: len(loops_around(self.graph.model, [other.op for _, other in meetings]))]
        # As in MLIR, only the work of a single store is weighed against a shallower fusion.
        loaded = memrefs_of(self.graph.loads(self.target))
        feeding = {own for own, _ in meetings if own.memref in loaded}
        may_retreat = tolerance is not None and len(feeding) == 1
        if self._has_recurrence():
            tolerance = 0
        outcome: Plan | Refusal = _TOO_HARD
        for depth in range(len(hosts), 0, -1):
            attempt = partial(self._plan_at, hosts[:depth], meetings, place, tolerance)
            outcome = within_limit(attempt, otherwise=_TOO_HARD)
            if isinstance(outcome, Plan) or (outcome is _TOO_COSTLY and not may_retreat):
                break
        return outcome

    def _plan_at(
        self,
        hosts: Sequence[affine.For],
        meetings: Sequence[tuple[Access, Access]],
        place: Operation,
        tolerance: float | None,
    ) -> Plan | Refusal:
        slice = find_slice(self.graph.model, self.source, hosts, meetings, self._undivided())
        change = Rescheduling(self.graph, slice)
        if not change.stays_within_source():
            return Refusal("the other nest would need iterations that it does not have")
        if tolerance is not None:
            work = cost.added_work(slice)
            if work is None or work > tolerance:
                return _TOO_COSTLY
        written = memrefs_of(each for each in self.graph.accesses(self.source) if each.is_write)
        is_needed = not self.may_keep_source or any(map(self.is_needed_from_source, written))
        keeps_source = is_needed and not change.covers_source()
        if keeps_source and not self.may_keep_source:
            return Refusal("the nests do not access all of the same elements")
        dead = [memref for memref in written if self.is_dead(memref)]
        return change.refusal(keeps_source, dead) or Plan(slice, place, keeps_source)

    def is_needed_from_source(self, memref: Value) -> bool:
        """Whether anything but the target depends on what the source does to `memref`."""
        others = [op for op in self.graph.successors(self.source, memref) if op is not self.target]
        return bool(others) or self.graph.escapes(memref)

    def is_dead(self, memref: Value) -> bool:
        """Whether nothing reads what either nest leaves in `memref`."""
        return not (
            self.is_needed_from_source(memref) or self.graph.successors(self.target, memref)
        )

    def _has_symbolic_bounds(self, access: Access) -> bool:
        loops = loops_around(self.graph.model, [access.op])
        bounds = [bound(loop) for loop in loops for bound in (lower_bound, upper_bound)]
        return any(composed(*bound)[0].num_symbols for bound in bounds)

    def _share_outer_index(self, own: Access, other: Access) -> bool:
        """Whether a subscript of both varies with the same loop around the nests."""
        outer = [loop for loop in enclosing_loops(self.source) if constant_trip_count(loop) != 1]
        return any(
            loop.induction_variable in mine and loop.induction_variable in theirs
            for loop in outer
            for (_, mine), (_, theirs) in zip(subscripts_of(own), subscripts_of(other))
        )

    def _has_recurrence(self) -> bool:
        """Whether an access of the source depends on itself, so that no iteration may repeat."""
        edges: dict[Access, list[Access]] = {each: [] for each in self.graph.accesses(self.source)}
        affine_accesses = [each for each in edges if isinstance(each.op, affine.Access)]
        for each in dependences(self.source, self.graph.aliases, affine_accesses):
            edges[each.source].append(each.target)
        return bool(nodes_in_cycles(edges))

    def _meetings(self) -> list[tuple[Access, Access]]:
        """The accesses of the source that fusion is for, each with one of the target's."""
        others = [*self.graph.loads(self.target), *self.graph.stores(self.target)]
        pairs = [
            (own, each) for own in self._wanted() for each in others if own.memref is each.memref
        ]
        return [pair for pair in pairs if self.graph.may_meet(*pair)]

    def _wanted(self) -> list[Access]:
        """The accesses of the source that are to come close to the target's."""
        raise NotImplementedError

    def _hosts(self) -> list[affine.For] | Refusal:
        """The loops of the target that could take the slice, outermost first."""
        raise NotImplementedError

    def _undivided(self) -> list[affine.For]:
        """The loops of the source that each slice has in full."""
        barriers = [loop for loop in self.source.find(affine.For) if self._is_barrier(loop)]
        return [loop for barrier in barriers for loop in barrier.find(affine.For)]

    def _is_barrier(self, loop: affine.For) -> bool:
        return loop.attr("slice_fusion_barrier") is not None


class ProducerPair(Pair):
    """The source stores to the memrefs `shared`, and the target loads from them."""

    may_keep_source = True

    def __init__(self, graph: Graph, source: affine.For, target: affine.For) -> None:
        super().__init__(graph, source, target)
        self.shared = [
            each for each in memrefs_of(graph.stores(source)) if graph.loads(target, each)
        ]

    def may_privatize(self, memref: Value, plan: Plan) -> bool:
        """Whether no other op would need what the fused nest writes to `memref`."""
        graph = self.graph
        if graph.writers_before(self.source, memref) or graph.successors(self.target, memref):
            return False
        if plan.keeps_source:
            return not (graph.stores(self.target, memref) and graph.escapes(memref))
        return not self.is_needed_from_source(memref)

    def _wanted(self) -> list[Access]:
        return self.graph.stores(self.source)

    def _hosts(self) -> list[affine.For] | Refusal:
        """Those around all uses of what is produced, and outside any that passes it along."""
        uses = [each for each in self.graph.accesses(self.target) if each.memref in self.shared]
        uses = [each for each in uses if isinstance(each.op, affine.Access)]
        hosts = loops_around(self.graph.model, [each.op for each in uses])
        for each in dependences(self.target, self.graph.aliases, uses):
            hosts = hosts[: next(filter(each.is_carried_by, range(len(hosts))), len(hosts))]
            if not hosts:
                return reordering(each.source, each.target)
        return hosts


class SiblingPair(Pair):
    """Both nests load from `memref`, and neither depends on the other."""

    def __init__(
        self, graph: Graph, source: affine.For, target: affine.For, memref: Value, is_maximal: bool
    ) -> None:
        super().__init__(graph, source, target)
        self.is_maximal = is_maximal
        self.memref = memref

    def _wanted(self) -> list[Access]:
        return self.graph.loads(self.source, self.memref)

    def _hosts(self) -> list[affine.For] | Refusal:
        loads = self.graph.loads(self.target, self.memref)
        root, *inner = loops_around(self.graph.model, [load.op for load in loads])
        return [root, *takewhile(self._may_host, inner)]

    def _may_host(self, loop: affine.For) -> bool:
        """A reduction does only at any cost, and if it cannot be merged with one of the source."""
        if not (loop.results and self.is_maximal):
            return not loop.results
        reductions = [each for each in self.source.find(affine.For) if each.results]
        return bool(reductions) and not any(have_same_range(loop, each) for each in reductions)

    def _is_barrier(self, loop: affine.For) -> bool:
        if super()._is_barrier(loop) or loop.results or not all(map(is_analysable, loop.walk())):
            return True
        return any(each.is_carried_by(0) for each in dependences(loop, self.graph.aliases))


def _is_measurable(nest: affine.For) -> bool:
    return cost.is_countable(nest) and has_working_set(nest)
