"""Passes and options that have been renamed or removed, and those of MLIR that pyopt lacks."""

from __future__ import annotations

from pyopt.ir import UNKNOWN
from pyopt.pipeline.options import UsageError, split_outside_brackets
from pyopt.pipeline.registry import registered_passes
from pyopt.syntax.foreign import is_other_mlir_dialect
from pyopt.syntax.versions import is_lenient, warn_once

_RENAMED = {
    "arith-int-narrowing": "arith-int-range-narrowing",
    "convert-memref-to-llvm": "finalize-memref-to-llvm",
    "convert-scf-to-std": "convert-scf-to-cf",
    "linalg-named-op-conversion": "simplify-depthwise-conv",
    "math-legalize-to-f32": "math-extend-to-supported-types",
    "scf-parallel-loop-collapsing": "test-scf-parallel-loop-collapsing",
    "sparse-compiler": "sparsifier",
}
_BUFFERIZED_APART = "arith bufferization finalizing linalg scf shape tensor vector"
_REPLACEMENTS = {
    **{f"{part}-bufferize": "--one-shot-bufferize" for part in _BUFFERIZED_APART.split()},
    "func-bufferize": "--one-shot-bufferize=bufferize-function-boundaries",
    "buffer-deallocation": "--buffer-deallocation-pipeline",
    "convert-linalg-to-llvm": "--convert-linalg-to-loops, and then lower the loops",
    "convert-std-to-llvm": "--convert-to-llvm",
}

# What each older option is now when it is true and when it is false. "" is today's only behaviour.
_OPTIONS = {
    ("affine-loop-unroll", "unroll-full"): ("unroll-factor=-1", ""),
    ("canonicalize", "region-simplify"): ("region-simplify=aggressive", "region-simplify=disabled"),
    ("one-shot-bufferize", "allow-return-allocs"): ("allow-return-allocs-from-loops", ""),
    ("one-shot-bufferize", "create-deallocs"): (None, ""),
    ("*-to-llvm", "use-opaque-pointers"): ("", ""),
}
_OPTION_REPLACEMENTS = {
    "create-deallocs": "--buffer-deallocation-pipeline after it",
    "data-layout": "the module's attribute 'llvm.data_layout'",
}
_TRUTHS = {"": True, "1": True, "true": True, "0": False, "false": False}

# Words that, in the name of a pass, stand for a dialect of another name.
_DIALECT_WORDS = {
    "mesh": "shard",
    "mlprogram": "ml_program",
    "neon": "arm_neon",
    "openacc": "acc",
    "openmp": "omp",
    "sharding": "shard",
    "sme": "arm_sme",
    "sparse": "sparse_tensor",
    "sparsification": "sparse_tensor",
    "sparsifier": "sparse_tensor",
    "sve": "arm_sve",
    "vulkan": "gpu",
}


def is_older_pass(flag: str) -> bool:
    """Whether `flag` is the older name of a pass that pyopt has."""
    return _RENAMED.get(flag) in registered_passes()


def current_pass(flag: str) -> str:
    """Today's name of the pass once called `flag`, with a warning; otherwise `flag` itself."""
    if not is_older_pass(flag) or not is_lenient():
        return flag
    warn_once(UNKNOWN, f"--{flag} is now called --{_RENAMED[flag]}")
    return _RENAMED[flag]


def explain_missing_pass(flag: str) -> str:
    """The end of a message that says what became of the pass `flag`, if it is an older one."""
    if flag in _RENAMED:
        lacking = "" if is_older_pass(flag) else ", which pyopt does not have"
        return f"; it is now called '{_RENAMED[flag]}'{lacking}"
    if flag in _REPLACEMENTS:
        return f"; it was removed from MLIR: use {_REPLACEMENTS[flag]}"
    return ""


def explain_lacking_pass(flag: str) -> str:
    """A message if `flag`, which is not registered, is a pass of MLIR's; otherwise nothing."""
    if flag in _mlir_passes():
        dialect = _missing_dialect(flag)
        reason = f": the {dialect} dialect is not supported" if dialect else ""
        return f"'{flag}' is a pass of MLIR that pyopt does not have{reason}"
    if flag.startswith("test-"):
        return f"pyopt does not have '{flag}', nor most passes with which MLIR tests itself"
    return ""


def lacking_passes() -> list[str]:
    """MLIR's passes that pyopt does not have, apart from those of the dialects that it lacks."""
    others = [flag for flag in _mlir_passes() if flag not in registered_passes()]
    return [flag for flag in others if not _missing_dialect(flag)]


def _mlir_passes() -> list[str]:
    from pyopt.compat.mlir_passes import MLIR_PASSES  # off the start-up path

    return MLIR_PASSES.split()


def _missing_dialect(flag: str) -> str:
    dialects = [_DIALECT_WORDS.get(word, word) for word in flag.split("-")]
    return next(filter(is_other_mlir_dialect, dialects), "")


def current_options(flag: str, options: str) -> str:
    """The options of the pass `flag`, with older ones respelled and warned of."""
    if not is_lenient():
        return options
    family = "*-to-llvm" if flag.endswith("-to-llvm") else flag
    settings = split_outside_brackets(options, " \t\r\n")
    respelled: list[str] = []
    for setting in list(settings):
        name, _, value = setting.partition("=")
        choices, truth = _OPTIONS.get((family, name)), _TRUTHS.get(value.lower())
        current = None if choices is None or truth is None else choices[not truth]
        if current is not None:
            outcome = f"is now '{current}'" if current else "is no longer needed"
            warn_once(UNKNOWN, f"the option '{setting}' of --{flag} {outcome}")
            settings.remove(setting)
            respelled.append(current)
        elif name in _OPTION_REPLACEMENTS:
            raise UsageError(f"{name} was removed from MLIR: use {_OPTION_REPLACEMENTS[name]}")
    return " ".join(settings + respelled)  # unroll-full overrode a factor, wherever that stood
