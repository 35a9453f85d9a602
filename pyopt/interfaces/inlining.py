"""What a dialect can say about inlining. By default every registered op may be inlined."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import ClassVar, Sequence
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import RETURN_LIKE, Operation, OpTable, Region, Value
from pyopt.rewrite import Builder


class Inlining:
    """The rules for some ops. Put a subclass in the dialect's `inline.py`, with `@inlining.on`."""

    # Asked of the call

    def allows_call(self, call: Call, callee: Function) -> bool:
        return True

    def prepare_arguments(self, b: Builder, call: Call, callee: Function) -> Sequence[Value]:
        """The values that replace the callee's arguments. `b` is just before the call."""
        return call.call_arguments

    def finish(self, call: Call, callee: Function, ops: list[Operation]) -> None:
        """Adjusts the inlined `ops`, which are in place, just before the call is erased."""

    # Asked of the op around the call

    def accepts_body(self, into: Region, body: Region, arguments: dict[Value, Value]) -> bool:
        return True

    # Asked of each op of the callee

    def may_move(self, op: Operation, into: Region) -> bool:
        return True

    def is_return(self, terminator: Operation) -> bool:
        return terminator.has_trait(RETURN_LIKE)

    jump: ClassVar[type[Op] | None] = None
    """The branch that takes the place of a return. Without one, only single blocks are inlined."""


inlining: OpTable[type[Inlining]] = OpTable("inline")


def inlining_rules(op: Operation) -> Inlining:
    return (inlining.get(op) or Inlining)()
