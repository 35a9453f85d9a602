"""Runs steps. Their models import from here all that they need."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.dialects.transform.discardable import SILENCE_TRACKING_FAILURES
from pyopt.hints import Any, Iterable, Sequence
from pyopt.ir import (
    Attribute,
    Block,
    CompileError,
    IntegerAttr,
    Operation,
    SymbolRefAttr,
    SymbolTables,
    Value,
)
from pyopt.passes.transform.handles import Handles, Reason
from pyopt.passes.transform.models import (
    Lists,
    Silenceable,
    accepted,
    collect,
    for_each,
    model_of,
    or_fail,
    pattern_sets,
    stands_for,
    steps,
    type_converters,
)
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.rewrite.rewriter import replacement_watchers

__all__ = [
    "Interpreter",
    "Lists",
    "Silenceable",
    "accepted",
    "collect",
    "for_each",
    "model_of",
    "or_fail",
    "pattern_sets",
    "stands_for",
    "steps",
    "type_converters",
]


class Interpreter:
    """One run of a script on `payload`, as a part of the pass `owner`."""

    def __init__(self, owner: Pass, payload: Operation, checks_aliases: bool = True) -> None:
        self.owner = owner
        self.payload = payload
        self.rw = Rewriter()
        self.handles = Handles(checks_aliases)
        self.follows_by_name = True
        """Whether a handle follows a replaced op only to another of its kind."""
        self._symbols = SymbolTables()
        self._running: list[transform.Step] = []

    def ops(self, handle: Value) -> list[Operation]:
        return self.handles[handle]

    def values(self, handle: Value) -> list[Value]:
        return self.handles[handle]

    def params(self, handle: Value) -> list[Attribute]:
        return self.handles[handle]

    def integers(self, handle: Value) -> list[int]:
        params = self.params(handle)
        for param in params:
            if not isinstance(param, IntegerAttr):
                raise Silenceable(self._running[-1], f"expected an integer, not {param}")
        return [param.value for param in params if isinstance(param, IntegerAttr)]

    def sequence(self, user: Operation, name: SymbolRefAttr) -> transform.NamedSequence:
        found = self._symbols.lookup(user, name)
        if not isinstance(found, transform.NamedSequence) or found.is_declaration:
            raise CompileError(user.location, f"unresolved external named sequence {name}")
        return found

    def run_block(self, block: Block, arguments: Lists, mode: str = "propagate") -> Lists:
        """Runs the steps of `block`, and returns what it yields.

        With the `mode` "suppress" it goes on after a silenceable failure. With "match" it refuses
        steps that are not matchers.
        """
        try:
            for argument, items in zip(block.arguments, arguments):
                self.handles.bind(argument, items)
            for step in block.ops:
                if isinstance(step, transform.Step):
                    self._run_in(step, mode)
            if block.last is None or isinstance(block.last, transform.Step):
                return []
            self.handles.check_operands(block.last)
            return [self.handles[handle] for handle in block.last.operands]
        except Silenceable as failure:
            failure.lists = None
            raise
        finally:
            self.handles.forget([*block.arguments, *[r for op in block.ops for r in op.results]])

    def _run_in(self, step: transform.Step, mode: str) -> None:
        if mode == "match" and not step.is_matcher:
            message = "expected operations in the match part to implement MatchOpInterface"
            raise CompileError(step.location, message)
        try:
            self.run(step)
        except Silenceable:
            if mode != "suppress":
                raise

    def run(self, step: transform.Step) -> None:
        self.handles.check_operands(step)
        consumed = [
            u for u in step.consumed_uses() if not transform.param_handle.accepts(u.value.type)
        ]
        spoiled: dict[Value, Reason] = {}
        for use in consumed:
            spoiled |= self.handles.spoiled_by(use)
        lists: Lists | None = None
        has_failed = True
        try:
            for use in () if step.allows_repeats else consumed:
                _refuse_repeats(step, use.index, self.handles[use.value])
            lists, has_failed = self._apply(step, spoiled), False
        except Silenceable as failure:
            lists = failure.lists
            raise
        finally:
            self._announce(step, has_failed)
            self.handles.spoil(spoiled)
            for result in step.results:
                self.handles.bind(result, lists[result.index] if lists else [])

    def _announce(self, step: transform.Step, has_failed: bool) -> None:
        is_call = isinstance(step, transform.Include | transform.ForeachMatch)
        if step.changes_payload and not is_call:  # which changes nothing itself
            for instrument in self.owner.manager.instruments:
                instrument.after_transform(step, has_failed)

    def _apply(self, step: transform.Step, spoiled: Iterable[Value]) -> Lists | None:
        lost: list[Silenceable] = []

        def follow(op: Operation, values: Sequence[Value]) -> None:
            for handle in self.handles.follow(op, values, self.follows_by_name):
                if handle not in spoiled and not lost and self._is_needed(handle):
                    lost.append(_lost_track(step, op, handle))

        self._running.append(step)
        replacement_watchers.append(follow)
        try:
            lists = model_of(step, steps)(step, self)
        finally:
            replacement_watchers.pop()
            self._running.pop()
        if lost and step.reports_lost_ops and step.attr(SILENCE_TRACKING_FAILURES) is None:
            raise lost[0]
        return lists

    def _is_needed(self, handle: Value) -> bool:
        """Whether a step that has not begun uses `handle`."""
        current = next((step for step in self._running if step.block is handle.block), None)
        users = [handle.block.ancestor_of(user) for user in handle.users if user is not current]
        return current is not None and any(user and not user.is_before(current) for user in users)


def _refuse_repeats(step: Operation, index: int, items: list[Any]) -> None:
    seen = set()
    for item in items:
        if item in seen:
            raise Silenceable(
                step,
                f"a handle passed as operand #{index} and consumed by this operation points to a "
                "payload entity more than once",
            ).at(item, f"repeated target {'op' if isinstance(item, Operation) else 'value'}")
        seen.add(item)


def _lost_track(step: Operation, op: Operation, handle: Value) -> Silenceable:
    message = (
        "tracking listener failed to find replacement op during application of this transform op"
    )
    error = Silenceable(step, message).at(op, "[0] replaced op")
    return error.at(handle, "replacement is required because this handle must be updated")
