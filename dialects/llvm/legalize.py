"""What the dialect allows and LLVM IR does not."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.ir import Block
from pyopt.rewrite import Builder

_FRAGMENT = "DW_OP_LLVM_fragment"


def separate_repeated_edges(block: Block) -> None:
    """A phi has one value for each predecessor, so a second edge needs a block of its own."""
    branch = block.last
    if branch is None or len(set(branch.successors)) == len(branch.successors):
        return
    seen: set[Block] = set()
    detours: dict[Block, list[int]] = {}
    for edge, target in enumerate(branch.successors):
        if target.arguments and target in seen:
            detours.setdefault(target, []).append(edge)
        seen.add(target)
    b = Builder(location=branch.location)
    for target, edges in detours.items():
        for edge in edges:
            detour = b.add_block(block.region)
            for argument in target.arguments:
                detour.add_argument(argument.type, argument.location)
            b.insert(llvm.Br(target, detour.arguments))
            branch.set_successor(edge, detour)


def merge_fragments(expression: llvm.DIExpressionAttr) -> llvm.DIExpressionAttr:
    """A fragment of a fragment is one fragment: the offsets add up, and the first size stays."""
    merged: list[llvm.DIExpressionElemAttr] = []
    for operation in expression.operations:
        is_whole = operation.opcode == _FRAGMENT and len(operation.arguments) == 2
        if is_whole and merged and merged[-1].opcode == _FRAGMENT and merged[-1].arguments:
            offset, *size = merged.pop().arguments
            offset = (int(offset) + int(operation.arguments[0])) % 2**64
            operation = llvm.DIExpressionElemAttr(_FRAGMENT, (offset, *size))
        merged.append(operation)
    return llvm.DIExpressionAttr(tuple(merged))
