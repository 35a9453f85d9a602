"""How a transformation says that it has done nothing, and why."""

from __future__ import annotations

from pyopt.hints import Any, Callable, Sequence
from pyopt.ir import CompileError, Diagnostic, Location, Operation, current_context
from pyopt.rewrite import Replacement, Rewriter
from pyopt.rewrite.patterns import Pattern


class Refusal:
    """What a transformation returns in place of its new ops. The IR is as it was.

    The `reason` continues a headline, as in "not tiled: a loop carries values".
    """

    def __init__(self, reason: str, notes: Sequence[tuple[str, Location]] = ()) -> None:
        self.reason = reason
        self.notes = notes

    def error(self, op: Operation) -> CompileError:
        """For a caller that cannot go on without the change."""
        error = op.error(self.reason)
        for note in self.notes:
            error.note(*note)
        return error


def as_pattern(transformation: Callable[[Any, Rewriter], object]) -> Pattern:
    """A pattern that applies wherever `transformation`, which replaces its op, does not refuse."""

    def attempt(op: Operation, rw: Rewriter) -> Replacement:
        return None if isinstance(transformation(op, rw), Refusal) else op

    return attempt


def explain(op: Operation, headline: str, outcome: object) -> None:
    """Remarks on what a transformation of `op` has returned, if that is a refusal."""
    if isinstance(outcome, Refusal):
        remark(op, f"{headline}: {outcome.reason}", outcome.notes)


def remark(op: Operation, message: str, notes: Sequence[tuple[str, Location]] = ()) -> None:
    """Explains a decision about `op`, if remarks are wanted."""
    context = current_context()
    if context.remarks:
        diagnostic = Diagnostic("remark", op.location, message)
        for note in notes:
            diagnostic.note(*note)
        context.report(diagnostic)
