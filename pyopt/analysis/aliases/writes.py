"""Which of a function's memref arguments it may write to."""

from __future__ import annotations

from pyopt.analysis.aliases.escapes import RETURNED, WRAPPED, escape_through
from pyopt.analysis.aliases.flow import aliases_of
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import FREE, WRITE, SymbolTables, Use, Value
from pyopt.ir.effects import own_effects

_READING_RUNTIME = ("printMemref", "verifyMemRef")


def may_be_written(buffer: Value, symbols: SymbolTables) -> bool:
    """Follows `buffer` through views, branches and calls. In doubt, the answer is yes."""
    return any(_writes(use, symbols) for alias in aliases_of(buffer, symbols) for use in alias.uses)


def calls_foreign_code(call: Call, symbols: SymbolTables) -> bool:
    """Whether the callee is out of sight, and not known only to read its buffers."""
    callee = call.resolve(symbols)
    return not callee or (callee.is_declaration and not callee.symbol.startswith(_READING_RUNTIME))


def _writes(use: Use, symbols: SymbolTables) -> bool:
    op, escape = use.op, escape_through(use)
    if isinstance(op, Call):
        return calls_foreign_code(op, symbols)
    if escape == RETURNED:
        return not isinstance(op.parent_op, Function)
    if escape not in (0, WRAPPED) or (escape and op.attr("writable") is not None):
        return True
    return any(
        e.kind in (WRITE, FREE) and e.value in (None, use.value) for e in own_effects(op) or ()
    )
