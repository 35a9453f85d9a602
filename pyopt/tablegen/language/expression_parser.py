"""Parses types and values, resolving each name as it is read."""

from __future__ import annotations

from pyopt.hints import Callable, TypeVar
from pyopt.tablegen.language import expressions, operators
from pyopt.tablegen.language.expressions import (
    Constant,
    FieldUse,
    Form,
    GlobalUse,
    VariableUse,
    call,
)
from pyopt.tablegen.language.lexer import Lexer
from pyopt.tablegen.language.records import (
    Expression,
    Frame,
    Records,
    Template,
    Variable,
    as_record,
)
from pyopt.tablegen.language.source import Location, TableGenError
from pyopt.tablegen.language.values import Bits, Type, Value, as_list

T = TypeVar("T")

_KEYWORD_VALUES = {"true": 1, "false": 0, "?": None}
_MAX_WIDTH = 1 << 16


class Scope:
    """The names a block declares. The fields of a record hide its template arguments."""

    __slots__ = ("template", "variables")

    def __init__(self, *variables: Variable, template: Template | None = None) -> None:
        self.variables = {variable.name: variable for variable in variables}
        self.template = template


class ExpressionParser:
    def __init__(self, records: Records, lexer: Lexer) -> None:
        self.records = records
        self.lexer = lexer
        self.scopes: list[Scope] = []
        self.own_name: str | None = None  # a def may mention itself
        self.name_uses = 0  # how often NAME has been read

    def separated(self, parse_item: Callable[[], T], close: str) -> list[T]:
        """Items between commas, up to and including `close`."""
        items = []
        while not self.lexer.accept(close):
            items.append(parse_item())
            if self.lexer.kind != close and not self.lexer.accept(","):
                raise self.lexer.error(f"expected ',' or '{close}'")
        return items

    def parse_type(self) -> Type:
        lexer = self.lexer
        kind = lexer.kind
        if kind == "name":
            alias = self.records.type_aliases.get(lexer.text)
            if alias is None:
                return Type(self.parse_class_name().name)
            lexer.advance()
            return alias
        if kind not in ("bit", "bits", "int", "string", "code", "dag", "list"):
            raise lexer.error("expected a type")
        lexer.advance()
        if kind == "list":
            return Type(kind, self._parse_type_argument())
        if kind != "bits":
            return Type("string" if kind == "code" else kind)
        lexer.expect("<")
        width = lexer.number
        if lexer.kind != "number" or not 0 <= width <= _MAX_WIDTH:
            raise lexer.error(f"expected a width of at most {_MAX_WIDTH}")
        lexer.advance()
        lexer.expect(">")
        return Type(kind, width=width)

    def _parse_type_argument(self) -> Type:
        self.lexer.expect("<")
        type = self.parse_type()
        self.lexer.expect(">")
        return type

    def parse_class_name(self) -> Template:
        location, name = self.lexer.location, self.lexer.expect("name")
        if template := self.records.find_class(name):
            return template
        raise TableGenError(location, f"couldn't find class '{name}'")

    def parse_arguments(self, template: Template, location: Location) -> dict[Variable, Expression]:
        """The template arguments, if any, that follow the name of a class or multiclass."""
        lexer = self.lexer
        parameters = list(template.parameters.values())
        given: dict[Variable, Expression] = {}

        def parse_argument() -> None:
            if lexer.kind == "name" and lexer.next_character() == "=":
                parameter = template.parameters.get(lexer.text)
                if parameter is None:
                    raise lexer.error(f"'{template.name}' has no template argument '{lexer.text}'")
                lexer.advance()
                lexer.advance()
            elif len(given) < len(parameters):
                parameter = parameters[len(given)]
            else:
                raise lexer.error(f"too many template arguments for '{template.name}'")
            if parameter in given:
                raise lexer.error(f"template argument '{parameter.name}' is given twice")
            given[parameter] = self.parse_value()

        if lexer.accept("<"):
            self.separated(parse_argument, ">")
        for parameter in parameters:
            if parameter not in given and parameter.default is None:
                message = f"missing template argument '{parameter.name}' of '{template.name}'"
                raise TableGenError(location, message)
        return given

    def parse_value(self, is_name: bool = False) -> Expression:
        """A value, or with `is_name` the name of a def, where unbound words are plain text."""
        lexer = self.lexer
        first = self._parse_suffixed(is_name, is_pasted=False)
        if lexer.kind != "#" and not is_name:
            return first
        parts = [first]
        while lexer.accept("#") and lexer.kind not in (":", ";", "{"):
            parts.append(self._parse_suffixed(is_name, is_pasted=True))
        return expressions.paste(first.location, parts)

    def _parse_suffixed(self, is_name: bool, is_pasted: bool) -> Expression:
        lexer = self.lexer
        value = self._parse_word(is_name, is_pasted) if lexer.kind == "name" else self._parse_atom()
        while True:
            if lexer.accept("."):
                value = self._parse_field_access(value)
            elif lexer.accept("["):
                value = call(value.location, expressions.subscript, value, self._parse_subscript())
            elif not is_name and lexer.accept("{"):
                value = call(value.location, expressions.select_bits, value, self.parse_ranges("}"))
            else:
                return value

    def _parse_field_access(self, owner: Expression) -> Expression:
        field = self.lexer.expect("name")
        return call(owner.location, lambda record: as_record(record)[field], owner)

    def _parse_subscript(self) -> Expression:
        first = self.parse_range()
        if self.lexer.accept("]"):
            return first
        self.lexer.expect(",")
        return call(first.location, expressions.flatten, first, self.parse_ranges("]"))

    def parse_ranges(self, close: str) -> Expression:
        """A list of numbers, given singly and as ranges."""
        location = self.lexer.location
        return call(location, expressions.flatten, *self.separated(self.parse_range, close))

    def parse_range(self) -> Expression:
        """`a...b` or `a-b` as a list, or else a plain value."""
        lexer = self.lexer
        first = self.parse_value()
        if lexer.accept("...") or lexer.accept("-"):
            last = self.parse_value()
        elif lexer.kind == "number" and lexer.text.startswith("-"):
            last = Constant(lexer.location, -lexer.number)
            lexer.advance()
        else:
            return first
        return call(first.location, expressions.inclusive_range, first, last)

    def _parse_word(self, is_name: bool, is_pasted: bool) -> Expression:
        lexer = self.lexer
        location, name = lexer.location, lexer.text
        if lexer.next_character() == "<":
            template = self.parse_class_name()
            arguments = self.parse_arguments(template, location)
            return expressions.instance(location, template, arguments)
        lexer.advance()
        self.name_uses += name == "NAME"
        for scope in reversed(self.scopes):
            if name in scope.variables:
                return VariableUse(location, scope.variables[name])
            if scope.template and name in scope.template.fields:
                return FieldUse(location, name)
            if scope.template and name in scope.template.parameters:
                return VariableUse(location, scope.template.parameters[name])
        if is_name and lexer.kind not in (".", "["):
            return Constant(location, name)
        records = self.records
        if is_pasted or name in records.variables or name == self.own_name:
            return GlobalUse(location, name)
        if name in records.defs or ("def", name) in records.deferred:
            return GlobalUse(location, name)
        raise TableGenError(location, f"variable not defined: '{name}'")

    def _parse_atom(self) -> Expression:
        lexer = self.lexer
        location, kind, text, number = lexer.location, lexer.kind, lexer.text, lexer.number
        lexer.advance()
        match kind:
            case "text":
                while lexer.kind == "text":
                    text += lexer.expect("text")
                return Constant(location, text)
            case "number":
                return Constant(location, number)
            case "binary":
                return Constant(location, Bits.of(number, len(text) - len("0b")))
            case "true" | "false" | "?":
                return Constant(location, _KEYWORD_VALUES[kind])
            case "[":
                items = call(location, lambda *items: items, *self.separated(self.parse_value, "]"))
                if lexer.kind != "<":
                    return items
                return call(location, Type("list", self._parse_type_argument()).convert, items)
            case "{":
                return call(location, expressions.make_bits, *self.separated(self.parse_value, "}"))
            case "(":
                head = self._parse_dag_item()
                return expressions.dag(location, [head, *self.separated(self._parse_dag_item, ")")])
            case "!name":
                return self._parse_operator(location, operators.OLD_SPELLINGS.get(text, text))
        raise TableGenError(location, "expected a value")

    def _parse_dag_item(self) -> tuple[Expression, str | None]:
        lexer = self.lexer
        if lexer.kind == "$name":
            return Constant(lexer.location, None), lexer.expect("$name")
        return self.parse_value(), lexer.expect("$name") if lexer.accept(":") else None

    def _parse_operator(self, location: Location, name: str) -> Expression:
        type = self._parse_type_argument() if self.lexer.kind == "<" else None
        self.lexer.expect("(")

        def parse_operands(fewest: int, most: int) -> list[Expression]:
            operands = self.separated(self.parse_value, ")")
            if not fewest <= len(operands) <= most:
                raise TableGenError(location, f"wrong number of operands for !{name}")
            return operands

        if type and name in operators.TYPED:
            function, fewest, most = operators.TYPED[name]
            operands = parse_operands(fewest, most)
            return Form(
                location,
                lambda frame: function(
                    frame.records, type, *[operand.evaluate(frame) for operand in operands]
                ),
            )
        if type:
            raise TableGenError(location, f"!{name} takes no type")
        if name in operators.PLAIN:
            function, fewest, most = operators.PLAIN[name]
            return call(location, function, *parse_operands(fewest, most))
        match name:
            case "if":
                condition, then, otherwise = parse_operands(3, 3)
                cases = [(condition, then), (Constant(location, 1), otherwise)]
            case "cond":
                cases = self.separated(self._parse_case, ")")
            case "foreach" | "filter":
                return self._parse_comprehension(location, name)
            case "foldl":
                return self._parse_fold(location)
            case _ if name in operators.TYPED:
                raise TableGenError(location, f"expected a type after !{name}")
            case _:
                raise TableGenError(location, f"unknown operator !{name}")
        return Form(location, lambda frame: operators.choose(frame, cases))

    def _parse_case(self) -> tuple[Expression, Expression]:
        condition = self.parse_value()
        self.lexer.expect(":")
        return condition, self.parse_value()

    def _before_comma(self, item: T) -> T:
        self.lexer.expect(",")
        return item

    def _parse_last_operand(self, *variables: Variable) -> Expression:
        self.scopes.append(Scope(*variables))
        body = self.parse_value()
        self.scopes.pop()
        self.lexer.expect(")")
        return body

    def _parse_comprehension(self, location: Location, name: str) -> Expression:
        variable = Variable(self._before_comma(self.lexer.expect("name")))
        items = self._before_comma(self.parse_value())
        body = self._parse_last_operand(variable)
        apply = operators.map_items if name == "foreach" else operators.filter_items
        return Form(location, lambda frame: apply(frame, variable, items.evaluate(frame), body))

    def _parse_fold(self, location: Location) -> Expression:
        start, items = [self._before_comma(self.parse_value()) for _ in range(2)]
        total, item = [Variable(self._before_comma(self.lexer.expect("name"))) for _ in range(2)]
        body = self._parse_last_operand(total, item)

        def compute(frame: Frame) -> Value:
            result = start.evaluate(frame)
            for value in as_list(items.evaluate(frame)):
                result = body.evaluate(frame.binding(total, result).binding(item, value))
            return result

        return Form(location, compute)
