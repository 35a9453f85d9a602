"""Bufferization across calls: callees first, each summarized for its callers."""

from __future__ import annotations

from pyopt.analysis.in_place.decisions import Analysis
from pyopt.analysis.in_place.flow import has_tensor_signature
from pyopt.dialects import bufferization, func, memref
from pyopt.interfaces.bufferizable import is_tensor, tensor_uses
from pyopt.interfaces.bufferizing import Summary
from pyopt.ir import (
    CONSTANT,
    SYMBOL_TABLE,
    BaseTensorType,
    Operation,
    StringAttr,
    SymbolTables,
    Type,
    Value,
)
from pyopt.passes.bufferization.one_shot.options import Options


class CallOrder:
    """The functions directly in an op, callees before their callers where there is no cycle."""

    def __init__(self, root: Operation) -> None:
        members = [op for region in root.regions for op in region.ops]
        functions = [op for op in members if isinstance(op, func.Func)]
        symbols = SymbolTables()
        callers: dict[Operation, list[func.Func]] = {function: [] for function in functions}
        waits = dict.fromkeys(functions, 0)
        for caller in functions:
            for callee in dict.fromkeys(call.resolve(symbols) for call in caller.find(func.Call)):
                if callee is not None and callee in callers:
                    callers[callee].append(caller)
                    waits[caller] += has_tensor_signature(callee)
        ordered = [function for function in functions if not waits[function]]
        for callee in ordered:
            for caller in callers[callee] if has_tensor_signature(callee) else ():
                waits[caller] -= 1
                if not waits[caller]:
                    ordered.append(caller)
        self.acyclic = ordered
        self.cyclic = [function for function in functions if waits[function]]
        self.functions = ordered + self.cyclic
        ranks = {function: rank for rank, function in enumerate(self.functions)}
        self.pinned = {
            callee
            for callee in functions
            for caller in callers[callee]
            if ranks[caller] <= ranks[callee] or not has_tensor_signature(callee)
        }
        """The functions with a call that is not rewritten after them, so their types must stay."""


def loose_ops(root: Operation) -> list[Operation]:
    """The ops directly in `root` that are neither functions nor modules. None is analyzed."""
    ops = [op for region in root.regions for op in region.ops]
    return [op for op in ops if not isinstance(op, func.Func) and not op.has_trait(SYMBOL_TABLE)]


def analyze_functions(order: CallOrder, analysis: Analysis, options: Options) -> None:
    """Analyzes each function. Calls of those in or above a cycle are assumed to do anything."""

    def wanted(functions: list[func.Func]) -> list[func.Func]:
        names = options.no_analysis_func_filter
        return [f for f in functions if analysis.allows(f) and f.sym_name not in names]

    skipped = set(order.functions).difference(wanted(order.acyclic))
    analysis.summaries.update({function: _assume_worst(function) for function in skipped})
    for function in wanted(order.acyclic):
        analysis.analyze(function)
        analysis.summaries[function] = _summarize(function, analysis)
    for function in wanted(order.cyclic):
        analysis.analyze(function)


def _tensor_indices(types: tuple[Type, ...]) -> list[int]:
    return [index for index, type in enumerate(types) if isinstance(type, BaseTensorType)]


def _assume_worst(function: func.Func) -> Summary:
    summary, results = Summary(is_assumed=True), _tensor_indices(function.function_type.results)
    summary.read = summary.written = set(_tensor_indices(function.function_type.inputs))
    summary.aliases = dict.fromkeys(summary.read, results)
    summary.twins = [results] if results else []
    if any(op.has_trait(CONSTANT) and is_tensor(op.result) for op in function.walk()):
        summary.constants = set(results)
    return summary


def _summarize(function: func.Func, analysis: Analysis) -> Summary:
    summary, signature, returns = Summary(), function.function_type, function.returns
    attrs = function.argument_attrs()
    returned: dict[Value, list[int]] = {}  # by the first member of each alias set
    for use in [use for op in returns for use in tensor_uses(op)]:
        returned.setdefault(analysis.sharing(use.value)[0], []).append(use.index)
        if analysis.may_be_constant(use.value):
            summary.constants.add(use.index)
    summary.twins = list(returned.values())
    for index in _tensor_indices(signature.inputs):
        if function.is_declaration:
            is_read = is_written = True
            summary.aliases[index] = _tensor_indices(signature.results)
        else:
            argument = function.body.arguments[index]
            is_read, is_written = analysis.is_read(argument), analysis.is_written(argument)
            results = list(dict.fromkeys(returned.get(analysis.sharing(argument)[0], ())))
            summary.aliases[index] = results
            for result in results:
                if all(analysis.are_equivalent(op.values[result], argument) for op in returns):
                    summary.returned[result] = index
        access = attrs[index].get(bufferization.ACCESS)
        if isinstance(access, StringAttr):
            is_read, is_written = "read" in access.value, "write" in access.value
        if is_read:
            summary.read.add(index)
        if is_written:
            summary.written.add(index)
    return summary


def refine_results(function: func.Func) -> None:
    """Returns buffers as they are before their last cast, where all returns agree on the type."""
    returns, types = function.returns, list(function.result_types)
    for index in range(len(types)):
        values = [_before_cast(op.uses[index].value) for op in returns]
        if len({value.type for value in values}) == 1:
            types[index] = values[0].type
            for op, value in zip(returns, values):
                op.set_operand(index, value)
    function.set_signature(function.argument_types, types)


def _before_cast(value: Value) -> Value:
    return value.producer.source if isinstance(value.producer, memref.Cast) else value


def drop_tensor_attributes(function: func.Func) -> None:
    """Removes what described the arguments while they were tensors."""
    if function.arg_attrs is None or function.is_declaration:
        return
    dictionaries = function.argument_attrs()
    for attrs in dictionaries:
        attrs.pop(bufferization.BUFFER_LAYOUT, None)
        attrs.pop(bufferization.WRITABLE, None)
    function.set_argument_attrs(dictionaries)
