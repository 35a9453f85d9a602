"""Which buffers --lower-to-llvm may free without changing what the program does."""

from __future__ import annotations

from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import (
    TERMINATOR,
    UNIT,
    BaseMemRefType,
    CompileError,
    Diagnostic,
    Operation,
    SymbolTables,
    Value,
    current_context,
)
from pyopt.ir.effects import own_effects

_ALLOCATIONS = ("memref.alloc", "bufferization.clone")
_FREES = ("memref.dealloc", "memref.realloc", "bufferization.dealloc")
_HIDE_BUFFERS = ("memref.extract_aligned_pointer_as_index", "builtin.unrealized_conversion_cast")


class Ownership:
    """Decides, before bufferization, whether --buffer-deallocation-pipeline is to follow it.

    A program that frees a buffer, or lets one out of sight, manages all of its own allocations.
    Those that bufferization adds are freed regardless.
    """

    def __init__(self, module: Operation, has_tensors: bool) -> None:
        self._module = module
        self._symbols = SymbolTables()
        ops = module.walk()
        names = {op.name for op in ops}
        self.reallocates = "memref.realloc" in names
        self.is_automatic = self.has_manual_buffers = False
        if not has_tensors and names.isdisjoint(_ALLOCATIONS):
            return
        self._frees = not names.isdisjoint(_FREES)
        is_manual = self._frees or any(map(self._loses_sight, ops))
        if is_manual and not has_tensors:
            return
        for op in ops:
            if obstacle := self._obstacle(op, is_manual):
                if has_tensors:
                    message = f"the buffers of tensors will not be freed: {obstacle}"
                    current_context().report(Diagnostic("warning", op.location, message))
                return
        self.is_automatic = True
        self.has_manual_buffers = is_manual and not names.isdisjoint(_ALLOCATIONS + _FREES)
        for op in ops:
            if op.name == "bufferization.dealloc_tensor":  # the pipeline frees those too
                op.erase()

    def mark_manual_buffers(self) -> None:
        from pyopt.dialects.bufferization.ops import MANUAL_DEALLOCATION

        for op in self._module.walk():
            if op.name in _ALLOCATIONS + _FREES:
                op.set_attr(MANUAL_DEALLOCATION, UNIT)

    def _loses_sight(self, op: Operation) -> bool:
        """Whether `op` may keep a buffer where deallocation cannot see it."""
        if not any(map(_is_buffer, op.operands)) or op.has_trait(TERMINATOR):
            return False
        if isinstance(op, Call):
            callee = op.resolve(self._symbols)
            return callee is None or callee.is_declaration
        is_stored = op.name == "memref.store" and _is_buffer(op.operands[0])
        return is_stored or op.name in _HIDE_BUFFERS or own_effects(op) is None

    def _obstacle(self, op: Operation, is_manual: bool) -> str:
        """Why `op` rules deallocation out, if it does.

        Deallocation makes each function hand over the buffers that it returns, and returns a copy
        of any other. That is harmless for tensors only.
        """
        if op.name == "bufferization.dealloc":
            return "deallocation has already begun"
        if isinstance(op, Function) and not op.is_declaration:
            return _unsupported_control_flow(op)
        if isinstance(op, Call) and any(map(_is_buffer, op.results)):
            callee = op.resolve(self._symbols)
            if callee is None or callee.is_declaration:
                return "nothing says who owns the buffer that this call returns"
        if op.has_trait(TERMINATOR) and not op.successors and isinstance(op.parent_op, Function):
            for buffer in filter(_is_buffer, op.operands):
                if not _is_handed_over(buffer, is_manual):
                    return "this function returns a buffer that it may not own"
        return ""


def _is_buffer(value: Value) -> bool:
    return isinstance(value.type, BaseMemRefType)


def _is_handed_over(buffer: Value, is_manual: bool) -> bool:
    origin = viewed_buffer(buffer).producer
    if origin is None:
        return False
    if origin.name == "bufferization.to_buffer":
        return True
    return not is_manual and (origin.name in _ALLOCATIONS or isinstance(origin, Call))


def _unsupported_control_flow(function: Function) -> str:
    from pyopt.passes.bufferization.deallocation.support import check_loops, check_op

    try:
        check_loops(function)
        for op in function.function_body.walk():
            if op.successors:
                check_op(op)
    except CompileError:
        return "deallocation cannot follow the branches of this function"
    return ""
