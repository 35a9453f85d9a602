"""Replaces one call with a copy of its callee's body."""

from __future__ import annotations

from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.inlining import inlining_rules
from pyopt.ir import (
    SINGLE_BLOCK,
    UNKNOWN,
    Block,
    CallSiteLocation,
    Location,
    Operation,
    Region,
    clone_region,
)
from pyopt.rewrite import Rewriter


def can_inline(call: Call, callee: Function) -> bool:
    into, body = call.block.region, callee.function_body
    if not into.op.definition.registered or callee.encloses(call) or call.successors:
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
    mapping = dict(zip(body.arguments, arguments))
    return inlining_rules(into.op).accepts_body(into, body, mapping) and all(
        op.definition.registered and inlining_rules(op).may_move(op, into) for op in body.walk()
    )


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
        for use in reversed(parameter.uses):
            use.set(argument)
    if _is_straight(body):
        call.replace_uses(rw.inline_body(copies[0], call))
    else:
        rest = rw.split_block(block, call)
        block.region.insert(rest, copies[-1].next)
        call.replace_uses(
            [rest.add_argument(result.type, call.location) for result in call.results]
        )
        for terminator in _returns(copies):
            jump = inlining_rules(terminator).jump
            assert jump is not None
            Rewriter(terminator).insert(jump.create(terminator.operands, successors=[rest]))
            terminator.erase()
        rw.inline_block(copies[0], block)
    return [op for op in ops if not op.is_erased]


def _mark_call_site(blocks: list[Block], ops: list[Operation], site: Location) -> None:
    if site is UNKNOWN:
        return
    for op in ops:
        op.location = CallSiteLocation(op.location, site)
    nested = [block for op in ops for region in op.regions for block in region.blocks]
    for block in blocks + nested:
        for argument in block.arguments:
            argument.argument_location = CallSiteLocation(argument.location, site)
