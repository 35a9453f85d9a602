"""--duplicate-function-elimination."""

from __future__ import annotations

from pyopt.dialects import func
from pyopt.ir import SYMBOL_TABLE, Operation
from pyopt.ir.equivalence import region_key
from pyopt.ir.symbols import SYMBOL_NAME, rename_references
from pyopt.pipeline import Pass


class DuplicateFunctionElimination(Pass, name="duplicate-function-elimination"):
    """Keep one of several identical functions."""

    anchor = "builtin.module"
    display_name = "DuplicateFunctionEliminationPass"

    def run(self, op: Operation) -> None:
        for table in op.walk():
            if table.has_trait(SYMBOL_TABLE) and not table.is_erased:
                _merge_functions(table)


def _merge_functions(table: Operation) -> None:
    first_names: dict[object, str] = {}
    renamed: dict[str, str] = {}
    for function in table.regions[0].ops:
        if isinstance(function, func.Func) and not function.is_declaration:
            attrs = frozenset(item for item in function.attrs.items() if item[0] != SYMBOL_NAME)
            kept = first_names.setdefault((attrs, region_key(function.body)), function.sym_name)
            if kept != function.sym_name:
                renamed[function.sym_name] = kept
                function.erase()
    if renamed:
        rename_references(table, renamed)
