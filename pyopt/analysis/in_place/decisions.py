"""Decides which operands are used in place.

Every tensor starts in an alias set of its own. Using an operand in place joins its set with those
of the values that alias it, which is allowed if no write then spoils a read. No set ever has a
conflict within it, so only pairs from two sets are tested, and of those only the few whose spans
overlap. The smaller set is always the one that is looked up in the larger, and moved into it.
"""

from __future__ import annotations

from itertools import combinations

from pyopt.analysis.in_place.conflicts import Conflicts, Write
from pyopt.analysis.in_place.flow import (
    Flow,
    check_regions,
    is_on_tensors,
    owner_of,
)
from pyopt.analysis.in_place.hazards import Hazard, Overwrite, Race, ReadOnly
from pyopt.analysis.in_place.orders import in_analysis_order
from pyopt.analysis.in_place.sharing import AliasSet
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.bufferizable import Opaque
from pyopt.ir import Operation, Use, Value
from pyopt.ir.tensors import tensor_uses, tensors_of

if TYPE_CHECKING:
    from pyopt.interfaces.bufferizing import Policy

_IMPOSSIBLE = "not bufferizable under the given constraints"


class Analysis(Flow):
    """The decisions about the ops in `root`, which `analyze` makes a part at a time."""

    __deletable__ = ("_conflicts",)

    def __init__(self, root: Operation, options: Policy) -> None:
        super().__init__(options)
        self.is_analyzed = True
        self._conflicts = Conflicts(self, root)
        self._in_place: set[Use] = set()
        self._blank: set[Use] = set()  # copied operands whose contents are undefined
        self._sets: dict[Value, AliasSet] = {}
        self._leaders: dict[Value, Value] = {}  # for a result, the first value equivalent to it

    def analyze(self, scope: Operation) -> None:
        ops = [op for op in scope.walk(post_order=True) if is_on_tensors(op)]
        self._create_sets(ops)
        self._check_assumptions(ops)
        for op in in_analysis_order(ops, self):
            for use in tensor_uses(op):
                if use not in self._in_place:
                    self._decide(use)
        for op in ops:
            self._find_equivalences(op)
        for op in ops:
            self.model(op).verify_analysis()

    def close(self) -> None:
        """Cuts the cycles that would keep the analysis alive. It answers nothing afterwards."""
        self.forget_models()
        del self._conflicts

    # Answers

    def is_in_place(self, use: Use) -> bool:
        return use in self._in_place or self.model(use.op).must_be_in_place(use)

    def needs_contents(self, use: Use) -> bool:
        return use not in self._blank and super().needs_contents(use)

    def is_written(self, value: Value) -> bool:
        return value in self._sets and bool(self._sets[value].writes)

    def may_be_constant(self, value: Value) -> bool:
        return value in self._sets and self._sets[value].has_constant

    def sharing(self, value: Value) -> Sequence[Value]:
        return self._sets[value].members if value in self._sets else (value,)

    def are_equivalent(self, left: Value, right: Value) -> bool:
        return self._leader(left) is self._leader(right)

    # Before any decision

    def _create_sets(self, ops: list[Operation]) -> None:
        # In these two orders, each question is answered from those just before it.
        tensors = [value for op in ops for value in tensors_of(op)]
        for value in tensors:
            self.last_writes(value)
        for value in reversed(tensors):
            self._sets[value] = self._new_set(value)
        for op in ops:
            model = self.model(op)
            for first, *others in model.twins():
                for other in others:
                    self._join(self._sets[first], self._sets[other])
            for use in tensor_uses(op):
                if model.must_be_in_place(use):
                    self._use_in_place(use, model.writes(use), model.aliases(use))

    def _new_set(self, value: Value) -> AliasSet:
        model = self.model(owner_of(value))
        new, definitions = AliasSet(value, model.is_writable(value)), self.definitions(value)
        if new.read_only is not None and value.producer is not None:
            new.has_constant = not isinstance(model, Opaque)
        for use in value.uses:
            # Making a view counts as a read if the view is read, since it may be made by copying.
            if super().needs_contents(use):
                new.is_read = True
                if definitions:
                    new.add_read(self._conflicts.read(use, definitions))
        return new

    def _check_assumptions(self, ops: list[Operation]) -> None:
        """Fails if the operands that must be in place are already in conflict."""
        models = [model for model in map(self.model, ops) if not isinstance(model, Opaque)]
        for model in models:
            check_regions(model)
        checked: set[AliasSet] = set()
        for model in models:
            model.verify_input()
            for use in tensor_uses(model.op):
                own = self._sets[use.value]
                if own in checked or not own.writes:
                    continue
                checked.add(own)
                hazard: Hazard | None = self._race([own], None) or self._overwrite([(own, own)])
                problem = "cannot avoid RaW conflict"
                if hazard is None:
                    hazard, problem = (
                        self._read_only([own], None),
                        "would write to read-only buffer",
                    )
                if hazard is not None:
                    error = model.op.error(f"{_IMPOSSIBLE}: {problem}")
                    hazard.explain(error.diagnostics[0])
                    raise error

    # Decisions

    def _decide(self, use: Use) -> None:
        model = self.model(use.op)
        writes, aliases = model.writes(use), model.aliases(use)
        hazard = self._hazard(use, writes, aliases) if writes or aliases else None
        if hazard is None:
            self._use_in_place(use, writes, aliases)
            return
        self.hazards[use] = hazard
        if not self.definitions(use.value):
            self._blank.add(use)

    def _hazard(self, use: Use, writes: bool, aliases: Sequence[Value]) -> Hazard | None:
        write = use if writes else None
        sets = list(dict.fromkeys([self._sets[value] for value in [use.value, *aliases]]))
        if write is None and len(sets) == 1:
            return None
        return (
            self._read_only(sets, write)
            or self._race(sets, write)
            or self._spoiled_by(write, sets)
            or self._overwrite(list(combinations(sets, 2)))
        )

    def _read_only(self, sets: list[AliasSet], write: Use | None) -> ReadOnly | None:
        for aliases in sets:
            if aliases.read_only is not None:
                write = write or next((w.use for other in sets for w in other.writes), None)
                return None if write is None else ReadOnly(write, aliases.read_only)
        return None

    def _race(self, sets: list[AliasSet], write: Use | None) -> Race | None:
        if write is None or not self._is_race(write):
            write = next((aliases.racing_write for aliases in sets if aliases.racing_write), None)
        return Race(write) if write and any(aliases.is_read for aliases in sets) else None

    def _is_race(self, write: Use) -> bool:
        return self.options.check_parallel_regions and self._conflicts.is_race(write)

    def _spoiled_by(self, write: Use | None, sets: list[AliasSet]) -> Overwrite | None:
        if write is None:
            return None
        span = Write(write, self._conflicts.timeline)
        for aliases in sets:
            for read in aliases.reads.overlapping(span):
                if hazard := self._conflicts.between(read, write):
                    return hazard
        return None

    def _overwrite(self, pairs: list[tuple[AliasSet, AliasSet]]) -> Overwrite | None:
        for left, right in pairs:
            for read, write in left.overlaps(right):
                if hazard := self._conflicts.between(read, write.use):
                    return hazard
        return None

    def _use_in_place(self, use: Use, writes: bool, aliases: Sequence[Value]) -> None:
        self._in_place.add(use)
        if writes:
            own = self._sets[use.value]
            own.add_write(Write(use, self._conflicts.timeline))
            if self._is_race(use):
                own.racing_write = use
        for alias in aliases:
            self._join(self._sets[alias], self._sets[use.value])

    def _join(self, first: AliasSet, second: AliasSet) -> None:
        if first is second:
            return
        small, large = (first, second) if first.size < second.size else (second, first)
        large.absorb(small, comes_first=small is first)
        for value in small.members:
            self._sets[value] = large

    # Equivalence

    def _find_equivalences(self, op: Operation) -> None:
        for result in op.results:
            sources = self.sources(result) if result in self._sets else ()
            if not sources or not self.model(op).is_whole(result):
                continue
            leader = self._leader(sources[0].value)
            if all(use in self._in_place and self._leader(use.value) is leader for use in sources):
                self._leaders[result] = leader

    def _leader(self, value: Value) -> Value:
        return self._leaders.get(value, value)
