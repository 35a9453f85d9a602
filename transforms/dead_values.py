"""Removes the ops, arguments and results that nothing needs."""

from __future__ import annotations

from pyopt.analysis.needs import Needs
from pyopt.dialects import ub
from pyopt.hints import Collection, Iterable, Sequence, TypeVar
from pyopt.interfaces.branches import Branch
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.regions import RegionBranch, passed_values
from pyopt.ir import RETURN_LIKE, TERMINATOR, ArrayAttr, Block, Operation, Use, Value
from pyopt.ir.effects import is_effect_free
from pyopt.ir.functions import ARGUMENT_ATTRS, RESULT_ATTRS, signature_attribute, signature_attrs
from pyopt.ir.operation import destroy
from pyopt.rewrite import Builder, Rewriter

T = TypeVar("T")


def remove_dead_values(root: Operation) -> None:
    """What a loop or conditional passes on in vain becomes poison, for canonicalization to drop."""
    needs = Needs(root)
    needed, ops = needs.values, root.walk(post_order=True)[:-1]
    doomed = [op for op in ops if _is_dead(op, needed)]
    idle = [use for op in ops if not op.successors for use in _passed_in_vain(op, needed)]
    for use in idle:
        use.set(Builder(use.op, use.value.location).emit(ub.Poison(type=use.value.type)))
    for op in ops:
        for region in op.regions:
            for block in region.blocks[1:]:
                _shrink_block(block, needed)
    for function, calls in needs.calls.items():
        _shrink_function(function, calls, needed)
    for op in reversed(doomed):
        if not op.is_erased:
            _abandon(op.results)
            destroy(op)
    known = set(ops)
    for poison in root.find(ub.Poison):
        if poison not in known and not poison.is_used:
            poison.erase()


def _is_dead(op: Operation, needed: set[Value]) -> bool:
    if isinstance(op, Function | Call) or op.has_trait(TERMINATOR):
        return False
    if not isinstance(op, RegionBranch) and not needed.issuperset(op.operands):
        return True  # it has no effect, or else it never runs
    return is_effect_free(op) and needed.isdisjoint(op.results)


def _passed_in_vain(op: Operation, needed: set[Value]) -> list[Use]:
    passed = passed_values(op)
    useful = {use for use, target in passed if target in needed}
    return [use for use in dict.fromkeys(use for use, _ in passed) if use not in useful]


def _abandon(values: Iterable[Value]) -> None:
    """Gives poison to the users that remain, which never run or do not care."""
    for value in values:
        if value.is_used:
            b = Builder(location=value.location)
            b.after_value(value)
            value.replace_uses(b.emit(ub.Poison(type=value.type)))


def _without(items: Iterable[T], positions: Collection[int]) -> list[T]:
    return [item for position, item in enumerate(items) if position not in positions]


def _shrink_block(block: Block, needed: set[Value]) -> None:
    dead = {argument.index for argument in block.arguments if argument not in needed}
    if not dead or not block.branches or not all(isinstance(op, Branch) for op in block.branches):
        return
    for branch in dict.fromkeys(block.branches):
        for edge, successor in enumerate(branch.successors):
            if successor is block:
                branch.set_successor_operands(edge, _without(branch.successor_operands(edge), dead))
    _abandon(block.arguments[position] for position in sorted(dead))
    block.erase_arguments(dead)


def _shrink_function(function: Function, calls: Sequence[Call], needed: set[Value]) -> None:
    entry, results = function.function_body.entry, function.result_types
    arguments = {argument.index for argument in entry.arguments if argument not in needed}
    unread = {n for n in range(len(results)) if all(c.results[n] not in needed for c in calls)}
    if not arguments and not unread:
        return
    _abandon(entry.arguments[position] for position in sorted(arguments))
    entry.erase_arguments(arguments)
    for block in function.function_body.blocks:
        if block.terminator.has_trait(RETURN_LIKE):
            block.terminator.set_operands(_without(block.terminator.operands, unread))
    function.set_signature(entry.argument_types, _without(results, unread))
    for op in (function, *calls):
        for name, dropped in (ARGUMENT_ATTRS, arguments), (RESULT_ATTRS, unread):
            if isinstance(array := op.attr(name), ArrayAttr):
                attributes = signature_attrs(op, name, len(array.items))
                op.set_attr(name, signature_attribute(_without(attributes, dropped)))
    for call in calls:
        call.set_call_arguments(_without(call.call_arguments, arguments))
        if unread:
            _abandon(call.results[position] for position in sorted(unread))
            kept = _without(call.results, unread)
            shorter = Rewriter(call).insert_like(
                call, call.operands, [value.type for value in kept]
            )
            for old, new in zip(kept, shorter.results):
                old.replace_uses(new)
                needed.update([new] if old in needed else [])
            call.erase()
