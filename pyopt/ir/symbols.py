"""Symbols: ops that are referred to by name, and the ops whose regions hold them."""

from __future__ import annotations

from pyopt.hints import Final, final
from pyopt.ir.attributes import StringAttr, SymbolRefAttr
from pyopt.ir.block import Region
from pyopt.ir.operation import SYMBOL_NAME as SYMBOL_NAME
from pyopt.ir.operation import Operation, parent_op, properties_of, set_attr
from pyopt.ir.purity import CACHES
from pyopt.ir.term import Term, as_attribute, replace_terms, walk_terms
from pyopt.ir.traits import SYMBOL_TABLE

SYMBOL_VISIBILITY: Final = "sym_visibility"
VISIBILITIES: Final = ("public", "private", "nested")

_LOOKUPS: Final = [0]


def symbol_name(op: Operation) -> str | None:
    name = op.attr_table.get(SYMBOL_NAME)
    return name.value if isinstance(name, StringAttr) else None


def symbol_visibility(op: Operation) -> str:
    """ "public", "private" or "nested"."""
    visibility = op.attr_table.get(SYMBOL_VISIBILITY)
    return visibility.value if isinstance(visibility, StringAttr) else "public"


def check_symbol(op: Operation, may_be_public: bool) -> None:
    """Checks the visibility and the place of an op that has a name."""
    if SYMBOL_NAME not in op.attr_table:
        return
    written, visibility = op.attr_table.get(SYMBOL_VISIBILITY), symbol_visibility(op)
    if written is not None and not isinstance(written, StringAttr):
        raise op.error(
            f"requires visibility attribute '{SYMBOL_VISIBILITY}' to be a string attribute, "
            f"but got {written}"
        )
    if visibility not in VISIBILITIES:
        raise op.error(
            f'visibility expected to be one of ["public", "private", "nested"], but got {written}'
        )
    if visibility == "public" and not may_be_public:
        raise op.error("symbol declaration cannot have public visibility")
    parent = parent_op(op)
    if (
        parent is not None
        and parent.definition.registered
        and not parent.definition.traits & SYMBOL_TABLE
    ):
        raise op.error("symbol's parent must have the SymbolTable trait")


def lookup_count() -> int:
    """Grows with each look-up of a symbol, so it shows whether work on one op depends on others."""
    return _LOOKUPS[0]


def nearest_symbol_table(op: Operation) -> Operation | None:
    """`op` itself if it is a symbol table, else the innermost one around it."""
    current: Operation | None = op
    while current is not None and not current.definition.traits & SYMBOL_TABLE:
        if not current.definition.registered and len(current.regions) == 1:
            return None  # it might be one
        current = parent_op(current)
    return current


def _symbols_in(region: Region) -> dict[str, Operation]:
    """The first op with each name. The region keeps them, since folds have no table at hand."""
    symbols = region.symbols
    if symbols is None or not CACHES:
        symbols = region.symbols = {}
        for op in region.ops:
            name = symbol_name(op)
            if name is not None:
                symbols.setdefault(name, op)
    return symbols


@final
class SymbolTable:
    """The symbols directly in one op, by name."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self.symbols = _symbols_in(op.regions[0])
        self._is_shared = True
        self._suffix = 0

    def get(self, name: str) -> Operation | None:
        _LOOKUPS[0] += 1
        symbol = self.symbols.get(name)
        return None if symbol is None or symbol.is_erased else symbol

    def add(self, symbol: Operation) -> str:
        """Records `symbol`, appending it if it is detached. Returns its name, made unique."""
        wanted = name = symbol_name(symbol) or ""
        while self.get(name) not in (None, symbol):
            name = f"{wanted}_{self._suffix}"
            self._suffix += 1
        set_attr(symbol, SYMBOL_NAME, StringAttr(name))
        if symbol.parent is None:
            self.op.regions[0].entry.append(symbol)
        self.record(symbol)
        return name

    def record(self, symbol: Operation) -> None:
        """Makes the name of `symbol` stand for it, whichever op had that name before."""
        if self._is_shared:
            self.symbols, self._is_shared = self.symbols.copy(), False
        self.symbols[symbol_name(symbol) or ""] = symbol


@final
class SymbolTables:
    """Resolves references, building each table once."""

    def __init__(self) -> None:
        self._tables: dict[Operation, SymbolTable] = {}

    def table(self, op: Operation) -> SymbolTable:
        table = self._tables.get(op)
        if table is None:
            table = self._tables[op] = SymbolTable(op)
        return table

    def lookup(self, user: Operation, reference: str | SymbolRefAttr) -> Operation | None:
        """The symbol that `reference` means when `user` says it."""
        found = nearest_symbol_table(user)
        for name in (
            [reference] if isinstance(reference, str) else [reference.root, *reference.nested]
        ):
            if found is None or not found.definition.traits & SYMBOL_TABLE:
                return None
            found = self.table(found).get(name)
        return found


def symbol_references(op: Operation) -> list[SymbolRefAttr]:
    """The references in the attributes of `op` itself, each once."""
    properties = properties_of(op)
    roots = [*op.attr_table.values(), *([] if properties is None else [properties])]
    terms = [term for root in roots if root.scalar is None for term in walk_terms(root)]
    return list({term: None for term in terms if isinstance(term, SymbolRefAttr)})


def ops_in_scope(root: Operation) -> list[Operation]:
    """The ops in `root`, but not those in nested symbol tables, whose names are their own."""
    ops = [op for region in root.regions for op in region.ops]
    for op in ops:
        if not op.definition.traits & SYMBOL_TABLE:
            for region in op.regions:
                ops += region.ops
    return ops


def rename_references(table: Operation, names: dict[str, str]) -> None:
    """Makes every reference to a symbol of `table` that is a key of `names` use the new name."""

    def renamed(term: Term) -> Term | None:
        if isinstance(term, SymbolRefAttr) and term.root in names:
            return SymbolRefAttr(names[term.root], term.nested)
        return None

    for op in ops_in_scope(table):
        for name, attribute in op.attr_table.items():
            set_attr(op, name, as_attribute(replace_terms(attribute, renamed)))
