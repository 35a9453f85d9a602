"""Finds the ops that a pdl pattern describes."""

from __future__ import annotations

from pyopt.dialects import pdl
from pyopt.hints import Any, Iterator, Sequence, TypeAlias
from pyopt.ir import DenseArrayAttr, Operation, Value

Bindings: TypeAlias = "dict[Value, Any]"
"""What each value of a pattern stands for: an op, value, type or attribute, or a tuple of them."""


def match(pattern: pdl.Pattern, op: Operation) -> Bindings | None:
    """The first way in which `pattern` fits with `op` as its root."""
    for call in pattern.find(pdl.ApplyNativeConstraint):
        raise call.error(f"calls the constraint '{call.function}', which is not defined")
    bindings: Bindings = {}
    if not _bind(_root(pattern), op, bindings):
        return None
    return next(_completions(pattern, bindings), None)


def _root(pattern: pdl.Pattern) -> Value:
    ops = [op for op in pattern.body.ops if isinstance(op, pdl.OperationOp)]
    return pattern.rewrite.root or ops[-1].result


def _completions(pattern: pdl.Pattern, bindings: Bindings) -> Iterator[Bindings]:
    """Looks among the users of what is bound for the ops that the root does not lead to."""
    for op in pattern.body.ops:
        if isinstance(op, pdl.OperationOp) and op.result not in bindings:
            known = [bindings[value] for value in op.operand_values if value in bindings]
            if not known:
                continue
            for user in [user for value in flatten(known)[:1] for user in value.users]:
                attempt = dict(bindings)
                if _bind(op.result, user, attempt):
                    yield from _completions(pattern, attempt)
            return
    yield bindings


def flatten(things: Sequence[Any]) -> list[Any]:
    return [item for thing in things for item in (thing if isinstance(thing, tuple) else [thing])]


def selected_results(query: pdl.Result | pdl.Results, op: Operation) -> Any:
    """What `query` stands for if its owner is `op`; None if that has no such results."""
    found: Sequence[Value] | None = op.results
    if isinstance(query, pdl.Result):
        found = op.results[query.index :][:1]
    elif query.index is not None:
        found = _group(op, op.results, query.index, "resultSegmentSizes")
    return _shaped_for(query.result, found)


def _group(op: Operation, values: Sequence[Any], index: int, sizes: str) -> Sequence[Any] | None:
    """One field's values. Without recorded sizes, only the last field may have several."""
    recorded = op.attr(sizes)
    if not isinstance(recorded, DenseArrayAttr):
        return values[index:] if index <= len(values) else None
    counts = [int(count) for count in recorded.values]
    return values[sum(counts[:index]) :][: counts[index]] if index < len(counts) else None


def _shaped_for(variable: Value, things: Sequence[Any] | None) -> Any:
    if things is not None and isinstance(variable.type, pdl.RangeType):
        return tuple(things)
    return things[0] if things and len(things) == 1 else None


def _bind(variable: Value, thing: Any, bindings: Bindings) -> bool:
    if thing is None or variable in bindings:
        return thing is not None and bool(bindings[variable] == thing)
    bindings[variable] = thing
    match variable.producer:
        case pdl.TypeOp() | pdl.Types() | pdl.AttributeOp() as given if given.constant is not None:
            return bool(given.constant == thing)
        case pdl.Operands(value_type=Value() as types):
            return _bind(types, tuple([value.type for value in thing]), bindings)
        case pdl.Operand(value_type=Value() as type) | pdl.AttributeOp(value_type=Value() as type):
            return _bind(type, thing.type, bindings)
        case pdl.Result() | pdl.Results() as query:
            owner: Any = next((value.producer for value in flatten([thing])), None)
            return _bind(query.owner, owner, bindings) and selected_results(query, owner) == thing
        case pdl.OperationOp() as described:
            return _bind_op(described, thing, bindings)
    return True


def _bind_op(described: pdl.OperationOp, op: Operation, bindings: Bindings) -> bool:
    queries = [user for user in described.users if user.block is described.block]
    return (
        described.op_name in (None, op.name)
        and all(
            _bind(variable, op.attr(name), bindings)
            for name, variable in zip(described.attribute_names, described.attribute_values)
        )
        and _bind_all(described.operand_values, op, op.operands, "operandSegmentSizes", bindings)
        and _bind_all(described.type_values, op, op.types, "resultSegmentSizes", bindings)
        and all(
            _bind(query.result, selected_results(query, op), bindings)
            for query in queries
            if isinstance(query, pdl.Result | pdl.Results)
        )
    )


def _bind_all(
    variables: Sequence[Value], op: Operation, things: Sequence[Any], sizes: str, bindings: Bindings
) -> bool:
    is_range = [isinstance(variable.type, pdl.RangeType) for variable in variables]
    if is_range == [True]:
        return _bind(variables[0], tuple(things), bindings)
    if not any(is_range) and len(variables) != len(things):
        return False
    for index, variable in enumerate(variables):
        is_field = any(is_range[: index + 1])
        group = _group(op, things, index, sizes) if is_field else things[index:][:1]
        if not _bind(variable, _shaped_for(variable, group), bindings):
            return False
    return True
