"""Turns branches into scf ops, without copying any block.

The method is that of Bahmann, Reissmann, Jahre and Meyer, "Perfect Reconstructability of Control
Flow from Demand Dependence Graphs": cycles first, and then each choice from the outside in.
"""

from __future__ import annotations

from pyopt.analysis.graphs import depth_first, reachable
from pyopt.dialects import arith, cf, scf
from pyopt.hints import Sequence
from pyopt.ir import I64, INDEX, Block, DenseArrayAttr, Operation, Region, Value, signed, unsigned
from pyopt.ir.dominance import depth_first_blocks
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Rewriter
from pyopt.transforms.cf.cycles import lift_cycles
from pyopt.transforms.cf.edges import (
    Constants,
    Edge,
    Exits,
    add_arguments_like,
    builder_at_end,
    edges_from,
    edges_to,
    join,
    target_of,
)


def lift_to_scf(region: Region) -> None:
    """Only a choice between different kinds of exit stays a branch. Raises if there is no way."""
    if region.is_empty or region.has_one_block:
        return
    _check(region)
    constants = Constants(region)
    exits = Exits(region, constants)
    for block in region.blocks:
        if not block.successors:
            exits.share(block.terminator)
    pending = [(region.entry, True)]
    while pending:
        entry, may_have_cycles = pending.pop()
        if may_have_cycles:
            pending += [(header, True) for header in lift_cycles(entry, constants, exits)]
        pending += [(block, False) for block in _lift_branch(entry, constants)]


def _check(region: Region) -> None:
    running = set(depth_first_blocks(region))
    for block in region.blocks:
        if block not in running:
            raise block.ops[0].error("transformation does not support unreachable blocks")
    for block in region.blocks:
        if block.successors and not block.terminator.definition.is_branch:
            raise block.terminator.error(
                "transformation does not support terminators with successors not implementing "
                "BranchOpInterface"
            )
        if block.successors and not is_effect_free(block.terminator):
            raise block.terminator.error(
                "transformation does not support terminators with side effects"
            )


def _lift_branch(entry: Block, constants: Constants) -> list[Block]:
    """Takes one step at the end of `entry`, and returns the blocks at which to go on."""
    if not entry.successors:
        return []
    branch = entry.terminator
    if len(branch.successors) == 1:
        _absorb_successor(entry)
        return [entry]
    if _lift_tree(entry):
        return [entry]
    arms = [_dominated(to) if len(to.branches) == 1 else [] for to in branch.successors]
    inside = {block for arm in arms for block in arm}
    onward: list[Edge] = []  # to what follows the choice
    for edge, arm in zip(edges_from(entry), arms):
        onward += [] if arm else [edge]
        for block in arm:
            leaving = [each for each in edges_from(block) if target_of(each) not in inside]
            onward += leaving if block.successors else edges_to(block)
    if all(target_of(edge) in inside for edge in onward):
        return list(branch.successors)
    has_exit = any(target_of(edge) in inside for edge in onward)
    rest = target_of(onward[0])
    if has_exit or any(target_of(edge) is not rest for edge in onward):
        rest = join(onward, constants, onward[0][0].location)
    return [entry] if has_exit else [*_wrap(branch, arms, rest), entry]


def _absorb_successor(block: Block) -> None:
    branch = block.terminator
    successor, values = branch.successors[0], branch.successor_operands(0)
    branch.erase()
    Rewriter().inline_block(successor, block, values)


def _lift_tree(root: Block) -> bool:
    """Lifts all the choices from `root` on if they meet in one block, as early exits do.

    From the inside out the result is the same, and no block moves once for each level.
    """
    tree = reachable([root], lambda block: [to for to in block.successors if len(to.branches) == 1])
    meetings = {to for block in tree for to in block.successors}.difference(tree)
    if len(meetings) != 1 or not all(block.successors for block in tree):
        return False
    (meeting,) = meetings
    for block in reversed(tree):
        branch = block.terminator
        arms = [[] if to is meeting else [to] for to in branch.successors]
        if len(arms) > 1:
            edges = [edge for arm in ([block], *arms) for each in arm for edge in edges_from(each)]
            rest = block.region.add_block()
            values = add_arguments_like(rest, meeting)
            builder_at_end(rest, branch.location).insert(cf.Branch(meeting, values))
            for jump, position in [edge for edge in edges if target_of(edge) is meeting]:
                jump.set_successor(position, rest)
            _wrap(branch, arms, rest)
        elif arms[0]:
            _absorb_successor(block)
    return True


def _dominated(top: Block) -> list[Block]:
    """The blocks that only `top` leads to, in a graph without cycles: the dominators first."""
    parents, depths = {top: top}, {top: 0}
    arrivals: dict[Block, list[Block]] = {}
    children: dict[Block, list[Block]] = {top: []}
    found = [top]
    for source in found:
        for block in source.successors:
            arrivals.setdefault(block, []).append(source)
            if len(arrivals[block]) < len(block.branches):
                continue
            parent, passed = source, {source}
            for other in arrivals[block]:
                while other not in passed:  # which all lie below `parent`
                    if depths[other] > depths[parent]:
                        passed.add(other)
                        other = parents[other]
                    else:
                        passed.add(parent := parents[parent])
            parents[block], depths[block], children[block] = parent, depths[parent] + 1, []
            found.append(block)
    for block in depth_first(top, lambda each: [to for to in each.successors if to in depths])[1:]:
        children[parents[block]].append(block)
    return depth_first(top, children.__getitem__)


def _wrap(branch: Operation, arms: Sequence[list[Block]], rest: Block) -> list[Block]:
    """Replaces `branch` by an op with `arms` as regions, and returns their first blocks."""
    entry, rw = branch.block, Rewriter(branch)
    choice = _structured(branch, rest, rw)
    for position, (arm, region) in enumerate(zip(arms, choice.regions)):
        values = branch.successor_operands(position)
        if not arm:
            _yield(region.add_block(), values, branch)
            continue
        for block in arm:
            region.insert(block, None)
        for argument, value in zip(arm[0].arguments, values):
            argument.replace_uses(value)
        arm[0].erase_arguments(range(len(values)))
        leaving = [edge for block in arm for edge in edges_from(block) if target_of(edge) is rest]
        if len(leaving) == 1:
            last = leaving[0][0]
            _yield(last.block, last.successor_operands(0), last)
            last.erase()
            continue
        end = region.add_block()
        _yield(end, add_arguments_like(end, rest), branch)
        for jump, edge in leaving:
            jump.set_successor(edge, end)
    rw.erase(branch)
    rw.inline_block(rest, entry, choice.results)
    return [arm[0] for arm in arms if arm]


def _yield(block: Block, values: Sequence[Value], origin: Operation) -> None:
    builder_at_end(block, origin.location).insert(scf.Yield(values))


def _structured(branch: Operation, rest: Block, rw: Rewriter) -> Operation:
    """An op with an empty region for each successor of `branch`."""
    regions, types = [Region() for _ in branch.successors], rest.argument_types
    if isinstance(branch, cf.CondBranch):
        return rw.insert(scf.If.create([branch.condition], types, regions=regions))
    if not isinstance(branch, cf.Switch) or branch.flag.type.width > INDEX.width:
        raise branch.error("Cannot convert unknown control flow op to structured control flow")
    cases = [signed(unsigned(case, branch.flag.type.width), 64) for case in branch.cases]
    flag = rw.emit(arith.IndexCastUI(branch.flag, type=INDEX))
    attributes = {"cases": DenseArrayAttr(cases, I64)}
    return rw.insert(scf.IndexSwitch.create([flag], types, attributes, regions=regions))
