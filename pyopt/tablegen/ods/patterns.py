"""Describes declarative rewrites: `Pat<>` and `Pattern<>`."""

from __future__ import annotations

from pyopt.tablegen.language import Dag, Record, Value
from pyopt.tablegen.ods import cpp
from pyopt.tablegen.ods.constraints import Constraints
from pyopt.tablegen.ods.description import Pattern, Term

_TRAILING_DIRECTIVES = ("location", "returnType")
_DIRECTIVES = ("ConstantLikeMatcher", "either", "replaceWithValue", "variadic")
_CONSTRAINT_KINDS = {
    "TypeConstraint": "type",
    "AttrConstraint": "attribute",
    "PropConstraint": "attribute",
    "Constraint": "condition",
}
_MAX_TERMS = 10_000


def describe_pattern(record: Record, constraints: Constraints) -> Pattern:
    reader = _TermReader(record, constraints)
    source = reader.term(record.get("sourcePattern"), None)
    if source.kind != "op":
        raise record.error("the source of a pattern must be an op")
    results, conditions, supplements = [
        tuple(reader.term(dag, None) for dag in record.items(field))
        for field in ("resultPatterns", "constraints", "supplementalPatterns")
    ]
    matched = _walk(source)
    bound = {_symbol(term) for term in matched}
    built = [term for root in (*results, *supplements, *conditions) for term in _walk(root)]
    bound |= {_symbol(term) for term in built if term.kind != "variable"}
    for term in built:
        if term.kind == "variable" and _symbol(term) not in bound:
            raise record.error(f"the pattern uses '${term.binding}', which nothing binds")
    added = record.dag("benefitDelta").arguments
    if len(added) != 1 or not isinstance(added[0], int):
        raise record.error("addBenefit takes one integer")
    return Pattern(
        name=None if record.is_anonymous else record.name,
        location=record.location,
        source=source,
        results=results,
        conditions=conditions,
        supplements=supplements,
        benefit=sum(term.kind == "op" for term in matched) + added[0],
    )


def _walk(term: Term) -> list[Term]:
    return [term, *[inner for child in term.children for inner in _walk(child)]]


def _symbol(term: Term) -> str:
    """`$op__1` is the second result of `$op`."""
    return (term.binding or "").partition("__")[0]


class _TermReader:
    def __init__(self, pattern: Record, constraints: Constraints) -> None:
        self._pattern = pattern
        self._constraints = constraints
        self._count = 0

    def term(self, value: Value, binding: str | None) -> Term:
        self._count += 1
        if self._count > _MAX_TERMS:
            raise self._pattern.error("the pattern is too large")
        binding = None if binding == "_" else binding
        if value is None:
            return Term("variable", binding=binding)
        if isinstance(value, str | int):
            return Term("literal", str(value), binding)
        head = value.operator if isinstance(value, Dag) else value
        if not isinstance(head, Record):
            raise self._pattern.error("a pattern may hold only records, dags and literals")
        term = self._head(head)
        term.binding = binding
        if isinstance(value, Dag):
            term.binding = value.name or binding
            term.children = tuple([self.term(*pair) for pair in zip(value.arguments, value.names)])
        if term.kind == "op":
            self._check_argument_count(head, term)
        return term

    def _head(self, record: Record) -> Term:
        describe = self._constraints.describe
        if record.is_a("Op"):
            return Term("op", cpp.op_name(record))
        if record.name in _DIRECTIVES + _TRAILING_DIRECTIVES:
            return Term(record.name)
        if record.is_a("NativeCodeCall"):
            return Term("cpp", record.string("expression"))
        if record.is_a("ConstantAttr") or record.is_a("ConstantProp"):
            holder = record.record("attr" if record.is_a("ConstantAttr") else "baseProperty")
            return Term("constant", record.string("value"), constraint=describe(holder))
        if record.is_a("EnumCase"):
            constraint = describe(record) if record.is_a("Attr") else None
            return Term("constant", str(record.integer("value")), constraint=constraint)
        for base, kind in _CONSTRAINT_KINDS.items():
            if record.is_a(base):
                return Term(kind, constraint=describe(record))
        raise self._pattern.error(f"'{record.name}' cannot be used in a pattern")

    def _check_argument_count(self, op: Record, term: Term) -> None:
        given = sum(
            len(child.children) if child.kind == "either" else 1
            for child in term.children
            if child.kind not in _TRAILING_DIRECTIVES
        )
        expected = len(op.dag("arguments").arguments)
        if given != expected:
            message = f"'{term.text}' takes {expected} arguments, but the pattern gives {given}"
            raise self._pattern.error(message)
