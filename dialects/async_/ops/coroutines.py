"""The parts of a coroutine, one for each of LLVM's intrinsics."""

from __future__ import annotations

from pyopt.define import Op, operand, result, successor
from pyopt.dialects.async_.types import coro_handle, coro_id, coro_state
from pyopt.ir import TERMINATOR, Block, Value


class CoroId(Op, name="async.coro.id"):
    """Identifies the coroutine."""

    id: Value = result(coro_id)
    syntax = "attr-dict"


class CoroBegin(Op, name="async.coro.begin"):
    """Allocates the coroutine's frame."""

    id: Value = operand(coro_id)
    handle: Value = result(coro_handle)
    syntax = "$id attr-dict"


class CoroFree(Op, name="async.coro.free"):
    """Frees the coroutine's frame."""

    id: Value = operand(coro_id)
    handle: Value = operand(coro_handle)
    syntax = "$id `,` $handle attr-dict"


class CoroEnd(Op, name="async.coro.end"):
    """Marks where control goes back to whoever started or resumed the coroutine."""

    handle: Value = operand(coro_handle)
    syntax = "$handle attr-dict"


class CoroSave(Op, name="async.coro.save"):
    """From here on, another thread may resume the coroutine."""

    handle: Value = operand(coro_handle)
    state: Value = result(coro_state)
    syntax = "$handle attr-dict"


class CoroSuspend(Op, name="async.coro.suspend", traits=TERMINATOR):
    """Leaves by `suspend` now, and goes on at `resume` or, if destroyed, at `cleanup`."""

    state: Value = operand(coro_state)
    suspend: Block = successor()
    resume: Block = successor()
    cleanup: Block = successor()
    syntax = "$state `,` $suspend `,` $resume `,` $cleanup attr-dict"
