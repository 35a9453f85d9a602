"""Patterns for scf.while."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.scf import Condition, If, While
from pyopt.dialects.scf.canonicalize.conditionals import does_nothing, yielded
from pyopt.ir import I1
from pyopt.rewrite import Replacement, Rewriter, patterns

_OPPOSITES = [{"eq", "ne"}, {"slt", "sge"}, {"sle", "sgt"}, {"ult", "uge"}, {"ule", "ugt"}]


@patterns.on(While)
def propagate_condition(op: While, rw: Rewriter) -> Replacement:
    """The condition, when passed to the second region, is true there."""
    test = op.condition_op
    pairs = zip(test.args, op.after.arguments)
    arguments = [argument for value, argument in pairs if value is test.condition]
    if not any(argument.is_used for argument in arguments):
        return None
    true = arith.constant(rw, True, I1)
    for argument in arguments:
        rw.replace_uses(argument, true)
    return op


@patterns.on(While)
def reuse_comparison(op: While, rw: Rewriter) -> Replacement:
    """The comparison that let the second region run has the same outcome when repeated there."""
    test, changed = op.condition_op, False
    known = test.condition.producer
    if not isinstance(known, arith.CmpI):
        return None
    for value, argument in zip(test.args, op.after.arguments):
        for use in argument.uses if value in known.operands else ():
            repeated = use.op
            if repeated.is_erased or not isinstance(repeated, arith.CmpI):
                continue
            if [value if v is argument else v for v in repeated.operands] != known.operands:
                continue
            is_same = repeated.predicate == known.predicate
            if is_same or {repeated.predicate, known.predicate} in _OPPOSITES:
                rw.replace(repeated, arith.constant(rw, is_same, I1))
                changed = True
    return op if changed else None


@patterns.on(While)
def align_arguments(op: While, rw: Rewriter) -> Replacement:
    """If the first region passes on its arguments in another order, it keeps their order."""
    test = op.condition_op
    passed, arguments = test.args, op.before.arguments
    if passed == arguments or len(passed) != len(arguments) or set(passed) != set(arguments):
        return None
    order = [value.index for value in passed]
    with rw.before(test), rw.located(test.location):
        rw.replace(test, Condition(test.condition, arguments))
    new = rw.insert(While(op.inits, types=op.operand_types))
    rw.inline_block(op.before.entry, new.before.entry, new.before.arguments)
    rw.inline_block(op.after.entry, new.after.entry, [new.after.arguments[i] for i in order])
    return [new.results[index] for index in order]


@patterns.on(While)
def move_if_into_body(op: While, rw: Rewriter) -> Replacement:
    """What the first region does last, and only if the loop goes on, starts the second instead."""
    test = op.condition_op
    guard = test.previous
    if not isinstance(guard, If) or guard.condition is not test.condition:
        return None
    if not does_nothing(guard.else_region):
        return None
    before, after, then = op.before.entry, op.after.entry, guard.then_region

    # An argument stands for a result of the if wherever, and however often, that is passed.
    for value, argument in zip(test.args, after.arguments):
        if value.producer is guard:
            rw.replace_uses(argument, yielded(then)[value.index])
    for result, value in zip(guard.results, yielded(guard.else_region)):
        rw.replace_uses(result, value)

    captured = [value for value in then.captured_values() if value.block is before]
    test.args = [*test.args, *captured]
    new = rw.insert(While(op.inits, op.before, op.after, types=test.operand_types[1:]))
    rw.modified(test)
    rw.erase(then.entry.terminator)
    assert after.first is not None
    rw.inline_block(then.entry, after.first)
    rw.erase(guard)
    for value in captured:
        argument = after.add_argument(value.type, op.location)
        rw.replace_uses(value, argument, lambda use: after.ancestor_of(use.op) is not None)
    return new.results[: len(op.results)]
