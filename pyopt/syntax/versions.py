"""Which version of MLIR to follow, and the questions that depend on it.

By default pyopt behaves as MLIR 22 and also accepts, with a warning, what older tutorials write.
`--mlir-version=22` turns that leniency off, and `--mlir-version=18` lowers and prints as 18 did.
Other code asks the questions here and never compares version numbers itself. It asks about older
input only once today's reading has failed, and only then is `pyopt.compat` consulted.
"""

from __future__ import annotations

from pyopt import hooks
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import (
    I64,
    ArrayAttr,
    CompileError,
    DenseArrayAttr,
    Diagnostic,
    IntegerAttr,
    current_context,
)

if TYPE_CHECKING:
    from pyopt.ir import Attribute, Location, Operation
    from pyopt.ir.term import Term
    from pyopt.syntax.attribute_parser import AttributeParser
    from pyopt.syntax.parser import Parser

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


def explain_unlowered(op: Operation) -> str:
    """Advice if `op` may have been left behind by a pipeline for an older version."""
    is_lowered = any(outer.name == "llvm.func" for outer in op.ancestors)
    if op.dialect_name not in ("arith", "cf") or not is_lowered:
        return ""
    return (
        f"until MLIR 20, --convert-func-to-llvm also lowered {op.dialect_name}; "
        "to run such a pipeline unchanged, give pyopt --mlir-version=18"
    )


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
    return is_lenient() and hooks.older_syntax().has_op(name)


def parse_older_op(p: Parser, name: str, error: CompileError) -> Operation:
    """Reads the op on which today's syntax has failed with `error`, or raises that."""
    if not is_lenient():
        raise error
    return hooks.older_syntax().parse_op(p, name, error)


def parse_older_term(p: AttributeParser, name: str, start: int, error: CompileError) -> Term:
    """As `parse_older_op`, for the type or attribute whose mnemonic is at `start`."""
    if not is_lenient():
        raise error
    return hooks.older_syntax().parse_term(p, name, start, error)
