"""The files that a module is compiled to: an object, assembly or bitcode."""

from __future__ import annotations

from functools import partial

from llvmlite import binding as llvm

from pyopt.hints import Callable, Sequence
from pyopt.machine.target import Target
from pyopt.native.codegen import Compilation, OutputKind, compile_isolated
from pyopt.native.data import Data
from pyopt.native.elf import JoinedObject
from pyopt.native.shares import Share, divided, is_divisible

_MOST_SHARES = 16  # however many cores there are, so that every machine writes the same bytes


def emit(
    ir: str,
    kind: OutputKind,
    target: Target,
    opt_level: int | None = None,
    data: Sequence[Data] = (),
    trace: Callable[[str], object] | None = None,
) -> bytes:
    """Compiles a module, with its `data` and the runtime functions that it calls.

    Without an `opt_level` from 0 to 3 the IR is not optimised but the code generator does its
    usual work, as in llc and mlir-runner. `trace` is given the IR after each of LLVM's passes.
    """
    if kind == "object" and not trace and target.is_elf64 and is_divisible(ir):
        return _emit_in_shares(ir, target, opt_level, data)
    work = partial(_emit_whole, kind, data, bool(trace))
    (outcome,) = compile_isolated([(ir, work)], target, opt_level)
    if trace:
        trace(outcome.log)
    return outcome.value


def _emit_whole(
    kind: OutputKind, data: Sequence[Data], is_traced: bool, compilation: Compilation
) -> bytes:
    if is_traced:
        llvm.set_option("pyopt", "-print-after-all")
    compilation.link_runtime()
    compilation.optimize()
    compilation.link_data(data)
    return compilation.emit(kind)


def _emit_in_shares(ir: str, target: Target, opt_level: int | None, data: Sequence[Data]) -> bytes:
    jobs = [(share.ir, partial(_emit_share, share)) for share in divided(ir, _MOST_SHARES)]
    objects, exposed = zip(*[each.value for each in compile_isolated(jobs, target, opt_level)])
    if len(objects) == 1 and not data:
        return bytes(objects[0])
    joined = JoinedObject(objects)
    for item in data:
        joined.add_data(item)
    for names in *exposed, [item.name for item in data if item.linkage != "external"]:
        joined.make_local(names)
    return bytes(joined)


def _emit_share(share: Share, compilation: Compilation) -> tuple[bytes, list[str]]:
    exposed = share.link_with_others(compilation.module)
    return _emit_whole("object", (), False, compilation), exposed
