"""A Python module while it is being written: its names, imports and definitions."""

from __future__ import annotations

import builtins
import os

from pyopt.hints import Collection
from pyopt.ir.dialect import find_op, is_built_in
from pyopt.tablegen.language import Location, TableGenError
from pyopt.tablegen.ods.description import Definition, Description, Dialect, Op, Specification
from pyopt.tablegen.python.text import call, comment, docstring, identifier, numbered, quoted

# What patterns and methods call their own variables.
_LOCALS = ("a", "cls", "op", "p", "rw", "self", "t")


class Block(Description):
    """A statement of the module, which defines `name` on behalf of the def at `location`."""

    name: str
    location: Location
    lines: list[str]


class Gap(Description):
    """A hook that the file leaves to C++."""

    dialect: str
    details: list[str]


class Module:
    """`loaded` tells where each definition of earlier files came from; those are not repeated."""

    def __init__(
        self, specification: Specification, path: str, loaded: dict[str, tuple[str, int]]
    ) -> None:
        self.path = path
        self.mentioned = specification.dialects
        self.dialects = [d for d in specification.dialects if not is_built_in(d.name)]
        self.ops = {op.name: op for dialect in specification.dialects for op in dialect.ops}
        self.terms = {
            term.spelling: term
            for dialect in specification.dialects
            for term in (*dialect.types, *dialect.attributes)
        }
        self.blocks: list[Block] = []
        self.location: Location  # of the def that is being written
        self.origins: dict[str, tuple[str, int]] = {}
        self.classes: dict[str, str] = {}
        self.gaps: dict[str, dict[str, Gap]] = {}
        self.waiting_formats: dict[str, tuple[str, list[str]]] = {}  # with the hooks they need
        self.unchecked: list[str] = []  # the C++ conditions met since this was last emptied
        self.started: set[str] = set()  # the types and attributes that are written, or nearly
        self._loaded = loaded
        self._taken = {*vars(builtins), *_LOCALS}
        self._imports: dict[tuple[str, str], str] = {}
        self._constants: dict[str, str] = {}
        for dialect in self.dialects:
            for op in dialect.ops:
                self._name_class(op.name, op)
            for term in (*dialect.types, *dialect.attributes):
                self._name_class(term.spelling, term)

    def _name_class(self, key: str, member: Op | Definition) -> None:
        if self.is_new(key, member.location):
            self.classes[key] = self.fresh(member.class_name[:1].upper() + member.class_name[1:])

    def is_new(self, key: str, location: Location) -> bool:
        """Whether this module is the first to define `key`, which it then must."""
        origin = os.path.realpath(location.path), location.offset
        if key not in self._loaded:
            self.origins[key] = origin
        elif self._loaded[key] != origin:
            raise TableGenError(location, f"'{key}' is already defined by {self._loaded[key][0]}")
        return key not in self._loaded

    def error(self, message: str) -> TableGenError:
        return TableGenError(self.location, message)

    # Names

    def fresh(self, name: str) -> str:
        name = identifier(name, self._taken)
        self._taken.add(name)
        return name

    @property
    def names(self) -> set[str]:
        return self._taken

    def use(self, package: str, name: str) -> str:
        """Imports `name` from a package of pyopt, and returns what it is called here."""
        if (package, name) not in self._imports:
            self._imports[package, name] = self.fresh(name)
        return self._imports[package, name]

    def ir(self, name: str) -> str:
        return self.use("ir", name)

    def support(self, name: str) -> str:
        return f"{self.use('tablegen', 'support')}.{name}"

    def constant(self, name: str, value: str, shared: bool = True) -> str:
        """Gives `value` a name like `name`. Unless `shared`, equal values are named separately."""
        if value not in self._constants or not shared:
            name = self._constants[value] = self.fresh(
                numbered(identifier(name).upper(), self._taken)
            )
            self.add(name, [f"{name} = {value}"])
        return self._constants[value]

    def class_of(self, key: str) -> str:
        """The class of an op or of a spelled type or attribute, wherever it is defined."""
        if key in self.classes:
            return self.classes[key]
        if key[0] not in "!#" and key not in self._loaded and find_op(key) is None:
            raise self.error(f"pyopt does not define '{key}'")
        return self.constant(key.replace(".", "_"), call(self.support("defined"), quoted(key)))

    # Contents

    def add(self, name: str, lines: list[str]) -> None:
        self.blocks.append(Block(name, self.location, lines))

    def leave_gap(self, dialect: str, name: str, hook: str, *details: str) -> None:
        gap = self.gaps.setdefault(name, {}).setdefault(hook, Gap(dialect, []))
        gap.details += [detail for detail in dict.fromkeys(details) if detail not in gap.details]

    def gap_comments(self, name: str) -> list[str]:
        return [
            comment(f"Left to C++: {'; '.join([hook, *gap.details])}")
            for hook, gap in self.gaps.get(name, {}).items()
        ]

    def header(self, public: Collection[str] = ()) -> list[str]:
        """The `public` names come from `pyopt.extend`, which takes longer to import."""
        imports: dict[str, list[str]] = {}
        entries = {
            ("extend" if name in public else package, name): alias
            for (package, name), alias in self._imports.items()
        }
        for (package, name), alias in sorted(entries.items(), key=_import_order):
            imports.setdefault(package, []).append(name if alias == name else f"{name} as {alias}")
        described: list[Dialect] = self.dialects[-1:]
        prose = [text for dialect in described for text in (dialect.summary, dialect.description)]
        return [
            *docstring(*prose if any(prose) else [f"Defined in {os.path.basename(self.path)}."]),
            "",
            "from __future__ import annotations",
            "",
            *[
                f"from {f'pyopt.{package}'.rstrip('.')} import {', '.join(names)}"
                for package, names in imports.items()
            ],
        ]

    def lines(self, public: Collection[str]) -> list[str]:
        lines, was_short = self.header(public), True
        for index, block in enumerate(self.blocks):
            is_short = not block.lines[-1].startswith(" ")
            lines += ["", ""] if not (is_short and was_short) else [] if index else [""]
            lines += block.lines
            was_short = is_short
        return lines


def _import_order(entry: tuple[tuple[str, str], str]) -> tuple[str, bool, bool, str]:
    """Constants, then classes, then functions."""
    package, name = entry[0]
    return package, not name.isupper(), name.islower(), name.lower()
