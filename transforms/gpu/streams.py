"""Letting the host go on while the device works."""

from __future__ import annotations

from pyopt.dialects import async_, gpu, ub
from pyopt.hints import Sequence
from pyopt.ir import I1, TERMINATOR, Block, Operation, Type, Value
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Rewriter
from pyopt.transforms.retyping import retype_in_place


def chain_tokens(root: Operation) -> None:
    """Makes each device op wait for the one before, and the host only where it has an effect."""
    for block in [block for op in root.walk() for region in op.regions for block in region.blocks]:
        _chain(block)


def _chain(block: Block) -> None:
    token: Value | None = None
    for op in block.ops:
        rw = Rewriter(op)
        if isinstance(op, gpu.Async):
            is_wait = isinstance(op, gpu.Wait)
            if token is None and not is_wait:
                token = rw.emit(gpu.Wait((), types=[gpu.TOKEN]))
            if token is not None and token not in op.dependencies:
                op.dependencies = [token, *op.dependencies]
            token = op.async_token
            if token is None and not is_wait:
                *results, token = rw.insert_like(op, op.operands, [*op.types, gpu.TOKEN]).results
                rw.replace(op, results)
        elif token is not None and _must_wait(op):
            rw.insert(gpu.Wait([token], types=[]))
            token = None


def _must_wait(op: Operation) -> bool:
    return op.has_trait(TERMINATOR) or not is_effect_free(op)


def drop_tokens(root: Operation) -> None:
    """Makes each device op finish before the host goes on."""
    for op in root.find(gpu.Async):
        rw, op.dependencies = Rewriter(op), []
        if op.async_token is not None:
            is_wait = isinstance(op, gpu.Wait)
            results = [] if is_wait else rw.insert_like(op, op.operands, op.types[:-1]).results
            rw.replace(op, [*results, rw.emit(ub.Poison(type=gpu.TOKEN))])
    retype_in_place(root, without_token)


def without_token(type: Type) -> Type:
    """A token that nothing reads any more becomes an `i1`."""
    if isinstance(type, async_.ValueType):
        return async_.ValueType(without_token(async_.payload(type)))
    return I1 if type is gpu.TOKEN else type


def defer_waits(root: Operation) -> None:
    """Has a task that ends by waiting for the device give its tokens to those that wait for it."""
    waits: list[gpu.Wait] = []
    for task in root.find(async_.Execute, post_order=True):
        ops = reversed(task.body.entry.ops_without_terminator)
        last = next((op for op in ops if isinstance(op, gpu.Wait) or _must_wait(op)), None)
        if isinstance(last, gpu.Wait) and last.token is None and _is_only_awaited(task):
            waits.append(last)
    for wait in waits:
        task, tokens = _task_of(wait), [*wait.dependencies]
        wait.erase()
        known, task = len(task.results), _add_results(task, tokens)
        for user in [use.op for use in task.token.uses]:
            waits += _wait_in(user, task.results[known:])
    for task in root.find(async_.Execute, post_order=True):
        _give_each_use_a_token(task)


def _task_of(op: Operation) -> async_.Execute:
    assert isinstance(op.parent_op, async_.Execute)
    return op.parent_op


def _is_only_awaited(task: async_.Execute) -> bool:
    users = task.token.users
    return bool(users) and all(isinstance(user, async_.Execute | async_.Await) for user in users)


def _add_results(task: async_.Execute, values: Sequence[Value]) -> async_.Execute:
    """Makes a new op, as MLIR does, since that decides the order of the uses."""
    task.body.entry.terminator.append_operands(values)
    rw, types = Rewriter(task), [async_.ValueType(value.type) for value in values]
    wider = rw.insert_like(task, task.operands, [*task.types, *types])
    rw.replace(task, wider.results[: len(task.results)])
    return wider


def _wait_in(user: Operation, futures: Sequence[Value]) -> list[gpu.Wait]:
    """Waits for tokens as late as it can. Returns the new op, if it can be deferred in turn."""
    rw, op = Rewriter(user), user.next
    if isinstance(user, async_.Execute):
        user.body_operands, op = [*user.body_operands, *futures], user.body.entry.first
        tokens = [user.body.entry.add_argument(gpu.TOKEN, user.location) for _ in futures]
    else:
        rw.after(user)
        tokens = [rw.emit(async_.Await(future)) for future in futures]
    while op is not None and not _must_wait(op):
        op = op.next
    assert op is not None
    if isinstance(op, gpu.Async):
        op.dependencies = [*reversed(tokens), *op.dependencies]
        return []
    rw.before(op)
    wait = rw.insert(gpu.Wait(tokens, types=[]))
    is_last = isinstance(op, async_.Yield) and _is_only_awaited(_task_of(op))
    return [wait] if is_last else []


def _give_each_use_a_token(task: async_.Execute) -> None:
    """A token becomes an event, which the one that waits for it destroys."""
    for position, token in enumerate(task.body.entry.terminator.operands):
        if token.type is gpu.TOKEN and (count := len(task.futures[position].uses[1:])):
            task = _add_results(task, [token] * count)
            for use, copy in zip(task.futures[position].uses[1:], task.futures[-count:]):
                use.op.set_operand(use.index, copy)
