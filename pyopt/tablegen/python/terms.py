"""Writes TypeDefs and AttrDefs."""

from __future__ import annotations

from pyopt.define.terms import DialectAttribute, DialectType
from pyopt.syntax.format.reader import DIRECTIVE, VARIABLE, FormatError, Node
from pyopt.tablegen.ods.description import Definition, Parameter
from pyopt.tablegen.python import formats, idioms
from pyopt.tablegen.python.constraints import annotation, enum_annotation, enum_codec
from pyopt.tablegen.python.module import Module
from pyopt.tablegen.python.predicates import CLASSES, Conditions, negated, term_class
from pyopt.tablegen.python.text import (
    call,
    docstring,
    identifier,
    indented,
    paragraphs,
    quoted,
    snake_case,
)

# For each kind of parameter: its codec, and the Python type of its values.
_CODECS = {
    "integer": ("INTEGER", "int"),
    "bool": ("BOOLEAN", "bool"),
    "string": ("STRING", "str"),
    "type": ("TYPE", "Type"),
    "attribute": ("ATTRIBUTE", "Attribute"),
    "cpp": ("ATTRIBUTE", "object"),
    "float": ("FLOAT", "Float"),
    "affine_map": ("AFFINE_MAP", "AffineMap"),
}
_ELEMENT_INTERFACES = {
    "MemRefElementTypeInterface": "is_memref_element",
    "VectorElementTypeInterface": "is_vector_element",
}
_RESERVED = {*dir(DialectType), *dir(DialectAttribute), "parameter", "list_of", "support", "text"}
_RESERVED |= {"classmethod", "frozenset"}


def parameter_names(term: Definition) -> dict[str, str]:
    names: dict[str, str] = {}
    for parameter in term.parameters:
        name = identifier(snake_case(parameter.name), {*_RESERVED, *names.values()})
        names[parameter.name] = "type" if parameter.is_self_type else name
    return names


def _written_parameters(term: Definition) -> list[Parameter]:
    return [parameter for parameter in term.parameters if not parameter.is_self_type]


def _format(term: Definition) -> str | None:
    """None if it needs C++. A wrapper of one type is all but always written `<type>`."""
    parameters = _written_parameters(term)
    if term.assembly_format is None or term.custom_directives:
        if [(each.kind, each.is_array) for each in parameters] == [("type", False)]:
            return f"`<` qualified(${parameters[0].name}) `>`"
        return None if parameters or "custom_format" in term.hooks else ""
    if any(each.kind == "cpp" or (each.has_custom_syntax and not term.enum) for each in parameters):
        return None
    return term.assembly_format


def is_unparsed(term: Definition) -> bool:
    return _format(term) is None


def write_term(module: Module, term: Definition) -> None:
    if term.spelling in module.classes and term.spelling not in module.started:
        module.started.add(term.spelling)
        outer = module.location, module.unchecked
        module.location, module.unchecked = term.location, []
        try:
            _TermWriter(module, term).write()
        except FormatError as error:
            raise module.error(f"in the syntax of '{term.spelling}': {error}") from None
        module.location, module.unchecked = outer


