"""Keeps a class from being created only to find that nothing is of it.

A class that has not been created has no instances. So each class statement notes that it has run,
and `isinstance(x, C)` and `op.find(C)` look there before they name `C`.
"""

from __future__ import annotations

import ast
import sys
from types import CodeType

from pyopt.hints import TypeVar
from pyopt.image.loader import CREATED
from pyopt.image.statements import Statement
from pyopt.image.survey import Findings

NodeT = TypeVar("NodeT", bound=ast.AST)


def add_guards(modules: dict[str, Findings]) -> None:
    numbers: dict[int, int] = {}  # by the identity of the class
    for name, found in modules.items():
        for statement in found.statements:
            if isinstance(node := statement.nodes[0], ast.ClassDef):
                number = numbers[id(getattr(sys.modules[name], node.name))] = len(numbers)
                note = ast.Expr(_parsed(f"{CREATED}.add({number})"))
                statement.nodes.insert(0, _placed(note, node))
    for name, found in modules.items():
        for statement in found.statements:
            _Guard(statement, vars(sys.modules[name]), numbers).apply()


def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _placed(tree: NodeT, place: ast.AST) -> NodeT:
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree


class _Guard(ast.NodeTransformer):
    def __init__(self, statement: Statement, names: dict[str, object], numbers: dict[int, int]):
        self.statement = statement
        self.names = names
        self.numbers = numbers
        self.locals: set[str] = set()

    def apply(self) -> None:
        nodes = self.statement.nodes
        if len(nodes) > 1 or _mentions_a_test(self.statement.code):
            for node in nodes:
                self.locals |= _bound_names(node)
                self.visit(node)
            self.statement.compile()

    def visit_Call(self, call: ast.Call) -> ast.expr:
        self.generic_visit(call)
        match call:
            case ast.Call(ast.Name("isinstance"), [_, kinds]):  # whose subject may create the class
                guarded = [self._guarded(kind, kind, "()") for kind in _alternatives(kinds)]
                if any(isinstance(kind, ast.IfExp) for kind in guarded):
                    either = guarded[0] if len(guarded) == 1 else ast.Tuple(guarded, ast.Load())
                    call.args[1] = _placed(either, kinds)
            case ast.Call(ast.Attribute(ast.Name(), "find"), [kind]):
                return _placed(self._guarded(call, kind, "[]"), call)
        return call

    def _guarded(self, node: ast.expr, kind: ast.expr, otherwise: str) -> ast.expr:
        number = self.numbers.get(id(self._meaning(kind)))
        if number is None:
            return node
        return ast.IfExp(_parsed(f"{number} in {CREATED}"), node, _parsed(otherwise))

    def _meaning(self, path: ast.expr) -> object:
        """What a global name, or a member of a module, stands for."""
        match path:
            case ast.Name(name) if name not in self.locals:
                return self.names.get(name)
            case ast.Attribute(base, name) if isinstance(module := self._meaning(base), type(sys)):
                return getattr(module, name, None)
        return None


def _mentions_a_test(code: object) -> bool:
    return isinstance(code, CodeType) and (
        not {"isinstance", "find"}.isdisjoint(code.co_names)
        or any(map(_mentions_a_test, code.co_consts))
    )


def _alternatives(kinds: ast.expr) -> list[ast.expr]:
    match kinds:
        case ast.Tuple(items):
            return items
        case ast.BinOp(left, ast.BitOr(), ast.Name() | ast.Attribute() as right):
            return [*_alternatives(left), right]
    return [kinds]


def _bound_names(statement: ast.stmt) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.MatchAs(_, str(name)):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name)
    return names
