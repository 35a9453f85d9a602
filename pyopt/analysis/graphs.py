"""Algorithms on directed graphs, given as the successors of each node."""

from __future__ import annotations

from pyopt.hints import Mapping, Sequence, TypeVar

Node = TypeVar("Node")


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
