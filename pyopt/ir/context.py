"""The settings and side tables of one compilation."""

from __future__ import annotations

import sys
from _contextvars import ContextVar, Token

from pyopt.hints import Callable, Final, final
from pyopt.ir.diagnostics import Diagnostic

LATEST_VERSION: Final = 22
MAX_NESTING: Final = 1000
"""How deep regions, types, attributes and expressions may nest."""


def _write_to_stderr(diagnostic: Diagnostic) -> None:
    print(diagnostic, file=sys.stderr)


@final
class Context:
    """What a parse or a pipeline needs besides the IR. `with context:` makes it the current one.

    Types and attributes are interned for the whole process and belong to no context.
    """

    def __init__(
        self,
        allow_unregistered: bool = False,
        mlir_version: int | None = None,
        remarks: bool = False,
        report: Callable[[Diagnostic], None] | None = None,
    ) -> None:
        self.allow_unregistered = allow_unregistered
        self.mlir_version = mlir_version  # None: the latest, lenient towards older input
        self.remarks = remarks  # whether passes explain their decisions
        self.report: Callable[[Diagnostic], None] = report or _write_to_stderr
        self.keeps_names = False  # whether the parser gives values and blocks their names
        self.tables: dict[str, dict[str, object]] = {}
        self.string_suffix = 0  # of the next global for printed text; a command carries it on
        self._tokens: list[Token[Context]] = []

    def table(self, name: str) -> dict[str, object]:
        """A namespace that lasts as long as this context, such as the named LLVM structs."""
        return self.tables.setdefault(name, {})

    def __enter__(self) -> Context:
        self._tokens.append(_CURRENT.set(self))
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        _CURRENT.reset(self._tokens.pop())


_CURRENT: Final[ContextVar[Context]] = ContextVar("context", default=Context())


def current_context() -> Context:
    return _CURRENT.get()
