"""What the IR was like before a pass changed it in place."""

from __future__ import annotations

from pyopt.ir import CompileError, Operation, verify
from pyopt.ir.operation import properties_of


class OpState:
    """What is remembered of an op, since an erased one has lost its parts."""

    def __init__(self, op: Operation) -> None:
        self.operands = op.operands
        self.results = op.results
        self.location = op.location.resolved()
        self.argument_locations = [
            argument.location
            for region in op.regions
            for block in region.blocks
            for argument in block.arguments
        ]
        self.children = [child for region in op.regions for child in region.ops]
        self.fingerprint = fingerprint(op)


def fingerprint(op: Operation) -> object:
    """An op and all in it are unchanged if each of them still has an equal fingerprint."""
    blocks = [
        (block, block.ops, list(block.arguments), block.argument_types)
        for region in op.regions
        for block in region.blocks
    ]
    return (op.attr_table, properties_of(op), op.operands, op.types, op.successors, blocks)


def is_valid(op: Operation) -> bool:
    try:
        verify(op)
    except CompileError:
        return False
    return True
