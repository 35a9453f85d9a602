"""What lower layers need from higher ones, which they may not import.

`pyopt.wiring` connects each hook to the module that serves it.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Callable, Generic, Sequence, TypeVar

if TYPE_CHECKING:
    from typing import Protocol

    from pyopt.ir import Block, CompileError, Operation, Source
    from pyopt.ir.elements import ExternalResources
    from pyopt.ir.term import Term
    from pyopt.pipeline.registry import PassEntry
    from pyopt.syntax import AttributeParser, Parser

    class Printing(Protocol):
        def describe(self, term: Term) -> str: ...
        def op_text(self, op: Operation) -> str: ...
        def diagnostic_text(self, op: Operation) -> str: ...

    class Bytecode(Protocol):
        def read_bytecode(self, source: Source, block: Block) -> ExternalResources: ...

    class DialectTable(Protocol):
        DIALECTS: dict[str, str]

    class PassTable(Protocol):
        PASSES: dict[str, PassEntry]

    class InstalledPlugins(Protocol):
        def dialect_names(self) -> list[str]: ...
        def load_dialect(self, name: str) -> None: ...
        def load_pass(self, flag: str) -> None: ...
        def load_passes(self) -> None: ...

    class PluginMistakes(Protocol):
        def mistake_behind(
            self, error: BaseException, op: Operation, step: object
        ) -> CompileError | None: ...

    class TableGen(Protocol):
        def load_dialects(self, path: str, include_dirs: Sequence[str], /) -> object: ...

    class Code(Protocol):
        def address(self, name: str) -> int: ...

    class Loader(Protocol):
        def load(self, module: Operation) -> Code: ...

    class OlderSyntax(Protocol):
        def has_op(self, name: str) -> bool: ...
        def parse_op(self, p: Parser, name: str, error: CompileError) -> Operation: ...
        def parse_term(
            self, p: AttributeParser, name: str, start: int, error: CompileError
        ) -> Term: ...

    class OlderFlags(Protocol):
        def current_pass(self, flag: str) -> str: ...
        def current_options(self, flag: str, options: str) -> str: ...
        def explain_lacking_pass(self, flag: str) -> str: ...
        def explain_missing_pass(self, flag: str) -> str: ...


T = TypeVar("T")


class Hook(Generic[T]):
    """Calling a hook gives its server, which is imported only then."""

    _server: T | None = None

    def connect(self, load: Callable[[], T]) -> None:
        self._load = load

    def __call__(self) -> T:
        if self._server is None:
            self._server = self._load()
        return self._server


printing: Hook[Printing] = Hook()
bytecode: Hook[Bytecode] = Hook()
dialect_table: Hook[DialectTable] = Hook()
pass_table: Hook[PassTable] = Hook()
installed_plugins: Hook[InstalledPlugins] = Hook()
plugin_mistakes: Hook[PluginMistakes] = Hook()
tablegen: Hook[TableGen] = Hook()
loader: Hook[Loader] = Hook()
older_syntax: Hook[OlderSyntax] = Hook()
older_flags: Hook[OlderFlags] = Hook()

is_command = False
"""Whether one of the commands has this process to itself, rather than a program that imports us."""
