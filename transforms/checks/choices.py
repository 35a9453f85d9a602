"""Makes an `scf.if` again of branches that only choose a view, so that its checks can sink."""

from __future__ import annotations

from pyopt.dialects import cf, scf
from pyopt.interfaces.views import View
from pyopt.ir import Block, Operation
from pyopt.ir.dominance import post_order_blocks
from pyopt.rewrite import Rewriter
from pyopt.rewrite.regions import erase_block_arguments
from pyopt.transforms.checks.sinking import is_speculated


def restore_choices(root: Operation) -> None:
    for region in dict.fromkeys(op.block.region for op in root.find(cf.CondBranch)):
        for block in post_order_blocks(region):  # the inner ones first
            if isinstance(block.last, cf.CondBranch):
                _restore(block.last)


def _restore(fork: cf.CondBranch) -> None:
    paths = [_path_from(block) for block in fork.successors]
    ops = [op for path in paths for block in path[:-1] for op in block.walk()]
    join = paths[0][-1]
    if join is not paths[1][-1] or not join.arguments or not any(isinstance(o, View) for o in ops):
        return
    rw = Rewriter(fork)
    choice = rw.insert(scf.If(fork.condition, types=join.argument_types))
    passed = [fork.successor_operands(edge) for edge in range(2)]
    rw.replace(fork, cf.Branch(join, choice.results))
    for values, path, region in zip(passed, paths, choice.regions):
        rw.at_end(region.entry)
        end = rw.insert(scf.Yield())
        for block in path[:-1]:
            values = rw.inline_body(block, end, values)
        end.append_operands(values)
    if len(join.branches) == 1:
        for argument, result in zip(join.arguments, choice.results):
            rw.replace_uses(argument, result)
        erase_block_arguments(join, set(range(len(choice.results))), rw)


def _path_from(start: Block) -> list[Block]:
    """Up to the first block that is more than a harmless step on the way."""
    path = [start]
    while len(path[-1].branches) == 1 and isinstance(path[-1].last, cf.Branch):
        if not all(map(is_speculated, path[-1].ops_without_terminator)):
            break
        path += path[-1].successors
    return path
