"""Merges blocks that differ only in their operands, and drops arguments that never vary."""

from __future__ import annotations

from pyopt.hints import final
from pyopt.ir.block import Block, Region
from pyopt.ir.operation import Operation, properties_of
from pyopt.ir.value import Use, Value
from pyopt.rewrite.regions import erase_block_arguments, regions_in
from pyopt.rewrite.rewriter import Rewriter


def merge_identical_blocks(root: Region, rewriter: Rewriter) -> bool:
    """Returns whether anything changed in `root` or the regions in it."""
    changed = False
    for region in regions_in(root):
        while region.first is not region.last and _merge_in(region, rewriter):
            changed = True
        if region.first is not region.last:
            for block in region.blocks:
                changed = _drop_redundant_arguments(block, rewriter) or changed
    return changed


def _merge_in(region: Region, rewriter: Rewriter) -> bool:
    candidates: dict[object, list[_Cluster]] = {}
    for block in region.blocks[1:]:
        if _is_self_contained(block):
            shape = (tuple(block.argument_types), tuple([_signature(op) for op in block.ops]))
            clusters = candidates.setdefault(shape, [])
            if not any(cluster.admit(block) for cluster in clusters):
                clusters.append(_Cluster(block))
    merged = [cluster.merge(rewriter) for clusters in candidates.values() for cluster in clusters]
    return any(merged)


def _is_self_contained(block: Block) -> bool:
    values = [*block.arguments, *[result for op in block.ops for result in op.results]]
    if any(not region.is_empty for op in block.ops for region in op.regions):
        return False
    return all(user.parent is block for value in values for user in value.users)


def _signature(op: Operation) -> object:
    attrs = frozenset(op.attr_table.items())
    types = (tuple(op.operand_types), tuple(op.types))
    return (op.definition, attrs, properties_of(op), types, op.successors)


def _uses_in(block: Block) -> list[Use]:
    return [use for op in block.ops for use in op.uses]


def _local_numbers(block: Block) -> dict[Value, int]:
    values = [*block.arguments, *[result for op in block.ops for result in op.results]]
    return {value: number for number, value in enumerate(values)}


@final
class _Cluster:
    """Blocks with the same ops as `leader`. Outside operands that differ become arguments."""

    def __init__(self, leader: Block) -> None:
        self.leader = leader
        self.followers: list[Block] = []
        self.varying: set[int] = set()  # positions in `_uses_in`

    def admit(self, block: Block) -> bool:
        ours, theirs = _local_numbers(self.leader), _local_numbers(block)
        varying: list[int] = []
        for position, (left, right) in enumerate(zip(_uses_in(self.leader), _uses_in(block))):
            if ours.get(left.value) != theirs.get(right.value):
                return False
            if left.value not in ours and left.value is not right.value:
                if (
                    left.value.producer in self.leader.branches
                    or right.value.producer in block.branches
                ):
                    return False
                varying.append(position)
        self.varying.update(varying)
        self.followers.append(block)
        return True

    def merge(self, rewriter: Rewriter) -> bool:
        if not self.followers:
            return False
        if self.varying and not self._pass_varying_operands():
            return False
        followers = set(self.followers)
        for branch in _branches_to(self.followers):  # each once, as a switch may have many
            blocks = [self.leader if each in followers else each for each in branch.successors]
            branch.successors = tuple(blocks)
        for block in self.followers:
            self.leader.branches += block.branches[::-1]
            block.branches.clear()
            rewriter.erase_block(block)
        return True

    def _pass_varying_operands(self) -> bool:
        blocks = [self.leader, *self.followers]
        if not all(branch.definition.is_branch for block in blocks for branch in block.branches):
            return False
        uses = [_uses_in(block) for block in blocks]
        arguments: dict[tuple[Value, ...], Value] = {}
        for position in sorted(self.varying):
            values = tuple([block_uses[position].value for block_uses in uses])
            if values not in arguments:
                arguments[values] = self.leader.add_argument(values[0].type, values[0].location)
            uses[0][position].set(arguments[values])
        extra = {block: [values[n] for values in arguments] for n, block in enumerate(blocks)}
        for branch in _branches_to(blocks):
            passed = {
                edge: branch.successor_operands(edge) + extra[successor]
                for edge, successor in enumerate(branch.successors)
                if successor in extra
            }
            branch.definition.set_successor_operands(branch, passed)
        return True


def _branches_to(blocks: list[Block]) -> list[Operation]:
    return list(dict.fromkeys([branch for block in blocks for branch in block.branches]))


def _edges(block: Block) -> list[tuple[Operation, int]]:
    return [
        (branch, edge)
        for branch in dict.fromkeys(block.branches)
        for edge, successor in enumerate(branch.successors)
        if successor is block
    ]


def _drop_redundant_arguments(block: Block, rewriter: Rewriter) -> bool:
    if not block.arguments or not block.branches:
        return False
    if not all(branch.definition.is_branch for branch in block.branches):
        return False
    passed = [branch.successor_operands(edge) for branch, edge in _edges(block)]
    redundant: set[int] = set()
    for argument in block.arguments:
        value = passed[0][argument.index]
        if value is not argument and all(values[argument.index] is value for values in passed):
            rewriter.replace_uses(argument, value)
            redundant.add(argument.index)
    if redundant:
        erase_block_arguments(block, redundant, rewriter)
    return bool(redundant)
