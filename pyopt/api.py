"""The functions that `pyopt` exports."""

from __future__ import annotations

import os
from collections import abc

from pyopt.calling.assumptions import AssumptionRecorder
from pyopt.compat import verify_input
from pyopt.hints import TYPE_CHECKING, Any, Mapping, Sequence
from pyopt.ir import CompileError, Context, ErasedError, Operation, current_context, verify
from pyopt.ir.operation import check_alive
from pyopt.pipeline import PassManager, parse_pipeline
from pyopt.plugins.mistakes import mistake_behind
from pyopt.syntax.loading import COMPILER_LOCK, allow_deep_nesting, decode_source, parse_file

if TYPE_CHECKING:
    from pyopt.calling.compiler import CompiledModule

__all__ = ["CompileError", "ErasedError", "jit", "load_plugin", "parse", "run_pipeline"]

# A fork must not find another thread half-way through the shared tables.
os.register_at_fork(
    before=COMPILER_LOCK.acquire,
    after_in_parent=COMPILER_LOCK.release,
    after_in_child=COMPILER_LOCK.release,
)


def parse(source: str | bytes | os.PathLike[str], *, allow_unregistered: bool = False) -> Operation:
    """Parses and verifies MLIR, and returns its module. `str(module)` prints it.

    `source` is the text itself, or the `Path` of a file. Raises `CompileError` if it is invalid.
    """
    if isinstance(source, str):
        name, data = "<string>", source.encode("utf-8", "surrogateescape")
    elif isinstance(source, bytes):
        name, data = "<string>", source
    elif isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            name, data = os.fspath(source), file.read()
    else:
        raise TypeError(f"the source must be MLIR text or a Path, not {type(source).__name__}")
    allow_deep_nesting()
    with COMPILER_LOCK, _context(allow_unregistered):
        try:
            module = parse_file(decode_source(name, data)).op
            verify_input(module)
        except Exception as error:
            if mistake := mistake_behind(error):
                raise mistake from error
            if isinstance(error, CompileError) and _is_file_name(source):
                error.note(f"a string is taken as MLIR text; for a file, give Path({source!r})")
            raise
    return module


def _is_file_name(source: object) -> bool:
    return isinstance(source, str) and "\n" not in source and source.endswith(".mlir")


def run_pipeline(op: Operation, pipeline: str) -> None:
    """Runs passes on `op` in place: `"cse,canonicalize"`, or anything `--pass-pipeline` takes.

    Raises `ValueError` if the pipeline is malformed, and `CompileError` if `op` is invalid or a
    pass fails.
    """
    allow_deep_nesting()
    # Any unregistered op was allowed when it was made.
    with COMPILER_LOCK, _context(allow_unregistered=True):
        passes = parse_pipeline(pipeline, anchor=op.name)
        check_alive(op)
        verify(op)
        PassManager([AssumptionRecorder()]).run(passes, op)


def jit(
    source: str | bytes | os.PathLike[str] | Operation,
    *,
    optimize: bool = False,
    threads: int = 1,
    checked: bool = True,
    profile: bool = False,
    bind: Mapping[str, Mapping[int, Any]] | None = None,
    gpu: str = "cpu",
    opt_level: int = 2,
    shared_libs: Sequence[str | os.PathLike[str]] = (),
) -> CompiledModule:
    """Compiles a module for this CPU, and returns an object with its public functions.

    `source` is what `parse` takes, or a parsed module, which is left as it is. `opt_level` is
    LLVM's, from 0 to 3. Functions that the module only declares are looked up in `shared_libs`.
    With `optimize`, linalg is first tiled, fused and vectorised, to run on up to `threads` threads.
    A `checked` call raises an exception where it would crash or go out of bounds, and one with
    `profile` prints the time of each kernel. `bind` gives arguments now, by function and position.
    `gpu` is where the kernels of the gpu dialect run.
    Raises `CompileError` if the module is invalid, or cannot be lowered or linked.
    """
    from numbers import Integral

    from pyopt.calling.devices import DEVICES

    if gpu not in DEVICES:
        raise ValueError(f"gpu must be one of {', '.join(DEVICES)}, not {gpu!r}")
    for name, flag in (("optimize", optimize), ("checked", checked), ("profile", profile)):
        if not isinstance(flag, bool):
            raise TypeError(f"{name} must be True or False, not {flag!r}")
    if isinstance(shared_libs, str | bytes | os.PathLike):
        raise TypeError("shared_libs must be a list of paths, not one path")
    if not isinstance(opt_level, int | Integral) or opt_level not in range(4):
        raise ValueError(f"opt_level must be 0, 1, 2 or 3, not {opt_level!r}")
    if not isinstance(threads, int | Integral) or threads < 1:
        raise ValueError(f"threads must be a positive integer, not {threads!r}")
    if (threads > 1 or profile) and not optimize:
        raise ValueError(f"{'profile' if profile else 'threads'} needs optimize=True")
    bind = {} if bind is None else bind
    if not isinstance(bind, abc.Mapping) or not all(
        isinstance(v, abc.Mapping) for v in bind.values()
    ):
        raise TypeError('bind must map functions to their arguments, as in {"main": {1: weights}}')
    allow_deep_nesting()
    with COMPILER_LOCK, _context(allow_unregistered=True):
        if not isinstance(source, Operation):
            module = parse(source)
        elif source.name == "builtin.module":
            verify(module := source.clone())
        else:
            raise TypeError(f"jit takes a module, not '{source.name}'")
        from pyopt.calling.compiler import LoweredModule, Options

        libraries = [os.fspath(path) for path in shared_libs]
        options = Options(
            optimize, int(threads), checked, profile, bind, int(opt_level), libraries, gpu
        )
        lowered = LoweredModule(module, options)
    return lowered.load()


def load_plugin(
    source: str | os.PathLike[str], *, include_dirs: Sequence[str | os.PathLike[str]] = ()
) -> Any:
    """Loads a plugin for the rest of the process: a `.py` or `.td` file, or a module by its name.

    Returns the module, or what the `.td` file defines; its includes are found in `include_dirs`.
    Raises `ValueError` if there is no such plugin, and `CompileError` if it has a mistake.
    """
    with COMPILER_LOCK:
        from pyopt.plugins import loader

        return loader.load_plugin(os.fspath(source), [os.fspath(path) for path in include_dirs])


def _context(allow_unregistered: bool) -> Context:
    outer = current_context()
    return Context(allow_unregistered, outer.mlir_version, outer.remarks, outer.report)
