"""Dialects, and the registry that loads them by name when they are first needed."""

from __future__ import annotations

import sys

from pyopt import hooks
from pyopt.hints import TYPE_CHECKING, Any, Callable, Final, final
from pyopt.ir.diagnostics import nearest
from pyopt.ir.postponed import announce, recall, recall_all

if TYPE_CHECKING:
    from pyopt.ir.attributes import Attribute
    from pyopt.ir.definition import OpDefinition
    from pyopt.ir.operation import Operation
    from pyopt.ir.types import Type
    from pyopt.syntax.attribute_parser import AttributeParser

BEYOND_MLIR: Final = ("chlo", "stablehlo", "tm_tensor")
"""Dialects that pyopt has and MLIR lacks. Where MLIR would read them as unregistered, so do we."""

_ONCE_STANDARD: Final = ["func", "arith", "memref", "cf", "math"]
_DIALECTS: Final[dict[str, Dialect]] = {}
_MISSING: Final[set[str]] = set()  # names that no installed plugin has

watchers: Final[list[Callable[[type, str], None]]] = []
"""While a plugin loads, the last of these is told of each class that is declared, and its name."""
importers: Final[list[Callable[[str], bool]]] = []
"""Quicker ways to a module than Python's import system. Each says whether it had the module."""


@final
class Dialect:
    """A namespace of ops, types and attributes. Get one from `declare_dialect`.

    `package` is the Python package whose modules `folds`, `canonicalize` and so on hold the rest of
    the dialect; each is imported when a driver first needs it.
    """

    def __init__(self, name: str, package: str) -> None:
        self.name = name
        self.package = package
        self.allows_unknown_ops = False
        self.unknown_type_message = ""  # followed by the mnemonic, in place of the usual complaint
        # Makes an op for a constant that a fold returned. `constants_from` borrows another's.
        self.materialize_constant: Callable[[Attribute, Type], Operation | None] | None = None
        self.constants_from = "" if is_built_in(name) else "arith"
        # Checks for an attribute named "<dialect>.x" on any op, and on a function's
        # argument or result (op, index, is_result, name, attribute).
        self.verify_op_attribute: Callable[[Operation, str, Attribute], None] | None = None
        self.verify_signature_attribute: (
            Callable[[Operation, int, bool, str, Attribute], None] | None
        ) = None
        self._parts: dict[str, object | None] = {}
        self._ops: dict[str, OpDefinition] = {}
        self._terms: dict[str, dict[str, Callable[[AttributeParser], Any]]] = {"!": {}, "#": {}}

    @property
    def ops(self) -> dict[str, OpDefinition]:
        """All of them by name. `find_op` is quicker to find one."""
        recall_all(f"{self.name}.")
        return self._ops

    @property
    def types(self) -> dict[str, Callable[[AttributeParser], Type]]:
        """For each mnemonic, a function that reads what follows it."""
        recall_all(f"!{self.name}.")
        return self._terms["!"]

    @property
    def attributes(self) -> dict[str, Callable[[AttributeParser], Attribute]]:
        recall_all(f"#{self.name}.")
        return self._terms["#"]

    def add_op(self, definition: OpDefinition) -> None:
        announce(definition.name)
        self._ops[definition.name] = definition

    def add_term(self, sigil: str, mnemonic: str, parse: Callable[[AttributeParser], Any]) -> None:
        """Adds a type if `sigil` is "!", and an attribute if it is "#"."""
        announce(f"{sigil}{self.name}.{mnemonic}")
        self._terms[sigil][mnemonic] = parse

    def find_term(self, sigil: str, mnemonic: str) -> Callable[[AttributeParser], Any] | None:
        terms = self._terms[sigil]
        if mnemonic not in terms:
            recall(f"{sigil}{self.name}.{mnemonic}")
        return terms.get(mnemonic)

    def part(self, name: str) -> object | None:
        """The module `name` of this dialect's package, imported now if there is one."""
        if name not in self._parts:
            self._parts[name] = None  # the part may use the dialect while it loads
            self._parts[name] = (
                _import_if_present(f"{self.package}.{name}") if self.package else None
            )
        return self._parts[name]


def import_module(name: str) -> object:
    if not any(importer(name) for importer in importers):
        __import__(name)
    return sys.modules[name]


def _import_if_present(name: str) -> object | None:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return None


def _dialect_modules() -> dict[str, str]:
    return hooks.dialect_table().DIALECTS


def is_built_in(name: str) -> bool:
    return name in _dialect_modules()


def declare_dialect(name: str, package: str = "") -> Dialect:
    """The dialect called `name`, registered now if it is new. Defining an op does this too."""
    dialect = _DIALECTS.get(name)
    if dialect is None:
        dialect = _DIALECTS[name] = Dialect(name, _dialect_modules().get(name, ""))
    dialect.package = package or dialect.package
    return dialect


def find_dialect(name: str) -> Dialect | None:
    """The dialect called `name`, loaded now if it is not yet."""
    dialect = _DIALECTS.get(name)
    if dialect is None and name in _dialect_modules():
        import_module(_dialect_modules()[name])
        dialect = declare_dialect(name)
    elif dialect is None and name and name not in _MISSING:
        hooks.installed_plugins().load_dialect(name)
        dialect = _DIALECTS.get(name)
        if dialect is None:
            _MISSING.add(name)
    return dialect


def accepts_generic_ops(name: str) -> bool:
    """Whether ops of this dialect may be read. MLIR's tools take any op of their `test` dialect."""
    return find_dialect(name) is not None or name == "test"


def forget_if_empty(name: str) -> None:
    """Unregisters a plugin's dialect that has nothing left in it."""
    dialect = _DIALECTS.get(name)
    if dialect is not None and not (dialect.ops or dialect.types or dialect.attributes):
        del _DIALECTS[name]


def loaded_dialects() -> list[Dialect]:
    return list(_DIALECTS.values())


def dialect_names() -> list[str]:
    """Every dialect that is loaded or can be."""
    return sorted({*_DIALECTS, *_dialect_modules(), *hooks.installed_plugins().dialect_names()})


def find_op(name: str) -> OpDefinition | None:
    """The definition of the registered op called `name`."""
    dialect = find_dialect(name.partition(".")[0])
    if dialect is None:
        return None
    if name not in dialect._ops:
        recall(name)
    return dialect._ops.get(name)


def suggest_op(name: str) -> str:
    """Advice for one who wrote `name`, which is no op, if some op has nearly that name."""
    prefix, dot, mnemonic = name.partition(".")
    if not dot:  # as in the first versions of MLIR
        meant = next(filter(find_op, [f"{dialect}.{name}" for dialect in _ONCE_STANDARD]), "")
    elif dialect := find_dialect(prefix):
        mnemonic = nearest(mnemonic, [op.partition(".")[2] for op in dialect.ops])
        meant = mnemonic and f"{prefix}.{mnemonic}"
    else:
        meant = f"{nearest(prefix, dialect_names())}.{mnemonic}"
    return f"did you mean '{meant}'?" if find_op(meant) else ""
