"""Writes declarative rewrites as canonicalization patterns."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.ir.dialect import find_op
from pyopt.tablegen.ods.description import Attribute, Op, Pattern, Slot, Term
from pyopt.tablegen.python import idioms
from pyopt.tablegen.python.constraints import shown_type
from pyopt.tablegen.python.fields import Fields
from pyopt.tablegen.python.module import Module
from pyopt.tablegen.python.ops import infers_results
from pyopt.tablegen.python.predicates import Conditions, negated, type_expression
from pyopt.tablegen.python.relations import Relations
from pyopt.tablegen.python.text import (
    call,
    comment,
    identifier,
    indented,
    listed,
    numbered,
    quoted,
    snake_case,
)

_TRAILING = ("location", "returnType")
_MOST_EITHERS = 6
_BUILT_TYPES = {
    f"$_builder.get{name}Type()": name.lower()
    for name in ("I1", "I8", "I16", "I32", "I64", "Index", "F16", "BF16", "F32", "F64")
}


class _NeedsCpp(Exception):
    """The pattern cannot be written in Python."""


class _Bound:
    """What a name in a pattern stands for. `sort` is value, values, attribute or op."""

    def __init__(self, code: str, sort: str, op: Op | None = None) -> None:
        self.code = code
        self.sort = sort
        self.op = op


def write_pattern(module: Module, pattern: Pattern) -> None:
    location = module.location = pattern.location
    label = pattern.name or f"the one at {location.path}:{location.line}"
    count = sum(key.startswith(f"{label} #") for key in module.origins)  # a loop makes several
    if not module.is_new(f"{label} #{count}", location):
        return
    try:
        if pattern.needs_cpp:
            raise _NeedsCpp
        sources = _orders(pattern.source)
        if len(sources) > 2**_MOST_EITHERS:
            raise module.error(f"a pattern may use 'either' at most {_MOST_EITHERS} times")
        functions = [_PatternWriter(module, pattern).write(source) for source in sources]
    except _NeedsCpp:
        module.leave_gap(pattern.source.text.partition(".")[0], label, "pattern")
        module.add(label, [comment(f"Left to C++: the pattern {label}")])
        return
    for name, lines in functions:
        module.add(name, lines)


def _orders(term: Term) -> list[Term]:
    """`term` once for each way to order the operands that it marks with `either`."""
    lists: list[tuple[Term, ...]] = [()]
    for child in term.children:
        choices: list[tuple[Term, ...]] = []
        for order in _orders(child):
            is_either = child.kind == "either"
            choices += [order.children, order.children[::-1]] if is_either else [(order,)]
        lists = [start + choice for start in lists for choice in choices][: 2**_MOST_EITHERS + 1]
    return [Term(term.kind, term.text, term.binding, term.constraint, each) for each in lists]


class _PatternWriter:
    def __init__(self, module: Module, pattern: Pattern) -> None:
        self.module = module
        self.pattern = pattern
        self.lines: list[str] = []
        self.bound: dict[str, _Bound] = {}
        self.locals = {"fused", "support"}  # these may yet be imported
        module.unchecked = []

    def write(self, source: Term) -> tuple[str, list[str]]:
        module, pattern = self.module, self.pattern
        self._match_op(source, "op")
        for condition in pattern.conditions:
            self._check(condition)
        self._replace(module.ops[source.text])
        if module.unchecked:
            raise _NeedsCpp
        cls = module.class_of(source.text)
        name = module.fresh(
            numbered(snake_case(pattern.name or f"rewrite_{source.text}"), module.names)
        )
        benefit = "" if pattern.benefit == 1 else str(pattern.benefit)
        rewriter, result = module.use("rewrite", "Rewriter"), module.use("rewrite", "Replacement")
        return name, [
            "@" + call(f"{module.use('rewrite', 'patterns')}.on", cls, benefit=benefit),
            f"def {name}(op: {cls}, rw: {rewriter}) -> {result}:",
            *indented(self.lines),
        ]

    def _variable(self, name: str, value: str) -> str:
        name = identifier(snake_case(name), self.locals | self.module.names)
        self.locals.add(name)
        self.lines.append(f"{name} = {value}")
        return name

    def _give_up_if(self, test: str) -> None:
        self.lines += [f"if {test}:", "    return None"]

    def _require(self, test: str) -> None:
        if test != "True" and f"if {negated(test)}:" not in self.lines:
            self._give_up_if(negated(test))

    def _bind(self, name: str | None, found: _Bound) -> _Bound:
        """A name that is bound twice asks for the same thing in both places."""
        if name in self.bound:
            first = self._as_values(self.bound[name]) if found.sort != "op" else self.bound[name]
            self._give_up_if(f"{found.code} != {first.code}")
        elif name is not None:
            if not found.code.isidentifier():
                found = _Bound(self._variable(name, found.code), found.sort, found.op)
            self.bound[name] = found
        return found

    def _look_up(self, name: str | None) -> _Bound:
        symbol, _, index = (name or "").partition("__")
        if name in self.bound:
            return self.bound[name]
        found = self.bound.get(symbol)
        if found is None or found.op is None or not index.isdecimal():
            raise self.module.error(f"the pattern uses '${name or '_'}' before it is bound")
        if int(index) >= len(found.op.results):
            raise self.module.error(f"'{found.op.name}' has no result #{index}")
        return _Bound(f"{found.code}.results[{int(index)}]", "value")

    def _as_values(self, found: _Bound) -> _Bound:
        if found.op is None:
            return found
        if [result.arity for result in found.op.results] == ["single"]:
            return _Bound(f"{found.code}.result", "value")
        return _Bound(f"list({found.code}.results)", "values")

    # Matching

    def _match_op(self, term: Term, subject: str) -> None:
        op = self.module.ops[term.text]
        fields = Fields(op)
        self._bind((term.binding or "").partition("__")[0] or None, _Bound(subject, "op", op))
        if len(term.children) != len(fields.arguments):
            raise _NeedsCpp  # a derived attribute
        for child, part in zip(term.children, fields.arguments):
            if isinstance(part, Attribute):
                getter = self.module.support("attribute_of")
                self._match_attribute(child, call(getter, subject, quoted(part.name)), op, part)
                continue
            code = f"{subject}.{fields.name(part)}"
            if op.name not in self.module.classes:
                index = [each is part for each in fields.operands].index(True)
                code = call(self.module.support("operand_of"), subject, str(index))
            if part.arity == "optional" and child.kind != "variable":
                self._give_up_if(f"{code} is None")
            is_list = part.arity.startswith("variadic")
            self._match_value(child, _Bound(code, "values" if is_list else "value"))

    def _match_value(self, term: Term, found: _Bound) -> None:
        if term.kind == "op" and found.sort == "value":
            cls = self.module.class_of(term.text)
            name, _, index = (term.binding or "").partition("__")
            inner = self._variable(name or term.text.rpartition(".")[2], f"{found.code}.producer")
            self._require(f"isinstance({inner}, {cls})")
            if index.isdecimal():
                self._give_up_if(f"{found.code}.index != {int(index)}")
            self._match_op(term, inner)
            return
        found = self._bind(term.binding, found)
        if term.kind == "variadic" and found.sort == "values":
            self._give_up_if(f"len({found.code}) != {len(term.children)}")
            for position, child in enumerate(term.children):
                self._match_value(child, _Bound(f"{found.code}[{position}]", "value"))
        elif term.kind == "ConstantLikeMatcher" and found.sort == "value" and term.children:
            self._give_up_if(f"{found.code}.constant is None")
            self._match_attribute(term.children[0], f"{found.code}.constant", None, None)
        elif term.kind == "type":
            self._constrain(term, found)
        elif term.kind != "variable":
            raise self.module.error(f"an operand cannot be matched by this {term.kind}")

    def _match_attribute(
        self, term: Term, code: str, op: Op | None, part: Attribute | None
    ) -> None:
        found = self._bind(term.binding, _Bound(code, "attribute"))
        if term.kind in ("constant", "literal"):
            self._give_up_if(f"{found.code} is not {self._constant(term, op, part)}")
        elif term.kind == "attribute":
            self._constrain(term, found)
        elif term.kind != "variable":
            raise self.module.error(f"an attribute cannot be matched by this {term.kind}")

    def _constrain(self, term: Term, found: _Bound, arguments: Sequence[_Bound] = ()) -> None:
        assert term.constraint
        predicate, found = term.constraint.predicate, self._as_values(found)
        sigil = "#" if found.sort == "attribute" else "!"
        conditions = Conditions(self.module, sigil, lambda n: self._argument_at(n, arguments))
        if found.sort == "attribute":
            guard = "" if predicate.kind in ("absent", "true") else f"{found.code} is not None and "
            self._require(guard + conditions.test(predicate, found.code))
            return
        value = "value" if found.sort == "values" else found.code
        test = conditions.test(predicate, f"{value}.type" if term.kind == "type" else value)
        self._require(test if found.sort == "value" else f"all({test} for value in {found.code})")

    def _check(self, condition: Term) -> None:
        if condition.constraint is None:
            raise self.module.error("the conditions of a pattern must be constraints")
        names = [child.binding for child in condition.children] or [condition.binding]
        arguments = [self._look_up(name) for name in names]
        for argument in arguments:
            self._constrain(condition, argument, arguments)

    def _argument_at(self, position: str, arguments: Sequence[_Bound]) -> str:
        if not position.isdecimal() or int(position) >= len(arguments):
            raise self.module.error(f"a constraint uses '${position}', which it is not given")
        return self._as_values(arguments[int(position)]).code

    def _constant(self, term: Term, op: Op | None, part: Attribute | None) -> str:
        module = self.module
        constraint = part.constraint if part else term.constraint
        shown = shown_type(constraint) if constraint else ""
        if constraint and constraint.cpp_class == "UnitAttr":
            return module.ir("UNIT")
        text = f'"{term.text}"' if shown == "str" and term.text[:1] != '"' else term.text
        value = idioms.constant(text, shown, constraint.enum if constraint else None)
        if value is not None and op and part:
            cls = module.class_of(op.name)
            return call(module.support("constant"), cls, quoted(part.name), value)
        given = term.constraint
        if given is None or given.fixed_type is None or given.enum:
            raise _NeedsCpp
        shown = shown_type(given)
        value = idioms.constant(term.text, shown)
        if value is None or shown not in ("int", "bool", "float"):
            raise _NeedsCpp
        cls = module.ir("FloatAttr" if shown == "float" else "IntegerAttr")
        return call(cls, value, type_expression(module, given.fixed_type))

    # Building

    def _replace(self, root: Op) -> None:
        """The last results of the pattern replace those of the root; any others only help."""
        terms, wanted = self.pattern.results, len(root.results)
        counts = [self._result_count(term) for term in terms]
        first = len(terms)
        while first and sum(counts[first:]) < wanted:
            first -= 1
        if sum(counts[first:]) != wanted:
            raise self.module.error(f"the pattern must give {wanted} values for '{root.name}'")
        values: list[_Bound] = []
        for index, term in enumerate(terms):
            start = sum(counts[first:index])
            types = "op.types" + (
                "" if counts[index] == wanted else f"[{start}:{start + counts[index]}]"
            )
            built = self._as_values(self._build(term, types if index >= first else ""))
            values += [built] if index >= first else []
        for term in self.pattern.supplements:
            self._build(term, "")
        if any(each.sort == "attribute" for each in values):
            raise self.module.error("an attribute cannot replace a value")
        items = [each.code if each.sort == "value" else f"*{each.code}" for each in values]
        self.lines.append(f"return {values[0].code if len(values) == 1 else f'[{listed(items)}]'}")

    def _result_count(self, term: Term) -> int:
        is_whole = term.kind == "op" and "__" not in (term.binding or "")
        return len(self.module.ops[term.text].results) if is_whole else 1

    def _build(self, term: Term, types: str) -> _Bound:
        if term.kind == "variable":
            return self._look_up(term.binding)
        if term.kind == "replaceWithValue" and len(term.children) == 1:
            return self._build(term.children[0], types)
        if term.kind == "variadic":
            items = [self._as_values(self._build(child, "")).code for child in term.children]
            return _Bound(f"[{listed(items)}]", "values")
        if term.kind != "op":
            raise self.module.error(f"this {term.kind} cannot give a value")
        op = self.module.ops[term.text]
        name, _, index = (term.binding or "").partition("__")
        construction = self._construct(term, op, "" if index else types)
        code = self._variable(
            name or f"new_{op.name.rpartition('.')[2]}", f"rw.insert({construction})"
        )
        for directive in term.children:
            if directive.kind == "location":
                self.lines.append(f"{code}.location = {self._location(directive)}")
        if name:
            self.bound[name] = _Bound(code, "op", op)
        return self._look_up(term.binding) if index else _Bound(code, "op", op)

    def _construct(self, term: Term, op: Op, types: str) -> str:
        module, fields = self.module, Fields(op)
        children = [child for child in term.children if child.kind not in _TRAILING]
        arguments = [self._argument(*pair, op) for pair in zip(children, fields.arguments)]
        for directive in term.children:
            if directive.kind == "returnType":
                types = f"[{listed([self._type(child) for child in directive.children])}]"
        if op.results and not types and not self._infers_results(op, fields):
            if "type_inference" in op.hooks:
                raise _NeedsCpp
            raise module.error(f"the result types of '{op.name}' are not known; add (returnType)")
        pairs = list(zip(fields.arguments, arguments))
        if op.name in module.classes:
            named = {fields.name(part): code for part, code in pairs}
            return call(module.class_of(op.name), **named, types=types)
        operands = listed([code for part, code in pairs if isinstance(part, Slot)])
        given = listed([f"{quoted(p.name)}: {c}" for p, c in pairs if isinstance(p, Attribute)])
        build, cls = module.support("build"), module.class_of(op.name)
        return call(build, cls, f"[{operands}]", f"{{{given}}}", types=types)

    def _infers_results(self, op: Op, fields: Fields) -> bool:
        definition = None if op.name in self.module.classes else find_op(op.name)
        if definition is not None and definition.infer_types is not None:
            return True
        return infers_results(op, fields, Relations(self.module, op, fields))

    def _argument(self, term: Term, part: Slot | Attribute, op: Op) -> str:
        if isinstance(part, Attribute) and term.kind in ("constant", "literal"):
            return self._constant(term, op, part)
        found = self._as_values(self._build(term, ""))
        if isinstance(part, Attribute) != (found.sort == "attribute"):
            due = "an attribute" if isinstance(part, Attribute) else "a value"
            raise self.module.error(f"'{part.name}' of '{op.name}' must be given {due}")
        is_list = isinstance(part, Slot) and part.arity == "variadic"
        return f"[{found.code}]" if is_list and found.sort == "value" else found.code

    def _type(self, term: Term) -> str:
        if term.kind == "literal":
            if term.text.replace(" ", "") in _BUILT_TYPES:
                return type_expression(self.module, _BUILT_TYPES[term.text.replace(" ", "")])
            raise _NeedsCpp
        return f"{self._as_values(self._build(term, '')).code}.type"

    def _location(self, directive: Term) -> str:
        places = [
            call(self.module.ir("NameLocation"), quoted(child.text))
            if child.kind == "literal"
            else f"{self._look_up(child.binding).code}.location"
            for child in directive.children
        ]
        return call(self.module.ir("fused"), f"[{listed(places)}]")
