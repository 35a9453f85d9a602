"""--run-kernels-on-vulkan: each launch becomes a call of the runtime, with a record of integers.

The record has the grid, the block, the width that shuffles assume (or 0), and then an address and
a size in bytes for the binary, for the kernel's name and for each argument.
"""

from __future__ import annotations

from pyopt.dialects import arith, cf, func, gpu, memref, spirv
from pyopt.dialects.spirv.binary.writer import serialize
from pyopt.ir import (
    DYNAMIC,
    I1,
    I8,
    I32,
    INDEX,
    DenseElementsAttr,
    FunctionType,
    MemRefType,
    Operation,
    SymbolTable,
    TensorType,
    Value,
)
from pyopt.passes.convert.spirv.types import byte_size
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder
from pyopt.transforms.gpu.emulation.host import drop_device_types, lower_host_ops

LAUNCH = "pyopt_vulkan_launch"


class RunKernelsOnVulkan(Pass, name="run-kernels-on-vulkan"):
    """Compile kernels to SPIR-V, and launch them through the runtime of --gpu=vulkan."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        if op.find(gpu.Launcher):
            self.run_pipeline("gpu-lower-to-spirv", op)
            _replace_launches(op)
        for module in op.find(gpu.Module):
            module.erase()
        lower_host_ops(op)
        drop_device_types(op)


def _replace_launches(root: Operation) -> None:
    module, symbols = root.find(spirv.Module)[-1], SymbolTable(root)
    if module.memory_model == "OpenCL":
        raise module.plain_error("the target of these kernels is OpenCL, not Vulkan")
    lanes = spirv.environment_of(module).target.limits.subgroup_size
    lanes *= bool(module.find(spirv.Exchange))
    blocks = {mode.function: mode.values for mode in module.find(spirv.ExecutionMode)}
    code = _constant_bytes(symbols, serialize(module))
    symbols.add(func.Func(LAUNCH, FunctionType([INDEX, INDEX], [I32]), "private"))
    for launch in root.find(gpu.LaunchFunc):
        block = blocks.get(launch.kernel.leaf, ())
        if [size.const for size in launch.block_size] != list(block) or launch.cluster_size:
            raise launch.error(
                f"must have the block size of its kernel, {list(block)}, and no clusters"
            )
        scope = Builder(launch).insert(memref.AllocaScope(types=[]))
        b = Builder(launch)
        b.block, b.anchor = scope.body.add_block(), None
        name = _constant_bytes(symbols, launch.kernel.leaf.encode())
        buffers = [b.emit(memref.GetGlobal(g.sym_name, type=g.global_type)) for g in (code, name)]
        buffers += [_in_memory(b, launch, argument) for argument in launch.arguments]
        sizes = [
            size if size.type is INDEX else b.emit(arith.IndexCast(size, type=INDEX))
            for size in launch.grid_size
        ]
        fields = [*sizes, *[arith.index(b, number) for number in (*block, lanes)]]
        status = _call(b, fields + [field for buffer in buffers for field in _span(b, buffer)])
        b.insert(memref.AllocaScopeReturn([status]))
        (status,) = scope.append_results([I32])
        b = Builder(launch)
        succeeded = b.emit(arith.TruncI(status, type=I1))
        b.insert(cf.Assert(succeeded, "the kernel could not be launched"))
        if launch.token:
            launch.replace_uses(b.insert(gpu.Wait(launch.dependencies, types=launch.types)).results)
        launch.erase()
    module.erase()


def _constant_bytes(symbols: SymbolTable, data: bytes) -> memref.Global:
    value = DenseElementsAttr(TensorType([len(data)], I8), data)
    made = memref.Global("__spirv", MemRefType([len(data)], I8), "private", value, constant=True)
    symbols.add(made)
    return made


def _in_memory(b: Builder, launch: Operation, value: Value) -> Value:
    """A buffer, or a new one that holds a scalar."""
    if value.type is INDEX:
        value = b.emit(arith.IndexCast(value, type=I32))
    type = held = value.type
    if isinstance(type, MemRefType):
        strides, offset = type.strides_and_offset() or ((), DYNAMIC)
        held = I8 if type.element_type is I1 else type.element_type
        if DYNAMIC in (offset, *strides):
            raise launch.error(f"cannot pass '{type}' to Vulkan: its layout is not constant")
    is_padded = spirv.member_count(held) == 3
    if not spirv.scalars.accepts(held) or is_padded or held.element_type is I1:
        raise launch.error(f"cannot pass '{type}' to Vulkan")
    if isinstance(type, MemRefType):
        return value
    slot = b.emit(memref.Alloca(type=MemRefType([], held)))
    b.insert(memref.Store(value, slot, []))
    return slot


def _span(b: Builder, buffer: Value) -> list[Value]:
    """The address that the elements of `buffer` are counted from, and the bytes up to the last."""
    strides, offset = buffer.memref_type.strides_and_offset() or ((), 0)
    count = arith.index(b, offset + 1)
    is_filled = one = arith.index(b, 1)
    for axis, stride in enumerate(strides):
        size = b.fold(memref.Dim(buffer, arith.index(b, axis)))
        reach = b.fold(arith.MulI(b.fold(arith.SubI(size, one)), arith.index(b, stride)))
        count, is_filled = b.fold(arith.AddI(count, reach)), b.fold(arith.MinUI(is_filled, size))
    each = arith.index(b, byte_size(buffer.type.element_type) or 1)
    size = b.fold(arith.MulI(b.fold(arith.MulI(count, is_filled)), each))
    return [b.emit(memref.ExtractAlignedPointerAsIndex(buffer)), size]


def _call(b: Builder, fields: list[Value]) -> Value:
    record = b.emit(memref.Alloca(type=MemRefType([len(fields)], INDEX)))
    for position, field in enumerate(fields):
        b.insert(memref.Store(field, record, [arith.index(b, position)]))
    address = b.emit(memref.ExtractAlignedPointerAsIndex(record))
    return b.emit(func.Call(LAUNCH, [address, arith.index(b, len(fields))], types=[I32]))
