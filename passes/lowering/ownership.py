"""Which buffers --lower-to-llvm may free without changing what the program does."""

from __future__ import annotations

from pyopt.analysis.aliases import ADDRESSED, EXPOSED, STORED, escape_through, is_buffer
from pyopt.analysis.graphs import blocks_in_loops, reachable
from pyopt.dialects import arith, cf, func, llvm
from pyopt.dialects.bufferization.ops import MANUAL_DEALLOCATION
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import (
    I32,
    UNIT,
    BaseMemRefType,
    BaseTensorType,
    Operation,
    SymbolTables,
    Value,
)
from pyopt.ir.effects import own_effects
from pyopt.passes.bufferization.deallocation.ownership import Deallocator
from pyopt.passes.bufferization.tasks import left_to_tasks
from pyopt.passes.lowering.routes import has_tensors
from pyopt.passes.optimize.runtime import RETURN_ARENA
from pyopt.rewrite import Builder

_ARRAYS = (BaseMemRefType, BaseTensorType)
_ALLOCATIONS = ("memref.alloc", "bufferization.clone")
_FREES = ("memref.dealloc", "memref.realloc", "bufferization.dealloc")
_FUNCTIONS = ("func.func", "async.func")
_FREEING_NOTHING = ("affine", "async", "memref", "omp")  # of their ops with unknown effects
# What must be plain allocations and frees before those are marked as the program's own.
_MANUAL_LOWERINGS = {
    "memref.realloc": "expand-realloc",
    "bufferization.dealloc": "bufferization-lower-deallocations",
}


class Ownership:
    """Decides, before bufferization, which buffers are to be freed after it.

    A program that frees a buffer, or lets one out of sight, manages all of its own allocations.
    Those that bufferization adds are freed regardless. If the module `is_ordinary`, that is a job
    for --buffer-deallocation-pipeline.
    """

    def __init__(self, module: Operation, is_on_tensors: bool) -> None:
        self._module = module
        self._symbols = SymbolTables()
        ops = module.walk()
        names = {op.name for op in ops}
        self._has_tasks = not names.isdisjoint(("async.execute", "async.func"))
        self.is_automatic = self.has_manual_buffers = self.is_ordinary = False
        self.manual_lowerings = [flag for name, flag in _MANUAL_LOWERINGS.items() if name in names]
        if not is_on_tensors and names.isdisjoint(_ALLOCATIONS):
            return
        names |= {
            _FREES[0] for op in ops if isinstance(op, llvm.Call) and op.callee == RETURN_ARENA
        }
        is_manual = not names.isdisjoint(_FREES) or any(map(self._loses_sight, ops))
        if is_manual and not is_on_tensors:
            return
        self.is_automatic = True
        self.has_manual_buffers = is_manual and not names.isdisjoint(_ALLOCATIONS + _FREES)
        branches = [op for op in ops if op.successors and not op.definition.is_branch]
        self._excluded = set(map(_exclude, branches))
        self._lent = self._lent_results(is_manual)
        for op in ops:
            is_freed_anyway = op.name == "bufferization.dealloc_tensor"
            if is_freed_anyway and _name_around(op) not in self._excluded:
                op.erase()
        is_special = self.has_manual_buffers or any(self._lent.values()) or "async.func" in names
        is_special = is_special or any(map(_is_in_function, branches))
        is_special = is_special or any(map(_is_unusual, ops))
        self.is_ordinary = not (is_special or _has_loops(module))

    def _lent_results(self, is_manual: bool) -> dict[str, set[int]]:
        """By function, the results that are not the caller's to free. Unknown callees have no name.

        Deallocation makes each function hand over the buffers that it returns, and returns a copy
        of any other. That is harmless for tensors only.
        """
        lent: dict[str, set[int]] = {"": set()}
        passed_on: dict[tuple[str, int], list[tuple[str, int]]] = {}
        for function in self._module.find(Function):
            name, types = function.symbol, function.result_types
            is_excluded = name in self._excluded
            kinds = _ARRAYS if is_excluded else (BaseMemRefType,)
            results = {index for index, type in enumerate(types) if isinstance(type, kinds)}
            lent[name] = results if is_excluded or function.is_declaration else set()
            ends = [b.terminator for b in function.function_body.blocks] if results else []
            for use in (use for end in ends if not end.successors for use in end.uses):
                origin = viewed_buffer(use.value) if is_buffer(use.value) else None
                if origin and not is_manual and isinstance(origin.producer, Call):
                    source = _callee(origin.producer), origin.index
                    passed_on.setdefault(source, []).append((name, use.index))
                elif origin and not _is_handed_over(origin.producer, is_manual):
                    lent[name].add(use.index)
        for call in self._module.find(Call):
            if not _callee(call):
                lent[""] |= {result.index for result in call.results if is_buffer(result)}
        starts = [(name, index) for name, indices in lent.items() for index in indices]
        for name, index in reachable(starts, lambda source: passed_on.get(source, ())):
            lent[name].add(index)
        return lent

    def has_late_tasks(self) -> bool:
        """Whether an async task may still use a buffer when its block ends."""
        return self._has_tasks and any(map(left_to_tasks, self.automatic_functions()))

    def automatic_functions(self) -> list[Function]:
        functions = [f for f in self._module.find(Function) if f.name in _FUNCTIONS]
        return [f for f in functions if f.symbol not in self._excluded and not f.is_declaration]

    def free_buffers(self, function: Function) -> None:
        """As --ownership-based-buffer-deallocation, which takes no loops and few branches."""
        for fork in filter(_is_other_fork, function.walk()):
            _choose_afterwards(fork)
        _Deallocator(function, self._lent).free_in(function.function_body)

    def mark_manual_buffers(self) -> None:
        for op in self._module.walk():
            if op.name in (*_ALLOCATIONS, "memref.dealloc"):
                op.set_attr(MANUAL_DEALLOCATION, UNIT)

    def _loses_sight(self, op: Operation) -> bool:
        """Whether `op` may keep a buffer where deallocation cannot see it."""
        escapes = {escape_through(use) for use in op.uses if is_buffer(use.value)}
        if escapes and isinstance(op, Call):
            callee = op.resolve(self._symbols)
            return callee is None or callee.is_declaration
        if escapes and op.name in ("async.yield", "async.return"):
            return True
        return not escapes.isdisjoint((STORED, ADDRESSED, EXPOSED))


