"""The bang operators."""

from __future__ import annotations

import _operator as operator  # `operator` itself is slow to import

from pyopt.hints import Callable
from pyopt.ir.integers import quotient
from pyopt.tablegen.language.expressions import checked_index, concatenate
from pyopt.tablegen.language.records import Expression, Frame, Record, Records, Variable
from pyopt.tablegen.language.source import EvaluationError
from pyopt.tablegen.language.values import (
    Bits,
    Dag,
    Type,
    Value,
    as_bytes,
    as_dag,
    as_int,
    as_list,
    as_string,
    check_size,
    from_bytes,
    join,
    show,
    to_text,
    wrap,
)

MANY = 1 << 30


def _arithmetic(combine: Callable[[int, int], int]) -> Callable[..., Value]:
    def compute(first: Value, *rest: Value) -> Value:
        result = as_int(first)
        for operand in rest:
            result = wrap(combine(result, as_int(operand)))
        return result

    return compute


def _divide(dividend: int, divisor: int) -> int:
    if divisor == 0:
        raise EvaluationError("division by zero")
    if (dividend, divisor) == (-1 << 63, -1):
        raise EvaluationError("the quotient overflows")
    return quotient(dividend, divisor)


def _shift(count: int) -> int:
    if not 0 <= count < 64:
        raise EvaluationError(f"cannot shift by {count}")
    return count


def _log2(value: Value) -> Value:
    if as_int(value) <= 0:
        raise EvaluationError("the logarithm is defined only for positive numbers")
    return as_int(value).bit_length() - 1


def _equal(left: Value, right: Value) -> bool:
    if isinstance(left, int | Bits):
        return as_int(left) == as_int(right)
    return left == (as_string(right) if isinstance(left, str) else right)


def _less(left: Value, right: Value) -> bool:
    return (
        as_bytes(left) < as_bytes(right) if isinstance(left, str) else as_int(left) < as_int(right)
    )


def _size(value: Value) -> int:
    if isinstance(value, Dag):
        return len(value.arguments)
    return len(as_bytes(value) if isinstance(value, str) else as_list(value))


def _non_empty(value: Value) -> tuple[Value, ...]:
    if not as_list(value):
        raise EvaluationError("the list is empty")
    return as_list(value)


def _splat(item: Value, count: Value) -> Value:
    if as_int(count) < 0:
        raise EvaluationError("the count must not be negative")
    check_size(as_int(count))
    return (item,) * as_int(count)


def _remove(items: Value, unwanted: Value) -> Value:
    def compared(item: Value) -> Value:
        return as_int(item) if isinstance(item, Bits) and None not in item.bits else item

    dropped = set(map(compared, as_list(unwanted)))
    return tuple([item for item in as_list(items) if compared(item) not in dropped])


def _flatten(value: Value) -> Value:
    items = as_list(value)
    return concatenate(*items) if all(isinstance(item, tuple) for item in items) else items


