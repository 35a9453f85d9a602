"""Which definition of a variable reaches which block, in time that depends on its uses alone."""

from __future__ import annotations

from pyopt.hints import Iterable
from pyopt.ir import Block, Region
from pyopt.ir.dominance import DominatorTree


class ControlFlow:
    """The dominance frontiers of a region, and an order that puts dominators first."""

    def __init__(self, region: Region) -> None:
        self.tree = DominatorTree(region)
        self.positions: dict[Block, int] = {}  # of the reachable blocks
        pending = [region.entry]
        while pending:
            block = pending.pop()
            self.positions[block] = len(self.positions)
            pending += self.tree.children(block)
        self._frontiers: dict[Block, dict[Block, None]] = {block: {} for block in self.positions}
        for block in self.positions:
            self._add_to_frontiers(block)

    def _add_to_frontiers(self, block: Block) -> None:
        dominator = self.tree.parent(block)
        for predecessor in self.reachable(block.predecessors):
            runner: Block | None = predecessor
            while runner and runner is not dominator and block not in self._frontiers[runner]:
                self._frontiers[runner][block] = None
                runner = self.tree.parent(runner)

    def reachable(self, blocks: Iterable[Block]) -> list[Block]:
        return [block for block in blocks if block in self.positions]

    def in_order(self, blocks: Iterable[Block]) -> list[Block]:
        """The reachable ones of `blocks`, once each, every one after those that dominate it."""
        return sorted(set(self.reachable(blocks)), key=self.positions.__getitem__)

    def nearest_dominators(
        self, blocks: Iterable[Block], among: set[Block]
    ) -> dict[Block, Block | None]:
        """For each of `blocks` and `among`, in order, its nearest proper dominator in `among`."""
        nearest: dict[Block, Block | None] = {}
        path: list[Block] = []
        for block in self.in_order([*blocks, *among]):
            while path and not self.tree.dominates(path[-1], block):
                path.pop()
            nearest[block] = path[-1] if path else None
            if block in among:
                path.append(block)
        return nearest

    def merge_points(self, writing: set[Block], reading: set[Block]) -> set[Block]:
        """The blocks in which different values of a variable meet, and may then be read.

        `writing` are the blocks that write it, `reading` those that read it before any write.
        """
        candidates: set[Block] = set()
        pending = self.reachable(writing)
        for block in pending:
            new = [merge for merge in self._frontiers[block] if merge not in candidates]
            candidates.update(new)
            pending += new
        if not candidates:
            return candidates
        incoming = [block for merge in candidates for block in merge.predecessors]
        sources = self.nearest_dominators([*reading, *incoming], writing | candidates)
        # Follow each read back to the writes, through the merges on the way.
        live: set[Block] = set()
        pending = self.reachable(reading)
        for block in pending:
            if block not in live:
                live.add(block)
                earlier = block.predecessors if block in candidates else [sources[block]]
                pending += self.reachable([b for b in earlier if b and b not in writing])
        return live & candidates
