"""--mem2reg."""

from __future__ import annotations

from pyopt.interfaces.slots import Allocator, Slot, SlotUser, slot_user
from pyopt.ir import GRAPH_REGIONS, Block, Operation, Region, Value
from pyopt.passes.general.slots.common import (
    builder_after,
    drop_all,
    droppable_closure,
    rewrite_allocations,
)
from pyopt.passes.general.slots.reaching import ControlFlow
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder


class Mem2Reg(Pass, name="mem2reg"):
    """Turn stack slots into values.

    Replaces stack slots that are only loaded and stored by values and block arguments.
    """

    region_simplify: bool = option(default=True, help="Has no effect, as in MLIR 22.")

    def run(self, op: Operation) -> None:
        flows: dict[Region, ControlFlow] = {}
        rewrite_allocations(op, lambda allocator: [] if _promote(allocator, flows) else None)


def _promote(allocator: Allocator, flows: dict[Region, ControlFlow]) -> bool:
    slot, region = allocator.promotable_slot(), allocator.op.block.region
    if slot is None or region.op.has_trait(GRAPH_REGIONS):
        return False
    accesses: dict[Block, list[SlotUser]] = {}
    others: list[Operation] = []
    for user in map(slot_user, dict.fromkeys(slot.pointer.users)):
        if user.op.parent_region is region and user.can_promote(slot):
            accesses.setdefault(user.op.block, []).append(user)
        else:
            others.append(user.op)
    dropped = droppable_closure(others)
    if dropped is None:
        return False
    for block, users in accesses.items():
        block.is_ordered(users[0].op, users[-1].op)  # brings `order` up to date
        users.sort(key=lambda user: user.op.order)
    if region not in flows:
        flows[region] = ControlFlow(region)
    promotion = _Promotion(slot, accesses, dropped, flows[region])
    if not promotion.can_pass_values():
        return False
    promotion.run(allocator)
    return True


class _Promotion:
    """The construction of SSA form for one slot."""

    def __init__(
        self,
        slot: Slot,
        accesses: dict[Block, list[SlotUser]],
        dropped: list[SlotUser],
        flow: ControlFlow,
    ) -> None:
        self.slot = slot
        self.accesses = accesses  # in program order
        self.dropped = dropped
        self.flow = flow
        self.writing = {b for b, users in accesses.items() if any(u.writes(slot) for u in users)}
        reading = {block for block, users in accesses.items() if not users[0].writes(slot)}
        self.merges = flow.merge_points(self.writing, reading)
        self.branches = {op: None for block in flow.in_order(self.merges) for op in block.branches}
        self.reads: list[tuple[SlotUser, Value]] = []

    def can_pass_values(self) -> bool:
        """Whether each branch to a merge point is known to be able to take one more operand."""
        return all(branch.definition.is_branch for branch in self.branches)

    def run(self, allocator: Allocator) -> None:
        b = Builder(allocator.op)
        b.at_start(self.home())
        initial = b.insert(allocator.initial_value(self.slot))
        self.connect(initial.result)
        # Backwards, since the value that one read gets may be the result of an earlier one.
        for user, value in reversed(self.reads):
            user.replace_read(builder_after(user.op), self.slot, value)
        for users in self.accesses.values():
            for user in users:
                user.op.erase()
        drop_all(self.dropped)
        allocator.op.erase()
        if not initial.is_used:
            initial.erase()

    def home(self) -> Block:
        """Where the initial value goes: before every branch that may have to pass it."""
        block = self.slot.pointer.block
        dominates = self.flow.tree.dominates
        if all(dominates(block, branch.block) for branch in self.branches):
            return block
        return block.region.entry

    def connect(self, initial: Value) -> None:
        """Finds the value for each read, and passes values to the merge points."""
        blocks = [*self.accesses, *[branch.block for branch in self.branches]]
        at_end: dict[Block | None, Value] = {None: initial}
        sources = self.flow.nearest_dominators(blocks, self.writing | self.merges)
        for block, source in sources.items():
            value = self.add_argument(block) if block in self.merges else at_end[source]
            at_end[block] = self.follow(block, value)
        for block, users in self.accesses.items():
            if block not in sources:  # unreachable
                self.reads += [(user, initial) for user in users if not user.writes(self.slot)]
        for branch in self.branches:
            value = at_end.get(branch.block, initial)
            for index, successor in enumerate(branch.successors):
                if successor in self.merges:
                    branch.set_successor_operands(index, [*branch.successor_operands(index), value])

    def add_argument(self, block: Block) -> Value:
        argument = block.add_argument(self.slot.type, self.slot.pointer.location)
        b = Builder()
        b.at_start(block)
        for user in self.dropped:
            user.note_value(b, argument)
        return argument

    def follow(self, block: Block, value: Value) -> Value:
        """What the slot holds at the end of `block`, if it holds `value` at the start."""
        for access in self.accesses.get(block, ()):
            if access.writes(self.slot):
                b = builder_after(access.op)
                value = access.written_value(b, self.slot, value)
                for user in reversed(self.dropped):
                    user.note_value(b, value)
            else:
                self.reads.append((access, value))
        return value
