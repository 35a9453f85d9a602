"""Reads what older versions of MLIR wrote: their ops in `upgrades`, their passes in `flags`."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.ir import UNKNOWN, CompileError, Operation, verify
from pyopt.syntax.versions import is_lenient, warn_once

_TUTORIAL_PASSES = {"convert-scf-to-cf", "convert-func-to-llvm", "reconcile-unrealized-casts"}
_PASSES_THAT_LOWER_CF = {"convert-cf-to-llvm", "convert-to-llvm"}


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


def complete_pass_flags(passes: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """The flags and options of a command line's passes, with what an older version implied.

    Until MLIR 20 convert-func-to-llvm also lowered cf, and tutorials rely on that.
    """
    flags = {flag for flag, _ in passes}
    if not is_lenient() or not flags >= _TUTORIAL_PASSES or flags & _PASSES_THAT_LOWER_CF:
        return list(passes)
    warn_once(
        UNKNOWN,
        "adding --convert-cf-to-llvm, since --convert-func-to-llvm no longer lowers cf "
        "(--mlir-version=22 turns this off)",
    )
    completed: list[tuple[str, str]] = []
    for flag, options in passes:
        if flag == "convert-func-to-llvm":
            shared = [word for word in options.split() if word.startswith("index-bitwidth=")]
            completed.append(("convert-cf-to-llvm", " ".join(shared)))
        completed.append((flag, options))
    return completed
