"""Parses statements, and runs each as soon as it is outside every loop and multiclass."""

from __future__ import annotations

import sys

from pyopt.hints import Callable, Sequence
from pyopt.tablegen.language.expression_parser import ExpressionParser, Scope
from pyopt.tablegen.language.expressions import Constant, Form, VariableUse, paste
from pyopt.tablegen.language.includes import Includes
from pyopt.tablegen.language.lexer import Lexer
from pyopt.tablegen.language.records import (
    NAME,
    Expression,
    Frame,
    Record,
    Records,
    Template,
    Variable,
)
from pyopt.tablegen.language.source import EvaluationError, Location, Source, TableGenError
from pyopt.tablegen.language.statements import (
    Declare,
    Def,
    Defm,
    Foreach,
    If,
    Inherit,
    Let,
    Message,
    Statement,
)
from pyopt.tablegen.language.values import Value

_RECURSION_LIMIT = 4000
_MAX_INCLUDE_DEPTH = 100


def read_records(
    path: str,
    include_directories: Sequence[str] = (),
    macros: Sequence[str] = (),
    text: str | None = None,
) -> Records:
    """Reads the file at `path`, or `text` under that name. Raises `TableGenError`."""
    try:
        source = Source.read(path) if text is None else Source(path, text)
    except OSError as error:
        start = Location(Source(path, ""), 0)
        raise TableGenError(start, f"cannot read the file: {error.strerror}") from None
    includes = Includes(include_directories, macros)

    def parse_deferred(records: Records, start: Location) -> None:
        StatementParser(records, includes, start).parse_statement()

    records = Records(parse_deferred)
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    try:
        StatementParser(records, includes, Location(source, 0)).parse_until("end")
    finally:
        sys.setrecursionlimit(limit)
    return records


