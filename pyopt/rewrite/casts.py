"""Makes and removes `builtin.unrealized_conversion_cast` ops."""

from __future__ import annotations

from pyopt.hints import Final
from pyopt.ir.definition import definition_named
from pyopt.ir.operation import Operation, blank_operation, destroy, set_result_types
from pyopt.ir.types import Type
from pyopt.ir.value import Value

CAST: Final = "builtin.unrealized_conversion_cast"


def cast_after_definition(inputs: list[Value], types: list[Type]) -> Operation:
    """Inserts a cast as early as its inputs, which are all in one block, allow."""
    definition = definition_named(CAST)
    cast = blank_operation(definition, inputs, definition.layout.defaults)
    set_result_types(cast, types)
    block = inputs[0].block
    latest: Operation | None = None
    for value in inputs:
        producer = value.producer
        if producer is not None and (latest is None or block.is_ordered(latest, producer)):
            latest = producer
    if latest is None:
        block.insert(cast, block.first)
    else:
        latest.block.insert(cast, latest.next)
    return cast


def reconcile_casts(casts: list[Operation]) -> list[Operation]:
    """Short-cuts chains that lead back to their first types. Returns the casts still needed."""
    for cast in reversed(casts):
        types = [result.type for result in cast.results]
        link: Operation | None = cast
        while link is not None:
            inputs = [use.value for use in link.uses]
            if [value.type for value in inputs] == types:
                if not any(value.producer is cast for value in inputs):
                    for result in cast.results:
                        result.replace_uses(inputs[result.index])
                break
            link = inputs[0].producer if inputs else None
            if link is not None and (
                link is cast
                or link.definition is not cast.definition
                or list(link.results) != inputs
            ):
                break

    members = set(casts)
    live = [cast for cast in casts if _has_user_outside(cast, members)]
    needed = set(live)
    for cast in live:
        for use in cast.uses:
            producer = use.value.producer
            if producer is not None and producer in members and producer not in needed:
                needed.add(producer)
                live.append(producer)
    for cast in casts:
        if cast not in needed:
            destroy(cast)
    return [cast for cast in casts if cast in needed]


def _has_user_outside(op: Operation, members: set[Operation]) -> bool:
    for result in op.results:
        use = result.first_use
        while use is not None:
            if use.op not in members:
                return True
            use = use.next
    return False
