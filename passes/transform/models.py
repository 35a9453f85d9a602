"""How to say what a step does. This loads no dialect, so that any plugin can afford it."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, Sequence, TypeAlias, TypeVar
from pyopt.ir import CompileError, Location, Operation, Value
from pyopt.ir.dialect import import_module
from pyopt.ir.op_table import OpTable
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Target, TypeConverter
from pyopt.transforms.refusals import Refusal

if TYPE_CHECKING:
    from pyopt.dialects import transform
    from pyopt.passes.transform.interpreter import Interpreter

T = TypeVar("T")
Lists: TypeAlias = "Sequence[Sequence[Any]]"
"""The ops, values or attributes that each of several handles stands for."""

steps: OpTable[Callable[[Any, Interpreter], Lists | None]] = OpTable()
"""`apply(step, run)` returns a list for each result. `for_each` makes one that goes op by op."""
pattern_sets: OpTable[Callable[[Any], PatternSet]] = OpTable()
"""What each op in `apply_patterns` or `apply_conversion_patterns` stands for."""
type_converters: OpTable[Callable[[Any], TypeConverter]] = OpTable()
target_rules: OpTable[Callable[[Any, Target, TypeConverter], None]] = OpTable()
"""Which ops a set of conversion patterns adds to those that may stay."""
lowering_options: OpTable[Callable[[Any], Pass]] = OpTable()
"""The pass, with the options that an op in `apply_conversion_patterns` gives its lowerings."""

_BUILT_IN = "pyopt.dialects.transform."


def stands_for(kind: type[Operation], patterns: PatternSet) -> None:
    """For an op in `apply_patterns` that has no options."""
    pattern_sets.add(kind, lambda op: patterns)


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
    return or_fail(outcome, Silenceable(step, "failed to apply").at(op))


def or_fail(outcome: T | Refusal, error: CompileError) -> T:
    """Raises `error`, with the reason, for a refusal."""
    if isinstance(outcome, Refusal):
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
