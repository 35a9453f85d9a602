"""Turns a cycle of blocks into an scf.while that tests at its end."""

from __future__ import annotations

from pyopt.analysis.graphs import cycles_among, reachable
from pyopt.dialects import arith, func, scf, ub
from pyopt.hints import Sequence
from pyopt.ir import I1, I32, Block, Operation, Value
from pyopt.ir.dominance import DominatorTree
from pyopt.ir.operation import destroy_block
from pyopt.rewrite import Rewriter
from pyopt.transforms.cf.edges import (
    Constants,
    Edge,
    Exits,
    Junction,
    add_arguments_like,
    builder_at_end,
    edges_from,
    edges_into,
    edges_to,
    join,
    pass_also,
    switch,
    target_of,
)


def lift_cycles(entry: Block, constants: Constants, exits: Exits) -> list[Block]:
    """Lifts the outermost cycles after `entry`, and returns the first block in each new loop."""
    cycles = cycles_among(reachable([entry], lambda block: block.successors))
    return [_lift(cycle, constants, exits) for cycle in cycles]


def _lift(cycle: list[Block], constants: Constants, exits: Exits) -> Block:
    members, entering = set(cycle), edges_into(cycle)
    entered = set(map(target_of, entering))
    outgoing = [edge for block in cycle for edge in edges_from(block)]
    repeating = [edge for edge in outgoing if target_of(edge) in entered]
    leaving = [edge for edge in outgoing if target_of(edge) not in members]
    header = target_of(entering[0])
    if len(entering) > 1:
        header = join(entering + repeating, constants, header.terminator.location)
    latch, after = _add_latch(header, repeating, leaving, constants, exits)
    condition = latch.arguments[-1]
    blocks = list(dict.fromkeys([*cycle, header, latch]))
    _carry_outputs(blocks, header, after, constants)
    middle = [block for block in blocks if block not in (header, latch)]
    _wrap([header, *middle, latch], condition, after)
    return header


def _add_latch(
    header: Block,
    repeating: Sequence[Edge],
    leaving: Sequence[Edge],
    constants: Constants,
    exits: Exits,
) -> tuple[Block, Block]:
    """Makes one block decide whether to repeat. Returns it, and the block that follows the loop."""
    location, ends, repeats = repeating[0][0].location, constants.flag(0), constants.flag(1)
    junction = Junction([target_of(e) for e in (*repeating, *leaving)], constants, location, [I32])
    latch, after = junction.block, Block()
    latch.region.insert(after, latch.next)
    for flag, edges in (repeats, repeating), (ends, leaving):
        for edge in edges:
            junction.reroute(edge, [flag])
    cases = [(0, after, []), (1, header, latch.arguments[: len(header.arguments)])]
    switch(builder_at_end(latch, location), latch.arguments[-1], cases)
    if leaving:
        junction.dispatch(after, skipped=header)
        return latch, after
    function, b = latch.region.op, builder_at_end(after, location)
    if not isinstance(function, func.Func):
        raise function.plain_error(f"Cannot create unreachable terminator for '{function.name}'")
    exits.share(b.insert(func.Return([b.emit(ub.Poison(type=t)) for t in function.result_types])))
    return latch, after


def _carry_outputs(blocks: list[Block], header: Block, after: Block, constants: Constants) -> None:
    """Makes the values that are used after the loop go round it, and come out as arguments."""
    members, latch = set(blocks), blocks[-1]
    branch, tree = latch.terminator, DominatorTree(latch.region)
    repeat, leave = edges_from(latch)

    def is_outside(user: Operation) -> bool:
        while user.parent_region is not latch.region:
            user = user.block.region.op
        return user.parent not in members

    defined = [
        value
        for block in blocks
        for value in (*block.arguments, *(result for op in block.ops for result in op.results))
    ]
    for value in branch.successor_operands(0):
        pass_also(leave, [value])
        output = after.add_argument(value.type, value.location)
        value.replace_uses(output, lambda use: is_outside(use.op))
    added = []
    for value in defined:
        if not any(map(is_outside, value.users)):
            continue
        output = after.add_argument(value.type, value.location)
        value.replace_uses(output, lambda use: is_outside(use.op))
        added.append(header.add_argument(value.type, value.location))
        arriving = {edge: tree.dominates(value.block, edge[0].block) for edge in edges_to(latch)}
        if value.block is not latch and not all(arriving.values()):
            for edge, is_defined in arriving.items():
                pass_also(edge, [value if is_defined else constants.poison(value.type)])
            value = latch.add_argument(value.type, value.location)
        pass_also(repeat, [value])
        pass_also(leave, [value])
    for edge in edges_to(header):
        if edge != repeat:
            pass_also(edge, [constants.poison(value.type) for value in added])


def _wrap(blocks: list[Block], condition: Value, after: Block) -> None:
    header, branch = blocks[0], blocks[-1].terminator
    holder = Block()
    header.region.insert(holder, header)
    inits = add_arguments_like(holder, header)
    loop = builder_at_end(holder, branch.location).insert(
        scf.While(inits, types=holder.argument_types)
    )
    destroy_block(loop.before.entry)
    for block in blocks:
        loop.before.insert(block, None)
    rw = Rewriter(branch)
    repeats = rw.emit(arith.TruncI(condition, type=I1))
    rw.replace(branch, scf.Condition(repeats, branch.successor_operands(0)))
    rw.at_end(loop.after.entry)
    rw.insert(scf.Yield(loop.after.arguments))
    for edge in edges_to(header):
        edge[0].set_successor(edge[1], holder)
    rw.inline_block(after, holder, loop.results)
