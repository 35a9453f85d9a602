"""The passes that count references to tokens, values and groups.

Each SSA value owns one reference, and a function owns those of its arguments.
"""

from __future__ import annotations

from pyopt.analysis.liveness import live_in
from pyopt.dialects import async_, cf, func
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import RETURN_LIKE, TERMINATOR, Block, Operation, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder

_UNLOWERED = (async_.Execute, async_.Await, async_.AwaitAll, async_.Yield)


def _counted_values(root: Operation) -> list[Value]:
    ops = root.walk(post_order=True)
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    values = [v for block in blocks for v in block.arguments] + [
        v for op in ops for v in op.results
    ]
    return [value for value in values if async_.awaitable.accepts(value.type)]


def _used_values(root: Operation) -> list[Value]:
    """The counted values that are used. The others are dropped at once."""
    for op in root.walk(post_order=True):
        if isinstance(op, _UNLOWERED):
            raise op.plain_error("async operations must be lowered to async runtime operations")
    values = _counted_values(root)
    used = [value for value in values if value.is_used]
    for value in values:
        if not value.is_used:
            b = Builder(location=value.location)
            b.after_value(value)
            b.insert(async_.RuntimeDropRef(value, 1))
    return used


def _drop_after(op: Operation, value: Value) -> None:
    b = Builder(location=value.location)
    b.after(op)
    b.insert(async_.RuntimeDropRef(value, 1))


class AsyncRuntimeRefCounting(Pass, name="async-runtime-ref-counting"):
    """Drop each token, value and group where it is last used."""

    display_name = "AsyncRuntimeRefCountingPass"

    def run(self, op: Operation) -> None:
        values = _used_values(op)
        live = {block: set(needed) for block, needed in live_in(op, values).items()}
        for value in values:
            takers = [user for user in value.users if _takes_a_reference(user, value)]
            _drop_after_last_uses(value, live)
            for user in takers:
                Builder(user).insert(async_.RuntimeAddRef(value, 1))
            _drop_on_dead_edges(value, live)


def _takes_a_reference(user: Operation, value: Value) -> bool:
    """MLIR counts only calls, and so frees twice what passes into or out of a region."""
    is_passed_out = user.has_trait(RETURN_LIKE) and user.parent_region is not value.region
    return isinstance(user, func.Call | RegionBranch) or is_passed_out


def _drop_after_last_uses(value: Value, live: dict[Block, set[Value]]) -> None:
    last: dict[Block, Operation] = {}
    for user in value.users:
        while user.parent_region is not value.region:
            user = user.block.region.op
        if user.block not in last or last[user.block].is_before(user):
            last[user.block] = user
    for block, user in last.items():
        if user.has_trait(RETURN_LIKE) or any(value in live[each] for each in block.successors):
            continue
        if user.has_trait(TERMINATOR):
            raise user.plain_error(
                "async reference counting can't handle terminators that are not ReturnLike"
            )
        _drop_after(user, value)


def _drop_on_dead_edges(value: Value, live: dict[Block, set[Value]]) -> None:
    """Where `value` is needed on some ways out of a block, the other ways drop it."""
    b = Builder(location=value.location)
    for block in value.region.blocks:
        ways = list(dict.fromkeys(block.successors))
        dead = [way for way in ways if value not in live[way]]
        if len(dead) in (0, len(ways)) or isinstance(block.last, async_.CoroSuspend):
            continue
        if any(way.arguments for way in ways):
            raise block.terminator.error(
                "successor have different `liveIn` property of the reference counted value"
            )
        for way in dead:
            if set(way.predecessors) != {block}:
                edge = b.add_block(value.region, before=way)
                b.insert(cf.Branch(way))
                for position, target in enumerate(block.successors):
                    if target is way:
                        block.terminator.set_successor(position, edge)
                live[edge], way = live[way], edge  # MLIR takes it that nothing is live there
            b.at_start(way)
            b.insert(async_.RuntimeDropRef(value, 1))


class AsyncRuntimePolicyBasedRefCounting(Pass, name="async-runtime-policy-based-ref-counting"):
    """Drop references on the assumption that each token, value and group is consumed once."""

    display_name = "AsyncRuntimePolicyBasedRefCountingPass"

    def run(self, op: Operation) -> None:
        for value in _used_values(op):
            for user in list(value.users):
                if isinstance(value.type, async_.ValueType):
                    is_consumed = isinstance(user, async_.RuntimeLoad)
                elif isinstance(user, async_.RuntimeAddToGroup):
                    is_consumed = value.type is async_.TOKEN
                else:
                    is_consumed = isinstance(user, async_.RuntimeIsError)
                if is_consumed:
                    _drop_after(user, value)


class AsyncRuntimeRefCountingOpt(Pass, name="async-runtime-ref-counting-opt"):
    """Cancel references that are added and then dropped in one block."""

    display_name = "AsyncRuntimeRefCountingOptPass"

    def run(self, op: Operation) -> None:
        for value in _counted_values(op):
            by_block: dict[Block, set[Operation]] = {}
            for user in value.users:
                by_block.setdefault(user.block, set()).add(user)
                while user.parent_region is not value.region:
                    user = user.block.region.op
                    by_block.setdefault(user.block, set()).add(user)
            for block, users in by_block.items():
                if any(isinstance(user, async_.RuntimeAddRef) for user in users):
                    _cancel([each for each in block.ops if each in users])


def _cancel(users: list[Operation]) -> None:
    """A pair is needed if the value is used, between them, after it has been handed on."""
    cancelled: set[Operation] = set()
    for position, add in enumerate(users):
        if not isinstance(add, async_.RuntimeAddRef):
            continue
        is_handed_on = False
        for user in users[position + 1 :]:
            is_drop = isinstance(user, async_.RuntimeDropRef) and user.count == add.count
            if is_drop and user not in cancelled:
                cancelled |= {add, user}
                break
            if isinstance(user, func.Call):
                is_handed_on = True
            elif is_handed_on or (isinstance(user, RegionBranch) and add.operand in user.operands):
                break
    for op in cancelled:
        op.erase()
