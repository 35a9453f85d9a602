"""Imports modules a statement at a time, and notes what each statement does."""

from __future__ import annotations

import ast
import importlib
import sys
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

from pyopt.hints import Any, Collection, Iterator, Sequence
from pyopt.image import COMPILED, FRAMEWORK
from pyopt.image.statements import Statement, refuse_globals, split
from pyopt.ir import postponed


@dataclass
class Findings:
    """What the image needs to know of one module."""

    path: str
    source: bytes
    docstring: str | None
    imports: list[str]
    statements: list[Statement] = field(default_factory=list)
    origins: dict[str, Statement | tuple[str, str]] = field(default_factory=dict)


def is_within(name: str, packages: Sequence[str]) -> bool:
    return f"{name}.".startswith(tuple(f"{package}." for package in packages))


class Survey:
    """A finder and loader for the modules `names`. It takes over the process."""

    def __init__(self, names: Collection[str]) -> None:
        self.modules: dict[str, Findings] = {}
        self._names = set(names)
        self._tables = _Tables()
        self._running: list[Statement] = []
        postponed.listeners.append(self._note_topic)
        sys.meta_path.insert(0, self)
        for name in names:
            importlib.import_module(name)

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in self._names else None
        if spec is not None:
            spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes the module."""

    def exec_module(self, module: ModuleType) -> None:
        name, path = module.__name__, str(module.__file__)
        source = SourceFileLoader(name, path).get_data(path)
        tree = ast.parse(source, path)
        if b"globals()" in source:
            refuse_globals(tree, path)
        docstring = module.__doc__ = ast.get_docstring(tree, clean=False)
        found = self.modules[name] = Findings(path, source, docstring, [name.rpartition(".")[0]])

        def is_table(expression: ast.expr) -> bool:
            value = eval(ast.unparse(expression), vars(module))
            return is_within(type(value).__module__, FRAMEWORK)

        for whole in split(tree, path):
            for statement in whole.for_each_op(is_table):
                self._running.append(statement)
                if isinstance(node := statement.nodes[0], ast.Import | ast.ImportFrom):
                    self._import(statement, node, vars(module), found)
                else:
                    self._run(statement, vars(module))
                    self._keep(statement, found)
                self._running.pop()

    def _note_topic(self, topic: str) -> None:
        if self._running and topic not in self._running[-1].topics:
            self._running[-1].topics.append(topic)

    def _keep(self, statement: Statement, found: Findings) -> None:
        found.statements.append(statement)
        found.origins |= dict.fromkeys(statement.names, statement)

    def _run(self, statement: Statement, names: dict[str, Any]) -> None:
        code = statement.compile()
        if isinstance(statement.nodes[0], ast.FunctionDef) and statement.is_plain_definition:
            exec(code, names)
            return
        sizes = self._tables.sizes()
        exec(code, names)
        table = self._tables.changed_since(sizes)
        if table and statement.is_plain_definition:
            raise statement.refusal(
                f"this definition also changes {table}, which would wait until it is used; make "
                "that change with a decorator or a statement of its own"
            )
        is_for_effect = isinstance(statement.nodes[0], ast.Expr | ast.For | ast.AugAssign)
        if table or statement.stores_elsewhere or (is_for_effect and not statement.topics):
            statement.runs_on_import = True
        for name in statement.names:
            self._tables.watch(f"{names['__name__']}.{name}", names.get(name))
        if statement.is_computed_at_build_time:
            statement.replace_value(names[statement.names[0]])

    def _import(
        self,
        statement: Statement,
        node: ast.Import | ast.ImportFrom,
        names: dict[str, Any],
        found: Findings,
    ) -> None:
        if isinstance(node, ast.ImportFrom) and node.level:
            raise statement.refusal("write out the module's whole name")
        is_from = isinstance(node, ast.ImportFrom)
        sources = [str(node.module)] if is_from else [alias.name for alias in node.names]  # type: ignore[union-attr]
        for source in sources:
            if source.partition(".")[0] not in (*sys.stdlib_module_names, "pyopt"):
                _stand_in_for(source)
                statement.runs_on_import = True  # so that a missing library shows there
        exec(statement.compile(), names)
        statement.topics.clear()  # those are the imported modules' own
        links = dict(_links(node)) if is_from and is_within(sources[0], ["pyopt"]) else {}  # type: ignore[arg-type]
        imported = sources + [module for module, member in links.values() if not member]
        found.imports += imported
        if any(is_within(name, COMPILED) and not is_within(name, FRAMEWORK) for name in imported):
            statement.runs_on_import = True
        if statement.runs_on_import or not links:
            self._keep(statement, found)
        found.origins |= links
        self._tables.watch_new_modules(self._names)


def _links(node: ast.ImportFrom) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each name that an import has bound, with the module and name that it stands for."""
    source = sys.modules[str(node.module)]
    pairs = [(alias.asname or alias.name, alias.name) for alias in node.names]
    if node.names[0].name == "*":
        public = [name for name in vars(source) if not name.startswith("_")]
        pairs = [(name, name) for name in getattr(source, "__all__", public)]
    for name, member in pairs:
        submodule = f"{node.module}.{member}"
        is_submodule = submodule in sys.modules and sys.modules[submodule] is getattr(
            source, member, sys.modules[submodule]
        )
        yield name, (submodule, "") if is_submodule else (source.__name__, member)


