"""Whether an async task may still use a buffer once the block that made it has ended."""

from __future__ import annotations

from pyopt.analysis.aliases import aliases_of, buffers_among, function_of
from pyopt.analysis.graphs import join_reachable, reachable
from pyopt.interfaces.functions import Call
from pyopt.ir import Operation, Value

_WAITS = ("async.await", "async.await_all")


def launches_by_buffer(function: Operation) -> dict[Value, list[Operation]]:
    """For each buffer that is made outside a task which may use it, the ops that start those."""
    ops = function.walk()
    launches = {op for op in ops if _futures(op)}
    found = {}
    results = (value for op in ops for value in op.results)
    for buffer in buffers_among([*function.regions[0].arguments, *results]) if launches else ():
        users = [user for alias in aliases_of(buffer) for user in alias.users]
        around = {op for user in users for op in (user, *user.ancestors) if op in launches}
        if inner := [op for op in around if not op.encloses(buffer.block.parent_op)]:
            found[buffer] = inner
    return found


def left_to_tasks(function: Operation) -> set[Value]:
    """An argument is among them only if the caller cannot wait for its tasks either."""
    launches = launches_by_buffer(function)
    waits = _waits_by_future(function) if launches else {}

    def is_awaited(launch: Operation, buffer: Value) -> bool:
        futures = _futures(launch)
        candidates = [wait for future in futures for wait in waits[future]]
        if any(buffer.block.ancestor_of(wait) and _follows(wait, launch) for wait in candidates):
            return True
        is_argument = function_of(buffer) is not None
        return is_argument and any(map(_is_known_to_caller, reachable(futures, _followers)))

    return {
        buffer for buffer, ops in launches.items() if not all(is_awaited(op, buffer) for op in ops)
    }


def _is_known_to_caller(future: Value) -> bool:
    return function_of(future) is not None or any(op.name == "func.return" for op in future.users)


def _futures(op: Operation) -> list[Value]:
    """What tells that the tasks which `op` starts have ended."""
    if op.name != "async.execute" and not isinstance(op, Call):
        return []
    groups = [each for each in filter(_is_future, op.operands) if str(each.type) == "!async.group"]
    return groups + list(filter(_is_future, op.results))


def _is_future(value: Value) -> bool:
    return value.type.dialect_name == "async"


def _followers(future: Value) -> list[Value]:
    """The futures that are ready only once `future` is."""
    groups = [op.operands[1] for op in future.users if op.name == "async.add_to_group"]
    tasks = [op for op in future.users if op.name == "async.execute"]
    return groups + [result for op in tasks for result in op.results]


def _waits_by_future(function: Operation) -> dict[Value, list[Operation]]:
    """The first and the last op that cannot end before each future is ready."""
    order = {op: number for number, op in enumerate(function.walk())}
    futures = reachable([future for op in order for future in _futures(op)], _followers)

    def ends(*groups: list[Operation]) -> list[Operation]:
        waits = sorted([op for group in groups for op in group], key=order.__getitem__)
        return waits[:1] + waits[-1:]

    return join_reachable(
        {future: _followers(future) for future in futures},
        lambda future: ends([op for op in future.users if op.name in _WAITS]),
        ends,
    )


def _follows(wait: Operation, launch: Operation) -> bool:
    earlier = wait.block.ancestor_of(launch)
    return earlier is not None and earlier.is_before(wait)
