"""Splits a module into the statements that the image stores, and refuses those that it cannot."""

from __future__ import annotations
import __future__

import ast
from dataclasses import dataclass, field
from types import CodeType

from pyopt.hints import Callable, Iterator

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_KNOWN = (*_DEFINITIONS, *_IMPORTS, ast.Assign, ast.AugAssign, ast.Expr, ast.For)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NEVER_TRUE = ("TYPE_CHECKING", "__name__ == '__main__'")


class Refusal(Exception):
    """A statement that would not do in the image what it does in the source."""

    def __init__(self, path: str, node: ast.stmt | ast.expr, problem: str) -> None:
        super().__init__(f"{path}:{node.lineno}: error: {problem}")


@dataclass
class Statement:
    """A top-level statement, with the augmented assignments that complete it."""

    path: str
    nodes: list[ast.stmt]
    names: list[str]
    topics: list[str] = field(default_factory=list)
    runs_on_import: bool = False
    code: CodeType | None = None

    def compile(self) -> CodeType:
        """Leaves out the annotations of functions, which take time to load and are never read."""
        for node in self.nodes:
            _strip_annotations(node)
        flags = __future__.annotations.compiler_flag
        tree = ast.Module(self.nodes, [])
        code: CodeType = compile(tree, self.path, "exec", flags, dont_inherit=True)
        self.code = code
        return code

    def refusal(self, problem: str) -> Refusal:
        return Refusal(self.path, self.nodes[0], problem)

    @property
    def is_plain_definition(self) -> bool:
        """Whether it looks as if it did nothing but define names."""
        node = self.nodes[0]
        if isinstance(node, _DEFINITIONS):
            return not node.decorator_list
        return isinstance(node, ast.Assign) and not self.stores_elsewhere

    @property
    def stores_elsewhere(self) -> bool:
        """Whether it assigns to an attribute or an item."""
        return any(not isinstance(target, ast.Name) for target in _targets(self.nodes[0]))

    @property
    def is_computed_at_build_time(self) -> bool:
        match self.nodes:
            case [ast.Assign([ast.Name()], ast.Call(ast.Name("at_build_time")))]:
                return True
        return False

    def for_each_op(self, is_table: Callable[[ast.expr], bool]) -> list[Statement]:
        """Splits `table.on(A, B)` into an entry for each, so that A can do without B."""
        node, statements = self.nodes[0], []
        match node:
            case ast.FunctionDef(name, _, _, [on, *_]) | ast.ClassDef(name, _, _, _, [on]):
                statements.append(self)
            case ast.Expr(ast.Call(on, [ast.Name(name)])):
                pass
            case _:
                return [self]
        match on:
            case ast.Call(ast.Attribute(table, "on"), [_, _, *_] as kinds) if is_table(table):
                del getattr(node, "decorator_list", [])[:1]
                for kind in kinds:
                    register = ast.Call(on.func, [kind], on.keywords)
                    line = ast.Expr(ast.Call(register, [ast.Name(name, ast.Load())], []))
                    ast.fix_missing_locations(ast.copy_location(line, on))
                    statements.append(Statement(self.path, [line], []))
                return statements
        return [self]

    def replace_value(self, value: object) -> None:
        """Makes an assignment assign this plain data."""
        place = self.nodes[0].lineno
        (node,) = ast.parse(f"{self.names[0]} = {value!r}").body
        self.nodes = [ast.increment_lineno(node, place - 1)]
        self.compile()


def split(tree: ast.Module, path: str) -> list[Statement]:
    statements: list[Statement] = []
    defined: set[str] = set()
    for node in _executed(tree.body):
        if not isinstance(node, _KNOWN):
            problem = "only imports, definitions, assignments, calls and for loops may be top-level"
            raise Refusal(path, node, f"{problem}; move this into a function")
        names = _names_bound_by(node)
        if isinstance(node, ast.AugAssign) and statements and statements[-1].names == names != []:
            statements[-1].nodes.append(node)
            continue
        if again := defined.intersection(names):
            raise Refusal(path, node, f"'{min(again)}' is defined twice; give each value a name")
        if "__getattr__" in names:
            raise Refusal(path, node, "a module needs no __getattr__: import the names plainly")
        defined.update(names)
        statements.append(Statement(path, [node], names))
    return statements


def refuse_globals(tree: ast.Module, path: str) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node) == "globals()":
            raise Refusal(path, node, "globals() would lack the names that have not been used yet")


def _executed(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """`body` without docstrings, annotations and what only type checkers and scripts run."""
    for node in body:
        match node:
            case ast.If(test) if ast.unparse(test) in _NEVER_TRUE:
                yield from _executed(node.orelse)
            case ast.AnnAssign(target, _, value) if value is not None:
                yield ast.copy_location(ast.Assign([target], value), node)
            case ast.Import([ast.alias("operator") as alias]):  # the same, but built in
                alias.name, alias.asname = "_operator", alias.asname or "operator"
                yield node
            case ast.AnnAssign() | ast.Expr(ast.Constant()) | ast.ImportFrom("__future__"):
                pass
            case _:
                yield node


def _strip_annotations(node: ast.stmt) -> None:
    if isinstance(node, ast.FunctionDef):
        node.returns = None
        for parameter in ast.iter_child_nodes(node.args):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
    for child in node.body if isinstance(node, _DEFINITIONS) else ():
        _strip_annotations(child)


def _names_bound_by(node: ast.stmt) -> list[str]:
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, _IMPORTS):
        aliases = [alias for alias in node.names if alias.name != "*"]
        return [alias.asname or alias.name.partition(".")[0] for alias in aliases]
    return list(dict.fromkeys(t.id for t in _targets(node) if isinstance(t, ast.Name)))


def _targets(node: ast.AST) -> Iterator[ast.expr]:
    """What `node` assigns to in the module's own scope."""
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        if isinstance(node.ctx, ast.Store):
            yield node
    elif not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _targets(child)
