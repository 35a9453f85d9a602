"""Imports modules from the image, and runs their statements as they are needed."""

from __future__ import annotations

import _imp
import builtins
import marshal
import posix
import sys

from pyopt import process
from pyopt.hints import TYPE_CHECKING, Any, TypeAlias
from pyopt.image import FILE
from pyopt.ir import postponed

if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec, SourceFileLoader
    from importlib.util import MAGIC_NUMBER
    from types import ModuleType
else:  # the same, without importing `importlib` and `types`
    from _frozen_importlib import ModuleSpec
    from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader

    ModuleType = type(sys)

Place: TypeAlias = int
"""Where a marshalled record is in the file: its offset times MAX_RECORD, plus its size."""
Origin: TypeAlias = "Place | tuple[str, str]"
"""The statement that defines a name, or the module and name ("": the module) that it stands for."""

MAX_RECORD = 1 << 24
HEADER_SIZE = len(MAGIC_NUMBER) + 8  # followed by the place of the index

_HOME = __file__.rsplit("/", 3)[0]
_BUILTINS = vars(builtins)
_INTERPRETER_NEEDS = {name: _BUILTINS[name] for name in ("__import__", "__build_class__")}


def install() -> None:
    """Imports from the image for the rest of the process, if there is one and it is wanted."""
    image = _open(process.variable("PYOPT_IMAGE") or f"{_HOME}/{FILE}")
    if image is None:
        process.search_path()
    else:
        sys.meta_path.insert(0, image)


def _open(path: str) -> Image | None:
    if path == "0" or sys.flags.optimize or None in (sys.stdin, sys.stdout, sys.stderr):
        return None  # in the last case the file would take the place of a standard stream
    try:
        file = posix.open(path, posix.O_RDONLY)
        header = posix.read(file, HEADER_SIZE)
    except OSError:
        return None
    return Image(file, int.from_bytes(header[-8:])) if header.startswith(MAGIC_NUMBER) else None


def fingerprint(source: bytes) -> bytes:
    return _imp.source_hash(0, source)


