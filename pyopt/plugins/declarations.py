"""Checks the ops, types, attributes and passes that a plugin declares, while it loads.

A built-in dialect's formats are compiled when they are first used. A plugin's are compiled at once,
so that its author hears of a mistake whatever the input is.
"""

from __future__ import annotations

import sys

from pyopt.define import Op
from pyopt.define.term_format import TermFormat
from pyopt.define.terms import DialectAttribute, DialectType
from pyopt.hints import Any
from pyopt.ir import Location
from pyopt.ir.dialect import (
    declare_dialect,
    find_dialect,
    find_op,
    forget_if_empty,
    is_built_in,
    watchers,
)
from pyopt.ir.op_table import name_watchers
from pyopt.pipeline import Pass, registered_passes
from pyopt.pipeline.options import did_you_mean
from pyopt.plugins import hooks
from pyopt.plugins.mistakes import (
    DeclarationError,
    PluginError,
    class_lines,
    is_plugin_code,
    place_in,
    place_of_class,
)
from pyopt.syntax.format.compiler import compile_format
from pyopt.syntax.format.reader import FormatError


class Declarations:
    """Watches the classes that are declared in a `with`. If that fails, they are withdrawn."""

    def __init__(self) -> None:
        self._named: list[tuple[type, str]] = []
        self._mentioned: list[tuple[str, Location]] = []  # ops that may be declared further down

    def __enter__(self) -> Declarations:
        watchers.append(self._admit)
        name_watchers.append(self._note_mention)
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        watchers.pop()
        name_watchers.pop()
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
        hooks.check_class(cls)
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

    def _note_mention(self, name: str) -> None:
        frame = sys._getframe(1)
        while frame.f_back and not is_plugin_code(frame):
            frame = frame.f_back
        self._mentioned.append((name, place_in(frame.f_code, frame.f_lineno)))

    def check(self) -> None:
        """Raises `PluginError` for a mistake that shows only once the plugin has run."""
        for name, mention in self._mentioned:
            if problem := _problem_with_reference(name):
                raise PluginError(mention, problem)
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
        name_watchers.append(lambda name: None)

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        watchers.pop()
        name_watchers.pop()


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
    is_extension = prefix == "transform" and "." in mnemonic and find_op(name) is None
    if is_built_in(prefix) and not is_extension:
        return f"cannot declare '{name}': the dialect '{prefix}' is built in"
    return ""


def _problem_with_reference(name: str) -> str:
    """An op of a dialect that is unknown passes: another plugin may declare it."""
    dialect = find_dialect(name.partition(".")[0]) if "." in name else None
    if dialect is None or dialect.allows_unknown_ops or find_op(name):
        return ""
    return f"there is no op '{name}'{did_you_mean(name, dialect.ops)}"


def _problem_with_flag(flag: str) -> str:
    if not flag[0].isalpha() or not flag.replace("-", "_").isidentifier():
        return f"'{flag}' cannot name a pass: use a letter, then letters, digits and dashes"
    entry = registered_passes().get(flag)
    return f"there is already a pass called '{flag}'" if entry is not None else ""


def _check(cls: type, name: str) -> None:
    if issubclass(cls, Op):
        _check_op(cls)
    elif issubclass(cls, Pass):
        _check_pass(cls, name)
    elif issubclass(cls, DialectType | DialectAttribute):
        _check_term(cls, name)


def _check_pass(cls: type[Pass], name: str) -> None:
    if cls.run is Pass.run:
        raise DeclarationError(f"the pass '{name}' has no method run(self, op)")
    anchor: object = cls.anchor
    if not isinstance(anchor, str):
        raise DeclarationError(f"the anchor of '{name}' must be an op's name, such as 'func.func'")
    entry = registered_passes()[name]
    for reference in (anchor, *entry.consumes, *entry.produces):
        if problem := _problem_with_reference(reference):
            raise DeclarationError(problem)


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
    try:
        TermFormat(cls.syntax, cls.parameters).check()
    except FormatError as error:
        raise FormatError(f"in the syntax of '{name}': {error}") from None
