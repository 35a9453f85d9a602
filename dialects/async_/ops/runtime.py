"""The calls into the runtime, which keeps tokens, values and groups and counts their references."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, operand, result
from pyopt.define.types import any_type, i1, index
from pyopt.dialects.async_.types import (
    awaitable,
    coro_handle,
    future,
    future_or_token,
    group,
    payload,
)
from pyopt.ir import Value
from pyopt.ir.constraints import Derived

_PAYLOAD = Derived(
    any_type, "storage", payload, "type of 'value' matches element type of 'storage'"
)


class RuntimeCreate(Op, name="async.runtime.create"):
    """A token or value that is not ready."""

    result: Value = result(future_or_token)
    syntax = "attr-dict `:` type($result)"


class RuntimeCreateGroup(Op, name="async.runtime.create_group"):
    """A group that waits for `size` tokens."""

    size: Value = operand(index)
    result: Value = result(group)
    syntax = "$size `:` type($result) attr-dict"


class _OnObject(Op):
    operand: Value = operand(awaitable)
    syntax = "$operand attr-dict `:` type($operand)"


class RuntimeSetAvailable(_OnObject, name="async.runtime.set_available"):
    """Makes a token or value ready."""

    operand: Value = operand(future_or_token)


class RuntimeSetError(_OnObject, name="async.runtime.set_error"):
    """Makes a token or value ready, as one that has failed."""

    operand: Value = operand(future_or_token)


class RuntimeIsError(_OnObject, name="async.runtime.is_error"):
    """Whether it has failed; for a group, whether any member has."""

    is_error: Value = result(i1)


class RuntimeAwait(_OnObject, name="async.runtime.await"):
    """Blocks the thread until its operand is ready."""


class RuntimeResume(Op, name="async.runtime.resume"):
    """Resumes a coroutine on one of the runtime's threads."""

    handle: Value = operand(coro_handle)
    syntax = "$handle attr-dict"


class RuntimeAwaitAndResume(_OnObject, name="async.runtime.await_and_resume"):
    """Resumes a coroutine once the operand is ready."""

    handle: Value = operand(coro_handle)
    syntax = "$operand `,` $handle attr-dict `:` type($operand)"


class RuntimeStore(Op, name="async.runtime.store"):
    """Fills a value, before it is made ready."""

    value: Value = operand(_PAYLOAD)
    storage: Value = operand(future)
    syntax = "$value `,` $storage attr-dict `:` type($storage)"


class RuntimeLoad(Op, name="async.runtime.load"):
    """Reads a value that is ready."""

    storage: Value = operand(future)
    result: Value = result(_PAYLOAD)
    syntax = "$storage attr-dict `:` type($storage)"


class RuntimeAddToGroup(Op, name="async.runtime.add_to_group"):
    """Adds to a group, and gives the number of those added before."""

    member: Value = operand(future_or_token, name="operand")
    group: Value = operand(group)
    rank: Value = result(index)
    syntax = "$member `,` $group attr-dict `:` type($member)"


class RefCounting(_OnObject):
    """Changes the number of references to an object by `count`."""

    count: int = attribute(attrs.i64.where("whose value is positive", lambda n: n > 0))


class RuntimeAddRef(RefCounting, name="async.runtime.add_ref"):
    """Adds references."""


class RuntimeDropRef(RefCounting, name="async.runtime.drop_ref"):
    """Drops references, and frees the object if none is left."""


class RuntimeNumWorkerThreads(Op, name="async.runtime.num_worker_threads"):
    """How many tasks can run at once."""

    result: Value = result(index)
    syntax = "attr-dict `:` type($result)"
