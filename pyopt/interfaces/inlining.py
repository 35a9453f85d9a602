"""What a dialect can say about inlining. By default every registered op may be inlined."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import ClassVar, Sequence
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import RETURN_LIKE, Block, Operation, OpTable, Region, Value


class Inlining:
    """The rules for some ops. Put a subclass in the dialect's `inline.py`, with `@inlining.on`."""

    # Asked of the call

    def allows_call(self, call: Call, callee: Function) -> bool:
        return True

    def adapt_body(self, call: Call, callee: Function, blocks: list[Block]) -> Sequence[Value]:
        """Adjusts `blocks`, a copy of the callee's body. Returns the values for its arguments."""
        return call.call_arguments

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
