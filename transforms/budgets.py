"""Keeps copying within bounds."""

from __future__ import annotations

from pyopt.ir import CompileError, Operation

_MIN_BUDGET = 100_000
_MAX_GROWTH = 32


class Budget:
    """Limits the ops that unrolling adds to a function, which can otherwise fill any memory."""

    def __init__(self, function: Operation) -> None:
        self.limit = max(_MIN_BUDGET, _MAX_GROWTH * len(function.walk()))
        self.spent = 0

    def spend(self, loop: Operation, factor: int) -> None:
        self.spent += len(loop.regions[0].walk()) * (factor - 1)
        if self.spent > self.limit:
            raise CompileError(
                loop.location,
                f"unrolling this loop by {factor} would add more than {self.limit} operations to "
                "the function; use a smaller factor",
            )
