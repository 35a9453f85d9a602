"""Patterns for assertions, jumps and two-way branches."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.cf.canonicalize.edges import jump_along, only_branch_to, shortcut
from pyopt.dialects.cf.ops import Assert, Branch, CondBranch
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import I1
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(Assert)
def erase_true_assertion(op: Assert, rw: Rewriter) -> Replacement:
    return [] if op.arg.const else None


@patterns.on(Branch)
def merge_with_successor(op: Branch, rw: Rewriter) -> Replacement:
    """A block that only this jump leads to continues this one."""
    block, dest, values = op.block, op.dest, op.operands
    if dest is block or only_branch_to(dest) is None or any(v.owner is dest for v in values):
        return None
    rw.erase(op)
    rw.inline_block(dest, block, values)
    return op


@patterns.on(Branch)
def jump_past_jump(op: Branch, rw: Rewriter) -> Replacement:
    dest, values = shortcut(op, 0)
    return None if dest is op.dest else Branch(dest, values)


@patterns.on(CondBranch)
def take_known_branch(op: CondBranch, rw: Rewriter) -> Replacement:
    edge = op.taken_edge(constant_int)
    return None if edge is None else jump_along(op, edge)


@patterns.on(CondBranch)
def branch_past_jumps(op: CondBranch, rw: Rewriter) -> Replacement:
    (true, true_values), (false, false_values) = shortcut(op, 0), shortcut(op, 1)
    if (true, false) == op.successors:
        return None
    return CondBranch(op.condition, true, false, true_values, false_values, op.branch_weights)


@patterns.on(CondBranch)
def select_arguments(op: CondBranch, rw: Rewriter) -> Replacement:
    """cond_br c, ^b(x), ^b(y)  ->  br ^b(select c, x, y)"""
    dest = op.true_dest
    if dest is not op.false_dest:
        return None
    pairs = list(zip(op.true_dest_operands, op.false_dest_operands))
    if any(x is not y for x, y in pairs) and len(dest.branches) > 2:
        return None
    values = [x if x is y else rw.emit(arith.Select(op.condition, x, y)) for x, y in pairs]
    return Branch(dest, values)


@patterns.on(CondBranch)
def repeat_earlier_decision(op: CondBranch, rw: Rewriter) -> Replacement:
    """A branch that is only reached by one on the same condition goes the same way."""
    earlier = only_branch_to(op.block)
    if not isinstance(earlier, CondBranch) or earlier.condition is not op.condition:
        return None
    return jump_along(op, earlier.successors.index(op.block))


@patterns.on(CondBranch)
def propagate_condition(op: CondBranch, rw: Rewriter) -> Replacement:
    """In a block that only one edge of the branch leads to, the condition is known."""
    condition, changed = op.condition, False
    if condition.has_one_use:
        return None
    for dest, truth in zip(op.successors, (True, False)):
        if only_branch_to(dest) is None:
            continue
        uses = [use for user in dest.ops for use in user.uses if use.value is condition]
        if uses:
            known = arith.constant(rw, truth, I1)
            changed = True
            for use in uses:
                use.set(known)
                rw.modified(use.op)
    return op if changed else None


@patterns.on(CondBranch)
def avoid_unreachable(op: CondBranch, rw: Rewriter) -> Replacement:
    """A successor that starts with ub.unreachable is never taken."""
    for edge, dest in enumerate(op.successors):
        if dest.first is not None and dest.first.name == "ub.unreachable":
            return jump_along(op, 1 - edge)
    return None
