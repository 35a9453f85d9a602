"""--symbol-privatize."""

from __future__ import annotations

from pyopt.interfaces.symbols import Symbol
from pyopt.ir import Operation, StringAttr
from pyopt.ir.symbols import SYMBOL_VISIBILITY
from pyopt.pipeline import Pass, option


class SymbolPrivatize(Pass, name="symbol-privatize"):
    """Make the symbols at the top level private."""

    exclude: list[str] = option(default=[], help="The symbols that stay as they are.")

    def run(self, op: Operation) -> None:
        for symbol in (nested for region in op.regions for nested in region.ops):
            if isinstance(symbol, Symbol) and symbol.symbol and symbol.symbol not in self.exclude:
                symbol.set_attr(SYMBOL_VISIBILITY, StringAttr("private"))
