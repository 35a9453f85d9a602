"""Which objects a pointer may point into."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import Sequence
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import Operation, Value


class Provenance:
    """Traces pointers back to the parameters of a function, its allocations and globals."""

    def __init__(self, parameters: Sequence[Value]) -> None:
        self._known: dict[Value, set[Value] | None] = {value: {value} for value in parameters}

    def of_access(self, op: Operation) -> set[Value] | None:
        """The objects that `op` gets pointers to, constants aside. None if some are unknown."""
        objects: set[Value] = set()
        for pointer in _accessed_pointers(op):
            if pointer not in self._known:
                self._known[pointer] = self._trace(pointer)
            found = self._known[pointer]
            if found is None:
                return None
            objects |= found
        return objects

    def _trace(self, pointer: Value) -> set[Value] | None:
        objects: set[Value] = set()
        seen, pending = {pointer}, [pointer]
        for value in pending:
            if value in self._known:
                found = self._known[value]
                if found is None:
                    return None
                objects |= found
            elif isinstance(value.producer, llvm.Alloca | llvm.AddressOf):
                objects.add(value)
            elif value.constant is None:
                sources = _sources(value)
                if sources is None:
                    return None
                pending += [source for source in sources if source not in seen]
                seen.update(sources)
        return objects


def _accessed_pointers(op: Operation) -> Sequence[Value]:
    if isinstance(op, llvm.Store):
        return [op.addr]
    if op.name in ("llvm.atomicrmw", "llvm.cmpxchg"):
        return op.operands[:1]
    operands = op.call_arguments if isinstance(op, llvm.Call) else op.operands
    return [value for value in operands if isinstance(value.type, llvm.PointerType)]


def _sources(value: Value) -> list[Value] | None:
    """The pointers that `value` is one of, or is an offset from."""
    op = value.producer
    if isinstance(op, llvm.GEP | llvm.AddrSpaceCast):
        return op.operands[:1]
    if op is not None and op.name in ("llvm.select", "arith.select"):
        return op.operands[1:]
    if op is None and not value.block.is_entry:
        return _passed_by_branches(value)
    holder = op or value.block.parent_op
    if not isinstance(holder, RegionBranch):
        return None
    passed = [
        use.value
        for _, uses, target in holder.edges()
        for use, input in zip(uses, holder.target_inputs(target))
        if input is value
    ]
    return passed or None


def _passed_by_branches(argument: Value) -> list[Value] | None:
    block, sources = argument.block, []
    for branch in block.branches:
        for index, successor in enumerate(branch.successors):
            if successor is block:
                passed = branch.successor_operands(index)
                if len(passed) != len(block.arguments):
                    return None
                sources.append(passed[argument.index])
    return sources
