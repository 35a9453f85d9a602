"""Every difference between versions of MLIR that pyopt knows of.

By default pyopt behaves as MLIR 22 and also accepts, with a warning, what older tutorials write.
`--mlir-version=22` turns that leniency off, and `--mlir-version=18` lowers and prints as 18 did.
Other code asks the questions here and never compares version numbers itself.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import UNKNOWN, Diagnostic, current_context

if TYPE_CHECKING:
    from pyopt.ir import Location

VERSIONS = ("18", "22")

_RENAMED_PASSES = {"convert-memref-to-llvm": "finalize-memref-to-llvm"}
_UNSUPPORTED_DIALECTS = ("gpu", "spirv", "tosa", "transform")
_TUTORIAL_PASSES = {"convert-scf-to-cf", "convert-func-to-llvm", "reconcile-unrealized-casts"}
_PASSES_THAT_LOWER_CF = {"convert-cf-to-llvm", "convert-to-llvm"}


def is_lenient() -> bool:
    """Whether what only older versions accept is accepted."""
    return current_context().mlir_version != 22


def _is_18() -> bool:
    return current_context().mlir_version == 18


def _warn_once(location: Location, message: str) -> None:
    context = current_context()
    given = context.table("compatibility warnings")
    if message not in given and not _is_18():
        given[message] = True
        context.report(Diagnostic("warning", location, message))


def func_lowering_includes_arith_and_cf() -> bool:
    """Whether convert-func-to-llvm also applies the lowerings of arith and cf."""
    return _is_18()


def aggregates_start_as_undef() -> bool:
    """Whether lowerings build descriptors and other structs on `undef` instead of `poison`."""
    return _is_18()


def element_addresses_have_flags() -> bool:
    """Whether the `getelementptr` of a load or store is marked `inbounds|nuw`."""
    return not _is_18()


def pads_absent_overflow_flags() -> bool:
    """Whether `llvm.add` and the like print a space in place of absent overflow flags."""
    return _is_18()


def accept_typed_pointer(location: Location) -> bool:
    """Whether to read `!llvm.ptr<T>` at `location` as an opaque pointer. If so, warns of it."""
    if is_lenient():
        _warn_once(location, "typed pointers were removed in MLIR 18; reading them as '!llvm.ptr'")
    return is_lenient()


def is_older_pass_name(flag: str) -> bool:
    return flag in _RENAMED_PASSES


def current_pass_name(flag: str) -> str:
    """Today's name of the pass once called `flag`, with a warning; otherwise `flag` itself."""
    if flag not in _RENAMED_PASSES or not is_lenient():
        return flag
    _warn_once(UNKNOWN, f"--{flag} is now called --{_RENAMED_PASSES[flag]}")
    return _RENAMED_PASSES[flag]


def explain_missing_pass(flag: str) -> str:
    """The end of a message that says why there is no pass `flag`, if the reason is known."""
    if flag in _RENAMED_PASSES:
        return f"; it is now called '{_RENAMED_PASSES[flag]}'"
    for dialect in _UNSUPPORTED_DIALECTS:
        if dialect in flag.split("-"):
            return f"; the {dialect} dialect is not supported"
    return ""


def complete_pass_flags(passes: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """The flags and options of a command line's passes, with what an older version implied.

    Until MLIR 20 convert-func-to-llvm also lowered cf, and tutorials rely on that.
    """
    flags = {flag for flag, _ in passes}
    if not is_lenient() or not flags >= _TUTORIAL_PASSES or flags & _PASSES_THAT_LOWER_CF:
        return list(passes)
    _warn_once(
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
