"""pytranslate: writes LLVM IR, as mlir-translate does, or machine code."""

from __future__ import annotations

import sys

from pyopt.cli.command import launch
from pyopt.cli.compiling import CompilingCommand
from pyopt.cli.converter import Converter
from pyopt.cli.files import Output, encode
from pyopt.cli.reporter import Reporter
from pyopt.hints import TYPE_CHECKING, NoReturn
from pyopt.ir import CompileError, Operation, StringAttr
from pyopt.pipeline import UsageError, option

if TYPE_CHECKING:
    from pyopt.native import OutputKind
    from pyopt.syntax.parser import ParsedFile


class Translate(Converter, CompilingCommand):
    """Translates MLIR in the llvm dialect to LLVM IR, bitcode, assembly or an object file."""

    program = "pytranslate"
    refused_flags = {
        "import-llvm": "importing LLVM IR",
        "mlir-to-cpp": "the emitc dialect",
        "serialize-spirv": "the spirv dialect",
        "deserialize-spirv": "the spirv dialect",
    }

    mlir_to_llvmir: bool = option(default=False, help="Write LLVM IR.")
    mlir_to_bitcode: bool = option(default=False, help="Write LLVM bitcode.")
    mlir_to_asm: bool = option(default=False, help="Write assembly.")
    mlir_to_object: bool = option(default=False, help="Write an object file.")
    td_to_python: bool = option(default=False, help="Write a TableGen file as a Python plugin.")
    dialect_to_markdown: str | None = option(
        default=None,
        bare="",
        help="Write the reference page of this dialect, or of those in the input or the plugins.",
    )
    mlir_to_c_header: bool = option(default=False, help="Write a C header for the object file.")
    mtriple: str = option(
        default="", help="The target: a triple, x86_64 or aarch64. By default this machine."
    )
    mcpu: str = option(default="", help="The CPU to use the instructions of, or 'native'.")
    mattr: list[str] = option(default=[], help="CPU features to add or remove, as in +avx2,-fma.")
    error_diagnostics_only: bool = option(default=False, help="Do not show warnings or remarks.")

    def create_reporter(self) -> Reporter:
        reporter = super().create_reporter()
        if self.error_diagnostics_only:
            reporter.least_severity = "error"
        return reporter

    def run(self) -> int:
        if not self.td_to_python and self.dialect_to_markdown is None:
            return super().run()
        from pyopt.cli import dialect_text

        self._require_one_translation()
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

    def _require_one_translation(self) -> None:
        translations = [name for name in self.options if "-to-" in name]
        values = [getattr(self, self.options[name].attribute) for name in translations]
        if sum(value not in (False, None) for value in values) != 1:
            raise UsageError(f"give exactly one of --{', --'.join(translations)}")

    def prepare(self) -> None:
        self._require_one_translation()
        if self.mlir_to_llvmir and (self.mtriple or self.mcpu or self.mattr or self.level):
            raise UsageError("--mtriple, --mcpu, --mattr and -O do not apply to --mlir-to-llvmir")
        if self.mlir_to_llvmir and (self.optimize or self.threads > 1):
            raise UsageError("--mlir-to-llvmir lowers nothing; give --optimize to pyopt instead")
        is_binary = self.mlir_to_object or self.mlir_to_bitcode
        if is_binary and self.output_path == "-" and sys.stdout.isatty():
            raise UsageError("will not write a binary file to the terminal; use -o")
        if is_binary and self.split_input_file and not self.verify_diagnostics:
            raise UsageError("--split-input-file needs text output: binary files cannot be joined")

    def machine(self, module: Operation) -> tuple[str, str, str]:
        declared = module.attr_table.get("llvm.target_triple")
        triple = self.mtriple or (declared.value if isinstance(declared, StringAttr) else "")
        return triple, self.mcpu, ",".join(self.mattr)

    def convert(self, parsed: ParsedFile, output: Output) -> None:
        output.write(self.timed("Translation", lambda: self._translate(parsed.op)))

    def _translate(self, module: Operation) -> bytes:
        if not self.mlir_to_llvmir:
            from pyopt.calling import c_header

            if self.mlir_to_c_header:
                return encode(c_header.write_header(module))
            c_header.follow_c_conventions(module)
        ir = self.llvm_ir(module, is_native=not self.mlir_to_llvmir)
        if self.mlir_to_llvmir:
            return encode(ir)
        from pyopt import native

        kind: OutputKind = "bitcode" if self.mlir_to_bitcode else "object"
        try:
            triple = self.mtriple or native.declared_triple(ir)
            target = native.Target(triple, self.mcpu, ",".join(self.mattr))
        except native.NativeError as error:
            raise UsageError(str(error)) from None
        try:
            return native.emit(ir, "asm" if self.mlir_to_asm else kind, target, self.opt_level)
        except native.NativeError as error:
            raise CompileError(module.location, str(error)) from None


def main() -> NoReturn:
    launch(Translate)


if __name__ == "__main__":
    main()
