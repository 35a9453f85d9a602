"""Steps on functions and calls."""

from __future__ import annotations

from pyopt.dialects import func
from pyopt.dialects.transform.extensions import func as ops
from pyopt.hints import Sequence
from pyopt.ir import CompileError, Dominance, Operation, SymbolTables, Type, Value
from pyopt.passes.convert.llvm.combined import lowerings_of
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Lists,
    Silenceable,
    model_of,
    pattern_sets,
    steps,
    type_converters,
)
from pyopt.rewrite import PatternSet
from pyopt.transforms.func.signatures import calls_of, merge_repeated_arguments, rearrange


@steps.on(ops.CastAndCall)
def cast_and_call(step: ops.CastAndCall, run: Interpreter) -> Lists:
    inputs, outputs = [run.values(each) if each else [] for each in (step.inputs, step.outputs)]
    if len(set(outputs)) != len(outputs):
        raise Silenceable(step, "cast and call output values must be unique")
    places = run.ops(step.insertion_point)
    if len(places) != 1:
        raise Silenceable(step, "Only one op can be specified as an insertion point")
    (place,) = places
    _check_order(step, place, inputs, outputs)
    callee = _callee(step, run, place)
    for role, types, noun, values in (
        ("arguments", callee.argument_types, "inputs", inputs),
        ("results", callee.result_types, "outputs", outputs),
    ):
        if len(types) != len(values):
            raise Silenceable(
                callee,
                f"mismatch between number of function {role} {len(types)} and number of {noun} "
                f"{len(values)}",
            )
    converters = [model_of(op, type_converters)(op) for op in reversed(step.conversions.ops)]
    rw = run.rw

    def cast(value: Value, type: Type, is_input: bool) -> Value:
        if value.type is type:
            return value
        for converter in converters:
            if is_input and (new := converter.materialize_source(rw, type, [value])):
                return new
            if not is_input and (new := converter.materialize_target(rw, type, [value], type)):
                return new
        message = f"failed to materialize conversion of '{value.type}' to type '{type}'"
        raise CompileError(step.location, message).note("the value", value.location)

    replaced = [output.uses for output in outputs]
    with (rw.after if step.insert_after else rw.before)(place), rw.located(place.location):
        arguments = [cast(*pair, True) for pair in zip(inputs, callee.argument_types)]
        call = rw.insert(func.Call(callee.sym_name, arguments, types=callee.result_types))
        for output, uses, result in zip(outputs, replaced, call.results):
            value = cast(result, output.type, False)
            for use in uses:
                use.set(value)
    return [[call]]


def _check_order(
    step: ops.CastAndCall, place: Operation, inputs: Sequence[Value], outputs: Sequence[Value]
) -> None:
    dominance, is_after = Dominance(), step.insert_after
    for user in [user for output in outputs for user in output.users]:
        if not (
            dominance.properly_dominates(place, user, enclosing=not is_after)
            or (user is place and not is_after)
        ):
            error = CompileError(step.location, "User is not dominated by insertion point")
            raise error.note("the user", user.location)
    for value in inputs:
        if not (dominance.is_available(value, place) or (value.producer is place and is_after)):
            error = CompileError(step.location, "input does not dominate insertion point")
            raise error.note("the input", value.location)


def _callee(step: ops.CastAndCall, run: Interpreter, place: Operation) -> func.Func:
    if step.function_name is not None:
        named = SymbolTables().lookup(place, step.function_name)
        if not isinstance(named, func.Func):
            raise CompileError(step.location, f"unresolved symbol {step.function_name}")
        return named
    found = run.ops(step.function) if step.function else []
    if len(found) != 1:
        raise CompileError(step.location, "requires a single function to call")
    if not isinstance(found[0], func.Func):
        raise CompileError(step.location, "invalid non-function callee")
    return found[0]


def _named_function(step: ops.SignatureChange, run: Interpreter) -> tuple[Operation, func.Func]:
    modules = run.ops(step.module)
    if len(modules) != 1:
        raise CompileError(step.location, "requires a single module to operate on")
    if modules[0].name != "builtin.module":
        raise Silenceable(step, "target is expected to be module operation")
    function = SymbolTables().lookup(modules[0], step.function_name)
    if not isinstance(function, func.Func):
        raise Silenceable(step, f"function with name '{step.function_name}' not found")
    return modules[0], function


@steps.on(ops.ReplaceSignature)
def replace_signature(step: ops.ReplaceSignature, run: Interpreter) -> Lists:
    module, function = _named_function(step, run)
    subject = f"function with name '{step.function_name}'"
    for kind, noun, order, count in (
        ("args", "arguments", step.args_interchange, len(function.argument_types)),
        ("results", "results", step.results_interchange, len(function.result_types)),
    ):
        if len(order) != count:
            message = (
                f"{subject} has {count} {noun}, but {len(order)} {kind} interchange were given"
            )
            raise Silenceable(step, message)
        if len(set(order)) != count:
            raise Silenceable(step, f"{kind} interchange must be unique")
        for index in order:
            if not 0 <= index < count:
                raise Silenceable(
                    step,
                    f"{kind} interchange index {index} is out of bounds for {subject} with "
                    f"{count} {noun}",
                )
    calls = calls_of(function, module) if step.adjust_func_calls else []
    rearrange(function, step.args_interchange, step.results_interchange, calls, run.rw)
    return [[module], [function]]


@steps.on(ops.DeduplicateArguments)
def deduplicate_arguments(step: ops.DeduplicateArguments, run: Interpreter) -> Lists:
    module, function = _named_function(step, run)
    if refusal := merge_repeated_arguments(function, module, run.rw):
        message = f"failed to deduplicate function arguments of function {function.sym_name}"
        raise Silenceable(step, message).advise(refusal.reason)
    return [[module], [function]]


@pattern_sets.on(ops.FuncToLLVM)
def func_to_llvm(op: Operation) -> PatternSet:
    return lowerings_of(["func"])
