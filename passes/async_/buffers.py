"""Lets tasks own the buffers that they use: the last of a buffer's owners frees it."""

from __future__ import annotations

from pyopt.analysis.aliases import buffers_among
from pyopt.dialects import async_, llvm, memref
from pyopt.hints import Sequence
from pyopt.ir import Operation, SymbolTable, Value
from pyopt.passes.convert.llvm.runtime import call
from pyopt.rewrite import Builder
from pyopt.transforms.memref.pointers import allocated_address

_RETAIN, _RELEASE = "pyopt_async_retain", "pyopt_async_release"


def share_buffers_with_tasks(module: Operation) -> None:
    frees = module.find(memref.Dealloc)
    if not frees:
        return
    for op in frees:
        call(b := Builder(op), _RELEASE, [allocated_address(b, op.operands[0])])
        op.erase()
    for task in module.find(async_.Execute):
        _hold(task.body.captured_values(), task, [task.body.entry.terminator])
    for function in module.find(async_.Func):
        if not function.is_declaration:
            _hold(function.body.arguments, function.body.ops[0], function.find(async_.Return))
    symbols = SymbolTable(module)
    for name in (_RETAIN, _RELEASE):
        symbols.add(llvm.Func(name, llvm.FunctionType(llvm.VOID, (llvm.PTR,))))


def _hold(values: Sequence[Value], start: Operation, ends: Sequence[Operation]) -> None:
    for buffer in buffers_among(values):
        address = allocated_address(b := Builder(start), buffer)
        call(b, _RETAIN, [address])
        for end in ends:
            call(Builder(end), _RELEASE, [address])
