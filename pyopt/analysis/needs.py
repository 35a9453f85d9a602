"""Which values can affect what a program does, across blocks, regions and calls."""

from __future__ import annotations

from pyopt.analysis.call_graph import escaping_functions
from pyopt.analysis.constants import Constants
from pyopt.analysis.dataflow import DataFlow
from pyopt.analysis.graphs import reachable
from pyopt.hints import Iterable, Sequence
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.regions import RegionBranch, passed_values
from pyopt.ir import RETURN_LIKE, TERMINATOR, Operation, SymbolTables, Use, Value
from pyopt.ir.effects import is_dead_if_unused, is_effect_free


class Needs:
    """A value is needed if an effect, or a caller that is out of sight, depends on it."""

    def __init__(self, root: Operation) -> None:
        symbols, ops = SymbolTables(), root.walk()
        escaping = escaping_functions(root, symbols) | {root}
        self.calls: dict[Function, list[Call]] = {
            op: []
            for op in ops
            if isinstance(op, Function) and op not in escaping and not op.is_declaration
        }
        """The functions whose signatures may change, with all of their calls."""
        self._callees: dict[Call, Function] = {}
        for call in (op for op in ops if isinstance(op, Call)):
            if (callee := call.resolve(symbols)) is not None:
                self._callees[call] = callee
                self.calls.get(callee, []).append(call)
        for call, callee in self._callees.items():
            if call.successors or len(call.call_arguments) != len(callee.argument_types):
                self.calls.pop(callee, None)
        self._sources: dict[Value | None, list[Value]] = {None: []}  # None is the program's effect
        running = DataFlow(root, Constants()).live
        for op in ops:
            if op.parent in running:
                self._add(op)
        self.values = set(reachable(self._sources[None], lambda v: self._sources.get(v, ())))

    def _depend(self, needers: Iterable[Value | None], uses: Sequence[Use]) -> None:
        for needer in needers:
            self._sources.setdefault(needer, []).extend(use.value for use in uses)

    def _add(self, op: Operation) -> None:
        passed = self._passed(op)
        for use, target in passed:
            self._depend([target], [use])
        forwarded = {use for use, _ in passed}
        if others := [use for use in op.uses if use not in forwarded]:
            self._depend(self._served(op), others)

    def _passed(self, op: Operation) -> list[tuple[Use, Value]]:
        callee, parent = self._callees.get(op) if isinstance(op, Call) else None, op.parent_op
        if callee in self.calls and callee is not None:
            return list(zip(op.uses, callee.function_body.arguments))
        if op.has_trait(RETURN_LIKE) and isinstance(parent, Function) and parent in self.calls:
            calls = self.calls[parent]
            return [pair for call in calls for pair in zip(op.uses, call.results)]
        return passed_values(op)

    def _served(self, op: Operation) -> Sequence[Value | None]:
        """What depends on the operands that `op` does not just pass on."""
        parent = op.parent_op
        if op.has_trait(TERMINATOR) and not op.successors and isinstance(parent, RegionBranch):
            op = parent
        is_quiet = is_effect_free(op) if isinstance(op, RegionBranch) else is_dead_if_unused(op)
        return op.results if is_quiet else [None]
