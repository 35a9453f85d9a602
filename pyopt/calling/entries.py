"""Entry points with one signature, `void (ptr frame)`, so that no C calling convention matters."""

from __future__ import annotations

import ctypes

from pyopt.calling.scalars import WORD, Codec
from pyopt.dialects import llvm
from pyopt.hints import TYPE_CHECKING, Callable, Sequence, TypeAlias
from pyopt.ir import I8, Operation, Value
from pyopt.native.guards import HOOK_ENTRY
from pyopt.passes.convert.llvm.runtime import call
from pyopt.rewrite import Builder
from pyopt.transforms.checks.checker import Failures

if TYPE_CHECKING:
    from pyopt.native import Library

Entry: TypeAlias = "Callable[[object], int | None]"


def entry_at(library: Library, name: str, is_guarded: bool) -> Entry:
    """The entry point `name`, or a null one if it was not added. It keeps the code alive."""
    prototype = ctypes.CFUNCTYPE(ctypes.c_int64 if is_guarded else None, ctypes.c_void_p)
    entry = prototype(library.address(name) if name in library else 0)
    vars(entry)["library"] = library
    return entry


def add_hook_entry(module: Operation) -> list[llvm.Func]:
    """Adds `HOOK_ENTRY`, if there are constructors or destructors for it to call."""
    tables = module.find(llvm.GlobalCtors) + module.find(llvm.GlobalDtors)
    if not tables:
        return []
    b = Builder(tables[0])
    entry = b.insert(llvm.Func(HOOK_ENTRY, llvm.FunctionType(llvm.VOID, (llvm.PTR,))))
    b.at_end(entry.add_entry_block())
    b.insert(llvm.Call(None, [b.emit(llvm.Load(entry.body.arguments[0], type=llvm.PTR))], types=[]))
    b.insert(llvm.Return.create(()))
    return [entry]


def run_hook(failures: Failures, entry: int, hook: int) -> None:
    frame = (ctypes.c_int64 * 2)(hook)
    if number := ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(entry)(frame):
        raise failures.exception(number, *frame)


def add_entry(
    name: str, function: llvm.Func, arguments: Sequence[Codec], results: Sequence[Codec]
) -> llvm.Func:
    """Adds a function that calls `function` on the start of a frame, and fills in the rest."""
    b = Builder(function)
    entry = b.insert(llvm.Func(name, llvm.FunctionType(llvm.VOID, (llvm.PTR,))))
    b.at_end(entry.add_entry_block())
    offset = 0

    def next_field(size: int) -> Value:
        nonlocal offset
        offset += size
        return b.emit(llvm.gep(entry.body.arguments[0], I8, [offset - size]))

    sizes = [size for codec in arguments for size in codec.fields]
    loaded = [
        b.emit(llvm.Load(next_field(size), type=type, alignment=WORD))
        for size, type in zip(sizes, function.argument_types, strict=True)
    ]
    returned = list(call(b, function.sym_name, loaded, function.function_type.result).results)
    if len(results) > 1:
        returned = [b.emit(llvm.ExtractValue(returned[0], (i,))) for i in range(len(results))]
    for value, codec in zip(returned, results, strict=True):
        b.insert(llvm.Store(value, next_field(sum(codec.fields)), alignment=WORD))
    b.insert(llvm.Return.create(()))
    return entry
