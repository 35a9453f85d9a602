"""Writes the image.

The file is a header and then marshalled records. The header leads to an index of the modules. Each
has a record that importing it reads, a record of its names, and one for the code of each statement.
"""

from __future__ import annotations

import marshal
import pkgutil
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path

import pyopt
from pyopt.hints import Iterator
from pyopt.image import COMPILED
from pyopt.image.loader import HEADER_SIZE, MAX_RECORD, Origin, Place, fingerprint
from pyopt.image.statements import Statement
from pyopt.image.survey import Findings, is_within

HOME = Path(pyopt.__path__[0]).parent


def storable_modules(package: str = "pyopt") -> Iterator[str]:
    """All modules but the core, scripts, and those that are imported before the image is open."""
    for _, child, is_package in pkgutil.iter_modules([str(HOME / package.replace(".", "/"))]):
        name = f"{package}.{child}"
        if child != "__main__" and not is_within(name, [*COMPILED, "pyopt.image"]):
            if name not in sys.modules and name != "pyopt.cli":
                yield name
            if is_package:
                yield from storable_modules(name)


def image_of(modules: dict[str, Findings]) -> bytes:
    writer = _Writer(modules)
    index = writer.add({name: writer.add_module(found) for name, found in modules.items()})
    writer.data[:HEADER_SIZE] = MAGIC_NUMBER + index.to_bytes(8)
    return bytes(writer.data)


class _Writer:
    def __init__(self, modules: dict[str, Findings]) -> None:
        self.data = bytearray(HEADER_SIZE)
        self._modules = modules

    def add(self, record: object) -> Place:
        start = len(self.data)
        self.data += marshal.dumps(record)  # type: ignore[arg-type]
        return start * MAX_RECORD + len(self.data) - start

    def add_module(self, found: Findings) -> Place:
        places = {id(statement): self.add(statement.code) for statement in found.statements}
        origins: dict[str, Origin] = {
            name: places[id(origin)] if isinstance(origin, Statement) else self._followed(origin)
            for name, origin in found.origins.items()
        }
        effects = tuple(
            (places[id(statement)], () if statement.runs_on_import else tuple(statement.topics))
            for statement in found.statements
            if statement.runs_on_import or statement.topics
        )
        imports = tuple(dict.fromkeys(name for name in found.imports if name in self._modules))
        file = Path(found.path).relative_to(HOME).as_posix()
        names = self.add((found.docstring, origins))
        size, content = len(found.source), fingerprint(found.source)
        return self.add((file, size, content, imports, effects, names))

    def _followed(self, link: tuple[str, str]) -> tuple[str, str]:
        """Where a name is defined, so that the modules that only pass it on need not be made."""
        module, name = link
        origin = self._modules[module].origins.get(name) if module in self._modules else None
        if isinstance(origin, tuple):
            return self._followed(origin)
        return sys.intern(module), sys.intern(name)
