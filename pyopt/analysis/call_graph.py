"""Which functions call which, and how often each is referred to."""

from __future__ import annotations

from pyopt.analysis.graphs import strong_components
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import SYMBOL_TABLE, Operation, SymbolTables
from pyopt.ir.symbols import symbol_name, symbol_references, symbol_visibility


def ops_of(function: Operation) -> list[Operation]:
    """The ops in a function in program order, without those in functions nested in it."""
    ops = function.walk()[1:]
    inner = {nested for op in ops if isinstance(op, Function) for nested in op.walk()[1:]}
    return [op for op in ops if op not in inner]


class CallGraph:
    """The functions with bodies in `root`. `callees` stays as it was when the graph was built."""

    def __init__(self, root: Operation) -> None:
        self.root = root
        self.symbols = SymbolTables()
        self.functions = [op for op in root.find(Function) if not op.is_declaration]
        self.callees = {
            function: list(dict.fromkeys(callee for _, callee in self.calls_in(ops_of(function))))
            for function in self.functions
        }
        self._counted: dict[Operation, dict[Operation, int]] = {}
        self._references: dict[Operation, int] = {}
        for owner in dict.fromkeys([root, *self.functions]):
            self.recount(owner)

    def calls_in(self, ops: list[Operation]) -> list[tuple[Call, Function]]:
        """The direct calls among `ops` whose callee has a body."""
        calls = [(op, op.resolve(self.symbols)) for op in ops if isinstance(op, Call)]
        return [(call, callee) for call, callee in calls if callee and not callee.is_declaration]

    def bottom_up(self) -> list[list[Function]]:
        """The groups of mutually recursive functions, callees first."""
        return strong_components(self.callees)

    # References: calls, and any other mention by name.

    def references_to(self, function: Function) -> int:
        return self._references.get(function, 0)

    def is_removable(self, function: Function) -> bool:
        """Whether all references to `function` are known, and it may go once they have."""
        table = function.parent_op
        if table is None or not table.has_trait(SYMBOL_TABLE) or not function.is_discardable:
            return False
        if function.visibility == "private" or self.root.parent is None:
            return True
        # No name reaches from outside the root past an op that is private or has none.
        return any(
            not symbol_name(op) or symbol_visibility(op) == "private"
            for op in function.ancestors
            if self.root.encloses(op)
        )

    def recount(self, owner: Operation) -> None:
        """Looks afresh at what the body of a function refers to."""
        for target, count in self._counted.pop(owner, {}).items():
            self._references[target] -= count
        self.count(owner, ops_of(owner))

    def count(self, owner: Operation, ops: list[Operation], change: int = 1) -> None:
        """Records that `ops` have been added to `owner` or, with -1, are leaving it."""
        counted = self._counted.setdefault(owner, {})
        for op in ops:
            for reference in symbol_references(op):
                scope = op.enclosing_with_trait(SYMBOL_TABLE)
                target = scope and self.symbols.lookup(scope, reference)
                if target is not None:
                    counted[target] = counted.get(target, 0) + change
                    self._references[target] = self._references.get(target, 0) + change


def escaping_functions(root: Operation, symbols: SymbolTables) -> set[Operation | None]:
    """The functions in `root` that may be called from places that cannot be seen."""
    escaping: set[Operation | None] = set()
    ops = root.walk()
    hidden = ("private", "nested") if root.parent is None else ("private",)
    for op in ops:
        if not op.definition.registered and len(op.regions) == 1:  # perhaps a symbol table
            return set(ops)
        if isinstance(op, Function) and op.visibility not in hidden:
            escaping.add(op)
        if op.attr_table and not isinstance(op, Call):
            escaping.update([symbols.lookup(op, name) for name in symbol_references(op)])
    return escaping
