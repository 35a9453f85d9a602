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
from pyopt.hints import Iterator, Mapping
from pyopt.image import COMPILED
from pyopt.image.loader import HEADER_SIZE, MAX_RECORD, Listing, Place, fingerprint
from pyopt.image.statements import Statement
from pyopt.image.survey import Findings, is_within

HOME = Path(pyopt.__path__[0]).parent


def storable_modules(package: str = "pyopt") -> Iterator[str]:
    """All modules but the core, scripts, and those that are imported before the image is open."""
    for _, child, is_package in pkgutil.iter_modules([str(HOME / package.replace(".", "/"))]):
        name = f"{package}.{child}"
        if child != "__main__" and not is_within(name, [*COMPILED, "pyopt.image", "pyopt.tuning"]):
            if name not in sys.modules and name != "pyopt.cli":
                yield name
            if is_package:
                yield from storable_modules(name)


def image_of(modules: dict[str, Findings]) -> bytes:
    writer = _Writer(modules)
    places = [writer.add_module(name, found) for name, found in modules.items()]
    index = writer.add((_listing(writer.numbers), places))
    writer.data[:HEADER_SIZE] = MAGIC_NUMBER + index.to_bytes(8)
    return bytes(writer.data)


def _listing(entries: Mapping[str, object]) -> Listing:
    listing = ["\n"] * (max(map(len, entries), default=0) + 1)
    for name, value in entries.items():
        listing[len(name)] += f"{name} {value}\n"
    return listing


class _Writer:
    def __init__(self, modules: dict[str, Findings]) -> None:
        self.data = bytearray(HEADER_SIZE)
        self.numbers = {name: number for number, name in enumerate(modules)}
        self._modules = modules

    def add(self, record: object) -> Place:
        start = len(self.data)
        self.data += marshal.dumps(record)  # type: ignore[arg-type]
        return start * MAX_RECORD + len(self.data) - start

    def add_module(self, name: str, found: Findings) -> Place:
        places = {id(statement): self.add(statement.code) for statement in found.statements}
        origins = {
            name: places[id(origin)] if isinstance(origin, Statement) else self._followed(*origin)
            for name, origin in found.origins.items()
        }
        effects = [
            (places[id(statement)], [] if statement.runs_on_import else statement.topics)
            for statement in found.statements
            if statement.runs_on_import or statement.topics
        ]
        imports = [self.numbers[m] for m in dict.fromkeys(found.imports) if m in self.numbers]
        file = Path(found.path).relative_to(HOME).as_posix()
        names = self.add((found.docstring, _listing(origins)))
        size, content = len(found.source), fingerprint(found.source)
        return self.add([name, imports, file, size, content, effects, names])

    def _followed(self, module: str, name: str) -> str:
        """Where a name is defined, so that the modules that only pass it on need not be made."""
        origin = self._modules[module].origins.get(name) if module in self._modules else None
        return self._followed(*origin) if isinstance(origin, tuple) else f"{module} {name}"
