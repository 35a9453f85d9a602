"""The reasons why an operand cannot be used in place, and how `--remarks` words them."""

from __future__ import annotations

from pyopt.ir import Diagnostic, Use, Value


class Hazard:
    """Something that would go wrong if `write` were done in place."""

    reason = ""

    def __init__(self, write: Use) -> None:
        self.write = write

    def explain(self, remark: Diagnostic) -> None:
        """Adds notes that point at the ops involved."""
        op = self.write.op
        remark.note(f"'{op.name}' writes to operand #{self.write.index} here", op.location)


class Overwrite(Hazard):
    """`read` needs the contents of `definition`, and `write` may come between the two."""

    reason = "a write in place would destroy data that is read later"

    def __init__(self, write: Use, read: Use, definition: Value) -> None:
        super().__init__(write)
        self.read = read
        self.definition = definition
        self.is_in_next_iteration = False

    def explain(self, remark: Diagnostic) -> None:
        super().explain(remark)
        op = self.read.op
        when = ", in a later iteration" if self.is_in_next_iteration else ""
        message = f"'{op.name}' still needs the old contents of operand #{self.read.index} here"
        remark.note(message + when, op.location)
        remark.note("those contents are defined here", self.definition.location)


class ReadOnly(Hazard):
    """The buffer would be that of `value`, which may not be written."""

    reason = "a write in place would change a read-only buffer"

    def __init__(self, write: Use, value: Value) -> None:
        super().__init__(write)
        self.value = value

    def explain(self, remark: Diagnostic) -> None:
        super().explain(remark)
        remark.note("the buffer of this value may not be written", self.value.location)


class Race(Hazard):
    """The buffer comes from outside the parallel loop that the write is in."""

    reason = "the threads of a parallel loop would all write to one buffer"
