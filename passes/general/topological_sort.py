"""--topological-sort."""

from __future__ import annotations

from heapq import heappop, heappush

from pyopt.ir import GRAPH_REGIONS, TERMINATOR, Block, Operation
from pyopt.pipeline import Pass


class TopologicalSort(Pass, name="topological-sort"):
    """Put the ops of graph regions after those whose values they use."""

    display_name = "TopologicalSortPass"

    def run(self, op: Operation) -> None:
        for graph in op.walk(post_order=True):
            for region in graph.regions if graph.has_trait(GRAPH_REGIONS) else ():
                for block in region.blocks:
                    _sort(block)


def _sort(block: Block) -> None:
    """Gives the order of repeated sweeps that take each op that is ready, without the sweeps."""
    ops = block.ops
    end = ops.pop() if ops and ops[-1].has_trait(TERMINATOR) else None
    positions = {op: position for position, op in enumerate(ops)}
    followers: dict[Operation, list[Operation]] = {op: [] for op in ops}
    waiting: dict[Operation, int] = {}
    for op in ops:
        used = {value.producer for nested in op.walk() for value in nested.operands}
        needed = [other for other in used if other in positions and other is not op]
        waiting[op] = len(needed)
        for other in needed:
            followers[other].append(op)
    ready = [(0, positions[op]) for op in ops if not waiting[op]]
    unplaced, sweep = iter(ops), 0
    while waiting:
        if not ready:  # in a cycle, the first op goes first
            ready.append((sweep, positions[next(op for op in unplaced if op in waiting)]))
        sweep, position = heappop(ready)
        op = ops[position]
        del waiting[op]
        block.insert(op, end)
        for follower in followers[op]:
            if follower in waiting:
                waiting[follower] -= 1
                if not waiting[follower]:
                    heappush(ready, (sweep + (positions[follower] < position), positions[follower]))
