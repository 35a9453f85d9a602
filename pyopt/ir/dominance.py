"""Orders of blocks, and dominance between blocks, ops and values."""

from __future__ import annotations

from pyopt.hints import final
from pyopt.ir.block import Block, Region
from pyopt.ir.operation import Operation
from pyopt.ir.traits import GRAPH_REGIONS
from pyopt.ir.value import Value


def _search(entry: Block | None, post_order: bool) -> list[Block]:
    """The blocks reachable from `entry`, depth first."""
    if entry is None:
        return []
    if not entry.successors:
        return [entry]
    found = [] if post_order else [entry]
    seen = {entry}
    path, edges = [entry], [0]
    while path:
        successors = path[-1].successors
        if edges[-1] == len(successors):
            edges.pop()
            block = path.pop()
            if post_order:
                found.append(block)
            continue
        block = successors[edges[-1]]
        edges[-1] += 1
        if block not in seen:
            seen.add(block)
            path.append(block)
            edges.append(0)
            if not post_order:
                found.append(block)
    return found


def depth_first_blocks(region: Region) -> list[Block]:
    """The reachable blocks, each after those that dominate it."""
    return _search(region.first, False)


def post_order_blocks(region: Region, start: Block | None = None) -> list[Block]:
    """The blocks reachable from the entry, or from `start`, each after its successors."""
    return _search(start or region.first, True)


def is_graph_region(region: Region) -> bool:
    """Whether a value may be used before its definition in `region`."""
    if region.parent is None or region.first is not region.last:
        return False
    definition = region.parent.definition
    return not definition.registered or bool(definition.traits & GRAPH_REGIONS)


@final
class DominatorTree:
    """The dominators of one region's reachable blocks (Cooper, Harvey and Kennedy's method)."""

    def __init__(self, region: Region) -> None:
        blocks = post_order_blocks(region)
        self._blocks = blocks
        self._numbers = {block: number for number, block in enumerate(blocks)}
        self._parents = self._immediate_dominators()
        # A subtree occupies consecutive positions, which makes a query two comparisons.
        self._sizes = [1] * len(blocks)
        for number in range(len(blocks) - 1):
            self._sizes[self._parents[number]] += self._sizes[number]
        self._positions = [0] * len(blocks)
        taken = [1] * len(blocks)
        for number in range(len(blocks) - 2, -1, -1):
            parent = self._parents[number]
            self._positions[number] = self._positions[parent] + taken[parent]
            taken[parent] += self._sizes[number]
        self._children: dict[Block, list[Block]] = {}

    def _immediate_dominators(self) -> list[int]:
        root = len(self._blocks) - 1
        parents = [-1] * root + [root]
        predecessors = [
            sorted([self._numbers[p] for p in block.predecessors if p in self._numbers])
            for block in self._blocks
        ]
        changed = True
        while changed:
            changed = False
            for number in range(root - 1, -1, -1):
                parent = -1
                for other in predecessors[number]:
                    if parents[other] < 0:
                        continue
                    while parent >= 0 and other != parent:
                        if other < parent:
                            other = parents[other]
                        else:
                            parent = parents[parent]
                    parent = other
                if parents[number] != parent:
                    parents[number] = parent
                    changed = True
        return parents

    def is_reachable(self, block: Block) -> bool:
        return block in self._numbers

    def parent(self, block: Block) -> Block | None:
        """The immediate dominator of a reachable block."""
        parent = self._blocks[self._parents[self._numbers[block]]]
        return None if parent is block else parent

    def children(self, block: Block) -> list[Block]:
        """The blocks that `block` dominates immediately, in depth-first order."""
        if not self._children:
            for child in depth_first_blocks(block.region)[1:]:
                parent = self._blocks[self._parents[self._numbers[child]]]
                self._children.setdefault(parent, []).append(child)
        return self._children.get(block, [])

    def dominates(self, upper: Block, lower: Block) -> bool:
        """Every block dominates itself and the unreachable ones."""
        below = self._numbers.get(lower, -1)
        above = self._numbers.get(upper, -1)
        if below < 0 or above < 0:
            return below < 0
        return 0 <= self._positions[below] - self._positions[above] < self._sizes[above]


@final
class Dominance:
    """Dominance queries. They stay right while no edge between blocks changes."""

    def __init__(self) -> None:
        self._trees: dict[Region, DominatorTree] = {}

    def tree(self, region: Region) -> DominatorTree:
        tree = self._trees.get(region)
        if tree is None:
            tree = self._trees[region] = DominatorTree(region)
        return tree

    def is_reachable(self, block: Block) -> bool:
        return block.previous is None or self.tree(block.region).is_reachable(block)

    def block_dominates(self, upper: Block, lower: Block) -> bool:
        """Whether `upper` is `lower`, dominates it, or does so for a block around it."""
        region = upper.parent
        while lower.parent is not region:
            op = lower.parent_op
            if op is None or op.parent is None:
                return False
            lower = op.parent
        if upper is lower or upper.is_entry:
            return True
        return self.tree(upper.region).dominates(upper, lower)

    def properly_dominates(
        self, upper: Operation, lower: Operation, enclosing: bool = True
    ) -> bool:
        """Whether `upper` always runs before `lower`, or (with `enclosing`) contains it."""
        block = upper.parent
        if block is None:
            return enclosing and upper is not lower and upper.encloses(lower)
        inner = lower
        while inner.parent is not None and inner.parent.parent is not block.parent:
            outer = inner.parent.parent_op
            if outer is None:
                return False
            inner = outer
        if inner.parent is not block:
            return inner.parent is not None and self.block_dominates(block, inner.parent)
        if block.is_ordered(upper, inner) or (enclosing and inner is upper and upper is not lower):
            return True
        return block.parent is not None and is_graph_region(block.parent)

    def is_available(self, value: Value, op: Operation) -> bool:
        """Whether `op` may use `value`."""
        if value.producer is not None:
            return self.properly_dominates(value.producer, op, False)
        if value.owner is None or op.parent is None:
            return False
        return self.block_dominates(value.owner, op.parent)
