"""Ops that are referred to by name."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import ClassVar
from pyopt.ir import SYMBOL
from pyopt.ir.symbols import check_symbol, symbol_name, symbol_visibility


class Symbol(Op, traits=SYMBOL):
    """An op named by its attribute `sym_name`."""

    has_linkage: ClassVar[bool] = False
    """Whether the op has its own way to say that it is external, so a declaration may be public."""

    @property
    def symbol(self) -> str:
        return symbol_name(self) or ""

    @property
    def visibility(self) -> str:
        return symbol_visibility(self)

    @property
    def is_declaration(self) -> bool:
        """Whether the definition is outside the IR."""
        return False

    @property
    def is_discardable(self) -> bool:
        """Whether the op may be deleted when nothing refers to it."""
        return self.visibility != "public"

    def verify(self) -> None:
        check_symbol(self, self.has_linkage or not self.is_declaration)
