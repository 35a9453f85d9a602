"""Gathers the elements of several rows into one with a balanced tree of shuffles."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.hints import TypeAlias
from pyopt.ir import Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter

shuffle_trees = PatternSet()

_Node: TypeAlias = "tuple[Value, dict[int, int]]"
"""A row, and the lane of it that is bound for each of some places in the result."""


@shuffle_trees.on(vector.FromElements)
def shuffle_rows_together(op: vector.FromElements, rw: Rewriter) -> Replacement:
    """from_elements(to_elements(a), to_elements(b), ...)  ->  shuffle(shuffle(a, b), ...)"""
    leaves: dict[vector.ToElements, _Node] = {}
    for place, element in enumerate(op.elements):
        split = element.producer
        if not isinstance(split, vector.ToElements) or {op.type.rank, split.source.type.rank} != {
            1
        }:
            return None
        leaves.setdefault(split, (split.source, {}))[1][place] = element.index
    nodes = list(leaves.values())
    while True:
        nodes = _next_level(rw, nodes)
        if len(nodes) == 1:
            return nodes[0][0]


def _next_level(rw: Rewriter, nodes: list[_Node]) -> list[_Node]:
    """Merges neighbours, into rows of one length. A last node without one is paired with itself."""
    pairs = list(zip(nodes[::2], [*nodes[1::2], (nodes[-1][0], {})]))
    picks = [
        lanes | {place: left.type.shape[0] + lane for place, lane in others.items()}
        for (left, lanes), (_, others) in pairs
    ]
    length = max(max(lanes) - min(lanes) + 1 for lanes in picks)
    merged = []
    for ((left, _), (right, _)), lanes in zip(pairs, picks):
        start = min(lanes)
        mask = [lanes.get(start + lane, vector.POISON_INDEX) for lane in range(length)]
        row = rw.emit(vector.Shuffle(left, right, mask))
        merged.append((row, {place: place - start for place in lanes}))
    return merged
