"""Keeps a class from being created only to find that nothing is of it.

A class that has not been created has no instances. So each class statement notes that it has run,
and `isinstance(x, C)` and `op.find(C)` look there before they name `C`.
"""

from __future__ import annotations

import ast
import sys
from types import CodeType

from pyopt.image.loader import CREATED
from pyopt.image.statements import Statement
from pyopt.image.survey import Findings


def add_guards(modules: dict[str, Findings]) -> None:
    numbers: dict[int, int] = {}  # by the identity of the class
    for name, found in modules.items():
        for statement in found.statements:
            if isinstance(node := statement.nodes[0], ast.ClassDef):
                number = numbers[id(getattr(sys.modules[name], node.name))] = len(numbers)
                statement.nodes.insert(0, _parsed(f"{CREATED}.add({number})", node).body[0])
    for name, found in modules.items():
        for statement in found.statements:
            _Guard(statement, vars(sys.modules[name]), numbers).apply()


def _parsed(text: str, place: ast.AST) -> ast.Module:
    tree = ast.parse(text)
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
            case ast.Call(ast.Name("isinstance"), [subject, kind]) if _is_path(subject):
                otherwise = "False"
            case ast.Call(ast.Attribute(subject, "find"), [kind]) if _is_path(subject):
                otherwise = "[]"
            case _:
                return call
        number = self.numbers.get(id(self._meaning(kind)))
        if number is None:
            return call
        line = _parsed(f"... if {number} in {CREATED} else {otherwise}", call).body[0]
        assert isinstance(line, ast.Expr)
        assert isinstance(line.value, ast.IfExp)
        line.value.body = call
        return line.value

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


def _is_path(node: ast.expr) -> bool:
    """Whether it only reads, so that it may be skipped."""
    return isinstance(node, ast.Name) or (isinstance(node, ast.Attribute) and _is_path(node.value))


def _bound_names(statement: ast.stmt) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.MatchAs(_, str(name)):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name)
    return names
