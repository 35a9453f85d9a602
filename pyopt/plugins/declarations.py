"""Checks the ops, types, attributes and passes that a plugin declares, while it loads.

A built-in dialect's formats are compiled when they are first used. A plugin's are compiled at once,
so that its author hears of a mistake whatever the input is.
"""

from __future__ import annotations

import sys

from pyopt.define import Op
from pyopt.define.terms import DialectAttribute, DialectType
from pyopt.hints import Any
from pyopt.ir.dialect import declare_dialect, forget_if_empty, is_built_in, watchers
from pyopt.pipeline import Pass, registered_passes
from pyopt.plugins.mistakes import DeclarationError, PluginError, class_lines, place_of_class
from pyopt.syntax.format.compiler import compile_format
from pyopt.syntax.format.reader import FormatError


class Declarations:
    """Watches the classes that are declared in a `with`. If that fails, they are withdrawn."""

    def __init__(self) -> None:
        self._named: list[tuple[type, str]] = []

    def __enter__(self) -> Declarations:
        watchers.append(self._admit)
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        watchers.pop()
        for cls, name in self._named if error else ():
            table, key = _entry_for(cls, name)
            table.pop(key, None)
            forget_if_empty(name.partition(".")[0])

    def _admit(self, cls: type, name: str) -> None:
        """Called before `cls` is registered as `name`, which is empty for a family."""
        if cls.__module__.startswith("pyopt."):
            return
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__") != cls.__module__:
            frame = frame.f_back
        class_lines[cls] = frame.f_code.co_filename, frame.f_lineno
        if not name:
            return
        problem = _problem_with_flag(name) if issubclass(cls, Pass) else _problem_with_name(name)
        if problem:
            raise DeclarationError(problem)
        table = _entry_for(cls, name)[0]
        for other, taken in self._named:
            if taken == name and _entry_for(other, name)[0] is table:
                raise DeclarationError(f"'{name}' is already the name of {other.__name__}")
        self._named.append((cls, name))

    def check(self) -> None:
        """Raises `PluginError` for a mistake that shows only once the plugin has run."""
        for cls, name in self._named:
            try:
                _check(cls, name)
            except FormatError as error:
                owner = next(base for base in cls.__mro__ if "syntax" in vars(base))
                place = place_of_class(owner, "syntax") or place_of_class(cls)
                raise PluginError(place, str(error)) from None
            except DeclarationError as error:
                raise PluginError(place_of_class(cls), str(error)) from None


class Unwatched:
    """In a `with`, leaves declarations to a loader that does its own checks."""

    def __enter__(self) -> None:
        watchers.append(lambda cls, name: None)

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        watchers.pop()


def _entry_for(cls: type, name: str) -> tuple[dict[str, Any], str]:
    """The table that registers `cls`, and its key there."""
    if issubclass(cls, Pass):
        return registered_passes(), name
    prefix, _, mnemonic = name.partition(".")
    dialect = declare_dialect(prefix)
    if issubclass(cls, Op):
        return dialect.ops, name
    return dialect.types if issubclass(cls, DialectType) else dialect.attributes, mnemonic


def _problem_with_name(name: str) -> str:
    prefix, _, mnemonic = name.partition(".")
    if not prefix.isidentifier() or not mnemonic.replace(".", "_").isidentifier():
        return f"'{name}' is not a name of the form 'dialect.mnemonic'"
    if is_built_in(prefix):
        return f"cannot declare '{name}': the dialect '{prefix}' is built in"
    return ""


def _problem_with_flag(flag: str) -> str:
    if not flag[0].isalpha() or not flag.replace("-", "_").isidentifier():
        return f"'{flag}' cannot name a pass: use a letter, then letters, digits and dashes"
    entry = registered_passes().get(flag)
    return f"there is already a pass called '{flag}'" if entry is not None else ""


def _check(cls: type, name: str) -> None:
    if issubclass(cls, Op):
        _check_op(cls)
    elif issubclass(cls, Pass) and cls.run is Pass.run:
        raise DeclarationError(f"the pass '{name}' has no method run(self, op)")
    elif issubclass(cls, DialectType | DialectAttribute):
        _check_term(cls, name)


def _check_op(cls: type[Op]) -> None:
    definition = cls.op_definition
    layout = definition.layout
    references = [(field.name, getattr(field.rule, "source", "")) for field in layout.derived]
    references += [(field.name, field.forwards) for field in layout.successors if field.forwards]
    for name, other in references:
        if other not in layout.fields:
            raise DeclarationError(
                f"'{name}' refers to '{other}', which is not a field of '{definition.name}'"
            )
    if definition.syntax:
        compile_format(definition)


def _check_term(cls: type[DialectType | DialectAttribute], name: str) -> None:
    if any("parse_body" in vars(base) for base in cls.__mro__ if base in class_lines):
        return
    from pyopt.define.term_format import TermFormat

    try:
        TermFormat(cls.syntax, cls.parameters).check()
    except FormatError as error:
        raise FormatError(f"in the syntax of '{name}': {error}") from None
