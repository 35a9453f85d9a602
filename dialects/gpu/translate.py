"""Translation to LLVM IR: binaries are loaded at the start, and launches are calls of a runtime."""

from __future__ import annotations

from pyopt.analysis.graphs import reachable
from pyopt.dialects import gpu, llvm
from pyopt.dialects.llvm.translate.devices import literal
from pyopt.ir import (
    I32,
    I64,
    Block,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    SymbolTables,
    Value,
)
from pyopt.llvmir.function import Function
from pyopt.llvmir.tables import definitions, translations
from pyopt.llvmir.text import identifier, quoted
from pyopt.llvmir.translator import Translator, UntranslatableError
from pyopt.llvmir.types import named_struct_type, struct_type

_PRIORITY = 123


def _chosen(binary: gpu.Binary) -> gpu.ObjectAttr:
    choice = binary.handler.target if isinstance(binary.handler, gpu.SelectObjectAttr) else None
    if choice is None or isinstance(choice, IntegerAttr):
        found = binary.objects[choice.value if choice else 0 :][:1]
    else:
        found = [each for each in binary.objects if each.target is choice]
    if not found:
        raise binary.plain_error("the requested target object couldn't be found")
    return found[-1]


class _Binaries:
    """Those of the module, which are all embedded when the first is needed."""

    def __init__(self, t: Translator) -> None:
        self.t = t
        self.symbols = SymbolTables()
        self.is_embedded = False
        self.kernel_names: set[str] = set()
        self.launches = 0

    def embed(self, body: Block) -> None:
        if self.is_embedded:
            return
        self.is_embedded = True
        if any(isinstance(op, llvm.Structors) for op in body.ops):
            raise UntranslatableError("a module cannot have both kernels and its own constructors")
        binaries = [op for op in body.ops if isinstance(op, gpu.Binary)]
        for binary in binaries:
            self._embed(binary.sym_name, _chosen(binary))
        for table, action in (("ctors", "load"), ("dtors", "unload")):
            entry = "{ i32, ptr, ptr }"
            functions = [identifier("@", f"{binary.sym_name}_{action}") for binary in binaries]
            rows = ", ".join(
                [f"{entry} {{ i32 {_PRIORITY}, ptr {f}, ptr null }}" for f in functions]
            )
            self.t.module.globals.append(
                f"@llvm.global_{table} = appending global [{len(binaries)} x {entry}] [{rows}]"
            )

    def _embed(self, name: str, chosen: gpu.ObjectAttr) -> None:
        assert isinstance(chosen.data, StringAttr)
        t, is_text = self.t, chosen.format == "assembly"
        data = chosen.data.value.encode("utf-8", "surrogateescape") + b"\0" * is_text
        known = chosen.properties.entries if isinstance(chosen.properties, DictionaryAttr) else {}
        level, section = known.get("O"), known.get("section")
        image, handle = identifier("@", f"{name}_binary"), identifier("@", f"{name}_module")
        placement = f", section {quoted(section.value)}" if isinstance(section, StringAttr) else ""
        t.module.globals += [
            f"{image} = internal constant [{len(data)} x i8] c{quoted(data)}{placement}, align 8",
            f"{handle} = internal global ptr null",
        ]
        loader = self._start(f"{name}_load")
        if is_text:
            detail = literal(t, level.value if isinstance(level, IntegerAttr) else 0, I32)
        else:
            detail = literal(t, len(data), I64)
        load = t.call(f"mgpuModuleLoad{'JIT' * is_text}", [literal(t, image), detail], llvm.PTR)
        loader.body = f"entry:\n  %0 = {load}\n  store ptr %0, ptr {handle}, align 8\n  ret void"
        unloader = self._start(f"{name}_unload")
        unload = t.call("mgpuModuleUnload", [literal(t, "%0")])
        unloader.body = f"entry:\n  %0 = load ptr, ptr {handle}, align 8\n  {unload}\n  ret void"

    def _start(self, name: str) -> Function:
        header = f"define internal void {identifier('@', name)}()"
        function = self.t.module.functions[name] = Function(header, [], ' section ".text.startup"')
        return function

    def kernel_name(self, binary: str, kernel: str) -> str:
        symbol, text = identifier("@", f"{binary}_{kernel}_name"), f"{kernel}\0".encode()
        if symbol not in self.kernel_names:
            self.kernel_names.add(symbol)
            self.t.module.globals.append(
                f"{symbol} = private unnamed_addr constant [{len(text)} x i8] c{quoted(text)}, "
                "align 1"
            )
        return symbol

    def parameters(self, values: list[Value]) -> Value:
        """An array of pointers to copies of `values`."""
        t = self.t
        record = named_struct_type("", struct_type([t.type(value.type) for value in values]))
        record.text, self.launches = f"%{self.launches}", self.launches + 1
        t.module.named_types.append(record)
        copies = t.emit(f"alloca {record}, align 8", llvm.PTR)
        array = t.emit(f"alloca ptr, i64 {len(values)}, align 8", llvm.PTR)
        for number, value in enumerate(values):
            field = f"getelementptr inbounds nuw {record}, {t.typed(copies)}, i32 0, i32 {number}"
            copy = t.emit(field, llvm.PTR)
            alignment = min(t.alignment(value.type), 8)
            t.write(f"store {t.typed(value)}, {t.typed(copy)}, align {alignment}")
            slot = t.emit(f"getelementptr ptr, {t.typed(array)}, i32 {number}", llvm.PTR)
            t.write(f"store {t.typed(copy)}, {t.typed(slot)}, align 8")
        return array


