"""Moves the checks of views and allocations to where those are used.

Making one is harmless, so passes take it out of loops and branches that may never run.
"""

from __future__ import annotations

from pyopt.analysis.speculation import may_trap
from pyopt.dialects import affine, arith, memref, scf
from pyopt.hints import Sequence
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.views import View
from pyopt.ir import TERMINATOR, Block, Operation
from pyopt.ir.effects import is_pure
from pyopt.rewrite import Builder

_MOST_PLACES = 64
_CONDITIONALS = scf.If, affine.If


def places_of_checks(ops: Sequence[Operation]) -> dict[Operation, list[Operation]]:
    """For those of `ops` that may have been hoisted, the first op that needs each in each block."""
    movable: set[Operation] = set()
    for op in ops:
        is_derived = _makes_view(op) or any(v.producer in movable for v in op.operands)
        if (is_derived and is_speculated(op)) or _may_be_hoisted_allocation(op):
            movable.add(op)
    order = {op: number for number, op in enumerate(ops)}
    places: dict[Operation, list[Operation]] = {}
    before_loops: set[Block | None] = set()
    for op in reversed(ops):
        if isinstance(op, Loop):
            before_loops.add(op.parent)
        if op not in movable:
            continue
        users = [next((a for a in u.ancestors if a in places), u) for u in _users(op)]
        needs = [_place(each, op.block) for user in users for each in places.get(user, [user])]
        needs.sort(key=lambda each: order.get(each, -1), reverse=True)
        first = {each.block: each for each in needs}
        is_moved = op.block not in first and (first or op.block in before_loops)
        if is_moved and len(first) <= _MOST_PLACES and all(each in order for each in needs):
            places[op] = list(first.values())
    return {
        op: each for op, each in places.items() if _makes_view(op) or isinstance(op, memref.Alloc)
    }


def make_harmless(op: Operation) -> None:
    """Lets an op whose checks have moved run before them."""
    for use in op.uses[: len(op.dynamic_sizes)] if isinstance(op, memref.Alloc) else ():
        b = Builder(op)
        use.set(b.emit(arith.MaxSI(use.value, arith.index(b, 0))))


def _makes_view(op: Operation) -> bool:
    return isinstance(op, View) or (isinstance(op, _CONDITIONALS) and bool(op.find(View)))


def is_speculated(op: Operation) -> bool:
    is_simple = not op.regions or isinstance(op, _CONDITIONALS)
    return is_simple and not op.has_trait(TERMINATOR) and is_pure(op) and not may_trap(op)


def _may_be_hoisted_allocation(op: Operation) -> bool:
    if not isinstance(op, memref.Alloc) or not op.dynamic_sizes:
        return False
    return len({op.block.ancestor_of(user) for user in _users(op)}) == 1


def _users(op: Operation) -> list[Operation]:
    users = [user for result in op.results for user in result.users]
    return [user for user in users if not isinstance(user, memref.Dealloc)]


def _place(user: Operation, home: Block) -> Operation:
    """`user`, or the op around it in whose regions a check cannot stand."""
    place = user
    while user.block.region is not home.region:
        user = user.block.region.op
        if not isinstance(user, Loop | scf.Choice | affine.If):
            place = user
    return place
