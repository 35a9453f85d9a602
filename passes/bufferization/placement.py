"""--buffer-hoisting, --buffer-loop-hoisting and --promote-buffers-to-stack."""

from __future__ import annotations

import math
import operator
from itertools import pairwise

from pyopt.analysis.aliases import ADDRESSED, STORED, BufferFlow, effect_on, lasting_escapes
from pyopt.analysis.graphs import blocks_in_loops, nodes_in_cycles
from pyopt.analysis.speculation import is_always_reached
from pyopt.dialects import memref
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import (
    ALLOCATION_SCOPE,
    FREE,
    INDEX,
    TERMINATOR,
    Block,
    ComplexType,
    Dominance,
    FloatType,
    IntegerType,
    Operation,
    Region,
    SymbolTables,
    Type,
    Value,
    VectorType,
)
from pyopt.passes.bufferization.tasks import left_to_tasks
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter


class _Placement:
    """What limits the moving of the allocations in a function."""

    def __init__(self, function: Operation) -> None:
        flow = BufferFlow(function)
        self.dominance = Dominance()
        self.looping = blocks_in_loops(function)
        self.is_freed = flow.over_aliases(_is_freed, operator.or_)
        self.is_kept = _kept_buffers(function, flow)
        self.homes = flow.over_aliases(lambda buffer: buffer.block, self._common_dominator)
        """For each buffer, the nearest block that dominates all its aliases."""

    def _common_dominator(self, left: Block, right: Block) -> Block:
        if self.dominance.block_dominates(right, left):
            return right
        while not self.dominance.block_dominates(left, right):
            is_inner = not left.is_entry and self.dominance.is_reachable(left)
            above = self.dominance.tree(left.region).parent(left) if is_inner else None
            left = above or left.region.op.block
        return left

    def can_move(self, allocation: memref.Allocation) -> bool:
        """A deallocation would stay behind, and then run more or less often than the allocation."""
        is_reachable = self.dominance.is_reachable(allocation.block)
        return is_reachable and not self.is_freed[allocation.result]

    def lowest(self, blocks: list[Block]) -> Block:
        """The innermost of some blocks that lie on one path of the dominator tree."""
        found = blocks[0]
        for block in blocks:
            if self.dominance.block_dominates(found, block):
                found = block
        return found


def _is_freed(buffer: Value) -> bool:
    return any(
        user.name == "bufferization.dealloc" or effect_on(user, FREE, buffer)
        for user in buffer.users
    )


def _kept_buffers(function: Operation, flow: BufferFlow) -> dict[Value, bool]:
    """For each buffer, whether it may be used through something other than its aliases, or late."""
    symbols = SymbolTables()
    kept = flow.over_aliases(
        lambda buffer: bool(lasting_escapes(buffer, symbols) & (STORED | ADDRESSED)), operator.or_
    )
    return kept | dict.fromkeys(left_to_tasks(function), True)


def _is_loop(op: Operation) -> bool:
    if isinstance(op, Loop) or not isinstance(op, RegionBranch):
        return isinstance(op, Loop)
    graph = {region: [to for to in op.targets(region) if to is not None] for region in op.regions}
    return bool(nodes_in_cycles(graph))


def _runs_regions_once(op: Operation) -> bool:
    return isinstance(op, RegionBranch) and not _is_loop(op)


def _move_up(allocation: Operation, block: Block) -> None:
    if block is not allocation.parent:
        allocation.move_before(block.ancestor_of(allocation) or block.terminator)


class BufferHoisting(Pass, name="buffer-hoisting"):
    """Move allocations above all their aliases.

    Moves allocations up to the block that dominates all their aliases, but not out of loops.
    """

    anchor = "func.func"
    display_name = "BufferHoistingPass"

    def run(self, op: Operation) -> None:
        allocations = op.find(memref.Alloc)
        if not allocations:
            return
        placement = _Placement(op)
        for allocation in filter(placement.can_move, allocations):
            limits = [operand.block for operand in allocation.operands]
            goal = placement.lowest([placement.homes[allocation.result], *limits])
            block = allocation.block
            while block is not goal and block not in placement.looping:
                if block.region is goal.region:
                    block = goal
                elif _runs_regions_once(block.region.op):
                    block = block.region.op.block
                else:
                    block = goal = block.region.entry
            _move_up(allocation, block)


