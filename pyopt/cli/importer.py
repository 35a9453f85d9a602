"""A short cut through Python's import system, for pyopt's own modules in its own commands.

A run on a small file imports some 150 modules and spends a third of its time in `importlib`, on
locks, finders and loaders. Here a module with up-to-date bytecode is simply read and executed.
Anything else goes the usual way.
"""

from __future__ import annotations

import builtins
import marshal
import os
import sys

from pyopt.hints import TYPE_CHECKING, Any, Sequence

if TYPE_CHECKING:
    from importlib import _bootstrap, _bootstrap_external
    from types import ModuleType
else:  # the same modules, without importing their package
    import _frozen_importlib as _bootstrap
    import _frozen_importlib_external as _bootstrap_external

    ModuleType = type(sys)

_OURS = ("pyopt", "__future__")
# The sources of these lie beside their binaries.
_COMPILED = ("pyopt.ir", "pyopt.syntax", "pyopt.rewrite", "pyopt.llvmir.emitter")
_BYTECODE_SUFFIX = f".{sys.implementation.cache_tag}.pyc"
_HEADER_START = _bootstrap_external.MAGIC_NUMBER + bytes(4)  # no flags: checked by timestamp
_HEADER_SIZE = 16

_usual_import = builtins.__import__


def install() -> None:
    """Takes the short cut for the rest of the process."""
    if not sys.flags.optimize and sys.pycache_prefix is None:
        builtins.__import__ = _import


def _import(
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    module = None if level or not name.startswith(_OURS) else sys.modules.get(name) or _load(name)
    if module is not None and fromlist:
        members = module.__dict__
        for member in fromlist:
            if member not in members and member != "*" and not _provide(module, member):
                break
        else:
            return module
    return _usual_import(name, globals, locals, fromlist, level)


def _provide(module: ModuleType, member: str) -> bool:
    return hasattr(module, member) or _load(f"{module.__name__}.{member}") is not None


def _load(name: str) -> ModuleType | None:
    """The module `name`, executed now if need be; None if it has to go the usual way."""
    parent_name, _, child = name.rpartition(".")
    if not parent_name.startswith("pyopt") or name.startswith(_COMPILED):
        return None
    parent = sys.modules.get(parent_name) or _load(parent_name)
    if name in sys.modules:
        return sys.modules[name]
    for folder in vars(parent).get("__path__", ()) if parent else ():
        module = _execute(name, folder, child) or _execute(name, f"{folder}/{child}", "__init__")
        if module is not None:
            setattr(parent, child, module)
            return module
    return None


def _execute(name: str, folder: str, stem: str) -> ModuleType | None:
    path = f"{folder}/{stem}.py"
    try:
        source = os.stat(path)
        with open(f"{folder}/__pycache__/{stem}{_BYTECODE_SUFFIX}", "rb", 0) as file:
            bytecode = file.read()
    except OSError:
        return None
    stamp = int(source.st_mtime) & 0xFFFFFFFF | source.st_size << 32
    if not bytecode.startswith(_HEADER_START + stamp.to_bytes(8, "little")):
        return None
    code = marshal.loads(bytecode[_HEADER_SIZE:])
    if code.co_filename != path:  # the installation has been moved
        return None
    module = sys.modules[name] = _new_module(name, path, folder if stem == "__init__" else None)
    try:
        exec(code, module.__dict__)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _new_module(name: str, path: str, package_folder: str | None) -> ModuleType:
    module = ModuleType(name)
    module.__loader__ = _bootstrap_external.SourceFileLoader(name, path)
    module.__spec__ = _bootstrap.ModuleSpec(name, module.__loader__, origin=path)
    module.__file__ = path
    if package_folder is not None:
        module.__path__ = module.__spec__.submodule_search_locations = [package_folder]
    module.__package__ = module.__spec__.parent
    return module