class _TermWriter:
    def __init__(self, module: Module, term: Definition) -> None:
        self.module = module
        self.term = term
        self.names = parameter_names(term)
        self.format = _format(term)
        self.nodes = formats.read(self.format or "")
        self.has_type = any(parameter.is_self_type for parameter in term.parameters)

    def write(self) -> None:
        module, term = self.module, self.term
        dialect, name = term.name.partition(".")[0], module.classes[term.spelling]
        fields = [self._field(parameter) for parameter in term.parameters]
        checks = [line for parameter in term.parameters for line in self._check(parameter)]
        if self.format is None:
            fields.append(f"text: str = {self._declare(self._codec_named('STRING'), quoted(''))}")
            module.leave_gap(dialect, term.spelling, "parse_body")
        elif syntax := self._syntax():
            fields.append(f"syntax = {quoted(syntax)}")
        if "verifier" in term.hooks or module.unchecked:
            module.leave_gap(dialect, term.spelling, "problem", *module.unchecked)
        body = paragraphs(
            docstring(term.summary, term.description),
            module.gap_comments(term.spelling) + fields,
            self._syntax_methods(),
            checks and ["def problem(self) -> str | None:", *indented([*checks, "return None"])],
            *self._answers(),
        )
        base = module.use("define.terms", "DialectType" if term.is_type else "DialectAttribute")
        has_code = any(line and not line.startswith("#") for line in body)
        head = f"class {call(name, base, name=quoted(term.name))}:"
        module.add(name, [head, *indented(body if has_code else [*body, "pass"])])

    def _answers(self) -> list[list[str]]:
        """The methods that follow from the definition's flags and interfaces."""
        methods = [
            [f"def {_ELEMENT_INTERFACES[trait.name]}(self) -> bool:", "    return True"]
            for trait in self.term.traits
            if trait.name in _ELEMENT_INTERFACES
        ]
        alias = ["def alias_name(self) -> str:", "    return self.mnemonic"]
        return [*methods, alias] if self.term.has_alias else methods

    def _codec_named(self, name: str) -> str:
        is_own = name in ("FLOAT", "AFFINE_MAP")
        return self.module.support(name) if is_own else self.module.use("define.terms", name)

    def _declare(self, codec: str, default: str, key: str = "") -> str:
        return call(self.module.use("define.terms", "parameter"), codec, name=key, default=default)

    def _field(self, parameter: Parameter) -> str:
        module, name = self.module, self.names[parameter.name]
        codec, shown = self._codec(parameter)
        if parameter.is_array:
            codec, shown = call(module.use("define.terms", "list_of"), codec), f"Sequence[{shown}]"
        default = ""
        if parameter.is_self_type:
            default = module.ir("NONE")
        elif self.format is None:
            default = "None"
        elif parameter.default is not None:
            default = self._default(parameter, shown)
        key = "" if name == parameter.name or parameter.is_self_type else quoted(parameter.name)
        hint = annotation(module, shown) + (" | None" if default == "None" else "")
        return f"{name}: {hint} = {self._declare(codec, default, key)}"

    def _default(self, parameter: Parameter, shown: str) -> str:
        code = parameter.default or ""
        if code.endswith("()") and "optional" not in code and shown in ("int", "bool", "str"):
            code = '""' if shown == "str" else "0"
        enum = (
            parameter.constraint.enum if parameter.kind == "enum" and parameter.constraint else None
        )
        if enum and code.endswith("()"):
            code = "" if "optional" in code else "0"
        return idioms.constant(code, shown, None if parameter.is_array else enum) or "None"

    def _codec(self, parameter: Parameter) -> tuple[str, str]:
        module, constraint = self.module, parameter.constraint
        if parameter.kind == "enum" and constraint and constraint.enum:
            codec = enum_codec(module, constraint.enum, is_parameter=not self.term.enum)
            return codec, enum_annotation(constraint.enum)
        codec, shown = _CODECS[parameter.kind]
        if constraint and constraint.definition:
            spelling = ("!" if parameter.kind == "type" else "#") + constraint.definition
            cls = term_class(module, spelling)
            is_defined_yet = spelling not in module.classes or any(
                b.name == cls for b in module.blocks
            )
            if is_defined_yet:
                stripped = "" if self._is_qualified(parameter) else "True"
                return call(module.support("term_of"), cls, stripped=stripped), cls
        elif constraint and constraint.cpp_class in CLASSES:
            cls = CLASSES[constraint.cpp_class]
            return call(module.support("term_of"), module.ir(cls)), cls
        return self._codec_named(codec), shown

    def _is_qualified(self, parameter: Parameter) -> bool:
        inside = [n.children for n in formats.walk(self.nodes) if n.text == "qualified"]
        names = [node.text for nodes in inside for node in formats.walk(nodes)]
        return parameter.name in names or "params" in names

    def _check(self, parameter: Parameter) -> list[str]:
        constraint, subject = parameter.constraint, f"self.{self.names[parameter.name]}"
        if not constraint or constraint.definition or parameter.is_array or self.format is None:
            return []
        conditions = Conditions(self.module, "!" if parameter.kind == "type" else "#")
        conditions.known = {constraint.cpp_class} & CLASSES.keys()
        test = conditions.test(constraint.predicate, subject)
        if test == "True":
            return []
        guard = "" if parameter.default is None else f"{subject} is not None and "
        message = f"failed to verify '{parameter.name}': {constraint.summary}"
        return [f"if {guard}{negated(test)}:", f"    return {quoted(message)}"]

    def _syntax(self) -> str:
        written = [each.name for each in _written_parameters(self.term)]
        nodes = formats.walk(self.nodes)
        for node in nodes:
            if node.kind == VARIABLE and node.text not in self.names:
                raise FormatError(f"${node.text} is not a parameter")
            if node.kind == DIRECTIVE and node.text not in ("params", "struct", "qualified"):
                raise FormatError(f"'{node.text}' is not a directive of types and attributes")
        shown = {node.text for node in nodes if node.kind in (VARIABLE, DIRECTIVE)}
        for name in written:
            if name not in shown and "params" not in shown:
                raise FormatError(f"${name} is missing")

        def rename(node: Node) -> str | None:
            if node.kind == DIRECTIVE and node.text == "params" and self.has_type:
                return call("qualified", *[f"${self.names[name]}" for name in written])
            return f"${self.names[node.text]}" if node.kind == VARIABLE else None

        return formats.written(self.nodes, rename)

    def _syntax_methods(self) -> list[str]:
        if self.format is not None and not self.has_type:
            return []
        module, cls = self.module, self.module.classes[self.term.spelling]
        parser = module.use("syntax", "AttributeParser")
        type = f"p.attribute_type or {module.ir('NONE')}" if self.has_type else ""
        head = ["@classmethod", f"def parse_body(cls, p: {parser}) -> {cls}:"]
        if self.format is not None:
            kept = {name: f"read.{name}" for name in self.names.values() if name != "type"}
            steps = ["read = super().parse_body(p)", f"return {call('cls', **kept, type=type)}"]
            return head + indented(steps if self.nodes else steps[1:])
        text = call(module.support("unparsed_body"), "p")
        return [
            *head,
            f"    return {call('cls', text=text, type=type)}",
            "",
            f"def print_body(self, p: {module.use('syntax', 'AttributePrinter')}) -> None:",
            "    p.write(self.text)",
        ]
