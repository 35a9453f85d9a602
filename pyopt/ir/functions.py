"""The signatures of function-like ops, and the checks of bodies, returns and calls against them."""

from __future__ import annotations

from pyopt.hints import Final, Sequence
from pyopt.ir.attributes import ArrayAttr, Attribute, DictionaryAttr, TypeAttr
from pyopt.ir.invariants import quoted
from pyopt.ir.operation import Operation
from pyopt.ir.symbols import symbol_name
from pyopt.ir.types import FunctionType, Type

FUNCTION_TYPE: Final = "function_type"
ARGUMENT_ATTRS: Final = "arg_attrs"
RESULT_ATTRS: Final = "res_attrs"


def function_type(op: Operation) -> FunctionType:
    """The signature of a function that holds it as a builtin type."""
    holder = op.attr_table.get(FUNCTION_TYPE)
    assert isinstance(holder, TypeAttr)
    assert isinstance(holder.value, FunctionType)
    return holder.value


def signature_attrs(op: Operation, name: str, count: int) -> list[dict[str, Attribute]]:
    """The attributes of each of `count` arguments or results, which `op` keeps under `name`."""
    array = op.attr_table.get(name)
    if not isinstance(array, ArrayAttr):
        return [{} for _ in range(count)]
    return [dict(item.entries) if isinstance(item, DictionaryAttr) else {} for item in array.items]


def signature_attribute(dictionaries: Sequence[dict[str, Attribute]]) -> ArrayAttr | None:
    """The inverse of `signature_attrs`: None if all are empty."""
    return ArrayAttr([DictionaryAttr(d) for d in dictionaries]) if any(dictionaries) else None


def check_entry_block(function: Operation, types: Sequence[Type]) -> None:
    """Checks that the body, if there is one, has arguments of these types."""
    entry = function.regions[0].first
    if entry is None:
        return
    if len(entry.arguments) != len(types):
        raise function.error(
            f"entry block must have {len(types)} arguments to match function signature"
        )
    for argument, type in zip(entry.arguments, types):
        if argument.type is not type:
            raise function.error(
                f"type of entry block argument #{argument.index}('{argument.type}') must match "
                f"the type of the corresponding argument in function signature('{type}')"
            )


def check_return(op: Operation, function: Operation, types: Sequence[Type], verb: str) -> None:
    """Checks that a terminator of `function` has operands of these types."""
    if len(op.uses) != len(types):
        raise op.error(
            f"has {len(op.uses)} operands, but enclosing function (@{symbol_name(function) or ''}) "
            f"{verb}s {len(types)}"
        )
    for use, type in zip(op.uses, types):
        if use.value.type is not type:
            raise op.plain_error(
                f"type of {verb} operand {use.index} ('{use.value.type}') doesn't match function "
                f"result type ('{type}') in function @{symbol_name(function) or ''}"
            )


def check_call(op: Operation, inputs: Sequence[Type], outputs: Sequence[Type]) -> None:
    """Checks a call of a function that takes `inputs` and returns `outputs`."""
    if len(inputs) != len(op.uses):
        raise op.error("incorrect number of operands for callee")
    for use, type in zip(op.uses, inputs):
        if use.value.type is not type:
            raise op.error(
                f"operand type mismatch: expected operand type '{type}', but provided "
                f"'{use.value.type}' for operand number {use.index}"
            )
    if len(outputs) != len(op.results):
        raise op.error("incorrect number of results for callee")
    for result, type in zip(op.results, outputs):
        if result.type is not type:
            error = op.error(f"result type mismatch at index {result.index}")
            error.note(f"      op result types: {quoted(op.types)}")
            raise error.note(f"function result types: {quoted(list(outputs))}")
