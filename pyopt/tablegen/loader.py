"""Reads a TableGen file, and runs or shows the Python that it stands for."""

from __future__ import annotations

import os
import sys

from pyopt.hints import TYPE_CHECKING, Any, Callable, Sequence, TypeVar
from pyopt.ir import CompileError, Diagnostic, FileLocation, current_context
from pyopt.ir.dialect import declare_dialect, forget_if_empty
from pyopt.plugins.loader import new_module
from pyopt.rewrite import patterns
from pyopt.syntax.format.compiler import compile_format
from pyopt.syntax.format.reader import FormatError
from pyopt.tablegen import hooks
from pyopt.tablegen.language import TableGenError
from pyopt.tablegen.ods import read_specification
from pyopt.tablegen.python import Module, write_module

if TYPE_CHECKING:
    from types import ModuleType

Function = TypeVar("Function", bound="Callable[..., Any]")

_loaded: dict[str, tuple[str, int]] = {}  # where each op, type, attribute and pattern came from


def load_dialects(path: str, include_dirs: Sequence[str] = ()) -> ModuleType:
    """Defines the dialects of a file, and returns a module with their classes.

    Raises `CompileError` if the file is wrong, and then defines nothing.
    """
    written = _translate(path, include_dirs, _loaded)
    stem = os.path.splitext(os.path.basename(path))[0].replace(".", "_")
    module = new_module(f"pyopt_td{len(sys.modules)}_{stem}")
    sys.modules[module.__name__] = module
    try:
        _run(written, module)
    except CompileError:
        _withdraw(written, module)
        raise
    _loaded.update(written.origins)
    hooks.expect(written, module)
    return module


def to_python(path: str, include_dirs: Sequence[str] = (), text: str | None = None) -> str:
    """The source of a plugin that defines what the file does, or `text` under that name."""
    from pyopt import extend
    from pyopt.tablegen.python.wrapping import wrap

    written = _translate(path, include_dirs, {}, text)
    return "".join([f"{part}\n" for line in written.lines(extend.__all__) for part in wrap(line)])


def supply(*names: str) -> Callable[[Function], Function]:
    """A decorator that makes its function the hook of that name, such as `verify`.

    `names` are ops ("my.add"), types ("!my.ptr"), attributes ("#my.mode") or dialects ("my").
    """

    def register(function: Function) -> Function:
        for name in names:
            hooks.install(name, function)
        return function

    return register


def _translate(
    path: str,
    include_dirs: Sequence[str],
    loaded: dict[str, tuple[str, int]],
    text: str | None = None,
) -> Module:
    try:
        specification = read_specification(path, include_dirs, text=text)
        for location, note in specification.notes:
            current_context().report(Diagnostic("note", hooks.located(location), note))
        if not specification.dialects and not specification.patterns:
            message = "the file defines no dialect or pattern"
            current_context().report(Diagnostic("warning", FileLocation(path, 1, 1), message))
        return write_module(specification, path, loaded)
    except TableGenError as error:
        raise CompileError(hooks.located(error.location), error.message) from None


def _run(written: Module, module: ModuleType) -> None:
    """Runs a definition at a time, so that a failure is reported at the def behind it."""
    names = vars(module)
    exec("\n".join(written.header()), names)
    for block in written.blocks:
        try:
            exec("\n".join(block.lines), names)
            definition = getattr(names.get(block.name), "op_definition", None)
            if definition is not None and definition.syntax:
                compile_format(definition)
        except FormatError as error:
            raise CompileError(hooks.located(block.location), str(error)) from None
        except Exception as error:
            message = f"cannot define '{block.name}': {error}"
            raise CompileError(hooks.located(block.location), message) from None


def _withdraw(written: Module, module: ModuleType) -> None:
    patterns.remove_defined_in({module.__name__})
    del sys.modules[module.__name__]
    for dialect in written.dialects:
        live = declare_dialect(dialect.name)
        for op in dialect.ops:
            if op.name in written.origins:
                live.ops.pop(op.name, None)
        for term in (*dialect.types, *dialect.attributes):
            if term.spelling in written.origins:
                table = live.types if term.is_type else live.attributes
                table.pop(term.name.partition(".")[2], None)
        forget_if_empty(dialect.name)
