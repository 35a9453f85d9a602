"""The kinds of statement and what running each does."""

from __future__ import annotations

from pyopt.tablegen.language.expressions import Form, flatten, replace_bits
from pyopt.tablegen.language.records import (
    NAME,
    Expression,
    Frame,
    Record,
    Template,
    Variable,
    as_record,
)
from pyopt.tablegen.language.source import EvaluationError, Location, TableGenError
from pyopt.tablegen.language.values import Type, Value, as_int, as_list, as_string, show


class Statement:
    def run(self, frame: Frame) -> None:
        raise NotImplementedError


class Declare(Statement):
    """`type name = value;`"""

    def __init__(self, name: str, type: Type, value: Expression) -> None:
        self.name = name
        self.type = type
        self.value = value

    def run(self, frame: Frame) -> None:
        record = as_record(frame.record)
        record.types.setdefault(self.name, self.type)
        record.definitions[self.name] = (self.value, frame)


class Let(Statement):
    """`let name = value`, or `let name{bits} = value`."""

    def __init__(
        self, location: Location, name: str, bits: Expression | None, value: Expression
    ) -> None:
        self.location = location
        self.name = name
        self.bits = bits
        self.value = value

    def unknown_field(self) -> TableGenError:
        return TableGenError(self.location, f"there is no field '{self.name}' to set")

    def run(self, frame: Frame) -> None:
        record = as_record(frame.record)
        if self.name not in record.definitions:
            raise self.unknown_field()
        value = self._merged(record, self.bits) if self.bits else self.value
        record.definitions[self.name] = (value, frame)

    def _merged(self, record: Record, bits: Expression) -> Expression:
        old, old_frame = record.definitions[self.name]
        type = record.types[self.name]
        if type.name != "bits":
            raise TableGenError(self.location, f"field '{self.name}' is not of a bits type")

        def compute(frame: Frame) -> Value:
            indices = as_list(bits.evaluate(frame))
            new = Type("bits", width=len(indices)).convert(self.value.evaluate(frame))
            return replace_bits(type.convert(old.evaluate(old_frame)), indices, new)

        return Form(self.location, compute)


class Inherit(Statement):
    """One entry in the list of parents of a class, def, multiclass or defm."""

    def __init__(self, template: Template, arguments: dict[Variable, Expression]) -> None:
        self.template = template
        self.arguments = arguments

    def expand(self, caller: Frame, name: Value) -> None:
        frame = Frame(caller.records, caller.record)
        frame.values[NAME] = name
        for parameter in self.template.parameters.values():
            if parameter in self.arguments:
                frame.arguments[parameter] = (self.arguments[parameter], caller)
        if frame.record is None:
            frame.check_arguments()
        elif frame.arguments and not frame.record.location.source.is_stand_in:
            frame.record.checks.append((Frame.check_arguments, frame))
        self.template.run(frame)

    def run(self, frame: Frame) -> None:
        if frame.record:
            self.expand(frame, frame.record.name)
            frame.record.classes[self.template.name] = None
        else:
            self.expand(frame, frame.look_up(NAME))


class Message(Statement):
    """`assert condition, text;`, or without a condition, `dump text;`."""

    def __init__(self, location: Location, condition: Expression | None, text: Expression) -> None:
        self.location = location
        self.condition = condition
        self.text = text

    def run(self, frame: Frame) -> None:
        if frame.record:
            frame.record.checks.append((self._report, frame))
        else:
            self._report(frame)

    def _report(self, frame: Frame) -> None:
        if self.condition and as_int(self.condition.evaluate(frame)):
            return
        value = self.text.evaluate(frame)
        if isinstance(value, Record):
            value = value.show()
        text = value if isinstance(value, str) else show(value)
        if self.condition:
            raise TableGenError(self.location, f"assertion failed: {text}")
        frame.records.notes.append((self.location, text))


class Foreach(Statement):
    def __init__(self, variable: Variable, items: Expression, body: Template) -> None:
        self.variable = variable
        self.items = items
        self.body = body

    def run(self, frame: Frame) -> None:
        for item in as_list(flatten(self.items.evaluate(frame))):
            self.body.run(frame.binding(self.variable, item))


class If(Statement):
    def __init__(self, condition: Expression, then: Template, otherwise: Template) -> None:
        self.condition = condition
        self.then = then
        self.otherwise = otherwise

    def run(self, frame: Frame) -> None:
        (self.then if as_int(self.condition.evaluate(frame)) else self.otherwise).run(frame)


class Def(Statement):
    def __init__(self, location: Location, name: Expression | None, body: Template) -> None:
        self.location = location
        self.name = name
        self.body = body

    def run(self, frame: Frame) -> None:
        try:
            self._define(frame)
        except EvaluationError as error:
            raise TableGenError(self.location, str(error)) from None
        except TableGenError as error:
            raise error.blame(self.location) from None

    def _define(self, frame: Frame) -> None:
        records = frame.records
        name = as_string(self.name.evaluate(frame)) if self.name else records.anonymous_name()
        if records.find_def(name) or name in records.variables:
            raise EvaluationError(f"def already exists: {name}")
        record = Record(name, self.location, is_anonymous=self.name is None)
        self.body.run(Frame(records, record, frame))
        for amend in reversed(records.open_defms):
            amend(record)
        records.defs[name] = record
        for members in records.open_sets:
            members.append(record)
        if not self.location.source.is_stand_in:
            # Report mistakes now, and let `!exists` see only what precedes the def.
            for field in record.definitions:
                record[field]
        record.run_checks()


class Defm(Statement):
    """Expands multiclasses; `amendments` are the classes and lets that each new record gets."""

    def __init__(
        self, name: Expression | None, multiclasses: list[Inherit], amendments: Template
    ) -> None:
        self.name = name
        self.multiclasses = multiclasses
        self.amendments = amendments

    def run(self, frame: Frame) -> None:
        records = frame.records
        name = self.name.evaluate(frame) if self.name else records.anonymous_name()
        records.open_defms.append(lambda record: self.amendments.run(Frame(records, record, frame)))
        for multiclass in self.multiclasses:
            multiclass.expand(frame, name)
        records.open_defms.pop()
