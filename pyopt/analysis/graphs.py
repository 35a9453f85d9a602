"""Algorithms on directed graphs, given as the successors of each node."""

from __future__ import annotations

from pyopt.hints import Callable, Iterable, Mapping, Sequence, TypeVar
from pyopt.ir import Block, Operation
from pyopt.ir.dominance import depth_first_blocks

Node = TypeVar("Node")
Fact = TypeVar("Fact")


def reachable(starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """`starts` and all that they reach, the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                found.append(successor)
    return found


def depth_first(start: Node, successors: Callable[[Node], Sequence[Node]]) -> list[Node]:
    """`start` and all that it reaches, each before those that are first reached through it."""
    found: dict[Node, None] = {}
    pending = [start]
    while pending:
        if (node := pending.pop()) not in found:
            found[node] = None
            pending += reversed(successors(node))
    return list(found)


def strong_components(graph: Mapping[Node, Sequence[Node]]) -> list[list[Node]]:
    """The groups of nodes that reach each other, each after those it reaches (Tarjan)."""
    groups: list[list[Node]] = []
    numbers: dict[Node, int] = {}
    lowest: dict[Node, int] = {}  # only of nodes that are not in a group yet
    unfinished: list[Node] = []
    for start in graph:
        path = [] if start in numbers else [(start, iter(graph[start]))]
        while path:
            node, successors = path[-1]
            if node not in numbers:
                numbers[node] = lowest[node] = len(numbers)
                unfinished.append(node)
            successor = next((s for s in successors if s not in numbers and s in graph), None)
            if successor is not None:
                path.append((successor, iter(graph[successor])))
                continue
            path.pop()
            reached = [lowest[s] for s in graph[node] if s in lowest]
            lowest[node] = min([lowest[node], *reached])
            if lowest[node] == numbers[node]:
                groups.append([])
                while node in lowest:
                    groups[-1].append(unfinished.pop())
                    del lowest[groups[-1][-1]]
    return groups


def nodes_in_cycles(graph: Mapping[Node, Sequence[Node]]) -> set[Node]:
    """The nodes that can reach themselves."""
    groups = strong_components(graph)
    return {node for group in groups for node in group if len(group) > 1 or node in graph[node]}


def cycles_among(blocks: Iterable[Block]) -> list[list[Block]]:
    """The outermost loops that branches form within `blocks`."""
    graph = {block: block.successors for block in blocks}
    groups = strong_components(graph)
    return [group for group in groups if len(group) > 1 or group[0] in graph[group[0]]]


def blocks_in_loops(root: Operation) -> set[Block]:
    """The reachable blocks, at any depth, that branches can lead back to."""
    regions = [region for op in root.walk() for region in op.regions if not region.has_one_block]
    blocks = [block for region in regions for block in depth_first_blocks(region)]
    return {block for cycle in cycles_among(blocks) for block in cycle}


def join_reachable(
    graph: Mapping[Node, Sequence[Node]],
    describe: Callable[[Node], Fact],
    join: Callable[[Fact, Fact], Fact],
) -> dict[Node, Fact]:
    """For each node, the join of what `describe` says of it and of all that it reaches.

    This takes linear time, so neither the order of joining nor repeats may matter.
    """
    joined: dict[Node, Fact] = {}
    for group in strong_components(graph):
        facts = [describe(node) for node in group]
        facts += [joined[other] for node in group for other in graph[node] if other in joined]
        total = facts.pop()
        for fact in facts:
            total = join(total, fact)
        for node in group:
            joined[node] = total
    return joined
