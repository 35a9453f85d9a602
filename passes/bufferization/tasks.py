"""Whether an async task may still use a buffer once the block that made it has ended."""

from __future__ import annotations

from pyopt.analysis.aliases import aliases_of, buffers_among
from pyopt.analysis.graphs import reachable
from pyopt.interfaces.functions import Call
from pyopt.ir import Block, Operation, Value

_WAITS = ("async.await", "async.await_all")


def launches_by_buffer(function: Operation) -> dict[Value, list[Operation]]:
    """For each buffer that is made outside a task which may use it, the ops that start those."""
    ops = function.walk()
    launches = {op for op in ops if _futures(op)}
    found = {}
    for buffer in buffers_among(value for op in ops for value in op.results) if launches else ():
        users = [user for alias in aliases_of(buffer) for user in alias.users]
        around = {op for user in users for op in (user, *user.ancestors) if op in launches}
        if inner := [op for op in around if not op.encloses(buffer.block.parent_op)]:
            found[buffer] = inner
    return found


def left_to_tasks(function: Operation) -> set[Value]:
    return {
        buffer
        for buffer, launches in launches_by_buffer(function).items()
        if not all(_is_awaited(launch, buffer.block) for launch in launches)
    }


def _futures(op: Operation) -> list[Value]:
    """What tells that the tasks which `op` starts have ended."""
    if op.name != "async.execute" and not isinstance(op, Call):
        return []
    groups = [value for value in op.operands if _is_future(value) and "group" in str(value.type)]
    return groups + list(filter(_is_future, op.results))


def _is_future(value: Value) -> bool:
    return value.type.dialect_name == "async"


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
