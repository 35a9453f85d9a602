"""Imports modules from the image, and runs their statements as they are needed."""

from __future__ import annotations

import _imp
import builtins
import marshal
import posix
import sys

import pyopt.ir  # noqa: F401  (compiled code then needs no file for the package)
from pyopt import process
from pyopt.hints import Any, Callable, Final, TypeAlias, final
from pyopt.image import FILE
from pyopt.ir import dialect, postponed
from pyopt.ir.classes import op_subclass
from pyopt.ir.operation import Operation

Place: TypeAlias = int
"""Where a marshalled record is in the file: its offset times MAX_RECORD, plus its size."""
Listing: TypeAlias = "list[str]"
"""For each length, lines of a name and what it stands for. A dict would take longer to load."""

MAX_RECORD: Final = 1 << 24
HEADER_SIZE: Final = 12  # Python's magic number and the place of the index

CREATED: Final = "__created__"
"""The global that holds the numbers of the classes that exist; see `guards`."""

_BUILTINS: Final = vars(builtins)


def install() -> None:
    """Imports from the image for the rest of the process, if there is one and it is wanted."""
    image = _open(process.variable("PYOPT_IMAGE") or f"{process.HOME}/{FILE}")
    if image is None:
        process.search_path()
    else:
        sys.meta_path.insert(0, image)
        dialect.importers.append(image.import_module)


def _open(path: str) -> Image | None:
    streams: list[object] = [sys.stdin, sys.stdout, sys.stderr]
    if path == "0" or sys.flags.optimize or None in streams:
        return None  # in the last case the file would take the place of a standard stream
    try:
        file = posix.open(path, posix.O_RDONLY)
        header = posix.read(file, HEADER_SIZE)
    except OSError:
        return None
    is_ours = header.startswith(process.MAGIC_NUMBER)
    return Image(file, int.from_bytes(header[-8:], "big")) if is_ours else None


def fingerprint(source: bytes) -> bytes:
    return _imp.source_hash(0, source)


def _look_up(listing: Listing, name: str) -> str:
    lines = listing[len(name)] if len(name) < len(listing) else ""
    start = lines.find(f"\n{name} ")
    return lines[start + len(name) + 2 : lines.index("\n", start + 1)] if start >= 0 else ""


