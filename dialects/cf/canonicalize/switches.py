"""Patterns for cf.switch."""

from __future__ import annotations

from pyopt.dialects.cf.canonicalize.edges import jump_along, only_branch_to, shortcut
from pyopt.dialects.cf.ops import Switch, case_values
from pyopt.hints import Collection, Sequence
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import Block, Value
from pyopt.rewrite import Replacement, Rewriter, patterns


def _switch(
    flag: Value, cases: list[int], edges: Sequence[tuple[Block, Sequence[Value]]]
) -> Switch:
    """A new switch from its edges, of which the first is the default."""
    blocks, passed = [block for block, _ in edges], [values for _, values in edges]
    return Switch(flag, blocks[0], passed[0], case_values(cases, flag.type), blocks[1:], passed[1:])


def _edges(op: Switch) -> list[tuple[Block, Sequence[Value]]]:
    return list(zip(op.successors, [op.default_operands, *op.case_operands]))


def _without(op: Switch, dropped: Collection[int]) -> Switch | None:
    """A new switch without the cases that have these values, if there are any."""
    default, *edges = _edges(op)
    kept = [(case, edge) for case, edge in zip(op.cases, edges) if case not in dropped]
    if len(kept) == len(edges):
        return None
    return _switch(op.flag, [case for case, _ in kept], [default, *[edge for _, edge in kept]])


@patterns.on(Switch)
def jump_to_default(op: Switch, rw: Rewriter) -> Replacement:
    return None if op.case_destinations else jump_along(op, 0)


@patterns.on(Switch)
def drop_cases_like_default(op: Switch, rw: Rewriter) -> Replacement:
    default, *edges = _edges(op)
    taken = dict(reversed(list(zip(op.cases, edges))))  # of equal cases, the first
    return _without(op, {case for case, edge in taken.items() if edge == default})


@patterns.on(Switch)
def take_known_case(op: Switch, rw: Rewriter) -> Replacement:
    edge = op.taken_edge(constant_int)
    return None if edge is None else jump_along(op, edge)


@patterns.on(Switch)
def switch_past_jumps(op: Switch, rw: Rewriter) -> Replacement:
    edges = [shortcut(op, edge) for edge in range(len(op.successors))]
    if tuple([block for block, _ in edges]) == op.successors:
        return None
    return _switch(op.flag, op.cases, edges)


@patterns.on(Switch)
def use_earlier_switch(op: Switch, rw: Rewriter) -> Replacement:
    """After a case of a switch on the same flag the flag is known; after its default, what not."""
    earlier = only_branch_to(op.block)
    if not isinstance(earlier, Switch) or earlier.flag is not op.flag:
        return None
    edge = earlier.successors.index(op.block)
    if edge == 0:
        return _without(op, set(earlier.cases))
    return jump_along(op, op.edge_for(earlier.cases[edge - 1]))
