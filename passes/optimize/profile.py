"""Code that prints, on stderr, how long each kernel of a function has taken."""

from __future__ import annotations

from pyopt.dialects import arith, func, linalg, llvm
from pyopt.ir import I64, Block, Operation, StringAttr, SymbolTable, Value
from pyopt.passes.convert.llvm.runtime import call
from pyopt.passes.optimize.contractions.recognition import kind_of
from pyopt.passes.optimize.runtime import include
from pyopt.rewrite import Builder


def describe(op: Operation, count: int) -> str:
    """A kernel of `count` ops, by the one that matters most."""
    what = op.name
    if isinstance(op, linalg.Structured):
        sizes = "x".join(["?" if size < 0 else str(size) for size in op.static_loop_sizes])
        what = f"{kind_of(op) or what} {sizes}".rstrip()
    return f"{_place(op)}{what}" + (f", fused with {count - 1} more" if count > 1 else "")


def _place(op: Operation) -> str:
    place = op.location.file_position()
    return f"{place.filename}:{place.line}:{place.column}: " if place else ""


def time_kernels(function: func.Func, block: Block, calls: dict[func.Call, str]) -> None:
    """Reports `calls` by their labels, and then all of `block`, when that ends."""
    module, b = function.block.region.op, Builder(block.first)
    if not include(module, "profile.mlir"):
        raise function.error("cannot be profiled: the module has its own clock_gettime or dprintf")

    def now() -> Value:
        return call(b, "pyopt_clock", [], I64).result

    start, rows = now(), []
    for op, label in calls.items():
        b.before(op)
        before = now()
        b.after(op)
        rows.append((label, b.emit(arith.SubI(now(), before))))
    b.before(block.terminator)
    total = b.emit(arith.SubI(now(), start))
    symbols = SymbolTable(module)
    for label, time in [*rows, (f"{_place(function)}the whole function", total)]:
        text = StringAttr(label + "\0")
        type = llvm.string_type(text.value)
        with b.before(function):
            variable = b.insert(llvm.Global(type, "pyopt_label", "private", text, constant=True))
        address = b.emit(llvm.AddressOf(symbols.add(variable), type=llvm.PTR))
        call(b, "pyopt_report", [address, time, total])
