"""Turns the traits that tie an op's types together into `Same` and `Derived` rules."""

from __future__ import annotations

from pyopt.tablegen.ods.description import Attribute, Constraint, Op, Predicate, Slot, Trait
from pyopt.tablegen.python import idioms
from pyopt.tablegen.python.constraints import type_constraint
from pyopt.tablegen.python.fields import Fields
from pyopt.tablegen.python.module import Module
from pyopt.tablegen.python.predicates import conjuncts
from pyopt.tablegen.python.text import call, quoted, snake_case


class Relations:
    """A value has at most one rule. `expressed` are the traits that the rules stand for."""

    def __init__(self, module: Module, op: Op, fields: Fields) -> None:
        self.module = module
        self.op = op
        self.fields = fields
        self.expressed: list[Trait] = []
        self._groups: list[tuple[list[str], str]] = []  # fields, and the verifier's complaint
        self._derived: dict[str, tuple[str, str, str]] = {}  # source, rule and summary
        self._pairwise: set[str] = set()  # variadics that `AllTypesMatch` compares as lists
        self._slots = {fields.name(slot): slot for slot in fields.values}
        for trait in op.traits:
            if self._tie(trait):
                self.expressed.append(trait)
        for trait in op.traits:
            if trait not in self.expressed and self._derive(trait):
                self.expressed.append(trait)

    def _parts(self, names: tuple[str, ...]) -> list[Slot | Attribute]:
        return [self.fields.by_name[name] for name in names if name in self.fields.by_name]

    def _tie(self, trait: Trait) -> bool:
        fields, syntax = self.fields, self.op.assembly_format
        parts: list[Slot | Attribute] = []
        message = ""
        if trait.name == "SameTypeOperands":
            parts = [*fields.operands]
        elif trait.name == "SameOperandsAndResultType":
            # Where each type is written, the shapes need only be compatible.
            parts = [*fields.values] if syntax and "functional-type" not in syntax else []
        elif trait.predicate and trait.predicate.kind == "same_type":
            parts, message = (
                self._parts(trait.predicate.names),
                f"failed to verify that {trait.summary}",
            )
        if not parts or not all(isinstance(part, Slot) for part in parts):
            return False
        names = [fields.name(part) for part in parts]
        if message and all(self._slots[name].arity == "variadic" for name in names):
            self._pairwise.update(names)
        for group in [group for group in self._groups if set(group[0]) & set(names)]:
            self._groups.remove(group)
            names, message = list(dict.fromkeys(group[0] + names)), ""
        self._groups.append((names, message))
        return True

    def _derive(self, trait: Trait) -> bool:
        rule: str | None = None
        parts: list[Slot | Attribute] = []
        if trait.predicate and trait.predicate.kind == "same_type":
            parts = self._parts(trait.predicate.names)
            parts.sort(key=lambda part: isinstance(part, Slot))
            rule = "t"
        elif trait.name.endswith("TypesMatchWith") and trait.arguments[3] == "std::equal_to<>()":
            parts = self._parts(trait.arguments[:2])
            rule = idioms.derived_type(self.module, trait.arguments[2])
        names = [self.fields.name(part) for part in parts]
        ruled = {*self._derived, *[name for group, _ in self._groups for name in group]}
        if rule is None or len(names) < 2 or not set(names[1:]) <= self._slots.keys() - ruled:
            return False
        if self._derived.get(names[0], ("",))[0] in names:  # each would be derived from the other
            return False
        self._derived |= dict.fromkeys(names[1:], (names[0], rule, trait.summary))
        return True

    def rules(self) -> dict[str, str]:
        """What to declare each operand and result with."""
        module = self.module
        rules: dict[str, str] = {}
        for names, message in self._groups:
            constraint = type_constraint(
                module, _common([self._slots[n].constraint for n in names])
            )
            pairwise = "True" if self._pairwise.issuperset(names) else ""
            arguments = [constraint, message and quoted(message)]
            same = call(module.use("define", "Same"), *arguments, pairwise=pairwise)
            variable = module.constant(f"{snake_case(self.op.class_name)}_type", same, shared=False)
            rules |= dict.fromkeys(names, variable)
        for name, slot in self._slots.items():
            if name not in rules:
                rules[name] = type_constraint(module, slot.constraint)
            if name in self._derived:
                source, rule, summary = self._derived[name]
                arguments = [rules[name], quoted(source), f"lambda t: {rule}", quoted(summary)]
                rules[name] = call(module.use("define", "Derived"), *arguments)
        return rules

    def unknown(self, known: set[str]) -> list[Slot]:
        """The values whose types follow neither from those of `known` nor from attributes."""
        known = known | {self.fields.name(attribute) for attribute in self.fields.attributes}
        results = {self.fields.name(slot) for slot in self.fields.results}
        for _ in self._slots:
            for name, slot in self._slots.items():
                peers = next((group for group, _ in self._groups if name in group), [name])
                is_pairwise = self._pairwise.issuperset(peers)
                sources = [p for p in peers if is_pairwise or self._slots[p].arity == "single"]
                sources += self._derived.get(name, ())[:1]
                is_fixed = _common([self._slots[peer].constraint for peer in peers]).fixed_type
                is_countable = slot.arity == "single" or name not in results or is_pairwise
                if is_countable and (is_fixed or known.intersection(sources)):
                    known.add(name)
        return [slot for name, slot in self._slots.items() if name not in known]


def _common(constraints: list[Constraint]) -> Constraint:
    """What one type must satisfy to satisfy them all."""
    distinct: list[Constraint] = []
    for constraint in constraints:
        is_repeated = any(constraint.predicate == other.predicate for other in distinct)
        if constraint.predicate.kind != "true" and not is_repeated:
            distinct.append(constraint)
    if len(distinct) < 2:
        return (distinct or constraints)[0]
    return Constraint(
        " and ".join([each.summary.removeprefix("variadic of ") for each in distinct]),
        Predicate("and", children=tuple(p for each in distinct for p in conjuncts(each.predicate))),
        fixed_type=next(filter(None, [each.fixed_type for each in distinct]), None),
    )
