"""What the patterns of all branches do with the edges that leave them."""

from __future__ import annotations

from pyopt.dialects.cf.ops import Branch
from pyopt.ir import Block, Operation, Value


def jump_along(op: Operation, edge: int) -> Branch:
    """A new branch that always takes successor `edge` of `op`."""
    return Branch(op.successors[edge], op.successor_operands(edge))


def only_branch_to(block: Block) -> Operation | None:
    """The terminator that leads to `block`, if just one edge does."""
    return block.branches[0] if len(block.branches) == 1 else None


def shortcut(op: Operation, edge: int) -> tuple[Block, list[Value]]:
    """The block and the values of an edge, or of the next one if the block does nothing else."""
    block, values = op.successors[edge], op.successor_operands(edge)
    jump = block.first
    if (
        not isinstance(jump, Branch)
        or any(user is not jump for argument in block.arguments for user in argument.users)
        or _jumps_forever(block)
    ):
        return block, values
    passed = dict(zip(block.arguments, values))
    return jump.dest, [passed.get(value, value) for value in jump.operands]


def _jumps_forever(block: Block) -> bool:
    seen = set()
    while isinstance(block.last, Branch) and block not in seen:
        seen.add(block)
        block = block.last.successors[0]
    return block in seen
