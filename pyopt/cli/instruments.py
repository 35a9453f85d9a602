"""The flags with which pyopt shows what its passes do, and the instruments behind them."""

from __future__ import annotations

import sys

from pyopt.cli.converter import Converter
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import CompileError, Operation, current_context
from pyopt.pipeline import Instrument, Pass, UsageError, option, registered_passes
from pyopt.pipeline.dumps import DumpTree, IRDumper
from pyopt.pipeline.options import did_you_mean
from pyopt.pipeline.statistics import Statistics

if TYPE_CHECKING:
    from pyopt.pipeline.statistics import Statistics


class InstrumentedConverter(Converter):
    """A command whose passes can be watched."""

    mlir_print_ir_before: list[str] = option(default=[], help="Print the IR before these passes.")
    mlir_print_ir_after: list[str] = option(default=[], help="Print the IR after these passes.")
    mlir_print_ir_before_all: bool = option(default=False, help="Print the IR before each pass.")
    mlir_print_ir_after_all: bool = option(default=False, help="Print the IR after each pass.")
    mlir_print_ir_after_change: bool = option(
        default=False, help="Of the dumps after passes, keep those that show a change."
    )
    mlir_print_ir_after_failure: bool = option(
        default=False, help="Print the IR after a pass only if it fails."
    )
    mlir_print_ir_module_scope: bool = option(
        default=False, help="Dump the whole module, not just the op that a pass runs on."
    )
    mlir_print_ir_tree_dir: str = option(
        default="", help="Write dumps to files under this folder instead of stderr."
    )
    mlir_pass_statistics: bool = option(
        default=False, help="Report on stderr how many ops each pass added and removed."
    )
    mlir_pass_statistics_display: str = option(
        default="pipeline",
        choices=("pipeline", "list"),
        help="Keep the passes in order, or sum them by name.",
    )

    def __init__(self) -> None:
        super().__init__()
        self._statistics: Statistics | None = None

    def prepare(self) -> None:
        for flag in self.mlir_print_ir_before + self.mlir_print_ir_after:
            if flag not in registered_passes():
                suggestion = did_you_mean(flag, registered_passes())
                raise UsageError(f"cannot print the IR around unknown pass '{flag}'{suggestion}")
        if self.mlir_pass_statistics:
            self._statistics = Statistics(by_name=self.mlir_pass_statistics_display == "list")

    def run(self) -> int:
        status = super().run()
        if self._statistics:
            sys.stderr.write(self._statistics.report())
        return status

    def instruments(self) -> list[Instrument]:
        """The instruments for one chunk. Timing is last, so that it leaves out the others' work."""
        return [*self._dumpers(), *filter(None, (self._statistics, self.bar, self.timing))]

    def _dumpers(self) -> list[Instrument]:
        before = None if self.mlir_print_ir_before_all else self.mlir_print_ir_before
        after_any = self.mlir_print_ir_after_all or self.mlir_print_ir_after_failure
        after = None if after_any else self.mlir_print_ir_after
        if before == [] and after == []:
            return []
        folder = self.mlir_print_ir_tree_dir
        dumper = IRDumper(
            DumpTree(folder).write if folder else self._print_dump,
            self.print_options(),
            before,
            after,
            only_changes=self.mlir_print_ir_after_change,
            only_failures=self.mlir_print_ir_after_failure,
            module_scope=self.mlir_print_ir_module_scope,
        )
        return [dumper, _ErrorsBeforeDump()]

    def _print_dump(self, step: Pass, op: Operation, text: str) -> None:
        if sys.stderr.isatty() and self.use_color(sys.stderr):
            from pyopt.cli import terminal

            terminal.print_ir(text, sys.stderr)
        else:
            sys.stderr.write(text)


class _ErrorsBeforeDump(Instrument):
    """Reports a pass's errors as it fails, so that they come above the dump of its IR."""

    def after_failure(self, step: Pass, op: Operation, error: CompileError) -> None:
        while error.diagnostics:
            current_context().report(error.diagnostics.pop(0))
