"""The functions that `pyopt` exports."""

from __future__ import annotations

import os

from pyopt.ir import CompileError, Context, Operation, current_context, verify
from pyopt.loading import allow_deep_nesting, decode_source, parse_file
from pyopt.pipeline import PassManager, parse_pipeline

__all__ = ["CompileError", "parse", "run_pipeline"]


def parse(source: str | bytes | os.PathLike[str], *, allow_unregistered: bool = False) -> Operation:
    """Parses and verifies MLIR, and returns its module. `str(module)` prints it.

    `source` is the text itself, or the `Path` of a file. Raises `CompileError` if it is invalid.
    """
    if isinstance(source, str):
        name, data = "<string>", source.encode("utf-8", "surrogateescape")
    elif isinstance(source, bytes):
        name, data = "<string>", source
    else:
        with open(source, "rb") as file:
            name, data = os.fspath(source), file.read()
    allow_deep_nesting()
    with _context(allow_unregistered):
        module = parse_file(decode_source(name, data)).op
        verify(module)
    return module


def run_pipeline(op: Operation, pipeline: str) -> None:
    """Runs passes on `op` in place: `"cse,canonicalize"`, or anything `--pass-pipeline` takes.

    Raises `ValueError` if the pipeline is malformed, and `CompileError` if a pass fails.
    """
    allow_deep_nesting()
    with _context(allow_unregistered=True):  # any such op was allowed when it was made
        PassManager().run(parse_pipeline(pipeline, anchor=op.name), op)


def _context(allow_unregistered: bool) -> Context:
    outer = current_context()
    return Context(allow_unregistered, outer.mlir_version, outer.remarks, outer.report)
