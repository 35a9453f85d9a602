"""Finds included files, and indexes the stand-ins for MLIR's standard ones.

Stand-ins hold only includes, classes and named defs, each starting in the first column, so they
can be indexed by line and each definition parsed when it is first needed. They need no guards.
"""

from __future__ import annotations

import os

from pyopt.hints import Sequence
from pyopt.tablegen.language.records import Records
from pyopt.tablegen.language.source import EvaluationError, Location, Source

STAND_INS = os.path.join(os.path.dirname(os.path.dirname(__file__)), "include")


class Includes:
    """The search path of one load, and the preprocessor macros that its files share."""

    def __init__(self, directories: Sequence[str], macros: Sequence[str]) -> None:
        self.macros = set(macros)
        self._directories = directories
        self._indexed: set[str] = set()

    def open(self, name: str, includer: Source, records: Records) -> Source | None:
        """The file to parse for `include "name"`, or None if a stand-in has taken its place."""
        if name.startswith("mlir/") and os.path.isfile(os.path.join(STAND_INS, name)):
            self._index(os.path.normpath(name), records)
            return None
        for directory in ("", *self._directories, os.path.dirname(includer.path)):
            path = os.path.join(directory, name)
            if os.path.isfile(path):
                try:
                    return Source.read(path)
                except OSError as error:
                    raise EvaluationError(f"cannot read '{path}': {error.strerror}") from None
        raise EvaluationError(f"could not find include file '{name}'; add its directory with -I")

    def _index(self, name: str, records: Records) -> None:
        if name in self._indexed:
            return
        self._indexed.add(name)
        source = Source.read(os.path.join(STAND_INS, name), is_stand_in=True)
        offset = 0
        for line in source.text.split("\n"):
            keyword, _, rest = line.partition(" ")
            if keyword in ("class", "def"):
                defined = rest.partition(" ")[0].partition("<")[0].rstrip(";")
                records.deferred[keyword, defined] = Location(source, offset)
            elif keyword == "include":
                self._index(os.path.normpath(rest.strip('"')), records)
            offset += len(line) + 1
