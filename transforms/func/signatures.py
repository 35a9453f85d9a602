"""Reorders and merges the arguments and results of a function."""

from __future__ import annotations

from pyopt.dialects import func
from pyopt.hints import Sequence
from pyopt.ir import ArrayAttr, Operation, SymbolTables
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal


def calls_of(function: func.Func, root: Operation) -> list[func.Call]:
    symbols = SymbolTables()
    return [call for call in root.find(func.Call) if call.resolve(symbols) is function]


def rearrange(
    function: func.Func,
    arguments: Sequence[int],
    results: Sequence[int],
    calls: Sequence[func.Call],
    rw: Rewriter,
) -> None:
    """Keeps the arguments and results at these positions, in this order. Others must be unused."""
    inputs, outputs = function.argument_types, function.result_types
    types = [outputs[position] for position in results]
    function.set_signature([inputs[position] for position in arguments], types)
    for op in function, *calls:
        for name, positions in ("arg_attrs", arguments), ("res_attrs", results):
            if isinstance(attrs := op.attr(name), ArrayAttr):
                op.set_attr(name, ArrayAttr([attrs.items[position] for position in positions]))
    for entry in function.body.blocks[:1]:
        for old in [entry.arguments[position] for position in arguments]:
            old.replace_uses(entry.add_argument(old.type, old.location))
        entry.erase_arguments(range(len(inputs)))
    for end in function.returns:
        end.set_operands([end.operands[position] for position in results])
    for call in calls:
        rw.before(call)
        new = rw.insert_like(call, [call.operands[position] for position in arguments], types)
        rw.replace(call, [new.results[results.index(old)] for old in range(len(results))])


def merge_repeated_arguments(function: func.Func, root: Operation, rw: Rewriter) -> Refusal | None:
    calls = calls_of(function, root)
    if len(calls) != 1 or function.is_declaration:
        return Refusal("it must have a body, and be called exactly once")
    given, taken = calls[0].operands, function.body.arguments
    firsts = {value: position for position, value in reversed(list(enumerate(given)))}
    if len(firsts) == len(given):
        return Refusal("its call repeats no value")
    for position, value in enumerate(given):
        if firsts[value] != position:
            taken[position].replace_uses(taken[firsts[value]])
    rearrange(function, sorted(firsts.values()), range(len(function.result_types)), calls, rw)
    return None
