"""Which symbols of a module a function needs in order to run."""

from __future__ import annotations

import ctypes
import re

from pyopt.debugging.snapshot import fingerprint
from pyopt.hints import Collection, Iterable
from pyopt.interfaces.functions import Function
from pyopt.ir import Operation
from pyopt.ir.symbols import symbol_name, symbol_references

# With these and libm, made-up arguments can harm nothing but the process that passes them.
_HARMLESS = re.compile(
    r"(_mlir_ciface_)?(print[A-Z]\w*|verifyMemRef\w*|stdSort\w*)|memrefCopy|mlir\w*(Alloc|Free)"
    r"|printf|puts|putchar|malloc|calloc|realloc|aligned_alloc|free|mem(cpy|move|set|cmp)"
    r"|strlen|abs|abort|exit|(copysign|ldexp|frexp|modf|scalbn)f?|pthread_(create|join)"
)


def is_harmless(name: str) -> bool:
    """Whether an external function of this name may be called."""
    if _HARMLESS.fullmatch(name):
        return True
    try:
        libm, libc = ctypes.CDLL("libm.so.6"), ctypes.CDLL("libc.so.6")
    except OSError:
        return False
    return re.fullmatch("[a-z0-9]+", name) is not None and hasattr(libm, name) > hasattr(libc, name)


def _by_name(ops: list[Operation]) -> dict[str, Operation]:
    return {name: op for op in ops if (name := symbol_name(op)) is not None}


class _Symbol:
    def __init__(self, op: Operation) -> None:
        ops = op.walk()
        self.op = op
        self.fingerprints = [fingerprint(inner) for inner in ops]
        self.uses = {reference.root for inner in ops for reference in symbol_references(inner)}


class Symbols:
    """The symbols directly in a module, as of the last `update`."""

    def __init__(self, module: Operation) -> None:
        self._module = module
        self._symbols: dict[str, _Symbol] = {}
        self._users: dict[str, set[str]] = {}  # past users too, which at worst costs a run
        self.update(module)

    def function(self, name: str) -> Function | None:
        symbol = self._symbols.get(name)
        return symbol.op if symbol and isinstance(symbol.op, Function) else None

    def update(self, op: Operation) -> set[str]:
        """Takes in the changes to `op`. Returns the symbols that are affected, however remotely."""
        if op is self._module:
            current = _by_name(op.regions[0].ops)
            changed = [name for name in self._symbols if name not in current]
        else:
            current, changed = _by_name([op, *op.ancestors][-2:-1]), []
        for name in changed:
            del self._symbols[name]
        for name, child in current.items():
            old, new = self._symbols.get(name), _Symbol(child)
            self._symbols[name] = new
            if old is None or old.fingerprints != new.fingerprints:
                changed.append(name)
                for used in new.uses:
                    self._users.setdefault(used, set()).add(name)
        affected = set(changed)
        for name in changed:
            changed += self._users.get(name, set()) - affected
            affected.update(self._users.get(name, ()))
        return affected

    def needed_by(self, names: Iterable[str]) -> dict[str, Operation]:
        """These symbols, and all that they refer to."""
        needed: dict[str, Operation] = {}
        pending = list(names)
        for name in pending:
            if name in self._symbols and name not in needed:
                needed[name] = self._symbols[name].op
                pending += sorted(self._symbols[name].uses)
        return needed

    def extract(self, names: Collection[str]) -> Operation:
        """A copy of the module with only what these symbols need."""
        copy = self._module.clone(regions=False)
        body = copy.regions[0].add_block()
        for op in self.needed_by(names).values():
            body.append(op.clone())
        return copy
