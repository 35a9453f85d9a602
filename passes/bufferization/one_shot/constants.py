"""The globals that hold constant tensors."""

from __future__ import annotations

from pyopt.dialects import memref
from pyopt.hints import TypeAlias
from pyopt.ir import SYMBOL_TABLE, Attribute, MemRefType, Operation, SymbolTables, Type

_Contents: TypeAlias = "tuple[Attribute | None, Type]"


class Constants:
    """Keeps one global for each constant of a module, reusing those that are there."""

    def __init__(self, alignment: int) -> None:
        self._alignment = alignment or None
        self._symbols = SymbolTables()
        self._names: dict[Operation, dict[_Contents, str]] = {}

    def name_of(self, value: Attribute, type: Type, user: Operation) -> str:
        assert isinstance(type, MemRefType)
        module = user.enclosing_with_trait(SYMBOL_TABLE)
        if module is None:
            raise user.error("is in no module that could hold its value")
        if module not in self._names:
            self._names[module] = self._existing(module)
        names = self._names[module]
        if (value, type) not in names:
            name = f"__constant_{'x'.join(map(str, type.shape))}x{type.element_type}"
            new = memref.Global(name, type, "private", value, True, self._alignment)
            new.location = user.location
            body = module.regions[0].entry
            names[value, type] = self._symbols.table(module).add(new)
            body.insert(new, body.first)
        return names[value, type]

    def _existing(self, module: Operation) -> dict[_Contents, str]:
        return {
            (op.initial_value, op.global_type): op.sym_name
            for op in reversed(module.regions[0].ops)
            if isinstance(op, memref.Global) and op.constant and op.alignment == self._alignment
        }
