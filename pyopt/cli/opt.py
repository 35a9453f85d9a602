"""pyopt: runs passes on MLIR, as mlir-opt does."""

from __future__ import annotations

import sys

from pyopt.bytecode.writer import write_bytecode
from pyopt.cli import reproducer
from pyopt.cli.command import launch
from pyopt.cli.converter import SPLIT_MARKER
from pyopt.cli.debugging import DebuggingConverter
from pyopt.cli.files import Output, encode, read_input
from pyopt.cli.listing import list_passes
from pyopt.compat.flags import is_older_pass
from pyopt.hints import TYPE_CHECKING, NoReturn
from pyopt.ir import CompileError, Context, Operation, Source, verify
from pyopt.ir.dialect import dialect_names
from pyopt.pipeline import (
    Pass,
    PassManager,
    Pipeline,
    UsageError,
    create_pass,
    option,
    parse_pipeline,
    registered_passes,
)
from pyopt.pipeline.registry import find_pass
from pyopt.pipeline.reproducer import take_stored_pipeline
from pyopt.plugins.installed import load_passes
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.loading import decode_source, parse_file
from pyopt.syntax.parser import parse_source
from pyopt.syntax.printer import print_op, printout_of

if TYPE_CHECKING:
    from pyopt.syntax.parser import ParsedFile

_REMARK_KINDS = ("analyse", "failed", "missed", "passed")


