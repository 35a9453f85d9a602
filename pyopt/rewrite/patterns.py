"""Rewrite patterns: functions that replace one op, kept in sets by the ops that they apply to."""

from __future__ import annotations

from pyopt.hints import Any, Callable, Final, Sequence, TypeAlias, TypeVar, final
from pyopt.ir.definition import OpDefinition, is_from_plugin
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.kind_map import KindMap
from pyopt.ir.op_table import check_kinds, load_entries, rank_of_entry
from pyopt.ir.operation import Operation
from pyopt.ir.postponed import recall_all
from pyopt.ir.value import Value

Replacement: TypeAlias = "Value | Operation | Sequence[Value] | None"
"""What a pattern returns: None if it does not apply and has changed nothing; the values, or the op
(inserted if it is new), to replace its op with; `[]` to erase an op without results; or that op
itself if the pattern has changed it in place or dealt with it through the rewriter."""

Pattern: TypeAlias = "Callable[[Any, Any], Replacement]"
PatternT = TypeVar("PatternT", bound="Callable[[Any, Any], Replacement]")

_REVISION: Final = [0]  # grows with every pattern added anywhere, and so dates the caches
_PLUGIN_PATTERNS: Final = [0]


@final
class _Entry:
    def __init__(
        self, kind: type[Operation] | str, pattern: Pattern, benefit: int, group: str, rank: int
    ) -> None:
        self.rank = rank
        self.group = group
        self.kind = kind
        self.pattern = pattern
        self.benefit = benefit


def _is_kind(definition: OpDefinition, kind: type[Operation] | str) -> bool:
    if isinstance(kind, str):
        return definition.name == kind
    return issubclass(definition.op_class, kind)


@final
class PatternSet:
    """Patterns `(op, rewriter) -> Replacement`, tried by falling benefit, then in the order added.

    A pattern that one dialect adds for the ops of another names a `group`, so that a pass can
    choose. With `part`, that module of an op's dialect is imported before the first look-up.
    """

    def __init__(self, part: str = "") -> None:
        self.part = part
        self._entries: list[_Entry] = []
        self._included: list[PatternSet] = []
        self._roots: tuple[type[Operation] | str, ...] = ()
        self._group: str | None = None
        self._test: Callable[[Pattern], bool] | None = None
        self._found: KindMap[list[Pattern]] = KindMap()
        self._revision = 0

    def add(
        self, kind: type[Operation] | str, pattern: Pattern, benefit: int = 1, group: str = ""
    ) -> None:
        """Adds a pattern for an op class, a family or interface, or an op name."""
        self._entries.append(_Entry(kind, pattern, benefit, group, rank_of_entry(self.part, kind)))
        _REVISION[0] += 1
        _PLUGIN_PATTERNS[0] += is_from_plugin(pattern)

    def on(
        self, *kinds: type[Operation] | str, benefit: int = 1, group: str = ""
    ) -> Callable[[PatternT], PatternT]:
        """A decorator that adds its function for each of `kinds`."""
        check_kinds(kinds)

        def register(pattern: PatternT) -> PatternT:
            for kind in kinds:
                self.add(kind, pattern, benefit, group)
            return pattern

        return register

    def __or__(self, other: PatternSet) -> PatternSet:
        union = PatternSet()
        union._included = [self, other]
        return union

    def only(self, *roots: type[Operation] | str) -> PatternSet:
        """The patterns of this set, for ops of these classes or names alone."""
        subset = PatternSet()
        subset._included = [self]
        subset._roots = roots
        return subset

    def group(self, name: str) -> PatternSet:
        """The patterns of this set that are in the group `name`."""
        subset = PatternSet()
        subset._included = [self]
        subset._group = name
        return subset

    def own(self, *roots: type[Operation] | str) -> PatternSet:
        """The patterns for these ops, but for those that other dialects add."""
        return self.only(*roots).group("")

    def where(self, test: Callable[[Pattern], bool]) -> PatternSet:
        """The patterns of this set that pass `test`."""
        subset = PatternSet()
        subset._included = [self]
        subset._test = test
        return subset

    def names(self) -> set[str]:
        """The names of the patterns that have been added to this very set so far."""
        recall_all(f"{self.part}: ")
        return {pattern_name(entry.pattern) for entry in self._entries}

    def remove_defined_in(self, modules: set[str]) -> None:
        self._entries = [e for e in self._entries if e.pattern.__module__ not in modules]
        _REVISION[0] += 1

    def for_definition(self, definition: OpDefinition) -> list[Pattern]:
        if not self._found.has(definition) or self._revision != _REVISION[0]:
            entries = self._entries_for(definition)
            if self._revision != _REVISION[0]:
                self._revision = _REVISION[0]
                self._found.clear()
            entries.sort(key=lambda entry: -entry.benefit)
            self._found.set(definition, [entry.pattern for entry in entries])
        return self._found.get(definition)

    def _entries_for(self, definition: OpDefinition) -> list[_Entry]:
        if self._roots and not any(_is_kind(definition, root) for root in self._roots):
            return []
        load_entries(self.part, definition)
        entries = [entry for entry in self._entries if _is_kind(definition, entry.kind)]
        entries.sort(key=lambda entry: entry.rank)
        for included in self._included:
            entries += included._entries_for(definition)
        if self._group is not None:
            entries = [entry for entry in entries if entry.group == self._group]
        test = self._test
        return entries if test is None else [entry for entry in entries if test(entry.pattern)]


patterns: Final = PatternSet("canonicalize")
"""The canonicalization patterns of all dialects."""


def pattern_name(pattern: Pattern) -> str:
    """What the user calls a pattern: the name of its function."""
    return str(getattr(pattern, "__name__", ""))


def has_plugin_patterns() -> bool:
    """Whether any set has been given a pattern from outside pyopt."""
    return _PLUGIN_PATTERNS[0] > 0


def restless(op: Operation, hook: object) -> RuntimeError:
    """The error for a pattern or fold that would be applied for ever."""
    error = RuntimeError("the rewriting never ends; return None when there is nothing to change")
    blame(error, op, hook)
    return error


def blame(error: Exception, op: Operation, hook: object = None) -> None:
    """Records which op was being rewritten when a bug struck, for the report.

    `hook` is the pattern or fold, if the fault is in what that returned.
    """
    if not isinstance(error, CompileError) and not hasattr(error, "pyopt_op"):
        setattr(error, "pyopt_op", op)  # noqa: B010
        setattr(error, "pyopt_hook", hook)  # noqa: B010
