"""Simplifies regions: drops unreachable blocks, and ops and block arguments that nothing needs."""

from __future__ import annotations

from pyopt.hints import final
from pyopt.ir.block import Block, Region
from pyopt.ir.dominance import depth_first_blocks, is_graph_region, post_order_blocks
from pyopt.ir.effects import is_dead, is_dead_if_unused
from pyopt.ir.operation import Operation
from pyopt.ir.traits import ISOLATED, TERMINATOR
from pyopt.ir.value import Value
from pyopt.rewrite.rewriter import Rewriter


def simplify_regions(region: Region, rewriter: Rewriter, merge_blocks: bool) -> bool:
    """Simplifies `region` and those in it, and returns whether anything changed."""
    ops = region.walk()
    regions = [region, *[nested for op in ops for nested in op.regions]]
    if not any(_may_have_cycles(nested) for nested in regions):
        return _erase_unused_ops(ops, rewriter)
    changed = erase_unreachable_blocks(region, rewriter)
    changed = _DeadCode(region).erase(region, rewriter) or changed
    if merge_blocks:
        from pyopt.rewrite.block_merging import merge_identical_blocks

        changed = merge_identical_blocks(region, rewriter) or changed
    return changed


def _may_have_cycles(region: Region) -> bool:
    if region.first is not region.last:
        return True
    return is_graph_region(region) and any(op.results for op in region.ops)


def _erase_unused_ops(ops: list[Operation], rewriter: Rewriter) -> bool:
    """Users come after their values, so one sweep backwards finds everything."""
    changed = False
    for op in reversed(ops):
        if not op.successors and is_dead(op):
            rewriter.erase(op)
            changed = True
    return changed


def has_independent_ops(region: Region) -> bool:
    """Whether the ops of `region` share no values or constants, as in a module."""
    return region.has_one_block and not any(
        op.uses or op.results or (op.regions and not op.definition.traits & ISOLATED)
        for op in region.ops
    )


def independent_parts(root: Operation) -> list[Operation]:
    """The ops in `root` if each can be dealt with by itself; else `root`."""
    is_divisible = len(root.regions) == 1 and has_independent_ops(root.regions[0])
    return root.regions[0].ops if is_divisible else [root]


def regions_in(region: Region) -> list[Region]:
    """`region` and all regions in it."""
    return [region, *[nested for op in region.walk() for nested in op.regions]]


def erase_unreachable_blocks(root: Region, rewriter: Rewriter) -> bool:
    changed = False
    for region in regions_in(root):
        if region.first is not region.last:
            reachable = set(depth_first_blocks(region))
            for block in region.blocks:
                if block not in reachable:
                    rewriter.erase_block(block)
                    changed = True
    return changed


def erase_block_arguments(block: Block, indices: set[int], rewriter: Rewriter) -> None:
    """Removes arguments of `block`, and what its predecessors pass for them."""
    for branch in dict.fromkeys(block.branches):
        kept: dict[int, list[Value]] = {}
        for edge, successor in enumerate(branch.successors):
            if successor is block:
                values = branch.successor_operands(edge)
                kept[edge] = [value for index, value in enumerate(values) if index not in indices]
        branch.definition.set_successor_operands(branch, kept)
        rewriter.modified(branch)
    block.erase_arguments(indices)


@final
class _DeadCode:
    """Assumes everything dead and marks what is needed, so that dead cycles go too."""

    def __init__(self, root: Region) -> None:
        self.live_ops: set[Operation] = set()
        self.live_arguments: set[Value] = set()
        self.incoming: dict[Value, list[Value]] = {}
        self.pending: list[Value] = []
        for op in root.walk():
            if op.definition.traits & TERMINATOR or op.successors or not is_dead_if_unused(op):
                self.mark(op)
        while self.pending:
            self.mark_value(self.pending.pop())

    def mark(self, op: Operation) -> None:
        if op in self.live_ops:
            return
        self.live_ops.add(op)
        passed: set[int] = set()
        for edge, block in enumerate(op.successors):
            if not op.definition.is_branch:
                self.pending += block.arguments
                continue
            # What a branch passes on is needed only if the argument is.
            for use, argument in zip(op.successor_uses(edge), block.arguments):
                passed.add(use.index)
                self.incoming.setdefault(argument, []).append(use.value)
        self.pending += [use.value for use in op.uses if use.index not in passed]

    def mark_value(self, value: Value) -> None:
        if value.producer is not None:
            self.mark(value.producer)
        else:
            self.live_arguments.add(value)
            self.pending += self.incoming.pop(value, [])

    def erase(self, region: Region, rewriter: Rewriter) -> bool:
        changed = False
        blocks = post_order_blocks(region)
        for block in blocks:
            if block.previous is not None:
                dead = {a.index for a in block.arguments if a not in self.live_arguments}
                if dead:
                    erase_block_arguments(block, dead, rewriter)
        for block in blocks:
            op = block.last
            while op is not None:
                previous = op.previous
                if op in self.live_ops:
                    for nested in op.regions:
                        changed = self.erase(nested, rewriter) or changed
                else:
                    for result in op.results:
                        while result.first_use is not None:  # its users are dead too
                            result.first_use.unlink()
                    rewriter.erase(op)
                    changed = True
                op = previous
        return changed
