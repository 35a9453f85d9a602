"""Which buffers --lower-to-llvm may free without changing what the program does."""

from __future__ import annotations

from pyopt.analysis.aliases import ADDRESSED, EXPOSED, STORED, escape_through, is_buffer
from pyopt.dialects.bufferization.ops import MANUAL_DEALLOCATION
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import (
    TERMINATOR,
    UNIT,
    BaseMemRefType,
    BaseTensorType,
    CompileError,
    Diagnostic,
    Operation,
    SymbolTables,
    Value,
    current_context,
)
from pyopt.passes.bufferization.deallocation.support import check_loops, check_op
from pyopt.passes.lowering.routes import has_tensors

_ALLOCATIONS = ("memref.alloc", "bufferization.clone")
_FREES = ("memref.dealloc", "memref.realloc", "bufferization.dealloc")
_UNKNOWN_OWNER = "nothing says who owns the buffer that this call returns"


class Ownership:
    """Decides, before bufferization, whether --buffer-deallocation-pipeline is to follow it.

    A program that frees a buffer, or lets one out of sight, manages all of its own allocations.
    Those that bufferization adds are freed regardless, except in the functions of `excluded`.
    """

    def __init__(self, module: Operation, is_on_tensors: bool) -> None:
        self._module = module
        self._symbols = SymbolTables()
        ops = module.walk()
        self._calls = [op for op in ops if isinstance(op, Call) and op.results]
        names = {op.name for op in ops}
        self.reallocates = "memref.realloc" in names
        self.is_automatic = self.has_manual_buffers = False
        self.excluded: set[Operation] = set()
        if not is_on_tensors and names.isdisjoint(_ALLOCATIONS):
            return
        is_manual = not names.isdisjoint(_FREES) or any(map(self._loses_sight, ops))
        if is_manual and not is_on_tensors:
            return
        for op in ops:
            if obstacle := self._obstacle(op, is_manual):
                self._exclude(op, obstacle)
        self.is_automatic = True
        self.has_manual_buffers = is_manual and not names.isdisjoint(_ALLOCATIONS + _FREES)
        for op in ops:
            is_freed_anyway = op.name == "bufferization.dealloc_tensor"
            if is_freed_anyway and op.enclosing(Function) not in self.excluded:
                op.erase()

    def _exclude(self, op: Operation, obstacle: str) -> None:
        """Leaves out the function around `op`, and those that it returns buffers to."""
        pending = [(op, obstacle)]
        for op, obstacle in pending:
            function = op if isinstance(op, Function) else op.enclosing(Function)
            if function is None or function in self.excluded:
                continue
            self.excluded.add(function)
            if any(map(has_tensors, function.walk())):
                message = f"the buffers of this function's tensors will not be freed: {obstacle}"
                current_context().report(Diagnostic("warning", op.location, message))
            if any(isinstance(t, BaseMemRefType | BaseTensorType) for t in function.result_types):
                calls = [c for c in self._calls if c.resolve(self._symbols) is function]
                pending += [(call, _UNKNOWN_OWNER) for call in calls]

    def automatic_functions(self) -> list[Function]:
        functions = self._module.find(Function)
        return [f for f in functions if f not in self.excluded and not f.is_declaration]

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
        return not escapes.isdisjoint((STORED, ADDRESSED, EXPOSED))

    def _obstacle(self, op: Operation, is_manual: bool) -> str:
        """Why `op` rules deallocation out, if it does.

        Deallocation makes each function hand over the buffers that it returns, and returns a copy
        of any other. That is harmless for tensors only.
        """
        if op.name == "bufferization.dealloc":
            return "deallocation has already begun"
        if isinstance(op, Function) and not op.is_declaration:
            return _unsupported_control_flow(op)
        if isinstance(op, Call) and any(map(is_buffer, op.results)):
            callee = op.resolve(self._symbols)
            if callee is None or callee.is_declaration:
                return _UNKNOWN_OWNER
        if op.has_trait(TERMINATOR) and not op.successors and isinstance(op.parent_op, Function):
            for buffer in filter(is_buffer, op.operands):
                if not _is_handed_over(buffer, is_manual):
                    return "this function returns a buffer that it may not own"
        return ""


def _is_handed_over(buffer: Value, is_manual: bool) -> bool:
    origin = viewed_buffer(buffer).producer
    if origin is None:
        return False
    if origin.name == "bufferization.to_buffer":
        return True
    return not is_manual and (origin.name in _ALLOCATIONS or isinstance(origin, Call))


def _unsupported_control_flow(function: Function) -> str:
    try:
        check_loops(function)
        for op in function.function_body.walk():
            if op.successors:
                check_op(op)
    except CompileError:
        return "deallocation cannot follow the branches of this function"
    return ""
