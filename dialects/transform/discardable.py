"""The attributes `transform.*` that any op may have."""

from __future__ import annotations

from pyopt.dialects.transform.ops.sequences import (
    CONSUMED,
    READ_ONLY,
    WITH_NAMED_SEQUENCE,
    Include,
    NamedSequence,
)
from pyopt.ir import (
    SYMBOL_TABLE,
    Attribute,
    Operation,
    StringAttr,
    SymbolTables,
    UnitAttr,
    declare_dialect,
)

TARGET_TAG = "transform.target_tag"
SILENCE_TRACKING_FAILURES = "transform.silence_tracking_failures"


def _verify_attribute(op: Operation, name: str, attribute: Attribute) -> None:
    if name == WITH_NAMED_SEQUENCE:
        if not op.has_trait(SYMBOL_TABLE):
            raise op.plain_error(
                f'"{name}" attribute can only be attached to operations with symbol tables'
            )
        finished: set[Operation] = set()
        symbols = SymbolTables()
        for sequence in op.find(NamedSequence):
            _refuse_recursion([sequence], finished, symbols)
    elif name == TARGET_TAG:
        if not isinstance(attribute, StringAttr):
            raise op.plain_error(f'"{name}" attribute must be a string')
    elif name not in (CONSUMED, READ_ONLY, SILENCE_TRACKING_FAILURES):
        raise op.plain_error(f'unknown attribute: "{name}"')
    elif not isinstance(attribute, UnitAttr):
        raise op.plain_error(f'"{name}" must be a unit attribute')


def _refuse_recursion(
    path: list[Operation], finished: set[Operation], symbols: SymbolTables
) -> None:
    for include in path[-1].find(Include):
        callee = include.resolve(symbols) if include.attr("target") else None
        if callee in path:
            error = path[-1].plain_error("recursion not allowed in named sequences")
            for caller in reversed(path[path.index(callee) : -1]):
                error.note("operation on recursion stack", caller.location)
            raise error
        if callee is not None and callee not in finished:
            _refuse_recursion([*path, callee], finished, symbols)
    finished.add(path[-1])


declare_dialect("transform").verify_op_attribute = _verify_attribute
