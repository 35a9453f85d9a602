"""Checks that a program frees only heap buffers, and neither uses nor frees them afterwards.

The call knows which addresses are allocated. It is asked only where a free may precede a use.
"""

from __future__ import annotations

from functools import cache

from pyopt.analysis.aliases import (
    ADDRESSED,
    EXPOSED,
    PASSED,
    RETURNED,
    STORED,
    BufferFlow,
    aliases_of,
    calls_foreign_code,
    escape_through,
    function_of,
    is_allocation,
    is_buffer,
    origins_of,
    targets_of,
)
from pyopt.analysis.graphs import reachable
from pyopt.builtin import UnrealizedCast
from pyopt.dialects import affine, arith, bufferization, func, llvm, memref, scf, tensor
from pyopt.interfaces.functions import Call
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import (
    I1,
    I64,
    BaseMemRefType,
    Block,
    FunctionType,
    MemRefType,
    Operation,
    SymbolTables,
    Use,
    Value,
)
from pyopt.ir.effects import own_effects
from pyopt.rewrite import Builder
from pyopt.transforms.checks.checker import Checker

FREES = memref.Dealloc, memref.Realloc
_HEAP = memref.Alloc, memref.Realloc, bufferization.Clone
_LOCAL = *_HEAP, memref.Alloca, memref.GetGlobal


def allocated_address(b: Builder, buffer: Value) -> Value:
    """Of a buffer in the default memory space."""
    scalar = MemRefType((), buffer.type.element_type)
    base = b.emit(memref.reinterpret_cast(buffer, 0, [], [], type=scalar))
    descriptor = b.emit(UnrealizedCast([base], type=llvm.StructType((llvm.PTR, llvm.PTR, I64))))
    return b.emit(llvm.ExtractValue(descriptor, (0,)))


def is_plain_buffer(value: Value) -> bool:
    return is_buffer(value) and getattr(value.type, "memory_space", None) is None


def may_outlive_call(use: Use, symbols: SymbolTables) -> bool:
    if isinstance(use.op, Call):
        return calls_foreign_code(use.op, symbols)
    return escape_through(use) in (STORED, ADDRESSED, EXPOSED)


class Lifetimes:
    def __init__(self, module: Operation, c: Checker) -> None:
        self._c = c
        self._uses = [
            use for op in module.walk() for use in op.uses if is_plain_buffer(_buffer_of(use))
        ]
        self._origins = cache(lambda base: [base] if is_allocation(base) else origins_of(base))
        self._is_freed = cache(self._may_be_freed)
        self._is_shared = cache(self._may_be_shared)
        self._later_blocks = cache(_later_blocks)
        self._is_intact = cache(self._emit_is_intact)
        self._frees: dict[Value, list[Operation]] = {}  # by origin
        for use in filter(self._may_free, self._uses):
            for origin in origins_of(use.value):
                self._frees.setdefault(origin, []).append(use.op)
        self._is_closed = _makes_all_its_buffers(module)

    def check(self) -> None:
        checked: set[tuple[Block, Value]] = set()
        for use in filter(_touches, self._uses):
            base, c = viewed_buffer(_buffer_of(use)), self._c
            frees = [op for origin in self._origins(base) for op in self._frees.get(origin, ())]
            if earlier := [op for op in frees if self._may_precede(op, use.op, base)]:
                is_intact = self._is_intact(base, *_after_last(earlier, use.op, base))
                if (use.op.block, is_intact) not in checked:
                    checked.add((use.op.block, is_intact))
                    c.stand_before(use.op)
                    c.holds(is_intact, ValueError, f"{c.subject(use.value)} has been freed")
            if isinstance(use.op, FREES) and self._may_be_elsewhere(base):
                c.stand_before(use.op)
                problem = "is not allocated on the heap, so it cannot be freed"
                c.holds(_is_allocated(c.b, base), ValueError, f"{c.subject(use.value)} {problem}")

    def _may_free(self, use: Use) -> bool:
        if isinstance(use.op, Call):
            return any(self._is_freed(v) for v in targets_of(use, self._c.symbols) if v.owner)
        return isinstance(use.op, FREES)

    def _may_be_freed(self, argument: Value) -> bool:
        aliases = aliases_of(argument, self._c.symbols)
        return any(isinstance(user, FREES) for alias in aliases for user in alias.users)

    def _may_be_shared(self, origin: Value) -> bool:
        uses = [use for alias in aliases_of(origin, self._c.symbols) for use in alias.uses]
        return any(may_outlive_call(use, self._c.symbols) for use in uses)

    def _is_on_heap(self, base: Value) -> bool:
        return all(isinstance(origin.producer, _HEAP) for origin in self._origins(base))

    def _may_be_elsewhere(self, base: Value) -> bool:
        """Whether `base` may not be on the heap, and this call knows of it if it is."""
        origins = self._origins(base)
        if self._is_on_heap(base):
            return any(map(self._is_shared, origins))  # it may have been freed under another name
        return self._is_closed or all(isinstance(each.producer, _LOCAL) for each in origins)

    def _may_precede(self, free: Operation, user: Operation, base: Value) -> bool:
        """Whether `user` may run after `free`, and `base` not be a new buffer by then."""
        renewal = None if self._is_on_heap(base) and not is_allocation(base) else base.block
        around = {op.parent_region: op for op in (user, *user.ancestors)}
        for first in (free, *free.ancestors):
            if (last := around.get(first.parent_region)) is None:
                continue
            if first is last and first is not free and not isinstance(first, scf.Choice):
                return True
            if first.block is last.block and first.is_before(last):
                return True
            if last.block in self._later_blocks(first.block, renewal):
                return True
            if first.parent_region is (renewal and renewal.region) or _is_at_top(first):
                break
        return False

    def _emit_is_intact(self, base: Value, block: Block, previous: Operation | None) -> Value:
        """Whether `base` has not been freed: it is allocated, or was not so to begin with."""
        b = Builder(previous.next if previous else block.first, base.location)
        is_allocated = _is_allocated(b, base)
        if self._is_on_heap(base):
            return is_allocated
        with b.guard():
            b.after_value(base)
            was_allocated = _is_allocated(b, base)
        return b.emit(arith.CmpI("uge", is_allocated, was_allocated))


