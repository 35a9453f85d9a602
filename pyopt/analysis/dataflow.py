"""The data-flow solver: carries facts about values forward, across blocks, regions and calls.

It is optimistic. A value has no fact until code that is known to run gives it one, and a fact only
ever gets weaker, so a lattice of small height has each op visited a few times. It changes no op.
"""

from __future__ import annotations

from pyopt.analysis.call_graph import escaping_functions
from pyopt.hints import Callable, Generic, Iterable, Sequence, TypeVar
from pyopt.interfaces.branches import Branch
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.regions import RegionBranch, RegionExit, forwarded_uses, is_region_exit
from pyopt.ir import RETURN_LIKE, TERMINATOR, Block, Operation, Region, SymbolTables, Use, Value

Fact = TypeVar("Fact")


class Lattice(Generic[Fact]):
    """What an analysis knows of a value, and how ops change that.

    `known` gives the fact of any value so far. Whoever asks it is asked again when that changes.
    """

    def unknown(self, value: Value) -> Fact:
        """The fact that holds of every value."""
        raise NotImplementedError

    def join(self, value: Value, old: Fact, new: Fact) -> Fact:
        """What holds in both cases: `old` itself, if it covers `new`."""
        raise NotImplementedError

    def evaluate(self, op: Operation, known: Callable[[Value], Fact]) -> Sequence[Fact] | None:
        """The facts of the results of an op without regions; None if they are unknown."""
        raise NotImplementedError

    def introduce(self, argument: Value, known: Callable[[Value], Fact]) -> Fact:
        """The fact of a region's argument that nothing is passed to, such as a loop's index."""
        return self.unknown(argument)

    def integer(self, fact: Fact) -> int | None:
        """The one integer that `fact` allows, which may decide a branch."""
        return None


class DataFlow(Generic[Fact]):
    """The solution for the ops in `root`."""

    def __init__(self, root: Operation, lattice: Lattice[Fact]) -> None:
        self.facts: dict[Value, Fact] = {}
        """The fact of each value that may ever be computed."""
        self.live: set[Block] = set()
        """The blocks that may ever run."""
        self._root = root
        self._lattice = lattice
        self._symbols = SymbolTables()
        self._escaping = escaping_functions(root, self._symbols)
        self._pending: list[Operation] = []
        self._queued: set[Operation] = set()
        self._visiting = root
        self._followers: dict[Value, dict[Operation, None]] = {}  # ask of it, and may not use it
        self._calls: dict[Operation, dict[Call, None]] = {}  # the live calls of each function
        self._returns: dict[Operation, dict[Operation, None]] = {}
        self._enter_opaque(root)
        for op in self._pending:  # which grows on the way
            self._queued.remove(op)
            self._visiting = op
            self._visit(op)

    # Recording what is found

    def _enqueue(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            if op not in self._queued and op.parent in self.live:
                self._queued.add(op)
                self._pending.append(op)

    def _reach(self, block: Block) -> None:
        if block not in self.live:
            self.live.add(block)
            self._enqueue(block.ops)

    def _join(self, value: Value, fact: Fact) -> None:
        old = self.facts.get(value)
        new = fact if old is None else self._lattice.join(value, old, fact)
        if new is not old:
            self.facts[value] = new
            self._enqueue(value.users)
            self._enqueue(self._followers.get(value, ()))

    def _give_up(self, values: Iterable[Value]) -> None:
        for value in values:
            self._join(value, self._lattice.unknown(value))

    def _forward(self, sources: Sequence[Value], targets: Sequence[Value]) -> None:
        if len(sources) != len(targets):
            self._give_up(targets)
            return
        for source, target in zip(sources, targets):
            if source in self.facts:
                self._join(target, self.facts[source])

    def _known(self, value: Value) -> Fact:
        self._followers.setdefault(value, {})[self._visiting] = None
        return self.facts[value] if value in self.facts else self._lattice.unknown(value)

    def _integer(self, value: Value) -> int | None:
        return self._lattice.integer(self._known(value))

    # What each kind of op does

    def _visit(self, op: Operation) -> None:
        if isinstance(op, Call):
            self._visit_call(op)
        elif op.regions and not isinstance(op, RegionBranch):
            self._give_up(op.results)
            if not isinstance(op, Function) or op in self._escaping:
                self._enter_opaque(op)
        if not all(use.value in self.facts for use in op.uses):
            return
        if isinstance(op, RegionBranch):
            for target in op.entry_targets(self._integer):
                self._transfer(op, op.entry_uses(target), target)
        elif op.results and not op.regions and not isinstance(op, Call):
            facts = self._lattice.evaluate(op, self._known)
            for result, fact in zip(op.results, facts or map(self._lattice.unknown, op.results)):
                self._join(result, fact)
        if op.successors:
            self._visit_branch(op)
        elif op.has_trait(TERMINATOR):
            self._visit_exit(op)

    def _enter_opaque(self, op: Operation) -> None:
        for region in op.regions:
            if region.first is not None:
                if isinstance(op, Function) or not all(u.value in self.facts for u in op.uses):
                    self._give_up(region.arguments)
                else:
                    for argument in region.arguments:
                        self._join(argument, self._lattice.introduce(argument, self._known))
                self._reach(region.entry)

    def _visit_branch(self, op: Operation) -> None:
        taken = op.taken_edge(self._integer) if isinstance(op, Branch) else None
        for edge, block in enumerate(op.successors):
            if taken is None or edge == taken:
                passed = op.successor_operands(edge) if op.definition.is_branch else []
                self._forward(passed, block.arguments)
                self._reach(block)

    def _visit_exit(self, op: Operation) -> None:
        region = op.block.region
        owner = region.op
        if isinstance(owner, Function):
            self._returns.setdefault(owner, {})[op] = None
            for call in self._calls.get(owner, ()):
                self._return(op, call)
        elif isinstance(owner, RegionBranch):
            targets = op.exit_targets(self._integer) if isinstance(op, RegionExit) else None
            for target in owner.targets(region) if targets is None else targets:
                uses = forwarded_uses(op, target) if is_region_exit(op) else ()
                self._transfer(owner, uses, target)

    def _transfer(self, op: RegionBranch, uses: Sequence[Use], target: Region | None) -> None:
        inputs = op.target_inputs(target)
        self._forward([use.value for use in uses], inputs)
        passed = set(inputs)
        if target is None:
            self._give_up(result for result in op.results if result not in passed)
        elif target.first is not None:
            for argument in target.arguments:
                if argument not in passed:
                    self._join(argument, self._lattice.introduce(argument, self._known))
            self._reach(target.entry)

    def _visit_call(self, op: Call) -> None:
        callee = op.resolve(self._symbols)
        if callee is None or callee.is_declaration or not self._root.encloses(callee):
            self._give_up(op.results)
            return
        self._calls.setdefault(callee, {})[op] = None
        self._forward(op.call_arguments, callee.function_body.arguments)
        self._reach(callee.function_body.entry)
        for exit in self._returns.get(callee, ()):
            self._return(exit, op)

    def _return(self, exit: Operation, call: Call) -> None:
        self._forward(exit.operands if exit.has_trait(RETURN_LIKE) else [], call.results)
