"""Ops that are referred to by name."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import ClassVar
from pyopt.ir import SYMBOL, SYMBOL_TABLE, StringAttr
from pyopt.ir.symbols import SYMBOL_NAME, SYMBOL_VISIBILITY, symbol_name, symbol_visibility

VISIBILITIES = ("public", "private", "nested")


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
        if self.attr(SYMBOL_NAME) is None:
            return
        visibility = self.attr(SYMBOL_VISIBILITY)
        if visibility is not None and not isinstance(visibility, StringAttr):
            raise self.error(
                f"requires visibility attribute '{SYMBOL_VISIBILITY}' to be a string attribute, "
                f"but got {visibility}"
            )
        if self.visibility not in VISIBILITIES:
            raise self.error(
                'visibility expected to be one of ["public", "private", "nested"], '
                f"but got {visibility}"
            )
        if self.is_declaration and self.visibility == "public" and not self.has_linkage:
            raise self.error("symbol declaration cannot have public visibility")
        parent = self.parent_op
        if parent and parent.definition.registered and not parent.has_trait(SYMBOL_TABLE):
            raise self.error("symbol's parent must have the SymbolTable trait")
