"""Stops inlining that would never finish, as when calls double at each level."""

from __future__ import annotations

from pyopt.analysis.call_graph import CallGraph, ops_of
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.inlining import inlining_rules

# This many copied ops are always allowed, and this many more for each op of the input.
_ALLOWANCE = 500_000
_COPIES_PER_OP = 100
# Callees are inlined into first, so only recursion or a threshold leaves calls in their copies.
_NESTED_ALLOWANCE = 10_000
# Simplification often keeps functions small, so a forecast counts only after this many copies.
_EVIDENCE = 10_000


class Growth:
    """Counts the copied ops and, if every legal call is inlined, foresees those still to come."""

    def __init__(self, graph: CallGraph, inlines_all: bool) -> None:
        self.slack = _COPIES_PER_OP * len(graph.root.walk())
        self.copied = 0
        self.copied_in_copies = 0
        self.instances = _count_instances(graph) if inlines_all else {}

    def record(self, call: Call, callee: Function, size: int, is_call_copied: bool) -> None:
        """Counts a copy of `callee` that has `size` ops. Raises if that is one too many."""
        self.copied += size
        self.copied_in_copies += size if is_call_copied else 0
        forecast = size * self.instances.get(callee, 1) if self.copied > _EVIDENCE else 0
        if (
            max(self.copied, forecast) > _ALLOWANCE + self.slack
            or self.copied_in_copies > _NESTED_ALLOWANCE + self.slack
        ):
            raise call.error(
                "cannot be inlined: the program would grow too large; give some of the functions "
                "the attribute no_inline"
            )


def _count_instances(graph: CallGraph) -> dict[Function, int]:
    """How many copies of each function there will be in the end, leaving recursion aside."""
    instances: dict[Function, int] = {}
    for function, *others in reversed(graph.bottom_up()):
        if others or function in graph.callees[function]:
            instances[function] = 1
        for call, callee in graph.calls_in(ops_of(function)):
            if inlining_rules(call).allows_call(call, callee):
                instances[callee] = instances.get(callee, 0) + instances.get(function, 1)
    return instances
