"""pyrun: compiles a module in memory and calls one of its functions, as mlir-runner does."""

from __future__ import annotations

from pyopt.calling.devices import DEVICES, Device, lower_kernels
from pyopt.cli.command import launch
from pyopt.cli.compiling import CompilingCommand
from pyopt.cli.files import read_input, write_file
from pyopt.compat import verify_input
from pyopt.hints import TYPE_CHECKING, NoReturn
from pyopt.ir import CompileError, Operation
from pyopt.pipeline import option
from pyopt.syntax.loading import decode_source, parse_file

if TYPE_CHECKING:
    from pyopt.native import Target
    from pyopt.native.data import Data


class Run(CompilingCommand):
    """Compiles MLIR in the llvm dialect, calls its entry point and prints the result."""

    program = "pyrun"
    dependent_flags = {"object-filename": "dump-object-file"}

    entry_point: str = option(default="main", name="e", help="The function to call.")
    entry_point_result: str = option(
        default="f32", choices=("f32", "i32", "i64", "void"), help="What that function returns."
    )
    shared_libs: list[str] = option(
        default=[], help="Libraries to load. MLIR's runner utilities are built in."
    )
    march: str = option(default="", help="The architecture, which must be this machine's.")
    mattr: list[str] = option(default=[], help="CPU features to add or remove, as in +avx2,-fma.")
    gpu: str = option(default="cpu", choices=tuple(DEVICES), help="Where kernels run.")
    host_supports_jit: bool = option(default=False, help="Print whether code can run here.")
    dump_object_file: bool = option(default=False, help="Also write the code as an object file.")
    object_filename: str = option(default="", help="Its name; by default the input's, plus '.o'.")

    def machine(self, module: Operation) -> tuple[str, str, str]:
        return self.march, "native", ",".join(self.mattr)

    def run(self) -> int:
        if self.host_supports_jit:
            print(str(_supports_jit()).lower())
            return 0
        reporter = self.create_reporter()
        with self.create_context(reporter):
            try:
                source = decode_source(*read_input(self.input_path))
                reporter.add_source(source)
                module = parse_file(source, implicit_module=not self.no_implicit_module).op
                verify_input(module)
                if module.name == "builtin.module" and not module.regions[0].ops:
                    self.complain("error: entry point not found: the input is empty")
                    return 1
                target = self.target(module)
                is_module = module.name == "builtin.module"
                device = lower_kernels(module, self.gpu) if is_module else None
                ir, data = self.with_progress(lambda: self.native_program(module, target))
            except CompileError as error:
                reporter.report_error(error)
                return 1
        return self._call_entry_point(ir, data, target, device)

    def _call_entry_point(
        self, ir: str, data: list[Data], target: Target, device: Device | None
    ) -> int:
        from pyopt import native

        try:
            if self.dump_object_file:
                code = native.emit(ir, "object", target, self.opt_level, data)
                write_file(self.object_filename or f"{self.input_path}.o", [code])
            return native.run_entry_point(
                ir,
                self.entry_point,
                result=self.entry_point_result,
                opt_level=self.opt_level,
                target=target,
                data=data,
                shared_libs=self.shared_libs,
                symbols=device.symbols if device else dict,
            )
        except native.NativeError as error:
            self.complain(f"error: {error}")
            return 1


def _supports_jit() -> bool:
    from pyopt import native

    try:
        native.Library("").close()
    except native.NativeError:
        return False
    return True


def main() -> NoReturn:
    launch(Run)


if __name__ == "__main__":
    main()
