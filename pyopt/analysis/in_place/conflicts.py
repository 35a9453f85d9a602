"""Whether one write would spoil one read, if the two were of the same buffer."""

from __future__ import annotations

from pyopt.analysis.in_place.hazards import Overwrite
from pyopt.analysis.in_place.timeline import (
    Span,
    Timeline,
    block_in,
    regions_around,
)
from pyopt.hints import TYPE_CHECKING
from pyopt.interfaces.concurrency import Detached
from pyopt.interfaces.loops import ParallelUpdate
from pyopt.ir import Block, Operation, Region, Use, Value

if TYPE_CHECKING:
    from pyopt.analysis.in_place.flow import Flow
    from pyopt.interfaces.bufferizable import Subset


class Write(Span):
    """A use that writes. It spans its op."""

    def __init__(self, use: Use, timeline: Timeline) -> None:
        self.use = use
        self.start = timeline.starts[use.op]
        self.end = timeline.ends[use.op]


class Read(Span):
    """A use that reads. It spans all the ops that may run between a definition and it."""

    def __init__(self, use: Use, definitions: list[Value], timeline: Timeline) -> None:
        self.use = use
        self.definitions = definitions
        self.start = min(map(timeline.birth, definitions))
        self.end = timeline.ends[use.op]
        self.loop: Operation | None = None  # the outermost that repeats it but no definition
        self.crosses_branches = False
        self.is_detached = False  # so that it may follow any later op


class Conflicts:
    """Answers for pairs of a read and a write. No answer depends on what is done in place."""

    def __init__(self, flow: Flow, root: Operation) -> None:
        self.flow = flow
        self.timeline = Timeline(root)
        self._root = root
        self._repeats: dict[Region, bool] = {}
        self._threads: dict[Block, Region | None] = {}

    def read(self, use: Use, definitions: list[Value]) -> Read:
        read = Read(use, definitions, self.timeline)
        for definition in definitions:
            home, block = definition.block, use.op.block
            while block is not home:
                self._widen(read, block, definition)
                op = block.region.op
                if op is self._root or block.parent is home.parent:
                    break
                block = op.block
        return read

    def _widen(self, read: Read, block: Block, definition: Value) -> None:
        """Accounts for the control flow around a block that holds `read` but not `definition`."""
        region, timeline = block.region, self.timeline
        op = region.op
        if not region.has_one_block:
            read.crosses_branches = True
            first = block_in(region, definition.block) or block
            read.start = min(read.start, timeline.stage(first).start)
            read.end = max(read.end, timeline.stage(block).end)
        if isinstance(op, Detached) and not region.defines(definition):
            read.is_detached, read.end = True, timeline.ends[self._root]
        if region not in self._repeats:
            self._repeats[region] = self.flow.model(op).repeats(region)
        if self._repeats[region] and not region.defines(definition):
            read.end = max(read.end, timeline.ends[op])
            if read.loop is None or timeline.encloses(op, read.loop):
                read.loop = op

    def is_race(self, write: Use) -> bool:
        """Whether the threads of a parallel loop share the buffer that `write` writes."""
        threads = self._threads_of(write.op.block)
        origins = self.flow.last_writes(write.value)
        return any(self._threads_of(origin.block) is not threads for origin in origins)

    def _threads_of(self, block: Block) -> Region | None:
        """The innermost parallel region around `block`."""
        if block not in self._threads:
            around = [block.region, *regions_around(block.region.op)]
            parallel = [r for r in around if self.flow.model(r.op).is_parallel(r)]
            self._threads[block] = parallel[0] if parallel else None
        return self._threads[block]

    def between(self, read: Read, write: Use) -> Overwrite | None:
        definition = next((d for d in read.definitions if self._may_follow(write, d)), None)
        if definition is None:
            return None
        comes_first = not read.is_detached and self._comes_first(read.use, write)
        if comes_first and not self._share_cycle(read, write):
            return None
        if self._are_of_separate_parts(read.use, write):
            return None
        hazard = Overwrite(write, read.use, definition)
        hazard.is_in_next_iteration = comes_first
        return hazard

    def _may_follow(self, write: Use, definition: Value) -> bool:
        """Whether `write` may run after `definition` has got its contents."""
        op, producer, timeline = write.op, definition.producer, self.timeline
        if producer is None:
            if not timeline.dominance.block_dominates(definition.block, op.block):
                return False
        elif op is not producer and (
            timeline.encloses(producer, op) or timeline.happens_before(op, producer)
        ):
            return False
        aliases = self.flow.model(op).aliases(write)
        return len(aliases) != 1 or aliases[0] is not definition

    def _comes_first(self, read: Use, write: Use) -> bool:
        """Whether, within one iteration of every loop, `read` never follows `write`."""
        if read.op is not write.op:
            timeline = self.timeline
            return timeline.happens_before(read.op, write.op) or timeline.are_exclusive(
                read.op, write.op
            )
        # A thread may not depend on the parts of a shared tensor that are being updated.
        if read is write or isinstance(read.op, ParallelUpdate):
            return True
        return self.flow.model(read.op).is_elementwise(read, write) and (
            self._comes_from(read, write.value) or self._comes_from(write, read.value)
        )

    def _comes_from(self, use: Use, value: Value) -> bool:
        birth = self.timeline.birth
        uses = self.flow.same_layout_uses(use, lambda earlier: birth(earlier) < birth(value))
        return any(earlier.value is value for earlier in uses)

    def _share_cycle(self, read: Read, write: Use) -> bool:
        """Whether the two may take turns without a definition of what is read in between."""
        if read.loop is not None and self.timeline.encloses(read.loop, write.op):
            return True
        if not read.crosses_branches:
            return False
        for region in regions_around(read.use.op):
            here, there = block_in(region, read.use.op.block), block_in(region, write.op.block)
            if here is None or there is None or region.has_one_block:
                continue
            reaches = self.timeline.stage(here).reaches
            for definition in read.definitions:
                home = block_in(region, definition.block)
                if reaches(here, there, home) and reaches(there, here, home):
                    return True
        return False

    def _are_of_separate_parts(self, read: Use, write: Use) -> bool:
        """Whether the two belong to an update of a slice: extract it, change it, put it back."""
        subset = self.flow.model(read.op).subset()
        if subset is not None:
            # An insertion keeps only what lies outside the part, and its source lies inside.
            if read is subset.dest and self._is_within(write.value, subset):
                return True
            if read is subset.source and write is subset.dest:
                return self._is_within(read.value, subset)
        # Putting a part back where it already is changes nothing in it.
        subset = self.flow.model(write.op).subset()
        return (
            subset is not None
            and write is subset.dest
            and read.value is subset.source.value
            and self._is_within(read.value, subset)
        )

    def _is_within(self, value: Value, subset: Subset) -> bool:
        """Whether the buffer of `value` can only be `subset` or a part of it."""
        pending, seen = [value], set()
        while pending:
            for whole in self.flow.wholes(pending.pop()):
                if whole in seen or subset.is_same(whole):
                    continue
                seen.add(whole)
                sources = () if whole.producer is None else self.flow.sources(whole)
                if not sources:
                    return False
                pending += [use.value for use in sources]
        return True
