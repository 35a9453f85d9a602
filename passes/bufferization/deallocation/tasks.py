"""Whether an async task may still use a buffer once the block that made it has ended."""

from __future__ import annotations

from pyopt.analysis.aliases import aliases_of
from pyopt.analysis.graphs import reachable
from pyopt.interfaces.functions import Call
from pyopt.ir import Block, Operation, Value

_WAITS = ("async.await", "async.await_all")


def is_left_to_task(buffer: Value) -> bool:
    home = buffer.block
    users = {user for alias in aliases_of(buffer) for user in alias.users}
    launches = {op for user in users for op in (user, *user.ancestors) if _futures(op)}
    inside = [op for op in launches if not op.encloses(home.terminator)]
    return not all(_is_awaited(launch, home) for launch in inside)


def _futures(op: Operation) -> list[Value]:
    """What tells that the tasks which `op` starts have ended."""
    if op.name != "async.execute" and not isinstance(op, Call):
        return []
    groups = [value for value in op.operands if str(value.type) == "!async.group"]
    return groups + [value for value in op.results if str(value.type).startswith("!async.")]


def _followers(future: Value) -> list[Value]:
    """The futures that are ready only once `future` is."""
    groups = [op.operands[1] for op in future.users if op.name == "async.add_to_group"]
    tasks = [op for op in future.users if op.name == "async.execute"]
    return groups + [result for op in tasks for result in op.results]


def _is_awaited(launch: Operation, home: Block) -> bool:
    futures = reachable(_futures(launch), _followers)
    waits = [op for future in futures for op in future.users if op.name in _WAITS]
    return any(home.ancestor_of(wait) and _follows(wait, launch) for wait in waits)


def _follows(wait: Operation, launch: Operation) -> bool:
    earlier = wait.block.ancestor_of(launch)
    return earlier is not None and earlier.is_before(wait)
