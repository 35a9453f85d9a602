"""--symbol-dce."""

from __future__ import annotations

from pyopt.interfaces.symbols import Symbol
from pyopt.ir import SYMBOL_TABLE, Operation, SymbolRefAttr, SymbolTables
from pyopt.ir.symbols import ops_in_scope, symbol_references
from pyopt.pipeline import Pass


class SymbolDCE(Pass, name="symbol-dce"):
    """Delete private symbols that nothing refers to.

    Deletes the symbols that cannot be reached from a public one or from an op that is none.
    """

    def run(self, op: Operation) -> None:
        if not op.has_trait(SYMBOL_TABLE):
            raise op.error(
                " was scheduled to run under SymbolDCE, but does not define a symbol table"
            )
        live: set[Operation] = set()
        _mark_live(op, not _can_be_seen_into(op), SymbolTables(), live)
        for table in op.walk(post_order=True):
            if table.has_trait(SYMBOL_TABLE):
                for nested in table.regions[0].ops:
                    if _is_named(nested) and nested not in live:
                        nested.erase()


def _is_named(op: Operation) -> bool:
    return isinstance(op, Symbol) and bool(op.symbol)


def _can_be_seen_into(table: Operation) -> bool:
    """Whether ops outside `table` can refer to its symbols."""
    if table.parent is None:
        return False
    return not isinstance(table, Symbol) or not table.symbol or table.visibility != "private"


def _mark_live(
    table: Operation, is_hidden: bool, symbols: SymbolTables, live: set[Operation]
) -> None:
    pending = [op for op in table.regions[0].ops if not _is_removable(op, is_hidden)]
    live.update(pending)
    while pending:
        op = pending.pop()
        users = [op]
        if op.has_trait(SYMBOL_TABLE):
            _mark_live(
                op, is_hidden or not _is_named(op) or not _can_be_seen_into(op), symbols, live
            )
        else:
            users += ops_in_scope(op)
            pending += [nested for nested in users[1:] if nested.has_trait(SYMBOL_TABLE)]
        if any(len(user.regions) == 1 and user.definition.dialect is None for user in users):
            raise op.plain_error(
                "operation contains potentially unknown symbol table, meaning that we can't "
                "reliable compute symbol uses"
            )
        for user in users:
            scope = user.parent_op or user
            for reference in symbol_references(user):
                for depth in range(len(reference.nested) + 1):
                    path = SymbolRefAttr(reference.root, reference.nested[:depth])
                    found = symbols.lookup(scope, path)
                    if found is not None and found not in live:
                        live.add(found)
                        pending.append(found)


def _is_removable(op: Operation, is_hidden: bool) -> bool:
    if not isinstance(op, Symbol) or not op.symbol:
        return False
    return (is_hidden or op.visibility == "private") and op.is_discardable
