"""A pattern for the values that any op passes into, between and out of its regions.

An input is a block argument or result that receives such a value.
"""

from __future__ import annotations

from pyopt.hints import TypeAlias
from pyopt.interfaces.regions import RegionBranch, forwarded_uses, is_region_exit
from pyopt.ir.block import Block
from pyopt.ir.operation import Operation
from pyopt.ir.value import Use, Value
from pyopt.rewrite.patterns import Replacement
from pyopt.rewrite.rewriter import Rewriter

Sources: TypeAlias = "dict[Value, list[Use]]"
"""For each input, the operands that are passed to it."""


def simplify_forwarding(op: RegionBranch, rw: Rewriter) -> Replacement:
    """Takes away the uses of redundant inputs or, failing that, the inputs that have none."""
    if len(op.regions) > 2 and _has_plainly_distinct_results(op):
        return None
    sources = _sources(op)
    changed = bool(sources) and (
        _bypass_invariant(op, sources, rw)
        or _merge_duplicates(sources, rw)
        or _remove_unused(op, sources, rw)
    )
    return op if changed else None


def _has_plainly_distinct_results(op: RegionBranch) -> bool:
    """Judges a switch by two of its cases: it is asked again after each change in any of them."""
    passed: list[list[Value]] = []
    for region in op.regions[0], op.regions[-1]:
        last = region.entry.last if region.has_one_block and op.is_conditional(region) else None
        if last is None or region.arguments or not is_region_exit(last):
            return False
        passed.append([use.value for use in forwarded_uses(last, None)])
    pairs = {(first, last) for first, last in zip(*passed) if first is not last}
    return len(pairs) == len(op.results) and all(result.is_used for result in op.results)


def _sources(op: RegionBranch) -> Sources:
    sources: Sources = {}
    if op.results or any(op.target_inputs(region) for region in op.regions):
        for _, uses, target in op.edges():
            for use, input in zip(uses, op.target_inputs(target)):
                sources.setdefault(input, []).append(use)
    return sources


def _only_origin(input: Value, sources: Sources) -> Value | None:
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


def _bypass_invariant(op: Operation, sources: Sources, rw: Rewriter) -> bool:
    """An input that always receives the same outer value is that value."""
    changed = False
    for input in sources:
        origin = _only_origin(input, sources) if input.is_used else None
        if origin is not None and origin.block.parent_op is not op:
            rw.replace_uses(input, origin)
            changed = True
    return changed


def _merge_duplicates(sources: Sources, rw: Rewriter) -> bool:
    """Of two arguments or results that get the same values on every edge, the first will do."""
    changed = False
    firsts: dict[object, Value] = {}
    for input in sorted(sources, key=lambda value: value.index):
        first = firsts.setdefault((input.owner, *[use.value for use in sources[input]]), input)
        if first is not input and input.is_used:
            rw.replace_uses(input, first)
            changed = True
    return changed


def _removable(sources: Sources) -> list[Value]:
    """The unused inputs, apart from those that share an operand with one that has to stay."""
    needed = [input for input in sources if input.is_used]
    if len(needed) == len(sources):
        return []
    receivers: dict[Use, list[Value]] = {}
    for input, uses in sources.items():
        for use in uses:
            receivers.setdefault(use, []).append(input)
    kept = set(needed)
    for input in needed:
        for use in sources[input]:
            tied = [peer for peer in receivers[use] if peer not in kept]
            kept.update(tied)
            needed += tied
    return [input for input in sources if input not in kept]


def _remove_unused(op: Operation, sources: Sources, rw: Rewriter) -> bool:
    removed = _removable(sources)
    if not removed:
        return False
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
    return True
