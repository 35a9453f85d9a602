"""Patterns for the values that any op passes into, between and out of its regions.

An input is a block argument or result that receives such a value. Two patterns take away the uses
of redundant inputs, and the third removes the inputs that have none.
"""

from __future__ import annotations

from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import Block, Operation, Use, Value
from pyopt.rewrite import Replacement, Rewriter


def _sources(op: RegionBranch) -> dict[Value, list[Use]]:
    """For each input, the operands that are passed to it."""
    sources: dict[Value, list[Use]] = {}
    if op.results or any(op.target_inputs(region) for region in op.regions):
        for _, uses, target in op.edges():
            for use, input in zip(uses, op.target_inputs(target)):
                sources.setdefault(input, []).append(use)
    return sources


def _only_origin(input: Value, sources: dict[Value, list[Use]]) -> Value | None:
    """The one value that ever reaches `input`, through however many other inputs."""
    origin = None
    seen, pending = {input}, [input]
    while pending:
        for use in sources[pending.pop()]:
            value = use.value
            if value in seen:
                continue
            seen.add(value)
            if value in sources:
                pending.append(value)
            elif origin is None:
                origin = value
            else:
                return None
    return origin


def bypass_invariant_inputs(op: RegionBranch, rw: Rewriter) -> Replacement:
    """An input that always receives the same outer value is that value."""
    sources, changed = _sources(op), False
    for input in sources:
        origin = _only_origin(input, sources) if input.is_used else None
        if origin is not None and origin.block.parent_op is not op:
            rw.replace_uses(input, origin)
            changed = True
    return op if changed else None


def merge_duplicate_inputs(op: RegionBranch, rw: Rewriter) -> Replacement:
    """Of two arguments or results that get the same values on every edge, the first will do."""
    sources, changed = _sources(op), False
    firsts: dict[object, Value] = {}
    for input in sorted(sources, key=lambda value: value.index):
        first = firsts.setdefault((input.owner, *[use.value for use in sources[input]]), input)
        if first is not input and input.is_used:
            rw.replace_uses(input, first)
            changed = True
    return op if changed else None


def _removable(sources: dict[Value, list[Use]]) -> list[Value]:
    """The unused inputs, apart from those that share an operand with one that has to stay."""
    receivers: dict[Use, list[Value]] = {}
    for input, uses in sources.items():
        for use in uses:
            receivers.setdefault(use, []).append(input)
    needed = [input for input in sources if input.is_used]
    kept = set(needed)
    for input in needed:
        for use in sources[input]:
            tied = [peer for peer in receivers[use] if peer not in kept]
            kept.update(tied)
            needed += tied
    return [input for input in sources if input not in kept]


def remove_unused_inputs(op: RegionBranch, rw: Rewriter) -> Replacement:
    sources = _sources(op)
    removed = _removable(sources)
    if not removed:
        return None
    operands: dict[Operation, set[int]] = {}
    arguments: dict[Block, list[int]] = {}
    for input in removed:
        for use in sources[input]:
            operands.setdefault(use.op, set()).add(use.index)
        if input.owner is not None:
            arguments.setdefault(input.owner, []).append(input.index)
    for user, indices in operands.items():
        user.set_operands([use.value for use in user.uses if use.index not in indices])
        rw.modified(user)
    for block, positions in arguments.items():
        block.erase_arguments(positions)
    kept = [result for result in op.results if result not in removed]
    if len(kept) < len(op.results):
        new = rw.insert_like(op, op.operands, [result.type for result in kept])
        for result, replacement in zip(kept, new.results):
            rw.replace_uses(result, replacement)
        rw.erase(op)
    return op


FORWARDING_PATTERNS = (bypass_invariant_inputs, merge_duplicate_inputs, remove_unused_inputs)
