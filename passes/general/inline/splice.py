"""Replaces one call with a copy of its callee's body."""

from __future__ import annotations

from itertools import pairwise

from pyopt.analysis.aliases import effect_on, is_buffer
from pyopt.analysis.graphs import reachable
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.inlining import inlining_rules
from pyopt.interfaces.loops import Loop
from pyopt.ir import (
    ALLOCATE,
    ALLOCATION_SCOPE,
    SINGLE_BLOCK,
    UNKNOWN,
    Block,
    CallSiteLocation,
    Location,
    Operation,
    Region,
    Value,
    clone_region,
)
from pyopt.ir.dialect import accepts_generic_ops
from pyopt.rewrite import Rewriter


def can_inline(call: Call, callee: Function) -> bool:
    into, body = call.block.region, callee.function_body
    if not _has_rules(into.op) or callee.encloses(call) or call.successors:
        return False
    if not inlining_rules(call).allows_call(call, callee):
        return False
    arguments = call.call_arguments
    if [value.type for value in arguments] != body.entry.argument_types:
        return False
    if call.types != list(callee.result_types):
        return False
    if not _is_straight(body):
        if into.op.has_trait(SINGLE_BLOCK):
            return False
        if any(inlining_rules(op).jump is None for op in _returns(body.blocks)):
            return False
    if _would_pile_up(call, body):
        return False
    mapping = dict(zip(body.arguments, arguments))
    return inlining_rules(into.op).accepts_body(into, body, mapping) and all(
        _has_rules(op) and inlining_rules(op).may_move(op, into) for op in body.walk()
    )


def _would_pile_up(call: Call, body: Region) -> bool:
    """Whether stack buffers that end with each call would then last through a whole loop."""
    buffers = [op for op in body.walk() if op.results and _is_stack_buffer(op.results[0])]
    if not any(op.enclosing_with_trait(ALLOCATION_SCOPE) is body.op for op in buffers):
        return False
    for inner, outer in pairwise([call, *call.ancestors]):
        if inner.block in reachable(inner.block.successors, lambda block: block.successors):
            return True
        if outer.has_trait(ALLOCATION_SCOPE) or isinstance(outer, Loop):
            return not outer.has_trait(ALLOCATION_SCOPE)
    return False


def _is_stack_buffer(value: Value) -> bool:
    op = value.producer
    allocation = effect_on(op, ALLOCATE, value) if op and is_buffer(value) else None
    return allocation is not None and allocation.on_stack


def _has_rules(op: Operation) -> bool:
    return accepts_generic_ops(op.dialect_name)


def _returns(blocks: list[Block]) -> list[Operation]:
    terminators = [block.terminator for block in blocks]
    return [op for op in terminators if inlining_rules(op).is_return(op)]


def _is_straight(body: Region) -> bool:
    """Whether `body` is one block that returns, so that the caller's block need not be split."""
    return body.has_one_block and bool(_returns(body.blocks))


def inline_call(call: Call, callee: Function) -> list[Operation]:
    """Leaves `call` unused, for the caller to erase. Returns the new ops, at every depth."""
    rw, block, body = Rewriter(call), call.block, callee.function_body
    copies = clone_region(body, block.region, before=block.next)
    ops = [op for copy in copies for op in copy.walk()]
    _mark_call_site(copies, ops, call.location)
    arguments = inlining_rules(call).adapt_body(call, callee, copies)
    for parameter, argument in zip(copies[0].arguments, arguments):
        _substitute(parameter, argument)
    if _is_straight(body):
        call.replace_uses(rw.inline_body(copies[0], call))
    else:
        head = _split_off_head(call)
        block.region.insert(block, copies[-1].next)
        call.replace_uses([block.add_argument(type, call.location) for type in call.types])
        for terminator in _returns(copies):
            jump = inlining_rules(terminator).jump
            assert jump is not None
            Rewriter(terminator).insert(jump.create(terminator.operands, successors=[block]))
            terminator.erase()
        rw.inline_block(copies[0], head)
    return [op for op in ops if not op.is_erased]


def _substitute(old: Value, new: Value) -> None:
    """As `replace_uses`, but keeps the order of the uses, which patterns may depend on."""
    for use in reversed(old.uses):
        use.set(new)


def _split_off_head(call: Call) -> Block:
    """Gives the ops before `call` a new block, which takes over the old one's arguments and edges.

    Calls are inlined from first to last, so moving the ops after each would take quadratic time.
    """
    block, head = call.block, Block()
    block.region.insert(head, block)
    for argument in block.arguments:
        _substitute(argument, head.add_argument(argument.type, argument.location))
    block.erase_arguments(range(len(block.arguments)))
    for branch in list(block.branches):
        branch.set_successor(branch.successors.index(block), head)
    while call.previous is not None:
        head.insert(call.previous, head.first)
    return head


def _mark_call_site(blocks: list[Block], ops: list[Operation], site: Location) -> None:
    if site is UNKNOWN:
        return
    for op in ops:
        op.location = CallSiteLocation(op.location, site)
    nested = [block for op in ops for region in op.regions for block in region.blocks]
    for block in blocks + nested:
        for argument in block.arguments:
            argument.argument_location = CallSiteLocation(argument.location, site)