class StatementParser(ExpressionParser):
    def __init__(self, records: Records, includes: Includes, start: Location) -> None:
        super().__init__(records, Lexer(start, includes.macros))
        self._includes = includes
        self._include_depth = 0
        self._lets: list[Let] = []
        self._block: Template | None = None  # collects statements that cannot run yet
        self._in_multiclass = False

    def parse_until(self, close: str) -> None:
        while not self.lexer.accept(close):
            location = self.lexer.location
            try:
                self.parse_statement()
            except EvaluationError as error:
                raise TableGenError(location, str(error)) from None
            except RecursionError:
                raise TableGenError(location, "nesting or recursion is too deep") from None

    def parse_statement(self) -> None:
        keyword = self.lexer.kind
        if keyword not in _STATEMENTS:
            raise self.lexer.error("expected a statement, such as 'class', 'def' or 'let'")
        if self._block and keyword in ("class", "multiclass", "defset", "deftype"):
            raise self.lexer.error(f"'{keyword}' is not allowed inside a multiclass, foreach or if")
        self.lexer.advance()
        _STATEMENTS[keyword](self)

    def _emit(self, statement: Statement) -> None:
        if self._block:
            self._block.body.append(statement)
        else:
            statement.run(Frame(self.records))

    def _parse_group(self, scope: Scope) -> None:
        """One statement, or several in braces."""
        self.scopes.append(scope)
        if self.lexer.accept("{"):
            self.parse_until("}")
        else:
            self.parse_statement()
        self.scopes.pop()

    def _parse_block(self, block: Template, scope: Scope) -> Template:
        outer, self._block = self._block, block
        self._parse_group(scope)
        self._block = outer
        return block

    def _parse_include(self) -> None:
        lexer = self.lexer
        if lexer.kind != "text":
            raise lexer.error("expected a file name after 'include'")
        if self._include_depth == _MAX_INCLUDE_DEPTH:
            raise lexer.error("includes nest too deeply; is an include guard missing?")
        if source := self._includes.open(lexer.text, lexer.source, self.records):
            self.lexer = Lexer(Location(source, 0), self._includes.macros)
            self._include_depth += 1
            self.parse_until("end")
            self._include_depth -= 1
            self.lexer = lexer
        lexer.advance()  # only now, since a directive here may test what the file defined

    def _parse_class(self) -> None:
        location, name = self.lexer.location, self.lexer.expect("name")
        template = self.records.find_class(name) or Template(name)
        if template.is_defined:
            raise TableGenError(location, f"class '{name}' is already defined")
        self.records.classes[name] = template
        template.is_defined = self.lexer.kind != ";"
        self.scopes.append(Scope(NAME, template=template))
        self._parse_parameters(template)
        self._parse_record_body(template)
        self.scopes.pop()

    def _parse_parameters(self, template: Template) -> None:
        def parse_parameter() -> None:
            type = self.parse_type()
            if self.lexer.kind == "name" and self.lexer.text in template.parameters:
                raise self.lexer.error(f"template argument '{self.lexer.text}' is already defined")
            name = self.lexer.expect("name")
            default = self.parse_value() if self.lexer.accept("=") else None
            template.parameters[name] = Variable(name, type, default)

        if self.lexer.accept("<"):
            self.separated(parse_parameter, ">")

    def _parse_parent(self, template: Template) -> None:
        location, parent = self.lexer.location, self.parse_class_name()
        if parent is template or template.name in parent.ancestors:
            raise TableGenError(location, f"class '{template.name}' inherits from itself")
        template.body.append(Inherit(parent, self.parse_arguments(parent, location)))
        template.fields.update(parent.fields)
        template.ancestors |= {parent.name, *parent.ancestors}

    def _parse_record_body(self, template: Template) -> None:
        lexer = self.lexer
        if lexer.accept(":"):
            self._parse_parent(template)
            while lexer.accept(","):
                self._parse_parent(template)
        for let in self._lets:
            self._add_let(template, let)
        if lexer.accept(";"):
            return
        if not lexer.accept("{"):
            raise lexer.error("expected '{' to start a body, or ';'")
        self.scopes.append(Scope())
        while not lexer.accept("}"):
            self._parse_body_item(template)
        self.scopes.pop()
        lexer.accept(";")

    def _add_let(self, template: Template, let: Let) -> None:
        if let.name not in template.fields:
            raise let.unknown_field()
        template.body.append(let)

    def _parse_body_item(self, template: Template) -> None:
        lexer = self.lexer
        if lexer.accept("defvar"):
            self._parse_defvar()
        elif lexer.accept("assert"):
            template.body.append(self._parse_message(has_condition=True))
        elif lexer.accept("dump"):
            template.body.append(self._parse_message(has_condition=False))
        elif lexer.accept("let"):
            self._add_let(template, self._parse_binding("{", "}"))
            lexer.expect(";")
        else:
            lexer.accept("field")
            type = self.parse_type()
            location, name = lexer.location, lexer.expect("name")
            template.fields.setdefault(name, type)
            value = self.parse_value() if lexer.accept("=") else Constant(location, None)
            template.body.append(Declare(name, type, value))
            lexer.expect(";")

    def _parse_binding(self, open: str = "<", close: str = ">") -> Let:
        location, name = self.lexer.location, self.lexer.expect("name")
        bits = self.parse_ranges(close) if self.lexer.accept(open) else None
        self.lexer.expect("=")
        return Let(location, name, bits, self.parse_value())

    def _parse_message(self, has_condition: bool) -> Message:
        location = self.lexer.location
        condition = self._before_comma(self.parse_value()) if has_condition else None
        message = Message(location, condition, self.parse_value())
        self.lexer.expect(";")
        return message

    def _parse_assert(self) -> None:
        self._emit(self._parse_message(has_condition=True))

    def _parse_dump(self) -> None:
        self._emit(self._parse_message(has_condition=False))

    def _parse_record_name(self) -> Expression | None:
        """The name of a def or defm. In a multiclass it starts with NAME unless it uses NAME."""
        if self.lexer.kind in (":", ";", "{"):
            return None
        start = self.lexer.location
        uses_before = self.name_uses
        name = self.parse_value(is_name=True)
        if self._in_multiclass and self.name_uses == uses_before:
            return paste(start, [VariableUse(start, NAME), name])
        return name

    def _parse_def(self) -> None:
        location = self.lexer.location
        self.own_name = self.lexer.text if self.lexer.kind == "name" else None
        name = self._parse_record_name()
        body = Template("")
        self.scopes.append(Scope(template=body))
        self._parse_record_body(body)
        self.scopes.pop()
        self.own_name = None
        self._emit(Def(location, name, body))

    def _parse_multiclass_use(self) -> Inherit:
        location, name = self.lexer.location, self.lexer.expect("name")
        template = self.records.multiclasses.get(name)
        if template is None:
            raise TableGenError(location, f"couldn't find multiclass '{name}'")
        return Inherit(template, self.parse_arguments(template, location))

    def _parse_multiclass(self) -> None:
        lexer = self.lexer
        location, template = lexer.location, Template(lexer.expect("name"))
        if template.name in self.records.multiclasses:
            raise TableGenError(location, f"multiclass '{template.name}' is already defined")
        self.scopes.append(Scope(NAME, template=template))
        self._parse_parameters(template)
        while lexer.accept("," if template.body else ":"):
            template.body.append(self._parse_multiclass_use())
        if lexer.kind == "{":
            self._in_multiclass = True
            self._parse_block(template, Scope())
            self._in_multiclass = False
            lexer.accept(";")
        else:
            lexer.expect(";")
        self.scopes.pop()
        self.records.multiclasses[template.name] = template

    def _parse_defm(self) -> None:
        lexer = self.lexer
        location, name = lexer.location, self._parse_record_name()
        if name is None and self._in_multiclass:
            fresh = Form(location, lambda frame: frame.records.anonymous_name())
            name = paste(location, [VariableUse(location, NAME), fresh])
        lexer.expect(":")
        multiclasses, amendments = [self._parse_multiclass_use()], Template("")
        while lexer.accept(","):
            if amendments.body or self.records.find_class(lexer.text):
                self._parse_parent(amendments)
            else:
                multiclasses.append(self._parse_multiclass_use())
        lexer.expect(";")
        amendments.body += self._lets
        self._emit(Defm(name, multiclasses, amendments))

    def _parse_let(self) -> None:
        outer = self._lets
        self._lets = outer + self.separated(self._parse_binding, "in")
        self._parse_group(Scope())
        self._lets = outer

    def _parse_foreach(self) -> None:
        lexer = self.lexer
        variable = Variable(lexer.expect("name"))
        lexer.expect("=")
        items = self.parse_ranges("}") if lexer.accept("{") else self.parse_range()
        lexer.expect("in")
        self._emit(Foreach(variable, items, self._parse_block(Template(""), Scope(variable))))

    def _parse_if(self) -> None:
        condition = self.parse_value()
        self.lexer.expect("then")
        then, otherwise = self._parse_block(Template(""), Scope()), Template("")
        if self.lexer.accept("else"):
            self._parse_block(otherwise, Scope())
        self._emit(If(condition, then, otherwise))

    def _parse_defvar(self) -> None:
        location, name = self.lexer.location, self.lexer.expect("name")
        self.lexer.expect("=")
        value = self.parse_value()
        self.lexer.expect(";")
        if not self.scopes:
            self._define_global(location, name, value.evaluate(Frame(self.records)))
        elif name in self.scopes[-1].variables:
            raise TableGenError(location, f"local variable '{name}' already exists")
        else:
            self.scopes[-1].variables[name] = Variable(name, default=value)

    def _define_global(self, location: Location, name: str, value: Value) -> None:
        if name in self.records.variables or self.records.find_def(name):
            raise TableGenError(location, f"def or global variable '{name}' already exists")
        self.records.variables[name] = value

    def _parse_defset(self) -> None:
        type = self.parse_type()
        location, name = self.lexer.location, self.lexer.expect("name")
        self.lexer.expect("=")
        self.lexer.expect("{")
        members: list[Record] = []
        self.records.open_sets.append(members)
        self.parse_until("}")
        self.records.open_sets.pop()
        self._define_global(location, name, type.convert(tuple(members)))

    def _parse_deftype(self) -> None:
        location, name = self.lexer.location, self.lexer.expect("name")
        if name in self.records.type_aliases or self.records.find_class(name):
            raise TableGenError(location, f"type '{name}' already exists")
        self.lexer.expect("=")
        self.records.type_aliases[name] = self.parse_type()
        self.lexer.expect(";")


_STATEMENTS: dict[str, Callable[[StatementParser], None]] = {
    "assert": StatementParser._parse_assert,
    "class": StatementParser._parse_class,
    "def": StatementParser._parse_def,
    "defm": StatementParser._parse_defm,
    "defset": StatementParser._parse_defset,
    "deftype": StatementParser._parse_deftype,
    "defvar": StatementParser._parse_defvar,
    "dump": StatementParser._parse_dump,
    "foreach": StatementParser._parse_foreach,
    "if": StatementParser._parse_if,
    "include": StatementParser._parse_include,
    "let": StatementParser._parse_let,
    "multiclass": StatementParser._parse_multiclass,
}
