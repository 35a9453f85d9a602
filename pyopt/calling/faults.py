"""The faults of a kernel or a driver that would end the process, as failures of a call instead."""

from __future__ import annotations

import builtins
import ctypes
from functools import partial

from pyopt.builtin import UnrealizedCast
from pyopt.calling.entries import Entry
from pyopt.dialects import gpu, llvm
from pyopt.hints import Callable
from pyopt.ir import I1, I32, I64, UNKNOWN, Operation, StringAttr, SymbolTable
from pyopt.machine.isolation import libc
from pyopt.native import cuda
from pyopt.rewrite import Builder
from pyopt.transforms.checks.checker import Failure, Failures, literal
from pyopt.transforms.checks.insertion import kept_buffers
from pyopt.transforms.gpu.emulation.libc import FAULT

_ASPRINTF = llvm.FunctionType(I32, (llvm.PTR, llvm.PTR), True)


class _Described(Failure):
    """Its first integer is the address of the message, which is on the heap."""

    def exception(self, *numbers: int) -> Exception:
        text = ctypes.string_at(numbers[0]).decode(errors="replace")
        libc.free(ctypes.c_void_p(numbers[0]))
        message = literal(text.replace("error: ", "", 1).rstrip())
        return Failure(self.error, self.location, message).exception()


class _DriverError(Failure):
    """Its first integer is the address of the message, which the driver keeps."""

    def exception(self, *numbers: int) -> Exception:
        message = literal(ctypes.string_at(numbers[0]).decode())
        return Failure(self.error, self.location, message).exception()


def raise_faults(module: Operation, failures: Failures | None) -> None:
    """Without `failures`, they are no longer looked for."""
    for op in module.find(llvm.Call):
        if not isinstance(error := op.attr(FAULT), StringAttr):
            continue
        b, arguments, ops = Builder(op), op.operands[1:], op.block.ops_without_terminator
        if failures is not None:
            if (symbols := SymbolTable(module)).get("asprintf") is None:
                symbols.add(llvm.Func("asprintf", _ASPRINTF))
            cell = b.emit(llvm.Alloca(llvm.constant(b, 1, I64), llvm.PTR))
            b.insert(llvm.Call("asprintf", [cell, *arguments], _ASPRINTF, types=[I32]))
            failure = _Described(getattr(builtins, error.value), UNKNOWN, "")  # the text has it
            failures.require(b, llvm.constant(b, 0, I1), failure, b.emit(llvm.Load(cell, type=I64)))
        for each in reversed(ops[ops.index(op) :]):
            each.erase()


def raise_cuda_errors(module: Operation, failures: Failures) -> Callable[[Entry], Entry]:
    """Checks each call of the runtime. Returns what the entry points must be wrapped in."""
    ops = module.walk()
    keepers = [use.op for use in kept_buffers(ops) if not isinstance(use.op, UnrealizedCast)]
    frees_memory = not keepers and not module.find(llvm.Store)
    SymbolTable(module).add(llvm.Func(cuda.LAST_ERROR, llvm.FunctionType(I64, ())))
    for op in ops:
        is_call = isinstance(op, llvm.Call) and (op.callee or "").startswith("mgpu")
        if is_call or isinstance(op, gpu.LaunchFunc):
            b = Builder(op.next, op.location)
            message = b.emit(llvm.Call(cuda.LAST_ERROR, [], types=[I64]))
            is_well = b.emit(llvm.ICmp("eq", message, llvm.constant(b, 0, I64)))
            failures.require(b, is_well, _DriverError(RuntimeError, op.location, ""), message)
    return lambda entry: partial(cuda.guarded, entry, frees_memory)
