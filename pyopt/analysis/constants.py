"""Sparse conditional constant propagation, across blocks, regions and calls.

The analysis is optimistic. A value has no fact until code that is known to run gives it one, and
its fact only ever changes from one constant to `VARYING`, so each op is visited a few times.
"""

from __future__ import annotations

from pyopt.hints import Callable, Iterable, Sequence, TypeVar
from pyopt.interfaces.branches import Branch
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.regions import RegionBranch, RegionExit, forwarded_uses
from pyopt.ir import (
    CONSTANT,
    RETURN_LIKE,
    TERMINATOR,
    Attribute,
    Block,
    Dialect,
    Operation,
    Region,
    SymbolTables,
    Use,
    Value,
)
from pyopt.ir.symbols import symbol_references
from pyopt.rewrite.folding import fold

T = TypeVar("T")


class Fact:
    """The constant that a value always is, if any, and the dialect that can make it."""

    def __init__(self, constant: Attribute | None, dialect: Dialect | None) -> None:
        self.constant = constant
        self.dialect = dialect


VARYING = Fact(None, None)


def find_constants(root: Operation) -> dict[Value, Fact]:
    """The fact of each value in `root` that is ever computed."""
    return _Solver(root).solve()


class _Solver:
    def __init__(self, root: Operation) -> None:
        self.root = root
        self.symbols = SymbolTables()
        self.facts: dict[Value, Fact] = {}
        self.live: set[Block] = set()
        self.pending: list[Operation] = []
        self.queued: set[Operation] = set()
        self.followers: dict[Value, list[Operation]] = {}  # ops that fold to it but do not use it
        self.calls: dict[Operation, dict[Call, None]] = {}  # the live calls of each function
        self.returns: dict[Operation, dict[Operation, None]] = {}
        self.escaping = self._escaping_functions()

    def _escaping_functions(self) -> set[Operation | None]:
        """The functions that may be called from places that cannot be seen."""
        escaping: set[Operation | None] = set()
        ops = self.root.walk()
        hidden = ("private", "nested") if self.root.parent is None else ("private",)
        for op in ops:
            if not op.definition.registered and len(op.regions) == 1:  # perhaps a symbol table
                return set(ops)
            if isinstance(op, Function) and op.visibility not in hidden:
                escaping.add(op)
            if op.attr_table and not isinstance(op, Call):
                escaping.update([self.symbols.lookup(op, name) for name in symbol_references(op)])
        return escaping

    def solve(self) -> dict[Value, Fact]:
        self._enter_opaque(self.root)
        for op in self.pending:  # which grows on the way
            self.queued.remove(op)
            self._visit(op)
        return self.facts

    # Recording what is found

    def _enqueue(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            if op not in self.queued and op.parent in self.live:
                self.queued.add(op)
                self.pending.append(op)

    def _reach(self, block: Block) -> None:
        if block not in self.live:
            self.live.add(block)
            self._enqueue(block.ops)

    def _join(self, value: Value, fact: Fact | None) -> None:
        old = self.facts.get(value)
        if fact is None or old is VARYING or (old is not None and old.constant is fact.constant):
            return
        self.facts[value] = fact if old is None else VARYING
        self._enqueue(value.users)
        self._enqueue(self.followers.get(value, ()))

    def _vary(self, values: Iterable[Value]) -> None:
        for value in values:
            self._join(value, VARYING)

    def _forward(self, sources: Sequence[Value], targets: Sequence[Value]) -> None:
        if len(sources) != len(targets):
            self._vary(targets)
        for source, target in zip(sources, targets):
            self._join(target, self.facts.get(source))

    def _assuming_constants(self, op: Operation, ask: Callable[[], T]) -> T:
        """The answer to `ask` while the operands of `op` look like the constants that they are."""
        assumed = [value for value in op.operands if value.constant is None]
        for value in assumed:
            value.constant = self.facts[value].constant
        try:
            return ask()
        finally:
            for value in assumed:
                value.constant = None

    # What each kind of op does

    def _visit(self, op: Operation) -> None:
        if isinstance(op, Call):
            self._visit_call(op)
        elif op.regions and not isinstance(op, RegionBranch):
            self._vary(op.results)
            if not isinstance(op, Function) or op in self.escaping:
                self._enter_opaque(op)
        if not all(use.value in self.facts for use in op.uses):
            return
        if isinstance(op, RegionBranch):
            for target in self._assuming_constants(op, op.entry_targets):
                self._transfer(op, op.entry_uses(target), target)
        elif op.results and not op.regions and not isinstance(op, Call):
            self._evaluate(op)
        if op.successors:
            self._visit_branch(op)
        elif op.has_trait(TERMINATOR):
            self._visit_exit(op)

    def _enter_opaque(self, op: Operation) -> None:
        for region in op.regions:
            if region.first is not None:
                self._vary(region.arguments)
                self._reach(region.entry)

    def _evaluate(self, op: Operation) -> None:
        folded: Sequence[Value | Attribute | None] | None = [op.results[0].constant]
        if not op.has_trait(CONSTANT):
            operands, attrs = op.operands, op.attr_table
            folded = self._assuming_constants(op, lambda: fold(op))
            op.set_operands(operands)  # a change in place may rest on the assumptions
            for name in attrs.keys() | op.attr_table.keys():
                op.set_attr(name, attrs.get(name))
        if not folded:
            self._vary(op.results)
        for result, item in zip(op.results, folded or ()):
            if isinstance(item, Value):
                self.followers.setdefault(item, []).append(op)
                self._join(result, self.facts.get(item, VARYING))
            else:
                self._join(result, VARYING if item is None else Fact(item, op.definition.dialect))

    def _visit_branch(self, op: Operation) -> None:
        taken = self._assuming_constants(op, op.taken_edge) if isinstance(op, Branch) else None
        for edge, block in enumerate(op.successors):
            if taken is None or edge == taken:
                passed = op.successor_operands(edge) if op.definition.is_branch else []
                self._forward(passed, block.arguments)
                self._reach(block)

    def _visit_exit(self, op: Operation) -> None:
        region = op.block.region
        owner = region.op
        if isinstance(owner, Function):
            self.returns.setdefault(owner, {})[op] = None
            for call in self.calls.get(owner, ()):
                self._return(op, call)
        elif isinstance(owner, RegionBranch):
            targets = None
            if isinstance(op, RegionExit):
                targets = self._assuming_constants(op, op.exit_targets)
            forwards = isinstance(op, RegionExit) or op.has_trait(RETURN_LIKE)
            for target in owner.targets(region) if targets is None else targets:
                self._transfer(owner, forwarded_uses(op, target) if forwards else (), target)

    def _transfer(self, op: RegionBranch, uses: Sequence[Use], target: Region | None) -> None:
        inputs = op.target_inputs(target)
        self._forward([use.value for use in uses], inputs)
        self._vary(set(op.results if target is None else target.arguments).difference(inputs))
        if target is not None and target.first is not None:
            self._reach(target.entry)

    def _visit_call(self, op: Call) -> None:
        callee = op.resolve(self.symbols)
        if callee is None or callee.is_declaration or not self.root.encloses(callee):
            self._vary(op.results)
            return
        self.calls.setdefault(callee, {})[op] = None
        self._forward(op.call_arguments, callee.function_body.arguments)
        self._reach(callee.function_body.entry)
        for exit in self.returns.get(callee, ()):
            self._return(exit, op)

    def _return(self, exit: Operation, call: Call) -> None:
        self._forward(exit.operands if exit.has_trait(RETURN_LIKE) else [], call.results)