@definitions.on(gpu.Binary)
def define_binary(op: gpu.Binary, t: Translator) -> None:
    t.state(_Binaries).embed(op.block)


@translations.on(gpu.LaunchFunc)
def translate_launch(op: gpu.LaunchFunc, t: Translator) -> None:
    binaries, name = t.state(_Binaries), op.kernel.root
    binary = binaries.symbols.lookup(op, name)
    if not isinstance(binary, gpu.Binary):
        raise UntranslatableError(f"Couldn't find the binary holding the kernel: {name}")
    if op.token or op.dependencies:
        raise UntranslatableError("the launch has not been lowered; run --gpu-to-llvm first")
    binaries.embed(binary.block)
    # MLIR leaves the parameters of each trip of a loop on the stack, until that overflows.
    is_in_loop = op.block in reachable(op.block.successors, lambda block: block.successors)
    stack = is_in_loop and t.emit(t.call("llvm.stacksave", [], llvm.PTR), llvm.PTR)
    parameters = binaries.parameters([*op.arguments])
    module = t.emit(f"load ptr, ptr {identifier('@', f'{name}_module')}, align 8", llvm.PTR)
    symbol = literal(t, binaries.kernel_name(name, op.kernel.leaf))
    kernel = t.emit(t.call("mgpuModuleGetFunction", [module, symbol], llvm.PTR), llvm.PTR)
    stream = op.stream or t.emit(t.call("mgpuStreamCreate", [], llvm.PTR), llvm.PTR)
    sizes = [
        size if size.type is I64 else t.emit(f"zext {t.typed(size)} to i64", I64)
        for size in (*op.cluster_size, *op.grid_size, *op.block_size)
    ]
    shared = op.shared_bytes or literal(t, 0, I32)
    arguments = [kernel, *sizes, shared, stream, parameters, literal(t, "null")]
    if op.cluster_size:
        t.write(t.call("mgpuLaunchClusterKernel", arguments))
    else:
        t.write(t.call("mgpuLaunchKernel", [*arguments, literal(t, len(op.arguments), I64)]))
    if op.stream is None:
        t.write(t.call("mgpuStreamSynchronize", [stream]))
        t.write(t.call("mgpuStreamDestroy", [stream]))
    if stack:
        t.write(t.call("llvm.stackrestore", [stack]))
