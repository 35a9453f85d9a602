"""Reads what older versions of MLIR wrote: their ops in `upgrades`, their passes in `flags`."""

from __future__ import annotations

from pyopt.ir import CompileError, Operation, verify
from pyopt.ir.dialect import loaded_dialects
from pyopt.pipeline import PassManager, parse_pipeline
from pyopt.syntax.versions import is_lenient, warn_once


def verify_input(root: Operation) -> None:
    """Verifies what has been parsed, after upgrading the ops that are invalid only by their age."""
    try:
        verify(root)
    except CompileError:
        from pyopt.compat import upgrades

        if not is_lenient() or not upgrades.rewrite_ops(root):
            raise
    else:
        return
    verify(root)


def finish_control_flow(module: Operation) -> None:
    """Lowers the cf ops that are left by a pipeline written for MLIR 19 or earlier."""
    cf_is_loaded = any(dialect.name == "cf" for dialect in loaded_dialects())
    ops = module.walk() if cf_is_loaded and is_lenient() else ()
    leftover = next((op for op in ops if op.dialect_name == "cf"), None)
    if leftover is not None:
        passes = "convert-cf-to-llvm,reconcile-unrealized-casts"
        warn_once(
            leftover.location,
            "lowering the cf ops that are left; add --convert-cf-to-llvm to the pipeline, or "
            "--mlir-version=18, in which --convert-func-to-llvm lowered them",
        )
        PassManager().run(parse_pipeline(passes, module.name), module)
