"""Runs a plugin, given as a Python file, a module's name or a TableGen file."""

from __future__ import annotations

import builtins
import os
import sys
from types import ModuleType

from pyopt import hooks
from pyopt.hints import Callable, Sequence
from pyopt.ir import CompileError
from pyopt.ir.dialect import import_module
from pyopt.ir.locations import FileLocation
from pyopt.pipeline.options import UsageError
from pyopt.plugins.declarations import Declarations, Unwatched
from pyopt.plugins.mistakes import PluginError, mistake_behind, plugin_packages, shown_path
from pyopt.process import search_path
from pyopt.rewrite import patterns

_NATIVE_SUFFIXES = (".so", ".dylib", ".dll")

_loaded: dict[str, object] = {}  # by real path or module name
_survivors: set[str] = set()  # modules of plugins that loaded, even if an enclosing one then fails
_enclosing: list[tuple[str, Sequence[str]]] = []  # the folder and -I of each plugin being run


def load_plugin(source: str, include_dirs: Sequence[str] = ()) -> object:
    """Loads a plugin once, and returns its module, or what its TableGen file defines.

    Raises `UsageError` if there is no such plugin, and `CompileError` if it is wrong.
    """
    if _enclosing:  # a plugin that loads another need not know where it was started from
        folder, inherited = _enclosing[-1]
        include_dirs = [*include_dirs, *inherited]
        beside = os.path.join(folder, source)
        source = beside if os.path.isfile(beside) else source
    if source.endswith(_NATIVE_SUFFIXES):
        raise _unloadable(source, "a plugin is a Python or TableGen file, not a shared library")
    is_module = all(part.isidentifier() for part in source.split("."))
    if is_module and not source.lower().endswith((".py", ".td")) and not os.path.isfile(source):
        return load_module(source, include_dirs)
    path = os.path.join(source, "__init__.py") if os.path.isdir(source) else source
    if not os.path.isfile(path):
        raise _unloadable(path, "No such file or directory")
    key = os.path.realpath(path)
    if key not in _loaded:
        is_tablegen = source.lower().endswith(".td")
        _loaded[key] = (_load_tablegen if is_tablegen else _load_file)(path, include_dirs)
    return _loaded[key]


def _unloadable(source: str, reason: str) -> UsageError:
    return UsageError(f"cannot load the plugin '{source}': {reason}")


def _load_tablegen(path: str, include_dirs: Sequence[str]) -> object:
    with Unwatched():
        return hooks.tablegen().load_dialects(path, include_dirs)


def load_module(name: str, include_dirs: Sequence[str] = ()) -> object:
    if name not in _loaded:
        if name.partition(".")[0] in (*sys.stdlib_module_names, "pyopt"):
            raise _unloadable(name, "that module is a part of Python or of pyopt")
        if _file_of(name.partition(".")[0]) is None:
            _search_last(os.getcwd())
        file = _file_of(name.partition(".")[0])
        folder = os.path.dirname(file or "")
        _loaded[name] = _run(name, folder, include_dirs, lambda: _import(name))
    return _loaded[name]


def _import(name: str) -> object:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        raise _unloadable(name, "there is no such file or module") from None


def _load_file(path: str, include_dirs: Sequence[str]) -> object:
    """Runs the source itself: cached bytecode would miss an edit made within the second."""
    full_path = os.path.abspath(path)
    folder, filename = os.path.split(full_path)
    is_package = filename == "__init__.py"
    parent, name = os.path.split(folder if is_package else full_path.removesuffix(".py"))
    _search_last(parent)
    found = _file_of(name) if name.isidentifier() else None
    if found is None or os.path.realpath(found) != os.path.realpath(full_path):
        name = f"pyopt_plugin_{len(sys.modules)}"  # `import NAME` means something else
    elif name in sys.modules:  # another plugin has imported it
        plugin_packages.add(name)
        return sys.modules[name]
    try:
        with open(full_path, "rb") as file:
            text = file.read()
    except OSError as error:
        raise _unloadable(path, str(error.strerror)) from None
    if b"\0" in text:
        raise _unloadable(path, "it is not Python source in UTF-8")
    module = new_module(name)
    module.__file__ = full_path
    if is_package:
        module.__path__ = [folder]

    def execute() -> object:
        sys.modules[name] = module
        exec(compile(text, full_path, "exec", dont_inherit=True), vars(module))
        return module

    return _run(name, folder, include_dirs, execute, full_path)


def new_module(name: str) -> ModuleType:
    module = ModuleType(name)
    vars(module)["__builtins__"] = builtins  # `exec` would pass on those of the image
    return module


def _search_last(folder: str) -> None:
    """Lets plugins import their neighbours, which hide no other module."""
    if folder not in search_path():
        sys.path.append(folder)


def _file_of(name: str) -> str | None:
    """The file that `import name` would run."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__file__", None)
    for finder in sys.meta_path:
        spec = finder.find_spec(name, None)
        if spec is not None:
            return spec.origin
    return None


def _run(
    name: str,
    folder: str,
    include_dirs: Sequence[str],
    action: Callable[[], object],
    path: str = "",
) -> object:
    """Does `action`, which runs the plugin `name`. If it fails, its declarations are withdrawn."""
    plugin_packages.add(name.partition(".")[0])
    earlier = set(sys.modules)
    _enclosing.append((folder, include_dirs))
    try:
        with Declarations() as declarations:
            try:
                module = action()
            finally:
                plugin_packages.update(_modules_in(folder, earlier))
            declarations.check()
        _survivors.update(sys.modules.keys() - earlier)
        return module
    except (Exception, SystemExit) as error:
        _forget_modules(sys.modules.keys() - earlier - _survivors)
        report = mistake_behind(error)
        if report is None and not isinstance(error, CompileError | UsageError):
            report = PluginError(FileLocation(shown_path(path or name), 1, 1), str(error))
        if report is None:
            raise
        raise report from error
    finally:
        _enclosing.pop()


def _forget_modules(names: set[str]) -> None:
    """Drops the plugins' modules among `names`, and their patterns, so that they can run again."""
    own = {name for name in names if name.partition(".")[0] in plugin_packages}
    patterns.remove_defined_in(own)
    for name in own:
        del sys.modules[name]


def _modules_in(folder: str, earlier: set[str]) -> list[str]:
    """The modules in `folder` that a plugin has imported, unless every package is there."""
    if os.path.basename(folder) in ("site-packages", "dist-packages"):
        return []
    files = {
        name: getattr(sys.modules[name], "__file__", "") for name in sys.modules.keys() - earlier
    }
    return [name for name, file in files.items() if file == os.path.join(folder, f"{name}.py")]
