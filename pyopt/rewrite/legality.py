"""Which ops may remain after a conversion."""

from __future__ import annotations

from pyopt.hints import Any, Callable, TypeAlias, final
from pyopt.ir.definition import OpDefinition
from pyopt.ir.kind_map import KindMap
from pyopt.ir.op_table import check_kinds
from pyopt.ir.operation import Operation

Subject: TypeAlias = "type[Operation] | str"
Rule: TypeAlias = "bool | Callable[[Any], bool] | None"


@final
class Target:
    """Says of each op that it is legal, illegal or neither. The most specific rule wins.

    A subject is an op class or family, an op's name or a dialect's name; `Operation` is every op.
    The methods return the target, so that calls chain.
    """

    def __init__(self) -> None:
        self._rules: dict[object, Rule] = {}
        self._recursive: set[object] = set()
        self._found: KindMap[Rule] = KindMap()

    def _set(self, subjects: tuple[Subject, ...], rule: Rule) -> Target:
        check_kinds(subjects, "a rule")
        for subject in subjects:
            self._rules[subject] = rule
        self._found.clear()
        return self

    def legal(self, *subjects: Subject) -> Target:
        return self._set(subjects, True)

    def illegal(self, *subjects: Subject) -> Target:
        return self._set(subjects, False)

    def optional(self, *subjects: Subject) -> Target:
        """These ops are folded or converted if they can be, and may stay if not."""
        return self._set(subjects, None)

    def legal_if(self, test: Callable[[Any], bool], *subjects: Subject) -> Target:
        if not subjects:
            raise TypeError("a rule needs the ops that it is for: legal_if(test, ...)")
        return self._set(subjects, test)

    def recursive(self, *subjects: Subject) -> Target:
        """Where one of these ops is legal, so is everything in it."""
        check_kinds(subjects, "a rule")
        self._recursive.update(subjects)
        return self

    def is_legal(self, op: Operation) -> bool | None:
        """None if no rule covers `op`: it is converted if it can be, and may stay if not."""
        rule = self._rule_for(op.definition)
        return rule if rule is None or isinstance(rule, bool) else bool(rule(op))

    def permits(self, op: Operation) -> bool:
        """Whether every op of this kind is legal."""
        return self._rule_for(op.definition) is True

    def forbids(self, op: Operation) -> bool:
        """Whether every op of this kind is illegal."""
        return self._rule_for(op.definition) is False

    def covers_regions(self, op: Operation) -> bool:
        """Whether all that is in `op` may stay, because `op` may."""
        if not self._recursive or self._recursive.isdisjoint(_subjects(op.definition)):
            return False
        return bool(self.is_legal(op))

    def _rule_for(self, definition: OpDefinition) -> Rule:
        if not self._found.has(definition):
            known = [subject for subject in _subjects(definition) if subject in self._rules]
            self._found.set(definition, self._rules[known[0]] if known else None)
        return self._found.get(definition)


def _subjects(definition: OpDefinition) -> list[object]:
    """All that an op is, the most specific first."""
    classes = [cls for cls in definition.op_class.__mro__ if cls is not Operation]
    return [definition.name, *classes, definition.dialect_name, Operation]