@final
class Image:
    """The open file, as a finder and loader for Python's import system. Modules have numbers."""

    def __init__(self, file: int, index: Place) -> None:
        self._file = file
        self._date = posix.fstat(file).st_mtime_ns
        self.imported: dict[str, StoredModule] = {}
        self.created: set[int] = set()
        self._is_usable: dict[int, bool] = {}  # of those that are imported or out of date
        record = self.read(index)
        self._numbers: Listing = record[0]
        self._places: list[Place] = record[1]

    def read(self, place: Place) -> Any:
        return marshal.loads(posix.pread(self._file, place % MAX_RECORD, place // MAX_RECORD))

    def import_module(self, name: str) -> bool:
        """Imports `name` and says so, if it is in the image and up to date."""
        found = self._find(name)
        if found is not None:
            self._import(name, found)
        return found is not None

    def _find(self, name: str) -> dict[int, StoredModule] | None:
        number = _look_up(self._numbers, name)
        found: dict[int, StoredModule] = {}
        return found if number and self._gather(int(number), set(), found) else None

    def _gather(self, number: int, seen: set[int], found: dict[int, StoredModule]) -> bool:
        """Adds to `found` what importing a module would run, in order. False if any has changed.

        What the image says of a module may depend on any that it imports, so it is all or nothing.
        """
        if number in self._is_usable or number in seen:
            return self._is_usable.get(number, True)
        seen.add(number)
        module = StoredModule(self, self.read(self._places[number]))
        is_usable = module.name not in sys.modules and module.is_unchanged_since(self._date)
        if is_usable and all(self._gather(other, seen, found) for other in module.imports):
            found[number] = module
            return True
        self._is_usable[number] = False
        return False

    def _import(self, name: str, found: dict[int, StoredModule]) -> None:
        for number, module in found.items():
            self.imported[module.name] = module
            self._is_usable[number] = True
        due = [(module, statement) for module in found.values() for statement in module.postpone()]
        try:
            self.module(name)
            for module, statement in due:
                module.run(statement)
        except BaseException:  # as when a library is missing; the next attempt is Python's own
            for number, module in found.items():
                del self.imported[module.name]
                self._is_usable[number] = False
                sys.modules.pop(module.name, None)
            raise

    def module(self, name: str) -> object:
        """The module `name`, which has been imported if it is in the image."""
        if name not in sys.modules:
            if name in self.imported:
                self.imported[name].create()
            else:
                __import__(name)
        return sys.modules[name]

    # For Python's import system

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        package = name.partition(".")[0]
        if package != "pyopt" and package not in sys.stdlib_module_names:
            process.search_path()
        found = self._find(name) if package == "pyopt" else None
        loader: Any = self
        return None if found is None else process.ModuleSpec(name, loader, loader_state=found)

    def create_module(self, spec: object) -> None:
        """Python makes a stand-in, which `exec_module` replaces."""

    def exec_module(self, stand_in: Any) -> None:
        del sys.modules[stand_in.__name__]
        self._import(stand_in.__name__, stand_in.__spec__.loader_state)


@final
class StoredModule:
    """A module in the image. Importing it only postpones its statements."""

    def __init__(self, image: Image, record: list[Any]) -> None:
        self.name: str = record[0]
        self.imports: list[int] = record[1]
        self._path = f"{process.HOME}/{record[2]}"
        self._size: int = record[3]
        self._fingerprint: bytes = record[4]
        self._effects: list[tuple[Place, list[str]]] = record[5]  # without topics it cannot wait
        self._names: Place = record[6]
        self._image = image
        self._rank = 0
        self._started: set[Place] = set()
        self._globals: dict[str, Any] = {}
        # For each name: its statement's place, a module, or a module and a name in it.
        self._origins: Listing = []

    def is_unchanged_since(self, date: int) -> bool:
        try:
            status = posix.stat(self._path)
            if status.st_mtime_ns <= date:
                return status.st_size == self._size
            with open(self._path, "rb") as source:
                content = source.read()
        except OSError:
            return False
        return fingerprint(content) == self._fingerprint

    def postpone(self) -> list[Place]:
        """Postpones the statements that have effects, and returns those that are due now."""
        self._rank = postponed.next_rank()
        return [
            statement
            for statement, topics in self._effects
            if not topics or not postponed.postpone(topics, self._runner(statement))
        ]

    def _runner(self, statement: Place) -> Callable[[], None]:
        return lambda: self.run(statement)

    def run(self, statement: Place) -> None:
        if statement in self._started:
            return
        if not self._globals:
            self._image.module(self.name)
        code = self._image.read(statement)
        _imp._fix_co_filename(code, self._path)  # type: ignore[attr-defined]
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
        docstring, self._origins = self._image.read(self._names)
        module = sys.modules[self.name] = type(sys)(self.name, docstring)
        names = self._globals = vars(module)
        loader = names["__loader__"] = process.SourceFileLoader(self.name, self._path)
        spec = names["__spec__"] = process.ModuleSpec(self.name, loader, origin=self._path)
        parent, _, child = self.name.rpartition(".")
        names["__file__"], names["__package__"] = self._path, parent
        if self._path.endswith("/__init__.py"):
            names["__path__"] = spec.submodule_search_locations = [process.dirname(self._path)]
            names["__package__"] = self.name
        names["__builtins__"], names[CREATED] = _Builtins(self), self._image.created
        names["__getattr__"], names["__dir__"] = self._attribute, self._all_names
        if parent not in self._image.imported:
            setattr(self._image.module(parent), child, module)

    def global_named(self, name: str) -> object:
        """Makes `name` an ordinary global. Raises `KeyError` if it is not one, nor a builtin."""
        origin = _look_up(self._origins, name)
        if not origin:  # Python is slow to find a builtin anywhere but in a plain dict
            self._globals[name] = _BUILTINS[name]
        elif origin.isdigit():
            self.run(int(origin))
        else:
            source, _, member = origin.partition(" ")
            module = self._image.module(source)
            self._globals[name] = getattr(module, member) if member else module
        return self._globals[name]

    def _attribute(self, name: str) -> object:
        if _look_up(self._origins, name):
            return self.global_named(name)
        if name == "__all__":
            return [name for name in self._all_names() if not name.startswith("_")]
        if f"{self.name}.{name}" in self._image.imported:
            return self._image.module(f"{self.name}.{name}")
        raise AttributeError(f"module '{self.name}' has no attribute '{name}'")

    def _all_names(self) -> list[str]:
        return [line.partition(" ")[0] for line in "".join(self._origins).splitlines() if line]


def _build_class(body: object, title: str, *bases: Any, **keywords: object) -> object:
    if bases and Operation in getattr(bases[0], "__mro__", ())[1:]:
        keywords["metaclass"] = op_subclass
    return _BUILTINS["__build_class__"](body, title, *bases, **keywords)


@final
class _Builtins(dict[str, object]):
    """A module's `__builtins__`: where Python looks for a name that is not among the globals."""

    def __init__(self, module: StoredModule) -> None:
        self.module = module
        # The interpreter reads these two directly.
        self["__import__"], self["__build_class__"] = _BUILTINS["__import__"], _build_class

    def __missing__(self, name: str) -> object:
        return self.module.global_named(name)
