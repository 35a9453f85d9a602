"""pytranslate: writes LLVM IR, as mlir-translate does, or machine code."""

from __future__ import annotations

import sys

from pyopt.cli.command import launch
from pyopt.cli.compiling import CompilingCommand
from pyopt.cli.converter import Converter
from pyopt.cli.files import Output, encode
from pyopt.cli.formats import FORMATS, Format
from pyopt.cli.reporter import Reporter
from pyopt.hints import NoReturn, TypeVar
from pyopt.ir import Operation, Source, StringAttr, verify
from pyopt.pipeline import UsageError, option
from pyopt.pipeline.options import Configurable
from pyopt.syntax.parser import ParsedFile

CommandT = TypeVar("CommandT", bound="type[Configurable]")


def _with_a_flag_for_each_format(command: CommandT) -> CommandT:
    for flag, format in FORMATS.items():
        declared = command.options[flag] = option(default=False, help=format.help)
        declared.bind(flag.replace("-", "_"), bool)
    return command


@_with_a_flag_for_each_format
class Translate(Converter, CompilingCommand):
    """Translates MLIR to LLVM IR, bitcode, assembly or an object file, and LLVM IR to MLIR."""

    program = "pytranslate"
    refused_flags = {
        "mlir-to-cpp": "the emitc dialect",
    }

    td_to_python: bool = option(default=False, help="Write a TableGen file as a Python plugin.")
    dialect_to_markdown: str | None = option(
        default=None,
        bare="",
        help="Write the reference page of this dialect, or of those in the input or the plugins.",
    )
    mtriple: str = option(
        default="", help="The target: a triple, x86_64 or aarch64. By default this machine."
    )
    mcpu: str = option(default="", help="The CPU to use the instructions of, or 'native'.")
    mattr: list[str] = option(default=[], help="CPU features to add or remove, as in +avx2,-fma.")
    print_after_all: bool = option(
        default=False, help="Print the IR on stderr after each of LLVM's passes, if any run."
    )
    declare_variables_at_top: bool = option(
        default=False, help="In C, declare every variable at the start of its function."
    )
    file_id: str = option(default="", help="Write the emitc.file ops with this id.")
    error_diagnostics_only: bool = option(default=False, help="Do not show warnings or remarks.")
    emit_expensive_warnings: bool = option(
        default=False, help="Warn about metadata that an import leaves out."
    )
    drop_di_composite_type_elements: bool = option(
        default=False, help="Import debug information without the members of types."
    )
    prefer_unregistered_intrinsics: bool = option(
        default=False, help="Import every intrinsic as an llvm.call_intrinsic."
    )
    import_structs_as_literals: bool = option(default=False, help="Import structs without names.")
    convert_debug_rec_to_intrinsics: bool = option(
        default=False, help="Also import the debug records before calls of intrinsics."
    )

    def create_reporter(self) -> Reporter:
        reporter = super().create_reporter()
        if self.error_diagnostics_only:
            reporter.least_severity = "error"
        return reporter

    def run(self) -> int:
        if not self.td_to_python and self.dialect_to_markdown is None:
            return super().run()
        from pyopt.cli import dialect_text

        self._translation()
        output = Output(self.output_path)
        with self.create_context(self.create_reporter()):
            if self.dialect_to_markdown is None:
                text = dialect_text.python(self.input_path, self.include_dirs)
            else:
                name, path = self.dialect_to_markdown, self.input_path
                text = dialect_text.markdown(name, path, self.include_dirs)
        output.write(encode(text))
        output.commit()
        return 0

    def _translation(self) -> str:
        """The one flag that says what to do."""
        flags = [*FORMATS, "td-to-python", "dialect-to-markdown"]
        given = [f for f in flags if getattr(self, self.options[f].attribute) not in (False, None)]
        if len(given) != 1:
            raise UsageError(f"give exactly one of --{', --'.join(flags)}")
        return given[0]

    @property
    def format(self) -> Format:
        return FORMATS[self._translation()]

    def prepare(self) -> None:
        flag, format = self._translation(), self.format
        if not format.is_compiled and (self.mtriple or self.mcpu or self.mattr or self.level):
            raise UsageError(f"--mtriple, --mcpu, --mattr and -O do not apply to --{flag}")
        if not format.is_compiled and (self.optimize or self.threads > 1 or self.profile):
            raise UsageError(f"--{flag} lowers nothing; give --optimize to pyopt instead")
        if format.is_binary and self.output_path == "-" and sys.stdout.isatty():
            raise UsageError("will not write a binary file to the terminal; use -o")
        if format.is_binary and self.split_input_file and not self.verify_diagnostics:
            raise UsageError("--split-input-file needs text output: binary files cannot be joined")

    def machine(self, module: Operation) -> tuple[str, str, str]:
        declared = module.attr_table.get("llvm.target_triple")
        triple = self.mtriple or (declared.value if isinstance(declared, StringAttr) else "")
        return triple, self.mcpu, ",".join(self.mattr)

    def decode(self, name: str, data: bytes) -> Source:
        is_binary = data.startswith(self.format.magic)
        return Source(name, data) if is_binary else super().decode(name, data)

    def parse(self, source: Source, start: int, limit: int) -> ParsedFile:
        if self.format.read is None:
            return super().parse(source, start, limit)
        module = self.format.read(source, start, limit, self)
        verify(module)
        return ParsedFile(module)

    def convert(self, parsed: ParsedFile, output: Output) -> None:
        write = self.format.write
        output.write_all(self.timed("Translation", lambda: write(parsed.op, self)))


def main() -> NoReturn:
    launch(Translate)


if __name__ == "__main__":
    main()
