"""Runs steps, and holds the tables that say what each does."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.dialects.transform.discardable import SILENCE_TRACKING_FAILURES
from pyopt.hints import Any, Callable, Iterable, Sequence, TypeAlias, TypeVar
from pyopt.ir import (
    Attribute,
    Block,
    CompileError,
    IntegerAttr,
    Location,
    Operation,
    SymbolRefAttr,
    SymbolTables,
    Value,
)
from pyopt.ir.dialect import import_module
from pyopt.ir.op_table import OpTable
from pyopt.passes.transform.handles import Handles, Reason
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Rewriter, TypeConverter
from pyopt.rewrite.rewriter import replacement_watchers
from pyopt.transforms.refusals import Refusal

T = TypeVar("T")
Lists: TypeAlias = "Sequence[Sequence[Any]]"
"""The ops, values or attributes that each of several handles stands for."""

steps: OpTable[Callable[[Any, Interpreter], Lists | None]] = OpTable()
"""`apply(step, run)` returns a list for each result. `for_each` makes one that goes op by op."""
pattern_sets: OpTable[Callable[[Any], PatternSet]] = OpTable()
"""What each op in `apply_patterns` or `apply_conversion_patterns` stands for."""
type_converters: OpTable[Callable[[Any], TypeConverter]] = OpTable()

_BUILT_IN = "pyopt.dialects.transform."


def model_of(op: Operation, table: OpTable[T]) -> T:
    """The entry for `op`. That of a built-in one is in the like-named module of `steps`."""
    module = type(op).__module__
    if module.startswith(_BUILT_IN):
        topic = module.removeprefix(_BUILT_IN).partition(".")[2]
        import_module(f"pyopt.passes.transform.steps.{topic}")
    model = table.get(op)
    if model is None:
        raise op.error("cannot be run")
    return model


class Silenceable(CompileError):
    """A failure after which the payload is still valid, so that a script may go on.

    Any other `CompileError` ends the script. `lists` are the step's results, if it has some anyway.
    """

    lists: Lists | None = None

    def __init__(self, place: Operation | Location, message: str) -> None:
        super().__init__(place.location if isinstance(place, Operation) else place, message)

    def at(self, payload: Operation | Value, note: str = "when applied to this op") -> Silenceable:
        self.note(note, payload.location)
        return self


def collect(failure: Silenceable | None, more: Silenceable) -> Silenceable:
    if failure is not None:
        failure.followed_by(more)
    return failure or more


def for_each(
    kind: type[Operation] | tuple[type[Operation], ...] = Operation,
) -> Callable[[Callable[[Any, Interpreter, Any], object]], Callable[[Any, Interpreter], Lists]]:
    """Turns `apply(step, run, op)` into a step on each op of the first operand.

    For each result it returns an item or a list of them, in a tuple if there are several; or else
    a `Refusal`. The run's rewriter stands before `op`.
    """

    def decorate(apply: Callable[[Any, Interpreter, Any], object]) -> Any:
        def apply_to_all(step: transform.Step, run: Interpreter) -> Lists:
            lists: list[list[Any]] = [[] for _ in step.results]
            failure = None
            for op in _in_safe_order(step, run.ops(step.operands[0])):
                try:
                    if not isinstance(op, kind):
                        raise Silenceable(step, "transform applied to the wrong op kind").at(op)
                    with run.rw.before(op), run.rw.located(op.location):
                        outcome = accepted(step, op, apply(step, run, op))
                except Silenceable as error:
                    failure = collect(failure, error)
                    continue
                for items, new in zip(lists, outcome if isinstance(outcome, tuple) else [outcome]):
                    items += new if isinstance(new, list) else [new]
            if failure:
                failure.lists = lists
                raise failure
            return lists

        return apply_to_all

    return decorate


def accepted(step: Operation, op: Operation, outcome: T | Refusal) -> T:
    """What a transformation of `op` has returned, unless it refused."""
    if isinstance(outcome, Refusal):
        error = Silenceable(step, "failed to apply").at(op)
        raise error.advise(outcome.reason)
    return outcome


def _in_safe_order(step: transform.Step, ops: list[Operation]) -> list[Operation]:
    earlier: set[Operation] = set()
    for op in ops if step.uses[0] in step.consumed_uses() else ():
        for ancestor in earlier.intersection(op.ancestors):
            error = CompileError(
                step.location,
                "transform operation consumes a handle pointing to an ancestor payload operation "
                "before its descendant",
            )
            error.note(
                "the ancestor is likely erased or rewritten before the descendant is accessed, "
                "leading to undefined behavior"
            )
            error.note("ancestor payload op", ancestor.location)
            raise error.note("descendant payload op", op.location)
        earlier.add(op)
    return ops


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
        try:
            for use in () if step.allows_repeats else consumed:
                _refuse_repeats(step, use.index, self.handles[use.value])
            lists = self._apply(step, spoiled)
        except Silenceable as failure:
            lists = failure.lists
            raise
        finally:
            self.handles.spoil(spoiled)
            for result in step.results:
                self.handles.bind(result, lists[result.index] if lists else [])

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
        users = [handle.block.ancestor_of(user) for user in handle.users]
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
