"""Keeps copying within bounds."""

from __future__ import annotations

from pyopt.ir import CompileError, Operation

_MIN_BUDGET = 100_000
_MAX_GROWTH = 32


class Budget:
    """Limits the ops that copies of loops add to a function, which could fill any memory."""

    def __init__(self, function: Operation) -> None:
        self.limit = max(_MIN_BUDGET, _MAX_GROWTH * len(function.walk()))
        self.spent = 0

    def spend(self, loop: Operation, copies: int, action: str, advice: str = "") -> None:
        """Raises an error that names the `action` if more `copies` of a body are too many."""
        self.spent += len(loop.regions[0].walk()) * copies
        if self.spent > self.limit:
            excess = f"would add more than {self.limit} operations to the function"
            raise CompileError(loop.location, f"{action} {excess}{advice and '; ' + advice}")