class Image:
    """The open file, as a finder and loader for Python's import system."""

    def __init__(self, file: int, index: Place) -> None:
        self._file = file
        self._date = posix.fstat(file).st_mtime_ns
        self._index: dict[str, Place] = self.read(index)
        self._stale: set[str] = set()
        self.imported: dict[str, StoredModule] = {}

    def read(self, place: Place) -> Any:
        return marshal.loads(posix.pread(self._file, place % MAX_RECORD, place // MAX_RECORD))

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        package = name.partition(".")[0]
        if package != "pyopt" and package not in sys.stdlib_module_names:
            process.search_path()
        found: dict[str, StoredModule] = {}
        if name not in self._index or not self._gather(name, set(), found):
            return None
        return ModuleSpec(name, self, loader_state=found)  # type: ignore[arg-type]

    def _gather(self, name: str, seen: set[str], found: dict[str, StoredModule]) -> bool:
        """Adds to `found` what importing `name` would run, in that order. False if any has changed.

        What the image says of a module may depend on any that it imports, so it is all or nothing.
        """
        if name in self.imported:
            return True
        if name in self._stale:
            return False
        seen.add(name)
        module = StoredModule(self, name, *self.read(self._index[name]))
        is_fresh = module.is_unchanged_since(self._date)
        for other in module.imports:
            if is_fresh and other not in seen and other not in self.imported:
                is_fresh = self._gather(other, seen, found)
        if is_fresh:
            found[name] = module
        else:
            self._stale.add(name)
        return is_fresh

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes a stand-in, which `exec_module` replaces."""

    def exec_module(self, stand_in: Any) -> None:
        found: dict[str, StoredModule] = stand_in.__spec__.loader_state
        del sys.modules[stand_in.__name__]
        self.imported.update(found)
        due = [(module, module.postpone()) for module in found.values()]
        self.module(stand_in.__name__)
        try:
            for module, statements in due:
                for statement in statements:
                    module.run(statement)
        except BaseException:  # as when a library is missing; the next import is then Python's
            self._stale.update(found)
            for name in found:
                del self.imported[name]
                sys.modules.pop(name, None)
            raise

    def module(self, name: str) -> ModuleType:
        """The module `name`, which is imported unless it is outside the image."""
        if name not in sys.modules:
            if name in self.imported:
                self.imported[name].create()
            else:
                __import__(name)
        return sys.modules[name]


class StoredModule:
    """A module in the image. Importing it only postpones its statements."""

    def __init__(
        self,
        image: Image,
        name: str,
        file: str,
        size: int,
        fingerprint: bytes,
        imports: tuple[str, ...],
        effects: tuple[tuple[Place, tuple[str, ...]], ...],
        names: Place,
    ) -> None:
        self.imports = imports
        self._image = image
        self._name = name
        self._path = f"{_HOME}/{file}"
        self._size = size
        self._fingerprint = fingerprint
        self._effects = effects  # each with its topics; without any it cannot wait
        self._names = names
        self._started: set[Place] = set()
        self._globals: dict[str, Any] = {}

    def is_unchanged_since(self, date: int) -> bool:
        try:
            status = posix.stat(self._path)
            if status.st_mtime_ns <= date:
                return status.st_size == self._size
            with open(self._path, "rb", 0) as source:
                return fingerprint(source.read()) == self._fingerprint
        except OSError:
            return False

    def postpone(self) -> list[Place]:
        """Postpones the statements that have effects, and returns those that are due now."""
        self._rank = postponed.next_rank()
        return [
            statement
            for statement, topics in self._effects
            if not topics or not postponed.postpone(topics, lambda s=statement: self.run(s))  # type: ignore[misc]
        ]

    def run(self, statement: Place) -> None:
        if statement in self._started:
            return
        if not self._globals:
            self._image.module(self._name)
        code = self._image.read(statement)
        _imp._fix_co_filename(code, self._path)
        self._started.add(statement)
        postponed.ranks.append(self._rank + statement // MAX_RECORD)
        try:
            exec(code, self._globals)
        except BaseException:
            self._started.remove(statement)
            raise
        finally:
            postponed.ranks.pop()

    def create(self) -> None:
        """Makes the module object, with none of its names yet."""
        self._origins: dict[str, Origin]
        docstring, self._origins = self._image.read(self._names)
        module = sys.modules[self._name] = ModuleType(self._name, docstring)
        loader = SourceFileLoader(self._name, self._path)
        spec = ModuleSpec(self._name, loader, origin=self._path)
        if self._path.endswith("/__init__.py"):
            module.__path__ = spec.submodule_search_locations = [self._path.rpartition("/")[0]]
        self._globals = vars(module)
        self._globals.update(
            __file__=self._path,
            __loader__=loader,
            __spec__=spec,
            __package__=spec.parent,
            __builtins__=_Builtins(self),
            __getattr__=self._attribute,
            __dir__=lambda: sorted(self._origins),
        )
        parent, _, child = self._name.rpartition(".")
        if parent not in self._image.imported:
            setattr(self._image.module(parent), child, module)

    def define(self, name: str) -> bool:
        """Puts `name` among the module's globals, if it is one of them."""
        origin = self._origins.get(name)
        if isinstance(origin, tuple):
            module = self._image.module(origin[0])
            self._globals[name] = getattr(module, origin[1]) if origin[1] else module
        elif origin is not None:
            self.run(origin)
        elif name in _BUILTINS:  # Python is slow to find a builtin anywhere but in a plain dict
            self._globals[name] = _BUILTINS[name]
        return name in self._globals

    def _attribute(self, name: str) -> object:
        if name in self._origins and self.define(name):
            return self._globals[name]
        if name == "__all__":
            return [name for name in self._origins if not name.startswith("_")]
        if f"{self._name}.{name}" in self._image.imported:
            return self._image.module(f"{self._name}.{name}")
        raise AttributeError(f"module '{self._name}' has no attribute '{name}'")


class _Builtins(dict[str, object]):
    """A module's `__builtins__`: where Python looks for a name that is not among the globals."""

    __slots__ = ("_module",)

    def __init__(self, module: StoredModule) -> None:
        super().__init__(_INTERPRETER_NEEDS)
        self._module = module

    def __missing__(self, name: str) -> object:
        self._module.define(name)
        return self._module._globals[name]
