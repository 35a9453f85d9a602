"""pyrun: compiles a module in memory and calls one of its functions, as mlir-runner does."""

from __future__ import annotations

from pyopt.cli.command import launch
from pyopt.cli.compiling import CompilingCommand
from pyopt.cli.files import read_input, write_file
from pyopt.compat import verify_input
from pyopt.hints import NoReturn
from pyopt.ir import CompileError
from pyopt.pipeline import option
from pyopt.syntax.loading import decode_source, parse_file


class Run(CompilingCommand):
    """Compiles MLIR in the llvm dialect, calls its entry point and prints the result."""

    program = "pyrun"
    refused_flags = dict.fromkeys(("march", "mattr"), "running on a CPU other than this one")
    dependent_flags = {"object-filename": "dump-object-file"}

    entry_point: str = option(default="main", name="e", help="The function to call.")
    entry_point_result: str = option(
        default="f32", choices=("f32", "i32", "i64", "void"), help="What that function returns."
    )
    shared_libs: list[str] = option(
        default=[], help="Libraries to load. MLIR's runner utilities are built in."
    )
    dump_object_file: bool = option(default=False, help="Also write the code as an object file.")
    object_filename: str = option(default="", help="Its name; by default the input's, plus '.o'.")

    def run(self) -> int:
        reporter = self.create_reporter()
        with self.create_context(reporter):
            try:
                source = decode_source(*read_input(self.input_path))
                reporter.add_source(source)
                module = parse_file(source, implicit_module=not self.no_implicit_module).op
                verify_input(module)
                ir = self.with_progress(lambda: self.llvm_ir(module, self.target(module)))
            except CompileError as error:
                reporter.report_error(error)
                return 1
        return self._call_entry_point(ir)

    def _call_entry_point(self, ir: str) -> int:
        from pyopt import native

        try:
            if self.dump_object_file:
                code = native.emit(ir, "object", native.Target(cpu="native"), self.opt_level)
                write_file(self.object_filename or f"{self.input_path}.o", [code])
            return native.run_entry_point(
                ir,
                self.entry_point,
                result=self.entry_point_result,
                opt_level=self.opt_level,
                shared_libs=self.shared_libs,
            )
        except native.NativeError as error:
            self.complain(f"error: {error}")
            return 1


def main() -> NoReturn:
    launch(Run)


if __name__ == "__main__":
    main()
