"""Every difference between versions of MLIR that pyopt knows of.

By default pyopt behaves as MLIR 22 and also accepts, with a warning, what older tutorials write.
`--mlir-version=22` turns that leniency off, and `--mlir-version=18` lowers and prints as 18 did.
Other code asks the questions here and never compares version numbers itself. It asks about older
input only once today's reading has failed, and only then are `flags` and `upgrades` imported.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import (
    I64,
    UNKNOWN,
    ArrayAttr,
    CompileError,
    DenseArrayAttr,
    Diagnostic,
    IntegerAttr,
    current_context,
    verify,
)

if TYPE_CHECKING:
    from pyopt.ir import Attribute, Location, Operation
    from pyopt.ir.term import Term
    from pyopt.syntax import AttributeParser, Parser

VERSIONS = ("18", "22")

_RENAMED_KEYWORDS = {
    "AtomicRMWKind": {"maxf": "maximumf", "minf": "minimumf"},
    "::mlir::vector::CombiningKind": {"maxf": "maxnumf", "minf": "minnumf"},
}
_FORMERLY_ARRAYS = {
    "vector.constant_mask": "mask_dim_sizes",
    "vector.multi_reduction": "reduction_dims",
    "vector.shuffle": "mask",
}
_TUTORIAL_PASSES = {"convert-scf-to-cf", "convert-func-to-llvm", "reconcile-unrealized-casts"}
_PASSES_THAT_LOWER_CF = {"convert-cf-to-llvm", "convert-to-llvm"}


def is_lenient() -> bool:
    """Whether what only older versions accept is accepted."""
    return current_context().mlir_version != 22


def _is_18() -> bool:
    return current_context().mlir_version == 18


def warn_once(location: Location, message: str) -> None:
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
        warn_once(location, "typed pointers were removed in MLIR 18; reading them as '!llvm.ptr'")
    return is_lenient()


def current_keyword(enumeration: str, keyword: str, location: Location) -> str:
    """Today's spelling of a case that `enumeration` lacks, with a warning; or else `keyword`."""
    renamed = _RENAMED_KEYWORDS.get(enumeration, {}).get(keyword)
    if renamed is None or not is_lenient():
        return keyword
    warn_once(location, f"'{keyword}' is now '{renamed}'")
    return renamed


def as_dense_array(attribute: Attribute | None) -> DenseArrayAttr | None:
    """`[1, 2]` as `array<i64: 1, 2>`; None for anything but a list of integers."""
    if not isinstance(attribute, ArrayAttr):
        return attribute if isinstance(attribute, DenseArrayAttr) else None
    numbers = [item.value for item in attribute.items if isinstance(item, IntegerAttr)]
    return DenseArrayAttr(numbers, I64) if len(numbers) == len(attribute.items) else None


def current_attribute(op: str, name: str, written: Attribute, place: Location) -> Attribute | None:
    """Today's form, with a warning, of an attribute that `op` has refused, if it once took it."""
    is_older = _FORMERLY_ARRAYS.get(op) == name and isinstance(written, ArrayAttr) and is_lenient()
    dense = as_dense_array(written) if is_older else None
    if dense is not None:
        warn_once(place, f"this is an older form of '{op}'")
    return dense


def is_older_op(name: str) -> bool:
    """Whether `parse_older_op` can read the op `name`, which no dialect has."""
    from pyopt.compat import upgrades

    return is_lenient() and upgrades.op_parsers.find(name) is not None


def parse_older_op(p: Parser, name: str, error: CompileError) -> Operation:
    """Reads the op on which today's syntax has failed with `error`, or raises that."""
    if not is_lenient():
        raise error
    from pyopt.compat import upgrades

    return upgrades.parse_op(p, name, error)


def parse_older_term(p: AttributeParser, name: str, start: int, error: CompileError) -> Term:
    """As `parse_older_op`, for the type or attribute whose mnemonic is at `start`."""
    if not is_lenient():
        raise error
    from pyopt.compat import upgrades

    return upgrades.parse_term(p, name, start, error)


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
