"""The kinds of expression and how each is evaluated."""

from __future__ import annotations

from pyopt.hints import Callable
from pyopt.tablegen.language.records import Expression, Frame, Template, Variable, as_record
from pyopt.tablegen.language.source import EvaluationError, Location, TableGenError
from pyopt.tablegen.language.values import (
    Bits,
    Dag,
    Value,
    as_int,
    as_list,
    check_size,
    join,
    to_text,
)

_ITEMS_PER_STEP = 32


class Constant(Expression):
    __slots__ = ("value",)

    def __init__(self, location: Location, value: Value) -> None:
        self.location = location
        self.value = value

    def evaluate(self, frame: Frame) -> Value:
        return self.value


class VariableUse(Expression):
    __slots__ = ("variable",)

    def __init__(self, location: Location, variable: Variable) -> None:
        self.location = location
        self.variable = variable

    def evaluate(self, frame: Frame) -> Value:
        return frame.look_up(self.variable)


class FieldUse(Expression):
    """A field of the record being defined."""

    __slots__ = ("name",)

    def __init__(self, location: Location, name: str) -> None:
        self.location = location
        self.name = name

    def evaluate(self, frame: Frame) -> Value:
        return as_record(frame.record)[self.name]


class GlobalUse(Expression):
    """A def or a global variable. Where a name is being spelled, it stands for its own text."""

    __slots__ = ("name",)

    def __init__(self, location: Location, name: str) -> None:
        self.location = location
        self.name = name

    def evaluate(self, frame: Frame) -> Value:
        if self.name in frame.records.variables:
            return frame.records.variables[self.name]
        if record := frame.records.find_def(self.name):
            return record
        raise TableGenError(self.location, f"variable not defined: '{self.name}'")


class Form(Expression):
    """An operator that decides for itself which operands to evaluate, and in which frame."""

    __slots__ = ("_compute",)

    def __init__(self, location: Location, compute: Callable[[Frame], Value]) -> None:
        self.location = location
        self._compute = compute

    def evaluate(self, frame: Frame) -> Value:
        try:
            value = self._compute(frame)
            size = len(value) if isinstance(value, str | tuple) else 0
            frame.records.spend(1 + size // _ITEMS_PER_STEP)
        except EvaluationError as error:
            raise TableGenError(self.location, str(error)) from None
        return value


def call(location: Location, function: Callable[..., Value], *operands: Expression) -> Form:
    """Applies a function to the values of the operands."""
    return Form(location, lambda frame: function(*[each.evaluate(frame) for each in operands]))


def paste(location: Location, parts: list[Expression]) -> Form:
    """`a # b # ...`, which joins lists or else text."""

    def compute(frame: Frame) -> Value:
        first = parts[0].evaluate(frame)
        if isinstance(first, tuple):
            return concatenate(first, *[part.evaluate(frame) for part in parts[1:]])
        rest = [
            part.name if isinstance(part, GlobalUse) else to_text(part.evaluate(frame))
            for part in parts[1:]
        ]
        return join([to_text(first), *rest])

    return Form(location, compute)


def instance(location: Location, template: Template, arguments: dict[Variable, Expression]) -> Form:
    """`Class<arguments>`."""

    def compute(frame: Frame) -> Value:
        callee = Frame(frame.records)
        callee.arguments = {variable: (given, frame) for variable, given in arguments.items()}
        values = [(variable, callee.look_up(variable)) for variable in arguments]
        try:
            return frame.records.instantiate(template, values, location)
        except TableGenError as error:
            raise error.blame(location) from None

    return Form(location, compute)


def dag(location: Location, items: list[tuple[Expression, str | None]]) -> Form:
    """A dag whose first item is the operator."""
    name, *names = [name for _, name in items]
    return call(
        location,
        lambda operator, *arguments: Dag(operator, arguments, names, name),
        *[value for value, _ in items],
    )


def concatenate(*lists: Value) -> tuple[Value, ...]:
    check_size(sum(len(as_list(items)) for items in lists))
    return tuple([item for items in lists for item in as_list(items)])


def inclusive_range(first: Value, last: Value) -> Value:
    start, stop = as_int(first), as_int(last)
    check_size(abs(stop - start))
    step = 1 if start <= stop else -1
    return tuple(range(start, stop + step, step))


def flatten(*pieces: Value) -> Value:
    """The indices named by a mix of numbers and ranges."""
    return concatenate(*[piece if isinstance(piece, tuple) else (piece,) for piece in pieces])


def checked_index(index: Value, size: int) -> int:
    position = as_int(index)
    if not 0 <= position < size:
        raise EvaluationError(f"index {position} is out of range for {size} elements")
    return position


def subscript(value: Value, index: Value) -> Value:
    """One element of a list, or a slice if `index` is a list."""
    items = as_list(value)
    if isinstance(index, tuple):
        return tuple([items[checked_index(each, len(items))] for each in index])
    return items[checked_index(index, len(items))]


def _bits_of(value: Value, width: int) -> tuple[Value, ...]:
    if value is None:
        return (None,) * width
    return (value if isinstance(value, Bits) else Bits.of(as_int(value), width)).bits


def make_bits(*pieces: Value) -> Value:
    """`{a, b, ...}`, most significant first."""
    if any(isinstance(piece, int) and piece not in (0, 1) for piece in pieces):
        raise EvaluationError("the elements of a bits value must be bits")
    return Bits(concatenate(*[_bits_of(piece, 1) for piece in reversed(pieces)]))


def select_bits(value: Value, indices: Value) -> Value:
    return Bits(as_list(subscript(_bits_of(value, 64), as_list(indices)[::-1])))


def replace_bits(value: Value, indices: Value, replacement: Value) -> Value:
    bits = list(_bits_of(value, 64))
    for index, bit in zip(reversed(as_list(indices)), _bits_of(replacement, 64)):
        bits[checked_index(index, len(bits))] = bit
    return Bits(bits)