class _Deallocator(Deallocator):
    def __init__(self, function: Function, lent: dict[str, set[int]]) -> None:
        super().__init__(function, set(), SymbolTables())
        self._lent = lent

    def is_lent(self, op: Operation, index: int) -> bool:
        name = _callee(op) if isinstance(op, Call) else self.function.symbol
        return index in self._lent.get(name, ())

    def check(self, op: Operation) -> None:
        if not _is_unusual(op):
            super().check(op)


def _has_loops(module: Operation) -> bool:
    return any(map(blocks_in_loops, module.find(func.Func)))


def _is_in_function(op: Operation) -> bool:
    return any(each.name in _FUNCTIONS for each in op.ancestors)


def _callee(call: Call) -> str:
    target = call.call_target
    return "" if isinstance(target, Value) else target.leaf


def _name_around(op: Operation) -> str:
    function = op.enclosing(Function)
    return function.symbol if function else ""


def _exclude(branch: Operation) -> str:
    function = branch.enclosing(func.Func)
    if function and any(map(has_tensors, function.walk())):
        branch.warn(
            "the buffers of this function's tensors will not be freed: "
            f"deallocation cannot follow '{branch.name}'"
        )
    return _name_around(branch)


def _is_handed_over(origin: Operation | None, is_manual: bool) -> bool:
    name = origin.name if origin else ""
    return name == "bufferization.to_buffer" or (not is_manual and name in _ALLOCATIONS)


def _is_other_fork(op: Operation) -> bool:
    return len(op.successors) > 1 and not isinstance(op, cf.CondBranch)


def _is_unusual(op: Operation) -> bool:
    """Whether --buffer-deallocation-pipeline would refuse `op`, though it can free no buffer."""
    if op.name == "memref.generic_atomic_rmw":  # for its region
        return True
    is_opaque = not isinstance(op, Call | Function) and own_effects(op) is None
    if is_opaque and op.dialect_name not in _FREEING_NOTHING:
        has_arrays = any(isinstance(t, _ARRAYS) for t in (*op.operand_types, *op.types))
        is_opaque = not op.regions and not has_arrays
    return (is_opaque or _is_other_fork(op)) and _is_in_function(op)


def _choose_afterwards(fork: Operation) -> None:
    """Makes all edges of `fork` meet, and so need the same buffers. A chain of branches then goes
    on by the number of the edge, and LLVM makes one branch of it all again.
    """
    b, region = Builder(fork), fork.block.region
    edges = [(block, fork.successor_operands(n)) for n, block in enumerate(fork.successors)]
    following = fork.block.next
    join = b.add_block(region, [I32], following)
    for number, (block, passed) in enumerate(edges[:-1]):
        is_taken = b.emit(arith.CmpI("eq", join.arguments[0], arith.constant(b, number, I32)))
        with b.guard():
            rest = b.add_block(region, before=following)
        b.insert(cf.CondBranch(is_taken, block, rest, passed))
        b.at_end(rest)
    b.insert(cf.Branch(*edges[-1]))
    fork.definition.set_successor_operands(fork, {number: [] for number in range(len(edges))})
    for number in range(len(edges)):
        fork.set_successor(number, b.add_block(region, before=join))
        b.insert(cf.Branch(join, [arith.constant(b, number, I32)]))
