"""Branches between the blocks of one region."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import Callable, TypeAlias
from pyopt.ir import TERMINATOR, Value

Constants: TypeAlias = "Callable[[Value], int | None]"
"""Gives the integer that a value is known to be."""


class Branch(Op, traits=TERMINATOR):
    """A terminator that can tell from constant operands where it goes."""

    def taken_edge(self, const: Constants) -> int | None:
        """The index of the successor that is taken, if the constant operands decide that."""
        raise NotImplementedError
