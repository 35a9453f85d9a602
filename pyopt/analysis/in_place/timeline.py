"""The order in which ops run, and an index of things by the stretch of program that they span."""

from __future__ import annotations

from pyopt.hints import Final, Generic, Iterator, TypeVar
from pyopt.interfaces.bufferizable import leads_to
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import Block, Dominance, Operation, Region, Value


class Timeline:
    """Gives each op a start and an end in program order, with nested ops between the two."""

    def __init__(self, root: Operation) -> None:
        self.starts: dict[Operation, int] = {}
        self.ends: dict[Operation, int] = {}
        self.dominance = Dominance()
        self._stages: dict[Block, Stage] = {}
        self._number(root, 0)

    def _number(self, op: Operation, time: int) -> int:
        self.starts[op] = time
        for region in op.regions:
            for nested in region.ops:
                time = self._number(nested, time + 1)
        self.ends[op] = time + 1
        return time + 1

    def birth(self, value: Value) -> int:
        """When `value` comes to be."""
        if value.producer is not None:
            return self.ends[value.producer]
        return self.starts[value.block.first or value.region.op]

    def stage(self, block: Block) -> Stage:
        if block not in self._stages:
            groups = _stages_of(block.region)
            for index, blocks in enumerate(groups):
                # Only dominance orders ops, and it does not order a branch's arms and their join.
                first, last = groups[max(index - 1, 0)][0], groups[index : index + 2][-1][-1]
                stage = Stage(blocks, self.starts[first.ops[0]], self.ends[last.terminator])
                self._stages.update(dict.fromkeys(blocks, stage))
        return self._stages[block]

    def encloses(self, outer: Operation, inner: Operation) -> bool:
        return self.starts[outer] <= self.starts[inner] <= self.ends[outer]

    def happens_before(self, earlier: Operation, later: Operation) -> bool:
        """Whether `earlier`, or an op around it, has ended whenever `later` starts."""
        while not self.encloses(earlier, later):
            block = earlier.block
            if block.ancestor_of(later) is not None:
                return self.starts[earlier] < self.starts[later]
            if self.dominance.block_dominates(block, later.block):
                return True
            earlier = block.region.op
        return False

    def are_exclusive(self, left: Operation, right: Operation) -> bool:
        """Whether the ops are in two regions of one op, at most one of which runs."""
        for one in regions_around(left):
            op = one.op
            if self.encloses(op, right):
                other = next((r for r in regions_around(right) if r.parent is op), one)
                if other is one or not isinstance(op, RegionBranch):
                    return False
                return not leads_to(op, one, other) and not leads_to(op, other, one)
        return False


def regions_around(op: Operation) -> Iterator[Region]:
    """The innermost first."""
    region = op.parent_region
    while region is not None:
        yield region
        region = region.parent_region


def block_in(region: Region, block: Block) -> Block | None:
    """The block of `region` that is or contains `block`."""
    current: Block | None = block
    while current is not None and current.parent is not region:
        current = current.region.op.parent
    return current


class Span:
    """A stretch of a timeline, both ends included."""

    start: int
    end: int


class Stage(Span):
    """Consecutive blocks that control enters at the first and, once it leaves, never returns to.

    The span takes in the stage on either side as well.
    """

    def __init__(self, blocks: list[Block], start: int, end: int) -> None:
        self.blocks = set(blocks)
        self.start = start
        self.end = end

    def reaches(self, source: Block, target: Block, avoided: Block | None) -> bool:
        """Whether branches in this stage lead from `source` to `target` and not into `avoided`."""
        pending, seen = [source], {avoided}
        while pending:
            for block in pending.pop().successors:
                if block in self.blocks and block not in seen:
                    if block is target:
                        return True
                    seen.add(block)
                    pending.append(block)
        return False


def _stages_of(region: Region) -> list[list[Block]]:
    """The blocks, split wherever no branch jumps across."""
    indices = {block: index for index, block in enumerate(region.blocks)}
    stages: list[list[Block]] = []
    joined = -1  # the last block that must be in the current stage
    for block, index in indices.items():
        if index > joined:
            stages.append([])
        stages[-1].append(block)
        skipped = [indices[successor] - 1 for successor in block.successors]
        joined = max(joined, *skipped, *[indices[other] for other in block.predecessors], index)
    return stages


SpanT = TypeVar("SpanT", bound=Span)

_BITS_PER_LEVEL: Final = 3


def _count_before(spans: list[SpanT], time: int) -> int:
    """How many of the sorted `spans` start before `time`. `bisect` would call back for each key."""
    low, high = 0, len(spans)
    while low < high:
        middle = (low + high) // 2
        if spans[middle].start < time:
            low = middle + 1
        else:
            high = middle
    return low


class SpanIndex(Generic[SpanT]):
    """Finds the spans that overlap another, looking at few that do not.

    Spans of similar length share a list that is sorted by start. In each list, only those that
    start shortly before a span can reach into it.
    """

    def __init__(self) -> None:
        self._levels: dict[int, list[SpanT]] = {}

    def __bool__(self) -> bool:
        return bool(self._levels)

    def __iter__(self) -> Iterator[SpanT]:
        for spans in self._levels.values():
            yield from spans

    def add(self, span: SpanT) -> None:
        level = (span.end - span.start).bit_length() // _BITS_PER_LEVEL + 1
        spans = self._levels.setdefault(1 << level * _BITS_PER_LEVEL, [])
        spans.insert(_count_before(spans, span.start + 1), span)

    def overlapping(self, other: Span) -> Iterator[SpanT]:
        for longest, spans in self._levels.items():
            first = _count_before(spans, other.start - longest)
            for index in range(first, _count_before(spans, other.end + 1)):
                if spans[index].end >= other.start:
                    yield spans[index]
