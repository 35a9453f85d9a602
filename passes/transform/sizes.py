"""Sizes that a step gives as numbers or through handles."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, merge_mixed
from pyopt.ir import INDEX, Operation, Value
from pyopt.passes.transform.interpreter import Interpreter, Silenceable


def sizes_in(step: Operation, run: Interpreter, handle: Value) -> Sequence[Mixed]:
    """The integers of a parameter, the values of a value handle, or the results of some ops."""
    if transform.param_handle.accepts(handle.type):
        return run.integers(handle)
    sizes = []
    for item in run.handles[handle]:
        values = item.results if isinstance(item, Operation) else [item]
        if [value.type for value in values] != [INDEX]:
            message = "expected sizes to be produced by ops with a single index-type result"
            raise Silenceable(step, message).at(item, "size producer op")
        sizes.append(values[0])
    return sizes


def sizes_for_each(
    step: Operation, run: Interpreter, numbers: Sequence[int], handles: Sequence[Value], count: int
) -> list[list[Mixed]]:
    """A list of sizes for each of `count` targets. A handle has an item for each target."""
    columns: list[Sequence[Mixed]] = []
    for size in merge_mixed(numbers, handles):
        columns.append([size] * count if isinstance(size, int) else sizes_in(step, run, size))
        if isinstance(size, Value) and len(columns[-1]) != count:
            is_param = transform.param_handle.accepts(size.type)
            noun = "parameter values" if is_param else "dynamic size-producing operations"
            message = f"expected as many {noun} ({len(columns[-1])}) as target ops ({count})"
            raise Silenceable(step, message).at(
                size, f"for this {'parameter' if is_param else 'handle'}"
            )
    return [[column[index] for column in columns] for index in range(count)]


def shared_sizes(
    step: Operation,
    run: Interpreter,
    numbers: Sequence[int],
    handles: Sequence[Value],
    packed: Value | None = None,
) -> Sequence[Mixed]:
    """One list for all targets: what `packed` stands for, or else an item from each handle."""
    return (
        sizes_in(step, run, packed) if packed else sizes_for_each(step, run, numbers, handles, 1)[0]
    )
