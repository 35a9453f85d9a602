"""Classes, records, and the frames in which their fields are evaluated.

A record keeps each field as an expression with the frame it was written in, and evaluates it on
first use. That gives TableGen's late binding: a field sees the final value of every other.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Callable, Sequence
from pyopt.tablegen.language.source import EvaluationError, Location, TableGenError
from pyopt.tablegen.language.values import Bits, Dag, Instance, Type, Value, as_int, mismatch, show

if TYPE_CHECKING:
    from pyopt.tablegen.language.statements import Statement

MAX_STEPS = 5_000_000
"""The work one load may do; an operator or a turn of a loop counts one."""
_STEPS_PER_FIELD = 2


class Expression:
    """A value as written, with its names already resolved."""

    __slots__ = ("location",)
    location: Location

    def evaluate(self, frame: Frame) -> Value:
        raise NotImplementedError

    def evaluate_as(self, type: Type, frame: Frame, what: str) -> Value:
        try:
            return type.convert(self.evaluate(frame))
        except EvaluationError as error:
            raise TableGenError(self.location, f"{what}: {error}") from None


class Variable:
    """A template argument, `defvar` or iterator. `default` serves where no frame binds it."""

    __slots__ = ("default", "name", "type")

    def __init__(
        self, name: str, type: Type | None = None, default: Expression | None = None
    ) -> None:
        self.name = name
        self.type = type
        self.default = default


NAME = Variable("NAME")
"""The implicit template argument of classes and multiclasses."""


class Frame:
    """The values of variables, and the record whose fields are in scope."""

    __slots__ = ("arguments", "parent", "record", "records", "values")

    def __init__(
        self, records: Records, record: Record | None = None, parent: Frame | None = None
    ) -> None:
        self.records = records
        self.record = record
        self.parent = parent
        self.values: dict[Variable, Value] = {}
        self.arguments: dict[Variable, tuple[Expression, Frame]] = {}  # not yet evaluated

    def binding(self, variable: Variable, value: Value) -> Frame:
        """A frame inside this one, for one turn of a loop."""
        self.records.spend(1)
        inner = Frame(self.records, self.record, self)
        inner.values[variable] = value
        return inner

    def look_up(self, variable: Variable) -> Value:
        frame: Frame | None = self
        while frame:
            if variable in frame.values:
                return frame.values[variable]
            if variable in frame.arguments:
                return frame._bind(variable, *frame.arguments[variable])
            frame = frame.parent
        if variable.default is None:
            raise EvaluationError(f"'{variable.name}' has no value here")
        return self._bind(variable, variable.default, self)

    def check_arguments(self) -> None:
        """Evaluates every argument, so that a mistake shows even in one that nothing uses."""
        for variable in self.arguments:
            self.look_up(variable)

    def _bind(self, variable: Variable, expression: Expression, frame: Frame) -> Value:
        if variable.type:
            what = f"template argument '{variable.name}'"
            value = expression.evaluate_as(variable.type, frame, what)
        else:
            value = expression.evaluate(frame)
        self.values[variable] = value
        return value


class Template:
    """A class, a multiclass or the body of a def: statements to run once arguments are bound."""

    __slots__ = ("ancestors", "body", "fields", "is_defined", "name", "parameters")

    def __init__(self, name: str) -> None:
        self.name = name
        self.parameters: dict[str, Variable] = {}
        self.fields: dict[str, Type] = {}
        self.ancestors: set[str] = set()
        self.body: list[Statement] = []
        self.is_defined = False

    def run(self, frame: Frame) -> None:
        frame.records.spend(1 + _STEPS_PER_FIELD * len(self.body))
        for statement in self.body:
            statement.run(frame)


class Record(Instance):
    """A def, named or anonymous. The typed accessors read an unset or absent field as empty."""

    __slots__ = ("_evaluating", "_values", "checks", "definitions", "is_anonymous", "types")

    def __init__(self, name: str, location: Location, is_anonymous: bool) -> None:
        super().__init__(name, location)
        self.is_anonymous = is_anonymous
        self.types: dict[str, Type] = {}
        self.definitions: dict[str, tuple[Expression, Frame]] = {}
        self.checks: list[tuple[Callable[[Frame], None], Frame]] = []
        self._values: dict[str, Value] = {}
        self._evaluating: set[str] = set()

    def __getitem__(self, field: str) -> Value:
        if field in self._values:
            return self._values[field]
        if field not in self.definitions:
            raise EvaluationError(f"'{self.name}' has no field '{field}'")
        expression, frame = self.definitions[field]
        if field in self._evaluating:
            raise TableGenError(expression.location, f"field '{field}' depends on itself")
        self._evaluating.add(field)
        try:
            value = expression.evaluate_as(self.types[field], frame, f"field '{field}'")
        except TableGenError as error:
            raise error.blame(self.location) from None
        finally:
            self._evaluating.discard(field)
        self._values[field] = value
        return value

    def run_checks(self) -> None:
        """Runs what waits until the record is complete, such as `assert` and `dump`."""
        for check, frame in self.checks:
            check(frame)

    def get(self, field: str) -> Value:
        return self[field] if field in self.definitions else None

    def string(self, field: str) -> str:
        value = self.get(field)
        return value if isinstance(value, str) else ""

    def integer(self, field: str) -> int:
        value = self.get(field)
        return as_int(value) if isinstance(value, int | Bits) else 0

    def flag(self, field: str) -> bool:
        return bool(self.integer(field))

    def items(self, field: str) -> tuple[Value, ...]:
        value = self.get(field)
        return value if isinstance(value, tuple) else ()

    def strings(self, field: str) -> tuple[str, ...]:
        return tuple(item for item in self.items(field) if isinstance(item, str))

    def records(self, field: str) -> list[Record]:
        return [item for item in self.items(field) if isinstance(item, Record)]

    def record(self, field: str) -> Record:
        """A field that must hold a record."""
        value = self.get(field)
        if not isinstance(value, Record):
            raise self.error(f"field '{field}' of '{self.name}' must be a record")
        return value

    def dag(self, field: str) -> Dag:
        value = self.get(field)
        return value if isinstance(value, Dag) else Dag(None)

    def error(self, message: str) -> TableGenError:
        return TableGenError(self.location, message)

    def show(self) -> str:
        """The record with its fields, as `!repr` prints it."""
        classes = f"\t// {' '.join(self.classes)}" if self.classes else ""
        fields = [f"  {type} {name} = {show(self[name])};\n" for name, type in self.types.items()]
        return f"{self.name} {{{classes}\n{''.join(fields)}}}\n"


def as_record(value: Value) -> Record:
    if isinstance(value, Record):
        return value
    raise mismatch("a record", value)


class Records:
    """Everything that a file and its includes define."""

    def __init__(self, parse_deferred: Callable[[Records, Location], None]) -> None:
        self.defs: dict[str, Record] = {}
        self.classes: dict[str, Template] = {}
        self.multiclasses: dict[str, Template] = {}
        self.type_aliases: dict[str, Type] = {}
        self.variables: dict[str, Value] = {}
        self.notes: list[tuple[Location, str]] = []  # from `dump`
        self.open_sets: list[list[Record]] = []  # of the enclosing `defset`s
        self.open_defms: list[Callable[[Record], None]] = []  # each amends the records made
        self.deferred: dict[tuple[str, str], Location] = {}  # by keyword and name
        self._parse_deferred = parse_deferred
        self._instances: dict[tuple[Template, tuple[Value, ...]], Record] = {}
        self._anonymous_count = 0
        self._steps = 0

    def derived_from(self, class_name: str) -> list[Record]:
        """The defs of a class in order of definition, less unused ones of the stand-ins."""
        return [record for record in self.defs.values() if class_name in record.classes]

    def find_class(self, name: str) -> Template | None:
        self._realize("class", name)
        return self.classes.get(name)

    def find_def(self, name: str) -> Record | None:
        self._realize("def", name)
        return self.defs.get(name)

    def _realize(self, keyword: str, name: str) -> None:
        if location := self.deferred.pop((keyword, name), None):
            # The definition belongs to no defset or defm that happens to be open.
            context = self.open_sets, self.open_defms
            self.open_sets, self.open_defms = [], []
            self._parse_deferred(self, location)
            self.open_sets, self.open_defms = context

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise EvaluationError("evaluation takes too many steps")

    def anonymous_name(self) -> str:
        self._anonymous_count += 1
        return f"anonymous_{self._anonymous_count - 1}"

    def instantiate(
        self, template: Template, arguments: Sequence[tuple[Variable, Value]], location: Location
    ) -> Record:
        """The anonymous record `Class<arguments>`; equal arguments give the same record."""
        key = template, tuple([(variable.name, value) for variable, value in arguments])
        record = self._instances.get(key)
        if record is None:
            record = self._instances[key] = Record(self.anonymous_name(), location, True)
            frame = Frame(self, record)
            frame.values.update(arguments)
            frame.values[NAME] = record.name
            template.run(frame)
            record.classes[template.name] = None
            record.run_checks()
        return record
