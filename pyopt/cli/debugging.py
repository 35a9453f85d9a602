"""The flags that show what each pass changed, and which pass broke the program."""

from __future__ import annotations

import os
import sys

from pyopt.cli.files import encode, write_file
from pyopt.cli.instruments import InstrumentedConverter
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import Operation
from pyopt.pipeline import PassManager, UsageError, option

if TYPE_CHECKING:
    from pyopt.debugging.checking import PassChecker
    from pyopt.debugging.history import Reader
    from pyopt.debugging.report import Report

_LONGEST_TIME_LIMIT = 86400  # seconds


class DebuggingConverter(InstrumentedConverter):
    """A command that can compare the IR, and what it computes, before and after each pass."""

    mlir_print_ir_diff: bool = option(default=False, help="Print what each pass changed.")
    html_report: str = option(
        default="", help="Write a page with the IR after each pass, and where each op came from."
    )
    check_passes: bool = option(
        default=False, help="Run the functions after each pass, and stop if a result changes."
    )
    check_passes_time_limit: float = option(
        default=5.0, help="The seconds of CPU time that each of those calls may take."
    )
    check_passes_reproducer: str = option(
        default="", help="Where to write the pass at fault and its input; by default a new file."
    )

    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self._checker: PassChecker | None = None

    def prepare(self) -> None:
        super().prepare()
        if not 0 < self.check_passes_time_limit <= _LONGEST_TIME_LIMIT:
            raise UsageError(
                f"--check-passes-time-limit must be above 0 and at most {_LONGEST_TIME_LIMIT}"
            )
        for flag in ("html-report", "check-passes-reproducer"):
            path = getattr(self, self.options[flag].attribute)
            if _is_same_file(path, self.output_path):
                raise UsageError(f"--{flag} and -o name the same file")
        if _is_same_file(self.html_report, self.input_path):
            raise UsageError("--html-report would overwrite the input")

    def run(self) -> int:
        status = super().run()
        if self._report:  # even after a failure, which is when it is wanted most
            write_file(self.html_report, [encode(self._report.html())])
        return status

    def start_debugging(self, manager: PassManager, op: Operation) -> None:
        """The checker goes first, so that the other instruments see a pass before it is blamed."""
        readers = self._readers()
        if readers:
            from pyopt.debugging.history import History

            history = History(op, readers, manager.print_options, manager.verify_each)
            others = [each for each in manager.instruments if each is not self.timing]
            manager.instruments = [*others, history, *filter(None, [self.timing])]
        if self.check_passes:
            from pyopt.debugging.checking import PassChecker

            self._checker = PassChecker(op, self.check_passes_time_limit, self._save_reproducer)
            manager.instruments = [self._checker, *manager.instruments]

    def _save_reproducer(self, text: str) -> str:
        import tempfile

        path = self.check_passes_reproducer
        if not path:
            descriptor, path = tempfile.mkstemp(".mlir", "pyopt-check-")
            os.close(descriptor)
        write_file(path, [encode(text)])
        return path

    def finish_debugging(self) -> None:
        if self._checker:
            self._checker.finish()

    def _readers(self) -> list[Reader]:
        readers: list[Reader] = []
        if self.mlir_print_ir_diff:
            from pyopt.debugging.diff import DiffPrinter

            readers.append(DiffPrinter(self._print_diff))
        if self.html_report:
            from pyopt.debugging.report import Report

            self._report = self._report or Report(self.source)
            readers.append(self._report)
        return readers

    def _print_diff(self, text: str) -> None:
        if self.use_color(sys.stderr):
            from pyopt.cli import terminal

            terminal.print_diff(text, sys.stderr)
        else:
            sys.stderr.write(text)


def _is_same_file(path: str, other: str) -> bool:
    if path in ("", "-") or path == os.devnull:
        return False
    return os.path.realpath(path) == os.path.realpath(other)
