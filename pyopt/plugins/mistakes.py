"""Turns an exception that is a plugin's fault into an error at the plugin's own line.

The drivers do not guard their calls into a plugin, so those cost no more than any others.
The culprit is worked out afterwards, from the traceback and from what the drivers have recorded.
"""

from __future__ import annotations

import os

from pyopt.hints import TYPE_CHECKING
from pyopt.ir import UNKNOWN, CompileError, Location, Operation
from pyopt.ir.locations import FileLocation
from pyopt.pipeline.manager import InternalError
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.printer import op_text

if TYPE_CHECKING:
    from types import CodeType, FrameType

_MOST_CALLERS = 3
_UNFIT = "cannot use what this function returned: "

plugin_packages: set[str] = set()
"""The top-level modules and packages that hold plugins' code."""
class_lines: dict[type, tuple[str, int]] = {}
"""The file and line that declare each op, type, attribute and pass of a plugin."""


class PluginError(InternalError):
    """A plugin is wrong, whatever the input. `__cause__` is the exception, if there was one."""

    def __init__(self, location: Location | None, message: str) -> None:
        CompileError.__init__(self, location or UNKNOWN, message)


class DeclarationError(Exception):
    """Refuses the class that a plugin is declaring."""


def is_plugin_code(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] in plugin_packages


def place_in(code: CodeType, line: int, offset: int = -1) -> Location:
    """The start of the expression at an instruction's `offset`, or else of the line's text."""
    if offset >= 0:
        first_line, _, column, _ = list(code.co_positions())[offset // 2]
        if first_line == line and column is not None:
            return FileLocation(shown_path(code.co_filename), line, column + 1)
    return _start_of_line(code.co_filename, line)


def place_of_class(cls: type, member: str = "") -> Location | None:
    """Where a plugin declares `cls`, or assigns to `member` in its body."""
    if cls not in class_lines:
        return None
    path, line = class_lines[cls]
    if member:
        import ast
        import linecache

        nodes = ast.walk(ast.parse("".join(linecache.getlines(path))))
        bodies = [n.body for n in nodes if isinstance(n, ast.ClassDef) and n.lineno == line]
        names = [node for body in bodies for statement in body for node in ast.walk(statement)]
        line = next((n.lineno for n in names if isinstance(n, ast.Name) and n.id == member), line)
    return _start_of_line(path, line)


def _start_of_line(path: str, line: int) -> Location:
    import linecache

    linecache.checkcache(path)
    text = linecache.getline(path, line)
    return FileLocation(shown_path(path), line, len(text) - len(text.lstrip()) + 1)


def shown_path(path: str) -> str:
    """`path` from the current folder, if it is below that."""
    try:
        return path.removeprefix(os.getcwd() + os.sep)
    except OSError:  # the folder is gone
        return path


def mistake_behind(
    error: BaseException, op: Operation | None = None, step: object = None
) -> PluginError | None:
    """The report of `error` if a plugin caused it. `step` is the pass, which ran on `op`."""
    if not plugin_packages or isinstance(error, CompileError | BrokenPipeError | MemoryError):
        return None
    rewritten = getattr(error, "pyopt_op", None)
    calls = _innermost_calls(error)
    if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
        path, line, column = shown_path(error.filename), error.lineno or 1, error.offset or 1
        report = PluginError(FileLocation(path, line, max(column, 1)), _describe(error))
    elif (place := place_of_function(getattr(error, "pyopt_hook", None))) is not None:
        report = PluginError(place, _UNFIT + _plainly(str(error)))
    elif (missing := _missing_method(error)) is not None:
        rewritten, message = missing
        report = PluginError(place_of_class(type(rewritten)), message)
    elif calls:
        frame, line, offset = calls.pop()
        report = PluginError(place_in(frame.f_code, line, offset), _describe(error))
        subjects = [*[_op_given_to(call[0]) for call in calls], _op_given_to(frame)]
        for frame, line, offset in calls[: -_MOST_CALLERS - 1 : -1]:
            report.note("called from", place_in(frame.f_code, line, offset))
        rewritten = next((subject for subject in subjects if subject is not None), rewritten)
    elif (place := place_of_class(type(rewritten)) or place_of_class(type(step))) is not None:
        report = PluginError(place, _describe(error))
    else:
        return None
    report.__cause__ = error
    _name_subject(report, op if rewritten is None else rewritten)
    return report


def _innermost_calls(error: BaseException) -> list[tuple[FrameType, int, int]]:
    """The last unbroken run of plugin frames in the traceback, with lines and offsets."""
    calls: list[tuple[FrameType, int, int]] = []
    is_broken = False
    trace = error.__traceback__
    while trace is not None:
        if is_plugin_code(trace.tb_frame):
            calls = [] if is_broken else calls
            calls.append((trace.tb_frame, trace.tb_lineno, trace.tb_lasti))
        is_broken = not is_plugin_code(trace.tb_frame)
        trace = trace.tb_next
    return calls


def _missing_method(error: BaseException) -> tuple[Operation, str] | None:
    """The op and the complaint, if a plugin's op or its model lacks a method of its interface."""
    trace = error.__traceback__
    while trace is not None and trace.tb_next is not None:
        trace = trace.tb_next
    if trace is None or not isinstance(error, NotImplementedError):
        return None
    owner = trace.tb_frame.f_locals.get("self")
    op = owner if isinstance(owner, Operation) else getattr(owner, "op", None)
    if (
        is_plugin_code(trace.tb_frame)
        or not isinstance(op, Operation)
        or type(op) not in class_lines
    ):
        return None
    return op, f"{type(owner).__name__} must define {trace.tb_frame.f_code.co_name}()"


def _op_given_to(frame: FrameType) -> Operation | None:
    code, values = frame.f_code, frame.f_locals
    arguments = [values.get(name) for name in code.co_varnames[: code.co_argcount]]
    return next((value for value in arguments if isinstance(value, Operation)), None)


def unfit_result(function: object, problem: str, subject: object) -> PluginError:
    """The report of what a plugin's function returned for `subject`."""
    report = PluginError(place_of_function(function), _UNFIT + problem)
    _name_subject(report, subject if isinstance(subject, Operation) else None)
    return report


def place_of_function(hook: object) -> Location | None:
    """Where a plugin's function is defined."""
    code = getattr(hook, "__code__", None)
    if code is None or hook.__module__.partition(".")[0] not in plugin_packages:
        return None
    return place_in(code, code.co_firstlineno)


def _describe(error: BaseException) -> str:
    if isinstance(error, DeclarationError):
        return str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {_plainly(text)}" if text else type(error).__name__


def _plainly(message: str) -> str:
    """Rewords the compiled core's complaint about a type, which names private modules."""
    wanted, complaint, found = message.partition(" object expected; got ")
    if not complaint:
        return message
    kinds = wanted.removeprefix("union[").removesuffix("]").split(", ")
    expected = " or ".join([kind.rpartition(".")[2] for kind in kinds])
    return f"expected {expected}, not {found.rpartition('.')[2]}"


def _name_subject(report: PluginError, op: Operation | None) -> None:
    if op is None:
        return
    try:
        location, message = op.location, f"while working on '{op.name}'"
    except AttributeError:  # its constructor had not got that far
        return
    try:
        options = PrintOptions(
            generic=True, local_scope=True, skip_regions=True, elide_elements_above=16
        )
        message += f": {op_text(op, options)}"
    except Exception:
        pass  # the op is half made, or printing its types is what failed
    report.note(message, None if location is UNKNOWN else location)