class Opt(DebuggingConverter):
    """Reads MLIR, runs the passes in the order given, and prints the result."""

    program = "pyopt"
    extra_flags_title = "Passes (--list-passes also shows their options)"
    default_output_marker = SPLIT_MARKER
    refused_flags = {
        "log-actions-to": "action tracing",
        "log-mlir-actions-filter": "action tracing",
        "profile-actions-to": "action tracing",
        "mlir-print-debug-counter": "action tracing",
        "mlir-debug-counter": "action tracing",
        "mlir-enable-debugger-hook": "action tracing",
        "remark-format": "exporting remarks",
        "remark-policy": "exporting remarks",
        "remarks-filter": "exporting remarks",
        **{f"remarks-filter-{kind}": "exporting remarks" for kind in _REMARK_KINDS},
        "remarks-output-file": "exporting remarks",
        "debug": "debug logging",
        "debug-only": "debug logging",
    }
    dependent_flags = {
        "elide-resource-data-from-bytecode": "emit-bytecode",
        "check-passes-reproducer": "check-passes",
        "check-passes-time-limit": "check-passes",
        "mlir-pass-pipeline-local-reproducer": "mlir-pass-pipeline-crash-reproducer",
    }

    pass_pipeline: str | None = option(
        default=None,
        aliases=("p",),
        help="The passes to run, as in 'builtin.module(func.func(cse),canonicalize)'.",
    )
    dump_pass_pipeline: bool = option(default=False, help="Print the pipeline on stderr.")
    list_passes: bool = option(default=False, help="List the passes and their options.")
    show_dialects: bool = option(default=False, help="List the dialects.")
    install_drop_ins: str | None = option(
        default=None, help="Write mlir-opt, mlir-translate and mlir-runner into this folder."
    )
    irdl_file: str = option(default="", help="Load the dialects that this IRDL file defines.")
    emit_bytecode: bool = option(default=False, help="Write bytecode instead of text.")
    emit_bytecode_version: int | None = option(
        default=None, minimum=0, help="The version of that, from 0 to the latest, 6."
    )
    elide_resource_data_from_bytecode: bool = option(
        default=False, help="Leave the data of resources out of it."
    )
    verify_each: bool = option(default=True, help="Verify the IR after each pass.")
    verify_roundtrip: bool = option(
        default=False, help="Check that the input, once printed, reads back the same."
    )
    mlir_very_unsafe_disable_verifier_on_parsing: bool = option(
        default=False, help="Do not verify the input."
    )
    mlir_pass_pipeline_crash_reproducer: str = option(
        default="", help="If a pass fails, write the input and the pipeline to this file."
    )
    mlir_pass_pipeline_local_reproducer: bool = option(
        default=False, help="Reduce that file to the failing pass and the IR just before it."
    )
    mlir_generate_reproducer: str = option(
        default="", help="Write the input and the pipeline to this file in any case."
    )
    print_after_all: bool = option(
        default=False, help="No effect: it is for LLVM's passes. See --mlir-print-ir-after-all."
    )
    run_reproducer: bool = option(default=False, help="Run the pipeline stored in the input.")

    def __init__(self) -> None:
        super().__init__()
        self._pass_flags: list[tuple[str, str]] = []
        self._passes: list[Pass] = []
        self._pipeline: Pipeline | None = None

    def extra_flags(self) -> dict[str, str]:
        return {flag: entry.summary for flag, entry in sorted(registered_passes().items())}

    def load_plugins(self) -> None:
        super().load_plugins()
        if self.irdl_file:
            self._load_irdl()
        if self.help or self.list_passes:
            load_passes()
        if self.load_dialect_plugin or self.load_pass_plugin:
            for name in self.options.keys() & registered_passes().keys():
                if not registered_passes()[name].is_built_in:
                    raise UsageError(f"a plugin's pass cannot be called '{name}': that is a flag")

    def _load_irdl(self) -> None:
        from pyopt.dialects.irdl.loading import load_dialects

        definitions = parse_file(decode_source(*read_input(self.irdl_file))).op
        verify(definitions)
        load_dialects(definitions)

    def take_extra_flag(self, name: str, value: str) -> bool:
        if name not in registered_passes() and not is_older_pass(name) and not find_pass(name):
            return False
        self._pass_flags.append((name, value))
        return True

    def run(self) -> int:
        if self.show_dialects:
            print(f"Available Dialects: {','.join(dialect_names())}")
        elif self.list_passes:
            sys.stdout.write(list_passes())
        elif self.install_drop_ins is not None:
            from pyopt.cli.drop_in import install_drop_ins

            print(install_drop_ins(self.install_drop_ins))
        else:
            return super().run()
        return 0

    def prepare(self) -> None:
        super().prepare()
        if self.emit_bytecode_version is not None and not self.emit_bytecode:
            raise UsageError("--emit-bytecode-version needs --emit-bytecode")
        if self.emit_bytecode and self.output_path == "-" and sys.stdout.isatty():
            raise UsageError("will not write a binary file to the terminal; use -o")
        if self.pass_pipeline is not None and self._pass_flags:
            raise UsageError("'-pass-pipeline' option can't be used with individual pass options")
        if self.pass_pipeline is not None:
            self._pipeline = parse_pipeline(self.pass_pipeline)
        for flag, options in self._pass_flags:
            self._passes.append(create_pass(flag, options))

    def check(self, parsed: ParsedFile) -> None:
        if not self.mlir_very_unsafe_disable_verifier_on_parsing:
            super().check(parsed)

    def convert(self, parsed: ParsedFile, output: Output) -> None:
        if self.verify_roundtrip:
            _check_round_trip(parsed.op)
        pipeline = self._pipeline or Pipeline(parsed.op.name, self._passes)
        manager = PassManager(self.instruments(), self.verify_each, self.print_options())
        if self.run_reproducer:
            pipeline = take_stored_pipeline(parsed, manager) or pipeline
        if self.dump_pass_pipeline:
            count = len(pipeline.steps)
            sys.stderr.write(f"Pass Manager with {count} passes:\n{pipeline.pretty()}\n\n")
        if self.bar:
            self.bar.follow(pipeline)
        self.start_debugging(manager, parsed.op)
        self._run_passes(manager, pipeline, parsed.op)
        self.finish_debugging()
        write = self._write_bytecode if self.emit_bytecode else self._print
        self.timed("Output", lambda: write(parsed, output))

    def _run_passes(self, manager: PassManager, pipeline: Pipeline, op: Operation) -> None:
        if not self.mlir_pass_pipeline_crash_reproducer and not self.mlir_generate_reproducer:
            manager.run(pipeline, op)
            return
        if self.mlir_generate_reproducer:
            reproducer.write(self.mlir_generate_reproducer, manager, pipeline, op)
        if self.mlir_pass_pipeline_crash_reproducer:
            path = self.mlir_pass_pipeline_crash_reproducer
            local = self.mlir_pass_pipeline_local_reproducer
            reproducer.run_and_write_on_failure(path, manager, pipeline, op, local)
        else:
            manager.run(pipeline, op)

    def _write_bytecode(self, parsed: ParsedFile, output: Output) -> None:
        version, has_data = self.emit_bytecode_version, not self.elide_resource_data_from_bytecode
        output.write_all(write_bytecode(parsed.op, version, parsed.external_resources, has_data))

    def _print(self, parsed: ParsedFile, output: Output) -> None:
        options = self.print_options()
        is_verified = self.verify_each and not self.mlir_very_unsafe_disable_verifier_on_parsing
        if not is_verified and not self.mlir_print_assume_verified:
            try:
                verify(parsed.op)
            except CompileError:  # custom printers rely on valid ops
                options = options.replace(generic=True)
        printout = printout_of(parsed.op, options, parsed.external_resources)
        printout.pieces.append("\n")
        if output.is_stdout and sys.stdout.isatty() and self.use_color(sys.stdout):
            from pyopt.cli import terminal

            terminal.print_ir("".join(printout.spelled_out()), sys.stdout)
        else:
            output.write_all(printout.chunks())


def _check_round_trip(op: Operation) -> None:
    exact = PrintOptions(generic=True)  # custom forms may drop their arguments' locations
    expected = "".join(print_op(op, exact))
    for text in (expected, "".join(print_op(op, PrintOptions(debug_info=True)))):
        try:
            with Context(allow_unregistered=True):  # a fresh one, or resources would be renamed
                source = Source("<round trip>", encode(text))
                again = parse_source(source, implicit_module=False).op
        except CompileError as error:
            raise op.error("failed to parse its own printed form").followed_by(error) from None
        if "".join(print_op(again, exact)) != expected:
            raise op.error("reads back differently from its printed form")


def main() -> NoReturn:
    launch(Opt)


if __name__ == "__main__":
    main()
