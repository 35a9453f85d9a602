"""--drop-equivalent-buffer-results."""

from __future__ import annotations

from pyopt.dialects import func, memref
from pyopt.ir import Operation, SymbolTables, Value
from pyopt.ir.symbols import symbol_references
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter


class DropEquivalentBufferResults(Pass, name="drop-equivalent-buffer-results"):
    """Stop private functions from returning their own arguments."""

    anchor = "builtin.module"
    display_name = "DropEquivalentBufferResultsPass"

    def run(self, op: Operation) -> None:
        symbols = SymbolTables()
        users: dict[Operation | None, list[Operation]] = {}
        for user in op.walk():
            for reference in symbol_references(user):
                users.setdefault(symbols.lookup(user, reference), []).append(user)
        for function in op.regions[0].ops:
            if not isinstance(function, func.Func) or function.visibility == "public":
                continue
            calls = [user for user in users.get(function, ()) if isinstance(user, func.Call)]
            if function.body.first is not None and len(calls) == len(users.get(function, ())):
                _drop_results(function, calls)


def _origin(value: Value) -> Value:
    while isinstance(value.producer, memref.Cast):
        value = value.producer.source
    return value


def _drop_results(function: func.Func, calls: list[func.Call]) -> None:
    returns = function.returns
    arguments: dict[int, int] = {}  # for each dropped result, the argument that it is
    for index in range(len(function.result_types)):
        origins = [_origin(op.uses[index].value) for op in returns]
        if len(set(origins)) == 1 and origins[0].owner is function.body.entry:
            arguments[index] = origins[0].index
    kept = [index for index in range(len(function.result_types)) if index not in arguments]
    attrs = function.result_attrs()
    function.set_signature(function.argument_types, [function.result_types[i] for i in kept])
    function.set_result_attrs([attrs[index] for index in kept])
    for op in returns:
        op.set_operands([op.uses[index].value for index in kept])
    for call in calls:
        rw = Rewriter(call)
        new = rw.insert(func.Call(call.callee, call.arguments, types=function.result_types))
        values = dict(zip(kept, new.results))
        for index, argument in arguments.items():
            value, type = call.uses[argument].value, call.results[index].type
            values[index] = value if value.type is type else rw.emit(memref.Cast(value, type=type))
        rw.replace(call, [values[index] for index in range(len(values))])
