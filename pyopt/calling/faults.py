"""The faults that a kernel prints before it ends the process, as failures of a call instead."""

from __future__ import annotations

import builtins
import ctypes

from pyopt.dialects import llvm
from pyopt.ir import I1, I32, I64, Operation, StringAttr, SymbolTable
from pyopt.machine.isolation import libc
from pyopt.rewrite import Builder
from pyopt.transforms.checks.checker import Failure, Failures
from pyopt.transforms.gpu.emulation.libc import FAULT

_ASPRINTF = llvm.FunctionType(I32, (llvm.PTR, llvm.PTR), True)


class _Described(Failure):
    """Its first integer is the address of the whole message, which is on the heap."""

    def exception(self, *numbers: int) -> Exception:
        text = ctypes.string_at(numbers[0]).decode(errors="replace")
        libc.free(ctypes.c_void_p(numbers[0]))
        return self.error(text.replace("error: ", "", 1).rstrip())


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
            failure = _Described(getattr(builtins, error.value), op.location, "")
            failures.require(b, llvm.constant(b, 0, I1), failure, b.emit(llvm.Load(cell, type=I64)))
        for each in reversed(ops[ops.index(op) :]):
            each.erase()