class _Anything(type):
    """The type of a class that can be used as whatever a library may have."""

    def __getattr__(cls, name: str) -> _Anything:
        if name.startswith("__"):
            raise AttributeError(name)
        return cls

    def __call__(cls, *arguments: object, **options: object) -> _Anything:
        return cls

    def __getitem__(cls, key: object) -> _Anything:
        return cls

    def __iter__(cls) -> Iterator[object]:
        return iter(())


def _stand_in_for(library: str) -> None:
    """Lets a module of a library be imported, though none is installed while pip builds."""
    while library:
        sys.modules.setdefault(library, _Anything(library, (), {}))  # type: ignore[arg-type]
        library = library.rpartition(".")[0]


class _Tables:
    """The lists, sets and dicts that modules hold, themselves or in their objects."""

    def __init__(self) -> None:
        self._tables: list[Any] = []
        self._names: list[str] = []
        self._modules: set[str] = set()

    def watch(self, name: str, value: object) -> None:
        if isinstance(value, dict | list | set):
            self._tables.append(value)
            self._names.append(name)
            return
        is_class = isinstance(value, type)
        owner: str = (value if is_class else type(value)).__module__
        is_ours = is_within(owner, ["pyopt"]) and not is_within(owner, FRAMEWORK)
        members = getattr(value, "__dict__", {})
        if is_ours and (not is_class or "__init_subclass__" in members):
            for key, member in members.items():
                if isinstance(member, dict | list | set):
                    self.watch(f"{name}.{key}", member)

    def watch_new_modules(self, surveyed: Collection[str]) -> None:
        """Covers the modules that Python has imported. Private tables of the core are caches."""
        if len(self._modules) == len(sys.modules):
            return
        for module in sys.modules.keys() - self._modules:
            self._modules.add(module)
            if is_within(module, ["pyopt"]) and module not in surveyed:
                for name, value in list(vars(sys.modules[module]).items()):
                    if not name.startswith("_" if is_within(module, FRAMEWORK) else "__"):
                        self.watch(f"{module}.{name}", value)

    def sizes(self) -> list[int]:
        return list(map(len, self._tables))

    def changed_since(self, sizes: list[int]) -> str:
        """The name of a table whose size is no longer the one in `sizes`, if there is one."""
        now = self.sizes()[: len(sizes)]
        if now == sizes:
            return ""
        return next(name for name, old, new in zip(self._names, sizes, now) if old != new)
