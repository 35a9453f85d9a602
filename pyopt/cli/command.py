"""What the three commands share: their common flags, and how a process starts and ends."""

from __future__ import annotations

import io
import os
import sys

from pyopt import __version__, hooks
from pyopt.cli import INTERRUPTED
from pyopt.cli.files import FileError
from pyopt.cli.reporter import Reporter
from pyopt.cli.scanner import scan
from pyopt.hints import TYPE_CHECKING, Callable, ClassVar, NoReturn, TypeVar
from pyopt.ir import CompileError, Context, context
from pyopt.pipeline.manager import describe_bug
from pyopt.pipeline.options import Configurable, UsageError, option
from pyopt.plugins.mistakes import mistake_behind, plugin_packages
from pyopt.process import exit_at_once, variable
from pyopt.syntax import versions
from pyopt.syntax.loading import allow_deep_nesting

if TYPE_CHECKING:
    from pyopt.cli.progress import ProgressBar

T = TypeVar("T")

_PIPE_CLOSED = 141  # what a shell reports for a process that SIGPIPE ended


class Command(Configurable):
    """A command-line tool. Its options are its flags; its docstring heads its help."""

    program: ClassVar[str]
    extra_flags_title: ClassVar[str] = ""
    refused_flags: ClassVar[dict[str, str]] = {}
    """Flags of the original tool that this one lacks, each with the feature it belongs to."""
    dependent_flags: ClassVar[dict[str, str]] = {}
    """Flags that do nothing without another, each with that other."""

    help: bool = option(default=False, aliases=("h", "help-hidden"), help="Show this help.")
    version: bool = option(default=False, help="Show the version, and which build is running.")
    color: bool | None = option(default=None, help="Use colour; by default only on a terminal.")
    progress: bool = option(default=True, help="On a terminal, show a bar during a long run.")
    allow_unregistered_dialect: bool = option(
        default=False, help="Accept ops, types and attributes of unknown dialects."
    )
    no_implicit_module: bool = option(
        default=False, help="Do not wrap the input in a module; it must be a single op."
    )
    mlir_version: str | None = option(
        default=None,
        choices=versions.VERSIONS,
        help="Behave as this version of MLIR and no other. Also read from PYOPT_MLIR_VERSION.",
    )
    mlir_print_op_on_diagnostic: bool = option(
        default=True, help="Show the op that a diagnostic is about."
    )
    mlir_diagnostic_verbosity_level: str = option(
        default="remarks",
        choices=("errors", "warnings", "remarks"),
        help="The least severe diagnostics to show.",
    )
    mlir_disable_diagnostic_notes: bool = option(default=False, help="Do not show notes.")
    mlir_print_stacktrace_on_diagnostic: bool = option(
        default=False, help="Show where in pyopt, or in a plugin, each diagnostic came from."
    )
    remarks: bool = option(default=False, help="Explain decisions, such as why a tensor is copied.")
    mlir_disable_threading: bool = option(default=False, help="No effect: there is one thread.")
    debugify_level: str = option(
        default="location+variables",
        choices=("locations", "location+variables"),
        help="No effect: it is for a pass of LLVM's that never runs.",
    )
    load_dialect_plugin: list[str] = option(
        default=[], splits=False, help="Load a dialect: a .py or .td file, or a module's name."
    )
    load_pass_plugin: list[str] = option(
        default=[], splits=False, help="Load passes: a .py file or a module's name."
    )
    include_dirs: list[str] = option(
        default=[], name="I", splits=False, help="Look here for the files that a .td includes."
    )

    def __init__(self) -> None:
        super().__init__()
        self.input_path = "-"
        self.bar: ProgressBar | None = None

    def run(self) -> int:
        """Does the work, and returns the exit status."""
        raise NotImplementedError

    def load_plugins(self) -> None:
        for source in self.load_dialect_plugin + self.load_pass_plugin:
            from pyopt.plugins.loader import load_plugin

            load_plugin(source, self.include_dirs)

    def extra_flags(self) -> dict[str, str]:
        """Flags that are not options, with their help. `take_extra_flag` receives them."""
        return {}

    def take_extra_flag(self, name: str, value: str) -> bool:
        """Takes `--name=value` if it is one of the extra flags, and says whether it was."""
        return False

    def create_reporter(self) -> Reporter:
        reporter = Reporter(self.use_color(sys.stderr), show_ops=self.mlir_print_op_on_diagnostic)
        reporter.least_severity = self.mlir_diagnostic_verbosity_level.removesuffix("s")
        reporter.show_notes = not self.mlir_disable_diagnostic_notes
        reporter.show_traces = self.mlir_print_stacktrace_on_diagnostic
        return reporter

    def create_context(self, reporter: Reporter) -> Context:
        from_environment = variable("PYOPT_MLIR_VERSION")
        if self.mlir_version is None and from_environment:
            if from_environment not in versions.VERSIONS:
                known = " or ".join(versions.VERSIONS)
                raise UsageError(f"PYOPT_MLIR_VERSION must be {known}, not '{from_environment}'")
            self.mlir_version = from_environment
        version = int(self.mlir_version) if self.mlir_version else None
        return Context(self.allow_unregistered_dialect, version, self.remarks, reporter.report)

    def use_color(self, stream: object) -> bool:
        if self.color is not None:
            return self.color
        plain = bool(variable("NO_COLOR")) or variable("TERM") == "dumb"
        return not plain and isinstance(stream, io.IOBase) and stream.isatty()

    def with_progress(self, action: Callable[[], T]) -> T:
        """Does `action`, under a progress bar if there is a terminal to show one."""
        if self.progress and sys.stderr.isatty():
            from pyopt.cli import progress

            if progress.can_draw():
                with progress.ProgressBar() as self.bar:
                    return action()
        return action()

    def execute(self, action: Callable[[], int] | None = None) -> int:
        """Runs the command, or `action`, for an exit status. A failure becomes a message."""
        allow_deep_nesting()
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # the same bytes in any locale
                stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
        try:
            status = (action or (self._print_version if self.version else self.run))()
            sys.stdout.flush()
        except BrokenPipeError:
            return _PIPE_CLOSED
        except KeyboardInterrupt:
            self.complain("interrupted")
            return INTERRUPTED
        except Exception as error:
            self.report_failure(error)
            return 1
        return status

    def report_failure(self, error: Exception) -> None:
        error = mistake_behind(error) or error
        if isinstance(error, CompileError):
            self.create_reporter().report_error(error)
        elif isinstance(error, UsageError | FileError):
            self.complain(f"error: {error}")
        elif isinstance(error, OSError):
            subject = f"'{error.filename}'" if error.filename else "the output"
            self.complain(f"error: cannot write {subject}: {error.strerror}")
        elif isinstance(error, MemoryError):
            self.complain("error: out of memory")
        elif variable("PYOPT_TRACEBACK"):
            raise error
        else:
            self.complain(f"internal error: {describe_bug(error)}")
            if plugin_packages:
                self.complain("note: a plugin may have put a value of the wrong type into the IR")

    def complain(self, message: str) -> None:
        try:
            print(f"{self.program}: {message}", file=sys.stderr)
        except OSError:
            pass  # there is nowhere left to say it

    def _print_version(self) -> int:
        build = "plain Python" if context.__file__.endswith((".py", ".pyc")) else "compiled"
        print(f"{self.program} {__version__} (MLIR {context.LATEST_VERSION}, {build} core)")
        return 0


def launch(command_class: type[Command]) -> NoReturn:
    """Runs a command as the whole of this process.

    A well-formed command line is run at once. Help, usage errors and completion are click's job,
    and importing click takes longer than a small run.
    """
    hooks.is_command = True
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller, so writing the output must fail
            null = os.open(os.devnull, os.O_WRONLY if name == "stderr" else os.O_RDONLY)
            setattr(sys, name, open(null, mode))  # noqa: SIM115
    command = command_class()
    try:
        scan(command, sys.argv[1:])
        needs_click = command.help or bool(variable(f"_{command.program.upper()}_COMPLETE"))
    except UsageError:
        needs_click = True
    except CompileError as error:  # in a plugin
        command.report_failure(error)
        sys.exit(1)
    if needs_click:
        from pyopt.cli.click_command import ClickCommand

        status = ClickCommand(command_class).run_for_status()
    else:
        status = command.execute()
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            status = status or 1
    exit_at_once(status)  # freeing the IR object by object can take as long as parsing it
