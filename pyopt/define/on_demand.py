"""Lets a large dialect define its classes a module at a time: each one costs start-up time."""

from __future__ import annotations

from pyopt.hints import Callable
from pyopt.ir.dialect import declare_dialect, import_module


def load_on_demand(package: str, modules: dict[str, str]) -> Callable[[str], object]:
    """Returns the package's `__getattr__`, which imports `modules` until one has the name.

    With each module go the ways that the mnemonics of its ops, types and attributes start: the
    parser imports it on meeting one.
    """
    dialect = declare_dialect(package.rpartition(".")[2], package)
    dialect.deferred = {module: tuple(prefixes.split()) for module, prefixes in modules.items()}
    members = vars(import_module(package))

    def find(name: str) -> object:
        if name.islower() and not name.startswith("_"):
            dialect.part(name)  # `from package import module` asks here first
        for module in () if name in members or name.startswith("_") else modules:
            loaded = import_module(f"{package}.{module}")
            if hasattr(loaded, name):
                members[name] = getattr(loaded, name)
                break
        if name not in members:
            raise AttributeError(f"module '{package}' has no attribute '{name}'")
        return members[name]

    return find
