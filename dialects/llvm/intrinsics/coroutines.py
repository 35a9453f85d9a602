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


class EhTypeidFor(_Valued, name="llvm.intr.eh.typeid.for"):
    """The number by which a landing pad tells that it caught this type."""

    type_info: Value = operand(pointer)
    overloads = "0"
