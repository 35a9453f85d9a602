"""The translations of pytranslate: what each reads and writes. Each imports its own dialects."""

from __future__ import annotations

import sys

from pyopt.cli.files import encode
from pyopt.compat import finish_control_flow
from pyopt.dialects.llvm.translate import translate_in_pieces
from pyopt.dialects.llvm.widths import check_native_widths
from pyopt.hints import TYPE_CHECKING, Callable, Iterable
from pyopt.ir import CompileError, FileLocation, Operation
from pyopt.machine import BITCODE_MAGIC
from pyopt.pipeline import PassManager, UsageError, parse_pipeline
from pyopt.syntax.printer import print_op

if TYPE_CHECKING:
    from pyopt.cli.translate import Translate
    from pyopt.ir import Source
    from pyopt.native import OutputKind


class Format:
    """Without `read` the input is MLIR. Input that starts with a `magic` number is not text.

    A format that `is_compiled` lowers its input, and takes the flags that describe a target.
    """

    def __init__(
        self,
        help: str,
        write: Callable[[Operation, Translate], Iterable[bytes]],
        read: Callable[[Source, int, int, Translate], Operation] | None = None,
        magic: tuple[bytes, ...] = (),
        is_binary: bool = False,
        is_compiled: bool = False,
    ) -> None:
        self.help = help
        self.write = write
        self.read = read
        self.magic = magic
        self.is_binary = is_binary
        self.is_compiled = is_compiled


def _mlir(module: Operation, command: Translate) -> Iterable[bytes]:
    return map(encode, print_op(module, command.print_options()))


def _import_llvm(source: Source, start: int, limit: int, command: Translate) -> Operation:
    from pyopt.dialects.llvm.importing import ImportOptions, import_module

    options = ImportOptions(
        command.emit_expensive_warnings,
        command.drop_di_composite_type_elements,
        command.prefer_unregistered_intrinsics,
        command.import_structs_as_literals,
        command.convert_debug_rec_to_intrinsics,
    )
    return import_module(source, start, limit, options)


def _llvm_ir(module: Operation, command: Translate) -> Iterable[bytes]:
    if not command.verify_diagnostics:
        finish_control_flow(module)
    return map(encode, translate_in_pieces(module))


def _cpp(module: Operation, command: Translate) -> Iterable[bytes]:
    from pyopt.dialects.emitc.cpp.statements import write_cpp

    return [encode(write_cpp(module, command.declare_variables_at_top, command.file_id))]


def _read_spirv(source: Source, start: int, limit: int, command: Translate) -> Operation:
    from pyopt.dialects.spirv.binary.reader import deserialize

    return deserialize(bytes(source.data[start:limit]), FileLocation(source.name, 0, 0))


def _spirv(module: Operation, command: Translate) -> Iterable[bytes]:
    from pyopt.dialects import spirv
    from pyopt.dialects.spirv.binary.writer import serialize

    found = module.find(spirv.Module)
    if len(found) != 1:
        raise module.plain_error(f"expected one 'spirv.module' op, found {len(found)}")
    return [serialize(found[0])]


def _kernels_as_spirv(module: Operation, command: Translate) -> Iterable[bytes]:
    PassManager().run(parse_pipeline("gpu-lower-to-spirv", module.name), module)
    return _spirv(module, command)


def _c_header(module: Operation, command: Translate) -> Iterable[bytes]:
    from pyopt.calling.c_header import write_header

    check_native_widths(module, "")
    return [encode(write_header(module))]


def _machine_code(kind: OutputKind, help: str) -> Format:
    def write(module: Operation, command: Translate) -> Iterable[bytes]:
        from pyopt import native
        from pyopt.calling.c_header import follow_c_conventions

        target = command.target(module)
        follow_c_conventions(module)
        ir, data = command.native_program(module, target)
        trace = sys.stderr.write if command.print_after_all else None
        try:
            return [native.emit(ir, kind, target, command.opt_level, data, trace)]
        except native.NativeError as error:
            raise CompileError(module.location, str(error)) from None

    return Format(help, write, is_binary=kind != "asm", is_compiled=True)


def _kernels(default_chip: str, help: str) -> Format:
    def write(module: Operation, command: Translate) -> Iterable[bytes]:
        from pyopt.passes.convert.gpu.pipelines import kernel_assembly

        if command.mtriple or command.optimize or command.threads > 1 or command.profile:
            raise UsageError("only --mcpu, --mattr and -O apply to kernels")
        chip, features = command.mcpu or default_chip, ",".join(command.mattr)
        level = 2 if command.opt_level is None else command.opt_level
        is_amd = default_chip.startswith("gfx")
        return [encode(kernel_assembly(module, is_amd, chip, features, level))]

    return Format(help, write, is_compiled=True)


FORMATS = {
    "import-llvm": Format("Read LLVM IR or bitcode.", _mlir, _import_llvm, BITCODE_MAGIC),
    "mlir-to-llvmir": Format("Write LLVM IR.", _llvm_ir),
    "mlir-to-cpp": Format("Write the emitc dialect as C or C++.", _cpp),
    "serialize-spirv": Format("Write a spirv.module as a binary.", _spirv, is_binary=True),
    "deserialize-spirv": Format("Read a SPIR-V binary.", _mlir, _read_spirv, (b"",)),
    "mlir-to-spirv": Format("Write the GPU kernels as SPIR-V.", _kernels_as_spirv, is_binary=True),
    "mlir-to-bitcode": _machine_code("bitcode", "Write LLVM bitcode."),
    "mlir-to-asm": _machine_code("asm", "Write assembly."),
    "mlir-to-object": _machine_code("object", "Write an object file."),
    "mlir-to-ptx": _kernels("sm_75", "Write the kernels as PTX, for NVIDIA's chips."),
    "mlir-to-amdgcn": _kernels("gfx900", "Write the kernels as assembly for AMD's chips."),
    "mlir-to-c-header": Format(
        "Write a C header for the object file.", _c_header, is_compiled=True
    ),
}