class BufferLoopHoisting(Pass, name="buffer-loop-hoisting"):
    """Move allocations out of loops.

    Moves allocations out of the sequential loops whose iterations do not pass them on.
    """

    anchor = "func.func"
    display_name = "BufferLoopHoistingPass"

    def run(self, op: Operation) -> None:
        allocations = [*op.find(memref.Alloc), *op.find(memref.Alloca)]
        if not allocations:
            return
        placement = _Placement(op)
        for allocation in filter(placement.can_move, allocations):
            if placement.is_kept[allocation.result]:
                continue
            block, home = allocation.block, placement.homes[allocation.result]
            while block not in placement.looping and _can_leave(allocation, block.region, home):
                block = block.region.op.block
                _move_up(allocation, block)


def _can_leave(allocation: Operation, body: Region, home: Block) -> bool:
    loop = body.op
    if not _is_loop(loop) or (isinstance(loop, Loop) and loop.is_parallel):
        return False
    is_risky = isinstance(allocation, memref.Alloca) and allocation.uses  # a size may be wild
    if is_risky and not (isinstance(loop, Loop) and is_always_reached(allocation, loop)):
        return False
    return body.encloses(home.region) and not any(map(body.defines, allocation.operands))


class PromoteBuffersToStack(Pass, name="promote-buffers-to-stack"):
    """Put small local buffers on the stack.

    Turns small allocations that are not freed and do not escape into `memref.alloca`.
    """

    anchor = "func.func"
    display_name = "PromoteBuffersToStackPass"
    max_alloc_size_in_bytes: int = option(default=1024, help="Leave larger buffers on the heap.")
    max_rank_of_allocated_memref: int = option(
        default=1, help="The highest rank of a promoted buffer whose sizes are ranks."
    )

    def run(self, op: Operation) -> None:
        allocations = list(filter(self._is_small, op.find(memref.Alloc)))
        if not allocations:
            return
        flow = BufferFlow(op)
        is_freed = flow.over_aliases(_is_freed, operator.or_)
        is_kept, looping = _kept_buffers(op, flow), blocks_in_loops(op)
        exit_depths = flow.over_aliases(_outermost_exit, min)
        for allocation in allocations:
            scope, buffer = _stack_scope(allocation, looping), allocation.result
            if scope is None or is_freed[buffer] or is_kept[buffer]:
                continue
            if exit_depths[buffer] <= len(scope.ancestors):
                continue
            promoted = memref.Alloca(
                allocation.dynamic_sizes,
                allocation.symbol_operands,
                alignment=allocation.alignment,
                type=buffer.type,
                attrs=allocation.discardable_attrs,
            )
            Rewriter(allocation).replace(allocation, promoted)

    def _is_small(self, allocation: memref.Alloc) -> bool:
        type = allocation.type
        if not type.has_static_shape:
            return type.rank <= self.max_rank_of_allocated_memref and all(
                isinstance(size.producer, memref.Rank) for size in allocation.operands
            )
        bits = _size_in_bits(type.element_type)
        return bits is not None and math.prod(type.shape) * bits <= 8 * self.max_alloc_size_in_bytes


def _outermost_exit(buffer: Value) -> float:
    """How deeply the outermost op is nested whose region hands `buffer` out."""
    exits = [user for user in buffer.users if user.has_trait(TERMINATOR) and not user.successors]
    return min((len(terminator.ancestors) - 1 for terminator in exits), default=math.inf)


def _stack_scope(allocation: Operation, looping: set[Block]) -> Operation | None:
    """The op whose end would release a stack buffer, unless many could pile up before then."""
    for inner, op in pairwise([allocation, *allocation.ancestors]):
        if inner.block in looping:
            break
        if op.has_trait(ALLOCATION_SCOPE):
            return op
        if not _runs_regions_once(op):
            break
    return None


def _size_in_bits(type: Type) -> int | None:
    """The size of an element in the default data layout, if it has one."""
    if isinstance(type, IntegerType | FloatType):
        return type.width
    if not isinstance(type, ComplexType | VectorType):
        return 64 if type is INDEX else None
    part = _size_in_bits(type.part_type if isinstance(type, ComplexType) else type.element_type)
    if part is None:
        return None
    if isinstance(type, ComplexType):
        return max(8, _next_power_of_two(part)) + part
    *rows, columns = type.shape or (1,)
    return math.prod(rows) * _next_power_of_two(columns) * (part + -part % 8)


def _next_power_of_two(number: int) -> int:
    return 1 << (number - 1).bit_length()
