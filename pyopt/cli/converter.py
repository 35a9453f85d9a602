"""What pyopt and pytranslate share: each reads a file, chunk by chunk, and writes another."""

from __future__ import annotations

import sys

from pyopt.cli.command import Command
from pyopt.cli.files import Output, encode, read_input
from pyopt.cli.reporter import Reporter
from pyopt.compat import verify_input
from pyopt.hints import TYPE_CHECKING, Callable, ClassVar, TypeVar
from pyopt.ir import CompileError, Context, Source, current_context
from pyopt.ir.context import LATEST_VERSION
from pyopt.ir.locations import FileLocation
from pyopt.pipeline import InternalError, option
from pyopt.pipeline.timing import Timing, format_json, format_text
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.loading import decode_source, finish_loading, parse_file

if TYPE_CHECKING:
    from pyopt.cli.expectations import DiagnosticChecker
    from pyopt.syntax.parser import ParsedFile

T = TypeVar("T")

SPLIT_MARKER = "// -----"


class Converter(Command):
    """A command that turns each chunk of its input into output."""

    default_output_marker: ClassVar[str] = ""

    output_path: str = option(default="-", name="o", help="Write here instead of to stdout.")
    split_input_file: str | None = option(
        default=None,
        bare=SPLIT_MARKER,
        help=f"Cut the input at this marker ('{SPLIT_MARKER}') and treat each chunk on its own.",
    )
    output_split_marker: str | None = option(
        default=None, help="The line to write between the outputs of chunks."
    )
    verify_diagnostics: str | None = option(
        default=None,
        bare="all",
        choices=("all", "only-expected"),
        help="Check diagnostics against the input's expected-error {{...}} comments.",
    )
    mlir_timing: bool = option(default=False, help="Report on stderr where the time went.")
    mlir_timing_display: str = option(
        default="tree", choices=("tree", "list"), help="Nest the timings, or sort them by time."
    )
    mlir_output_format: str = option(
        default="text", choices=("text", "json"), help="The format of the timing report."
    )
    mlir_print_op_generic: bool = option(default=False, help="Print ops in the generic form.")
    mlir_print_debuginfo: bool = option(default=False, help="Print locations.")
    mlir_pretty_debuginfo: bool = option(
        default=False, help="Print locations in a short form that cannot be read back."
    )
    mlir_print_local_scope: bool = option(default=False, help="Print without aliases.")
    mlir_print_skip_regions: bool = option(default=False, help="Print regions as {...}.")
    mlir_print_unique_ssa_ids: bool = option(
        default=False, help="Never reuse a value's name in another region."
    )
    mlir_print_value_users: bool = option(
        default=False, help="Name the users of each value in a comment."
    )
    mlir_use_nameloc_as_prefix: bool = option(
        default=False, help="Name values after their name locations."
    )
    mlir_keep_names: bool = option(
        default=False, help="Keep the input's names of values and blocks, also in LLVM IR."
    )
    mlir_print_assume_verified: bool = option(
        default=False, help="Print unverified IR in custom form, even if it may be invalid."
    )
    mlir_elide_elementsattrs_if_larger: int | None = option(
        default=None, minimum=0, help="Leave out constants with more elements than this."
    )
    mlir_print_elementsattrs_with_hex_if_larger: int = option(
        default=100, help="Print constants with more elements than this in hex; -1 for never."
    )
    mlir_elide_resource_strings_if_larger: int | None = option(
        default=None, minimum=0, help="Leave out resources with more characters than this."
    )

    def __init__(self) -> None:
        super().__init__()
        self.timing: Timing | None = None
        self.source = Source("", b"")

    def prepare(self) -> None:
        """Checks the flags against each other, before any input is read."""

    def convert(self, parsed: ParsedFile, output: Output) -> None:
        """Writes the output for one chunk. Raises `CompileError` to fail."""
        raise NotImplementedError

    def decode(self, name: str, data: bytes) -> Source:
        return decode_source(name, data)

    def check(self, parsed: ParsedFile) -> None:
        verify_input(parsed.op)

    def print_options(self) -> PrintOptions:
        return PrintOptions(
            generic=self.mlir_print_op_generic,
            debug_info=self.mlir_print_debuginfo,
            pretty_debug_info=self.mlir_pretty_debuginfo,
            local_scope=self.mlir_print_local_scope,
            skip_regions=self.mlir_print_skip_regions,
            unique_ssa_ids=self.mlir_print_unique_ssa_ids,
            value_users=self.mlir_print_value_users,
            name_locations_as_prefix=self.mlir_use_nameloc_as_prefix,
            elide_elements_above=self.mlir_elide_elementsattrs_if_larger,
            hex_elements_above=self.mlir_print_elementsattrs_with_hex_if_larger,
            elide_resources_above=self.mlir_elide_resource_strings_if_larger,
        )

    def run(self) -> int:
        reporter = self.create_reporter()
        if self.mlir_timing:
            self.timing = Timing()
        with self.create_context(reporter):
            self.prepare()
            finish_loading()  # its warnings are about no input, so no input expects them
        try:
            source = self.source = self.decode(*read_input(self.input_path))
        except CompileError as error:
            reporter.report_error(error)
            return 1
        reporter.add_source(source)
        output = Output(self.output_path)
        succeeded = self.with_progress(lambda: self._run_chunks(source, reporter, output))
        if succeeded:
            output.commit()
        if self.timing:
            self._report_timing(self.timing)
        return 0 if succeeded else 1

    def _run_chunks(self, source: Source, reporter: Reporter, output: Output) -> bool:
        marker = self.output_split_marker
        marker = self.default_output_marker if marker is None else marker
        succeeded, suffix = True, 0
        for index, (start, limit) in enumerate(_chunks(source, self.split_input_file, reporter)):
            if index:
                output.write(encode(marker + "\n"))
            context = self.create_context(reporter)
            context.keeps_names, context.string_suffix = self.mlir_keep_names, suffix
            succeeded &= self._run_chunk(source, start, limit, context, reporter, output)
            suffix = context.string_suffix
        return succeeded

    def _run_chunk(
        self,
        source: Source,
        start: int,
        limit: int,
        context: Context,
        reporter: Reporter,
        output: Output,
    ) -> bool:
        checker = None
        if self.verify_diagnostics:
            from pyopt.cli.expectations import DiagnosticChecker

            only_expected = self.verify_diagnostics == "only-expected"
            checker = DiagnosticChecker(reporter, source, start, limit, only_expected)
            context.report = checker.report
        with context:
            try:
                parsed = self.timed("Parser", lambda: self._read(source, start, limit, checker))
                self.convert(parsed, output)
            except CompileError as error:
                if checker is None or isinstance(error, InternalError):
                    reporter.report_error(error)
                    return False
                for diagnostic in error.diagnostics:
                    checker.report(diagnostic)
        return checker is None or checker.finish()

    def _read(
        self, source: Source, start: int, limit: int, checker: DiagnosticChecker | None
    ) -> ParsedFile:
        """Older input is not upgraded where a test expects the error that it gets today."""
        context = current_context()
        if checker and context.mlir_version is None and checker.expects_errors():
            context.mlir_version = LATEST_VERSION
            try:
                return self.parse(source, start, limit)
            except CompileError as error:
                if checker.expects(error.diagnostics[0]):
                    raise
                context.tables.clear()
            finally:
                context.mlir_version = None
        return self.parse(source, start, limit)

    def parse(self, source: Source, start: int, limit: int) -> ParsedFile:
        parsed = parse_file(source, start, limit, not self.no_implicit_module)
        if start and parsed.op.location is FileLocation(source.name, 0, 0):  # an implicit module
            parsed.op.location = FileLocation(source.name, *source.position(start))
        self.check(parsed)
        return parsed

    def timed(self, name: str, action: Callable[[], T]) -> T:
        """Does `action`, which the timing report and the progress bar call `name`."""
        if self.bar:
            self.bar.begin(name)
        if self.timing is None:
            return action()
        self.timing.start(name)
        try:
            return action()
        finally:
            self.timing.stop()

    def _report_timing(self, timing: Timing) -> None:
        rows = timing.rows(as_tree=self.mlir_timing_display == "tree")
        if self.mlir_output_format == "json":
            sys.stderr.write(format_json(rows))
        elif self.use_color(sys.stderr):
            from pyopt.cli import terminal

            terminal.print_timing(rows)
        else:
            sys.stderr.write(format_text(rows))


def _chunks(source: Source, marker: str | None, reporter: Reporter) -> list[tuple[int, int]]:
    """The start and limit of each stretch of `source` between markers."""
    if marker is None or source.is_bytecode:
        return [(0, len(source.data))]
    data, whole = source.data, encode(marker or SPLIT_MARKER)
    stem = whole[:-2] or whole  # a marker cut short is probably a slip
    chunks: list[tuple[int, int]] = []
    start = 0
    found = data.find(stem)
    while found >= 0:
        end = found + len(stem)
        if data.startswith(whole, found):
            if found > start:
                chunks.append((start, found))
            start = end = found + len(whole)
        else:
            place = FileLocation(source.name, *source.position(end))
            reporter.show(place, "warning", "near miss with file split marker")
        found = data.find(stem, end)
    return [*chunks, (start, len(data))]
