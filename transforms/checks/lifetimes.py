"""Checks that a program frees only heap buffers, and neither uses nor frees them afterwards.

The call knows which addresses are allocated. It is asked only where a free may precede a use.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import cache
from operator import and_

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
    targets_of,
)
from pyopt.analysis.graphs import reachable
from pyopt.dialects import affine, arith, bufferization, func, llvm, memref, scf, tensor
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import (
    I1,
    BaseMemRefType,
    Block,
    FunctionType,
    Operation,
    Region,
    SymbolTables,
    Type,
    Use,
    Value,
)
from pyopt.ir.effects import own_effects
from pyopt.rewrite import Builder
from pyopt.transforms.checks.checker import Checker
from pyopt.transforms.memref.pointers import allocated_address

FREES = memref.Dealloc, memref.Realloc
_HEAP = memref.Alloc, memref.Realloc, bufferization.Clone
_LOCAL = *_HEAP, memref.Alloca, memref.GetGlobal


def is_plain_buffer(value: Value) -> bool:
    return is_buffer(value) and getattr(value.type, "memory_space", None) is None


def may_outlive_call(use: Use, symbols: SymbolTables) -> bool:
    if isinstance(use.op, Call):
        return calls_foreign_code(use.op, symbols)
    return escape_through(use) in (STORED, ADDRESSED, EXPOSED)


class _Family:
    """Buffers of one function that may be each other, and where any of them may be freed."""

    def __init__(self, members: list[Value], order: dict[Operation, int]) -> None:
        self.members = members
        self._order = order
        # The ops that are or hold a free, in order.
        self._holders: dict[Region, dict[Block, list[Operation]]] = {}
        self._later_blocks = cache(self._reach)

    def add_free(self, free: Operation) -> None:
        for op in (free, *free.ancestors):
            if isinstance(op, Function):
                return
            holders = self._holders.setdefault(op.block.region, {}).setdefault(op.block, [])
            holders += [op] * (op not in holders[-1:])

    def may_be_freed_before(self, user: Operation, since: Value | None) -> bool:
        """With `since`, only a free after the latest definition of that value counts."""
        for op in (user, *user.ancestors):
            if isinstance(op, Function):
                break
            block, is_repeated = op.block, op is not user and not isinstance(op, scf.Choice)
            if self._last_holder(op, is_repeated, since):
                return True
            if block in self._later_blocks(block.region, since and since.block):
                return True
            if since and block.region is since.region:
                break
        return False

    def place_to_ask(self, user: Operation, base: Value) -> tuple[Block, Operation | None]:
        """A block and the op to follow: outside loops that free nothing, and before the address
        can be reused.
        """
        while user.block.region not in self._holders and user.block.region is not base.region:
            user = user.block.region.op
        definition = base.producer if base.block is user.block else None
        return user.block, self._last_holder(user, False, base) or definition

    def _last_holder(self, op: Operation, or_itself: bool, since: Value | None) -> Operation | None:
        holders, order = self._holders.get(op.block.region, {}).get(op.block, []), self._order
        count = bisect_left(holders, order[op] + or_itself, key=order.__getitem__)
        definition = since.producer if since and since.block is op.block else None
        if not count or (definition and order[holders[count - 1]] <= order[definition]):
            return None
        return holders[count - 1]

    def _reach(self, region: Region, avoided: Block | None) -> set[Block]:
        def successors(block: Block) -> list[Block]:
            return [each for each in block.successors if each is not avoided]

        starts = [each for block in self._holders.get(region, ()) for each in successors(block)]
        return set(reachable(starts, successors))


class Lifetimes:
    def __init__(self, module: Operation, c: Checker) -> None:
        self._c = c
        order, flow = {op: n for n, op in enumerate(module.walk())}, BufferFlow(module)
        self._uses = [use for op in order for use in op.uses if is_plain_buffer(_buffer_of(use))]
        self._is_freed = cache(self._may_be_freed)
        self._is_shared = cache(self._may_be_shared)
        self._is_intact = cache(self._emit_is_intact)
        self._families: dict[Value, _Family] = {}
        for use in filter(self._may_free, self._uses):
            if use.value not in self._families:
                family = _Family(flow.relatives(use.value), order)
                self._families |= dict.fromkeys(family.members, family)
            self._families[use.value].add_free(use.op)

        def comes_from(kinds: tuple[type[Operation], ...]) -> dict[Value, bool]:
            return flow.over_sources(
                lambda each: not flow.is_origin(each) or isinstance(each.producer, kinds), and_
            )

        self._is_on_heap, self._is_local = comes_from(_HEAP), comes_from(_LOCAL)
        self._is_closed = _makes_all_its_buffers(module, flow)

    def check(self) -> None:
        c, checked = self._c, set[tuple[Block, Value]]()
        for use in filter(_touches, self._uses):
            base = viewed_buffer(_buffer_of(use))
            if (family := self._families.get(base)) is None:
                continue
            c.stand_before(use.op)
            # One that is known to be on the heap may have been freed before it was handed on.
            since = None if self._is_on_heap[base] and not is_allocation(base) else base
            if family.may_be_freed_before(use.op, since):
                is_intact = self._is_intact(base, *family.place_to_ask(use.op, base))
                if (use.op.block, is_intact) not in checked:
                    checked.add((use.op.block, is_intact))
                    c.holds(is_intact, ValueError, f"{c.subject(use.value)} has been freed")
            if isinstance(use.op, FREES) and self._may_be_elsewhere(base):
                problem = "is not allocated on the heap, so it cannot be freed"
                c.holds(_is_allocated(c.b, base), ValueError, f"{c.subject(use.value)} {problem}")

    def _may_free(self, use: Use) -> bool:
        if isinstance(use.op, Call) and is_buffer(use.value):
            return any(self._is_freed(v) for v in targets_of(use, self._c.symbols) if v.owner)
        return isinstance(use.op, FREES)

    def _may_be_freed(self, argument: Value) -> bool:
        aliases = aliases_of(argument, self._c.symbols)
        return any(isinstance(user, FREES) for alias in aliases for user in alias.users)

    def _may_be_shared(self, family: _Family) -> bool:
        symbols = self._c.symbols
        aliases = reachable(
            family.members, lambda each: [v for use in each.uses for v in targets_of(use, symbols)]
        )
        return any(may_outlive_call(use, symbols) for alias in aliases for use in alias.uses)

    def _may_be_elsewhere(self, base: Value) -> bool:
        """Whether `base` may not be on the heap, and this call knows of it if it is."""
        if self._is_on_heap[base]:  # unless it has been freed under another name
            return self._is_shared(self._families[base])
        return self._is_closed or self._is_local[base]

    def _emit_is_intact(self, base: Value, block: Block, previous: Operation | None) -> Value:
        """Whether `base` has not been freed: it is allocated, or was not so to begin with."""
        b = Builder(previous.next if previous else block.first, base.location)
        is_allocated = _is_allocated(b, base)
        if self._is_on_heap[base]:
            return is_allocated
        with b.guard():
            b.after_value(base)
            was_allocated = _is_allocated(b, base)
        return b.emit(arith.CmpI("uge", is_allocated, was_allocated))


def _is_allocated(b: Builder, buffer: Value) -> Value:
    address = allocated_address(b, buffer)
    return b.emit(llvm.Call(callee="pyopt_is_allocated", callee_operands=[address], types=[I1]))


def _makes_all_its_buffers(module: Operation, flow: BufferFlow) -> bool:
    """Whether none comes from foreign code or from an earlier call, apart from Python's."""
    given: list[Type] = [op.global_type for op in module.find(memref.Global)]
    for function in module.find(func.Func):
        if function.is_declaration:
            if any(isinstance(type, BaseMemRefType) for type in function.result_types):
                return False
            given += function.argument_types
    if any(isinstance(type.element_type, BaseMemRefType | FunctionType) for type in given):
        return False
    kinds = *_LOCAL, Call, memref.Load, affine.Load, bufferization.ToBuffer
    return all(
        isinstance(origin.producer, kinds) or function_of(origin) for origin in flow.origins()
    )


def _buffer_of(use: Use) -> Value:
    op = use.value.producer
    return op.buffer if isinstance(op, bufferization.ToTensor) else use.value


def _touches(use: Use) -> bool:
    if not is_buffer(use.value):
        return not isinstance(use.op, tensor.Dim | tensor.Rank)
    effects = own_effects(use.op) or ()
    return any(e.value is use.value for e in effects) or escape_through(use) in (PASSED, RETURNED)