def _range(*operands: Value) -> Value:
    only = operands[0] if len(operands) == 1 else None
    bounds = [len(only)] if isinstance(only, tuple) else [as_int(each) for each in operands]
    if bounds[2:] == [0]:
        raise EvaluationError("the step must not be zero")
    numbers = range(*bounds)
    check_size((numbers.stop - numbers.start) // numbers.step)
    return tuple(numbers)


def _position(text: Value, start: Value) -> int:
    return checked_index(start, len(as_bytes(text)) + 1)


def _substring(text: Value, start: Value, length: Value = MANY) -> Value:
    if as_int(length) < 0:
        raise EvaluationError("the length must not be negative")
    return from_bytes(as_bytes(text)[_position(text, start) :][: as_int(length)])


def _find(text: Value, part: Value, start: Value = 0) -> Value:
    return as_bytes(text).find(as_bytes(part), _position(text, start))


def _substitute(target: Value, replacement: Value, value: Value) -> Value:
    if isinstance(value, str) and isinstance(target, str) and target:
        return join(value.split(target), as_string(replacement))
    return replacement if value == target else value


def _matches(text: Value, pattern: Value) -> int:
    import re

    from pyopt.syntax import posix_regex

    try:
        return int(posix_regex.search(as_string(pattern), as_string(text)))
    except (re.error, OverflowError) as error:
        raise EvaluationError(f"invalid regular expression: {error}") from None


def _repr(value: Value) -> Value:
    return value.show() if isinstance(value, Record) else show(value)


def _optional_name(value: Value) -> str | None:
    return None if value is None else as_string(value)


def _make_dag(head: Value, arguments: Value, names: Value) -> Value:
    unset = (None,) * _size(names if arguments is None else arguments)
    values, labels = (unset if each is None else as_list(each) for each in (arguments, names))
    if len(values) != len(labels):
        raise EvaluationError("a dag needs as many names as arguments")
    return Dag(head, values, [_optional_name(label) for label in labels])


def _join_dags(*operands: Value) -> Value:
    dags = [as_dag(operand) for operand in operands]
    heads = {dag.operator for dag in dags} - {None}
    if len(heads) > 1:
        raise EvaluationError("concatenated dag operators do not match")
    arguments = concatenate(*[dag.arguments for dag in dags])
    names = [name for dag in dags for name in dag.names]
    name = next((dag.name for dag in dags if dag.name), None)
    return Dag(heads.pop() if heads else None, arguments, names, name)


def _argument_index(dag: Dag, key: Value) -> int:
    if not isinstance(key, str):
        return checked_index(key, len(dag.arguments))
    if key not in dag.names:
        raise EvaluationError(f"the dag has no argument named '{key}'")
    return dag.names.index(key)


def _set_argument(value: Value, key: Value, argument: Value) -> Value:
    dag = as_dag(value)
    arguments = list(dag.arguments)
    arguments[_argument_index(dag, key)] = argument
    return Dag(dag.operator, arguments, dag.names, dag.name)


def _set_argument_name(value: Value, key: Value, name: Value) -> Value:
    dag = as_dag(value)
    names = list(dag.names)
    names[_argument_index(dag, key)] = _optional_name(name)
    return Dag(dag.operator, dag.arguments, names, dag.name)


def _with_head(dag: Dag, head: Value, name: str | None) -> Value:
    return Dag(head, dag.arguments, dag.names, name)


# name: (function of the operands, fewest operands, most operands)
PLAIN: dict[str, tuple[Callable[..., Value], int, int]] = {
    "add": (_arithmetic(operator.add), 2, MANY),
    "sub": (_arithmetic(operator.sub), 2, 2),
    "mul": (_arithmetic(operator.mul), 2, MANY),
    "div": (_arithmetic(_divide), 2, 2),
    "and": (_arithmetic(operator.and_), 2, MANY),
    "or": (_arithmetic(operator.or_), 2, MANY),
    "xor": (_arithmetic(operator.xor), 2, MANY),
    "shl": (_arithmetic(lambda a, count: a << _shift(count)), 2, 2),
    "sra": (_arithmetic(lambda a, count: a >> _shift(count)), 2, 2),
    "srl": (_arithmetic(lambda a, count: a % (1 << 64) >> _shift(count)), 2, 2),
    "not": (lambda a: int(not as_int(a)), 1, 1),
    "logtwo": (_log2, 1, 1),
    "eq": (lambda a, b: int(_equal(a, b)), 2, 2),
    "ne": (lambda a, b: int(not _equal(a, b)), 2, 2),
    "lt": (lambda a, b: int(_less(a, b)), 2, 2),
    "le": (lambda a, b: int(not _less(b, a)), 2, 2),
    "gt": (lambda a, b: int(_less(b, a)), 2, 2),
    "ge": (lambda a, b: int(not _less(a, b)), 2, 2),
    "initialized": (lambda value: int(value is not None), 1, 1),
    "repr": (_repr, 1, 1),
    "size": (_size, 1, 1),
    "empty": (lambda value: int(not _size(value)), 1, 1),
    "head": (lambda items: _non_empty(items)[0], 1, 1),
    "tail": (lambda items: _non_empty(items)[1:], 1, 1),
    "listconcat": (concatenate, 2, MANY),
    "listsplat": (_splat, 2, 2),
    "listremove": (_remove, 2, 2),
    "listflatten": (_flatten, 1, 1),
    "range": (_range, 1, 3),
    "strconcat": (lambda *texts: join(map(as_string, texts)), 2, MANY),
    "interleave": (lambda items, glue: join(map(to_text, as_list(items)), as_string(glue)), 2, 2),
    "substr": (_substring, 2, 3),
    "find": (_find, 2, 3),
    "subst": (_substitute, 3, 3),
    "match": (_matches, 2, 2),
    "tolower": (lambda text: from_bytes(as_bytes(text).lower()), 1, 1),
    "toupper": (lambda text: from_bytes(as_bytes(text).upper()), 1, 1),
    "dag": (_make_dag, 3, 3),
    "con": (_join_dags, 2, MANY),
    "getdagop": (lambda dag: as_dag(dag).operator, 1, 1),
    "getdagopname": (lambda dag: as_dag(dag).name, 1, 1),
    "getdagname": (lambda dag, key: as_dag(dag).names[_argument_index(dag, key)], 2, 2),
    "setdagop": (lambda dag, head: _with_head(as_dag(dag), head, dag.name), 2, 2),
    "setdagopname": (lambda dag, name: _with_head(as_dag(dag), dag.operator, to_text(name)), 2, 2),
    "setdagarg": (_set_argument, 3, 3),
    "setdagname": (_set_argument_name, 3, 3),
}
OLD_SPELLINGS = {"getop": "getdagop", "setop": "setdagop"}


def _has_type(type: Type, value: Value) -> int:
    try:
        type.convert(value)
    except EvaluationError:
        return 0
    return int(value is not None)


def _cast(records: Records, type: Type, value: Value) -> Value:
    if type.name == "string" and value is not None:
        return to_text(value)
    if isinstance(value, str) and type.name in records.classes:
        record = records.find_def(value)
        if record is None:
            raise EvaluationError(f"undefined reference to record: '{value}'")
        return type.convert(record)
    return type.convert(value)


def _instances(records: Records, type: Type, pattern: Value = "") -> Value:
    found = sorted(records.derived_from(type.name), key=lambda record: record.name)
    return tuple([record for record in found if not pattern or _matches(record.name, pattern)])


def _get_argument(_records: Records, type: Type, dag: Value, key: Value) -> Value:
    argument = as_dag(dag).arguments[_argument_index(as_dag(dag), key)]
    return type.convert(argument) if _has_type(type, argument) else None


# As above, for `!name<type>(...)`; the function first takes the records and the type.
TYPED: dict[str, tuple[Callable[..., Value], int, int]] = {
    "cast": (_cast, 1, 1),
    "isa": (lambda _, type, value: _has_type(type, value), 1, 1),
    "exists": (lambda records, type, name: _has_type(type, records.find_def(to_text(name))), 1, 1),
    "instances": (_instances, 0, 1),
    "getdagop": (lambda _, type, dag: type.convert(as_dag(dag).operator), 1, 1),
    "getdagarg": (_get_argument, 2, 2),
}


def choose(frame: Frame, cases: list[tuple[Expression, Expression]]) -> Value:
    """`!cond` and `!if`."""
    for condition, result in cases:
        if as_int(condition.evaluate(frame)):
            return result.evaluate(frame)
    raise EvaluationError("!cond has no true condition")


def map_items(frame: Frame, variable: Variable, sequence: Value, body: Expression) -> Value:
    """`!foreach`, which also reaches every leaf of a dag."""

    def apply(item: Value) -> Value:
        return body.evaluate(frame.binding(variable, item))

    if not isinstance(sequence, Dag):
        return tuple([apply(item) for item in as_list(sequence)])
    arguments = [
        map_items(frame, variable, item, body) if isinstance(item, Dag) else apply(item)
        for item in sequence.arguments
    ]
    return Dag(apply(sequence.operator), arguments, sequence.names, sequence.name)


def filter_items(frame: Frame, variable: Variable, sequence: Value, body: Expression) -> Value:
    items = as_list(sequence)
    return tuple([item for item in items if as_int(body.evaluate(frame.binding(variable, item)))])
