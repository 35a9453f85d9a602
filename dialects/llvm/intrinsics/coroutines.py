"""Intrinsics for coroutines and exception handling."""

from __future__ import annotations

from pyopt.define import operand, result
from pyopt.define.types import i1, i32
from pyopt.dialects.llvm.constraints import compatible, pointer, token
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.ir import Value


class _Valued(Intrinsic):
    result: Value = result(compatible, name="res")
    syntax = "operands attr-dict `:` functional-type(operands, results)"


class CoroId(_Valued, name="llvm.intr.coro.id"):
    """The token that identifies a coroutine."""

    align: Value = operand(i32)
    promise: Value = operand(pointer)
    coroaddr: Value = operand(pointer)
    fnaddrs: Value = operand(pointer)


class CoroBegin(_Valued, name="llvm.intr.coro.begin"):
    """Sets up the coroutine's frame in `mem`, and gives its handle."""

    token: Value = operand(token)
    mem: Value = operand(pointer)


class _FrameProperty(_Valued):
    overloads = "r"
    syntax = "attr-dict `:` type($result)"


class CoroSize(_FrameProperty, name="llvm.intr.coro.size"):
    """The size of the coroutine's frame."""


class CoroAlign(_FrameProperty, name="llvm.intr.coro.align"):
    """The alignment of the coroutine's frame."""


class CoroSave(_Valued, name="llvm.intr.coro.save"):
    """Marks where the coroutine counts as suspended."""

    handle: Value = operand(pointer)


class CoroSuspend(_Valued, name="llvm.intr.coro.suspend"):
    """Suspends. Gives -1 then, 0 when resumed and 1 when destroyed."""

    save: Value = operand(token)
    final: Value = operand(i1)
    syntax = "$save `,` $final attr-dict `:` type($result)"


class CoroEnd(_Valued, name="llvm.intr.coro.end"):
    """Marks where control goes back to the caller."""

    handle: Value = operand(pointer)
    unwind: Value = operand(i1)
    retvals: Value = operand(token)


class CoroFree(_Valued, name="llvm.intr.coro.free"):
    """The memory of the frame if it must be freed, or else null."""

    id: Value = operand(token)
    handle: Value = operand(pointer)


class CoroResume(Intrinsic, name="llvm.intr.coro.resume"):
    """Resumes a suspended coroutine."""

    handle: Value = operand(pointer)
    syntax = "$handle attr-dict `:` qualified(type($handle))"


class CoroPromise(_Valued, name="llvm.intr.coro.promise"):
    """The promise of a handle, or the handle of a promise."""

    handle: Value = operand(pointer)
    align: Value = operand(i32)
    from_promise: Value = operand(i1, name="from")
    result: Value = result(pointer, name="res")


class CoroAlloc(_Valued, name="llvm.intr.coro.alloc"):
    """Whether the frame needs memory from the heap."""

    id: Value = operand(token)
    is_newer = True


class CoroDone(_Valued, name="llvm.intr.coro.done"):
    """Whether a suspended coroutine is at its end."""

    handle: Value = operand(pointer)
    is_newer = True


class _Ending(Intrinsic):
    handle: Value = operand(pointer)
    syntax = "$handle attr-dict `:` qualified(type($handle))"
    is_newer = True


class CoroDestroy(_Ending, name="llvm.intr.coro.destroy"):
    """Destroys a suspended coroutine."""


class CoroDead(_Ending, name="llvm.intr.coro.dead"):
    """Hints that the frame is no longer used."""


class _Query(_Valued):
    syntax = "attr-dict `:` type($result)"
    is_newer = True


class CoroFrame(_Query, name="llvm.intr.coro.frame"):
    """The address of this coroutine's frame."""


class CoroNoop(_Query, name="llvm.intr.coro.noop"):
    """The handle of a coroutine that does nothing."""


class CoroIsInRamp(_Query, name="llvm.intr.coro.is_in_ramp"):
    """Whether the coroutine has not been suspended yet."""


class _Awaiting(Intrinsic):
    awaiter: Value = operand(pointer)
    frame: Value = operand(pointer)
    wrapper: Value = operand(pointer)
    syntax = "operands attr-dict `:` qualified(type(operands))"
    is_newer = True


class CoroAwaitSuspendVoid(_Awaiting, name="llvm.intr.coro.await.suspend.void"):
    """Calls `wrapper` on the awaiter and the frame."""


class CoroAwaitSuspendHandle(_Awaiting, name="llvm.intr.coro.await.suspend.handle"):
    """Calls `wrapper`, and resumes the coroutine that it returns."""


class CoroAwaitSuspendBool(_Awaiting, _Valued, name="llvm.intr.coro.await.suspend.bool"):
    """Calls `wrapper`, which says whether to suspend."""

    syntax = _Valued.syntax


class EhTypeidFor(_Valued, name="llvm.intr.eh.typeid.for"):
    """The number by which a landing pad tells that it caught this type."""

    type_info: Value = operand(pointer)
    overloads = "0"
