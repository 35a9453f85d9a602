"""Branches between the blocks of one region."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.ir import TERMINATOR


class Branch(Op, traits=TERMINATOR):
    """A terminator that can tell from constant operands where it goes."""

    def taken_edge(self) -> int | None:
        """The index of the successor that is taken, if the constant operands decide that."""
        raise NotImplementedError