def _is_allocated(b: Builder, buffer: Value) -> Value:
    address = allocated_address(b, buffer)
    return b.emit(llvm.Call(callee="pyopt_is_allocated", callee_operands=[address], types=[I1]))


def _makes_all_its_buffers(module: Operation) -> bool:
    """Whether none comes from foreign code or from an earlier call, apart from Python's."""
    given = [op.global_type for op in module.find(memref.Global)]
    for function in module.find(func.Func):
        if function.is_declaration:
            if any(isinstance(type, BaseMemRefType) for type in function.result_types):
                return False
            given += function.argument_types
    if any(isinstance(type.element_type, BaseMemRefType | FunctionType) for type in given):
        return False
    kinds = *_LOCAL, Call, memref.Load, affine.Load, bufferization.ToBuffer
    return all(
        isinstance(origin.producer, kinds) or function_of(origin)
        for origin in BufferFlow(module).origins()
    )


def _is_at_top(op: Operation) -> bool:
    return isinstance(op.parent_op, func.Func)


def _buffer_of(use: Use) -> Value:
    op = use.value.producer
    return op.buffer if isinstance(op, bufferization.ToTensor) else use.value


def _touches(use: Use) -> bool:
    if not is_buffer(use.value):
        return not isinstance(use.op, tensor.Dim | tensor.Rank)
    effects = own_effects(use.op) or ()
    return any(e.value is use.value for e in effects) or escape_through(use) in (PASSED, RETURNED)


def _later_blocks(start: Block, avoided: Block | None) -> set[Block]:
    def successors(block: Block) -> list[Block]:
        return [each for each in block.successors if each is not avoided]

    return set(reachable(successors(start), successors))


def _after_last(
    frees: list[Operation], user: Operation, base: Value
) -> tuple[Block, Operation | None]:
    """Where to ask: outside loops that free nothing, and before the address can be reused."""
    holders = {each.parent_region for op in frees for each in (op, *op.ancestors)}
    while user.parent_region not in holders and user.parent_region is not base.block.region:
        user = user.block.region.op
    previous = None
    for op in filter(None, [user.block.ancestor_of(op) for op in (*frees, base.producer) if op]):
        if op.is_before(user) and (previous is None or previous.is_before(op)):
            previous = op
    return user.block, previous
