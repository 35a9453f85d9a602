"""--convert-gpu-to-spirv. Each gpu.module stays, and a spirv.module is made of a copy."""

from __future__ import annotations

from itertools import count

from pyopt.dialects import func, gpu, memref, spirv
from pyopt.dialects.gpu.discardable import KERNEL
from pyopt.ir import (
    I1,
    I8,
    I32,
    UNIT,
    FloatType,
    IntegerAttr,
    Operation,
    Type,
    Value,
    VectorType,
    signed,
)
from pyopt.ir.symbols import symbol_name
from pyopt.passes.convert.spirv import arith, control, math, matrices, vector
from pyopt.passes.convert.spirv.base import Indexing, constant, emit, extract, has, insert, types_of
from pyopt.passes.convert.spirv.memref import globals_around
from pyopt.passes.spirv.storage import assign_storage_classes
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement

lowerings = PatternSet()
lowerings.add(gpu.Return, control.lower_return)


class ConvertGPUToSPIRV(Indexing, name="convert-gpu-to-spirv"):
    """Make a spirv.module of each gpu.module."""

    anchor = "builtin.module"
    lowerings = (
        lowerings
        | matrices.lowerings
        | control.SCFToSPIRV.lowerings
        | vector.lowerings
        | math.lowerings
        | math.in_kernels
        | arith.poison
    )

    def run(self, op: Operation) -> None:
        for module in op.find(gpu.Module):
            copy = module.clone()
            targets = [t for t in module.targets or () if isinstance(t, spirv.TargetEnvAttr)]
            if targets:
                copy.set_attr(spirv.TARGET_ENV, targets[0])
            module.block.insert(copy, module)
            is_kernel = spirv.environment_of(copy).has("Kernel")
            if is_kernel:
                copy.block.remove(copy)
                module.body.insert(copy, module.body.first)
            _allocate_attributions(copy)
            assign_storage_classes(copy, "opencl" if is_kernel else "vulkan")
            self.lower(copy, full=True)
            if is_kernel:
                _leave_signatures(module)


def _allocate_attributions(module: Operation) -> None:
    for function in module.find(gpu.Func):
        entry, first = function.body.entry, len(function.argument_types)
        b, shared = Builder(entry.ops[0]), function.workgroup_buffers
        for buffer in entry.arguments[first:]:
            kind = memref.Alloc if buffer in shared else memref.Alloca
            buffer.replace_uses(b.emit(kind(type=buffer.type)))
        entry.erase_arguments(range(first, len(entry.arguments)))


def _leave_signatures(module: gpu.Module) -> None:
    """An OpenCL launch needs only the signatures of its kernels."""
    for function in module.find(gpu.Func):
        stub = func.Func(function.symbol, function.function_type, attrs={KERNEL: UNIT})
        b = Builder(function)
        b.insert(stub)
        b.block, b.anchor = stub.add_entry_block() if stub.body.is_empty else stub.body.entry, None
        b.insert(func.Return())
        function.erase()


@lowerings.on(gpu.Module)
def lower_module(op: gpu.Module, new: Converter) -> Replacement:
    types = types_of(new)
    api = types.environment.first_of("Kernel", "Shader")
    new.require(api)
    addressing = {
        "Kernel": f"Physical{types.index.width}",
        "PhysicalStorageBufferAddresses": "PhysicalStorageBuffer64",
    }
    model = addressing.get(types.environment.first_of(*addressing) or "", "Logical")
    memory = "OpenCL" if api == "Kernel" else "GLSL450"
    module = new.insert(spirv.Module(model, memory, sym_name=f"__spv__{op.sym_name}"))
    module.region.take_blocks(op.region)
    module.set_attr(spirv.TARGET_ENV, op.attr(spirv.TARGET_ENV))
    return module


@lowerings.on(gpu.Func)
def lower_kernel(op: gpu.Func, new: Converter) -> Replacement:
    is_kernel, given = op.is_kernel, op.argument_attrs()
    if is_kernel and op.attr(spirv.ENTRY_POINT_ABI) is None:
        raise op.plain_error("failed to legalize operation 'gpu.func'").note(
            f"a kernel needs the attribute '{spirv.ENTRY_POINT_ABI}'"
        )
    function = control.lower_function(op, new)
    for name in (KERNEL, "arg_attrs", "workgroup_attrib_attrs", "private_attrib_attrs"):
        function.set_attr(name, None)
    if is_kernel and types_of(new).environment.first_of("Kernel", "Shader") == "Shader":
        for binding, (attrs, type) in enumerate(zip(given, function.argument_types)):
            storage = "StorageBuffer" if spirv.is_scalar(type) else None
            given[binding] = {spirv.INTERFACE_ABI: spirv.InterfaceAttr(0, binding, storage)} | attrs
    function.set_argument_attrs(given)
    return function


def _built_in(new: Converter, op: Operation, name: str, type: Type) -> Value:
    block, pointer = globals_around(op), spirv.PointerType(type, "Input")
    variables = [other for other in block.ops if isinstance(other, spirv.GlobalVariable)]
    symbol = next((other.sym_name for other in variables if other.built_in == name), None)
    if symbol is None:
        symbol = f"__builtin__{name}__"
        with new.at_start(block):
            insert(new, spirv.GlobalVariable, pointer, symbol, built_in=name)
    return emit(new, spirv.Load, emit(new, spirv.AddressOf, symbol, type=pointer))


def _as_index(new: Converter, value: Value) -> Value:
    index = types_of(new).index
    return value if value.type is index else emit(new, spirv.UConvert, value, type=index)


_BY_AXIS: dict[type[Operation], str] = {
    gpu.BlockId: "WorkgroupId",
    gpu.GridDim: "NumWorkgroups",
    gpu.BlockDim: "WorkgroupSize",
    gpu.ThreadId: "LocalInvocationId",
    gpu.GlobalId: "GlobalInvocationId",
}
_OF_SUBGROUPS: dict[type[Operation], str] = {
    gpu.SubgroupId: "SubgroupId",
    gpu.NumSubgroups: "NumSubgroups",
    gpu.SubgroupSize: "SubgroupSize",
    gpu.LaneId: "SubgroupLocalInvocationId",
}


@lowerings.on(*_BY_AXIS)
def lower_axis_query(op: gpu.AxisQuery, new: Converter) -> Replacement:
    function, index = op.enclosing(spirv.Func), types_of(new).index
    entry = function.attr(spirv.ENTRY_POINT_ABI) if function else None
    sizes = entry.workgroup_size if isinstance(entry, spirv.EntryPointAttr) else None
    if isinstance(op, gpu.BlockDim) and sizes:
        return constant(new, sizes[op.axis], index)
    type = VectorType([3], I32 if has(new, "Shader") else index)
    return _as_index(new, extract(new, _built_in(new, op, _BY_AXIS[op.__class__], type), op.axis))


@lowerings.on(*_OF_SUBGROUPS)
def lower_subgroup_query(op: Operation, new: Converter) -> Replacement:
    return _as_index(new, _built_in(new, op, _OF_SUBGROUPS[type(op)], I32))


@lowerings.on(gpu.Barrier)
def lower_barrier(op: gpu.Barrier, new: Converter) -> Replacement:
    semantics = frozenset(["AcquireRelease", "WorkgroupMemory"])
    return insert(new, spirv.ControlBarrier, "Workgroup", "Workgroup", semantics)


_SHUFFLES = {
    "idx": spirv.GroupNonUniformShuffle,
    "xor": spirv.GroupNonUniformShuffleXor,
    "up": spirv.GroupNonUniformShuffleUp,
    "down": spirv.GroupNonUniformShuffleDown,
}


@lowerings.on(gpu.Shuffle)
def lower_shuffle(op: gpu.Shuffle, new: Converter) -> Replacement:
    new.require(op.width.const == types_of(new).environment.target.limits.subgroup_size)
    value, offset, width = new.all(op.operands)
    shuffled = emit(new, _SHUFFLES[op.mode], "Subgroup", value, offset)
    if op.mode in ("xor", "idx"):
        return [shuffled, constant(new, 1, I1)]
    lane = _built_in(new, op, _OF_SUBGROUPS[gpu.LaneId], I32)
    if op.mode == "down":
        return [shuffled, emit(new, spirv.ULessThan, emit(new, spirv.IAdd, lane, offset), width)]
    source = emit(new, spirv.ISub, lane, offset)
    return [shuffled, emit(new, spirv.SGreaterThanEqual, source, constant(new, 0, I32))]


@lowerings.on(gpu.Rotate)
def lower_rotate(op: gpu.Rotate, new: Converter) -> Replacement:
    lanes = types_of(new).environment.target.limits.subgroup_size
    new.require(op.width <= lanes)
    offset, width = constant(new, op.offset, I32), constant(new, op.width, I32)
    rotated = emit(new, spirv.Rotate, "Subgroup", new[op.value], offset, width)
    if op.width == lanes:
        return [rotated, constant(new, 1, I1)]
    lane = _built_in(new, op, _OF_SUBGROUPS[gpu.LaneId], I32)
    return [rotated, emit(new, spirv.ULessThan, lane, width)]


@lowerings.on(gpu.SubgroupBroadcast)
def lower_broadcast(op: gpu.SubgroupBroadcast, new: Converter) -> Replacement:
    """A shuffle, since SPIR-V's broadcast needs a constant lane."""
    value = new[op.src]
    new.require(spirv.scalars.accepts(value.type))
    if op.lane is None:
        own = _built_in(new, op, _OF_SUBGROUPS[gpu.LaneId], I32)
        lane = emit(new, spirv.GroupNonUniformUMin, "Subgroup", "Reduce", own)
    else:
        lane = new[op.lane]
    return emit(new, spirv.GroupNonUniformShuffle, "Subgroup", value, lane)


@lowerings.on(gpu.Printf)
def lower_printf(op: gpu.Printf, new: Converter) -> Replacement:
    """Only specialization constants can initialise the variable that holds the format."""
    block, text = globals_around(op), op.format.encode(errors="surrogateescape") + b"\0"
    taken = set(map(symbol_name, block.ops))
    name = next(name for n in count() if (name := f"printfMsg{n}") not in taken)
    array, letters = spirv.ArrayType(I8, 0, len(text)), [f"{name}_sc{n}" for n in range(len(text))]
    pointer = spirv.PointerType(array, "UniformConstant")
    with new.at_start(block):
        for letter, byte in zip(letters, text):
            insert(new, spirv.SpecConstant, letter, IntegerAttr(signed(byte, 8), I8))
        insert(new, spirv.SpecConstantComposite, f"{name}_scc", array, letters)
        insert(new, spirv.GlobalVariable, pointer, name, f"{name}_scc", attrs={"Constant": UNIT})
    variable = emit(new, spirv.AddressOf, name, type=pointer)
    format = emit(new, spirv.Bitcast, variable, type=spirv.PointerType(I8, pointer.storage))
    insert(new, spirv.CLPrintf, format, new.all(op.args), type=I32)
    return []


# Over the active threads, and where SPIR-V has it, over all of them.
_OF_INTEGERS = {
    "add": (spirv.GroupNonUniformIAdd, spirv.GroupIAdd),
    "mul": (spirv.GroupNonUniformIMul, spirv.KHRGroupIMul),
    "minui": (spirv.GroupNonUniformUMin, spirv.GroupUMin),
    "minsi": (spirv.GroupNonUniformSMin, spirv.GroupSMin),
    "maxui": (spirv.GroupNonUniformUMax, spirv.GroupUMax),
    "maxsi": (spirv.GroupNonUniformSMax, spirv.GroupSMax),
    "and": (spirv.GroupNonUniformBitwiseAnd, None),
    "or": (spirv.GroupNonUniformBitwiseOr, None),
    "xor": (spirv.GroupNonUniformBitwiseXor, None),
}
_OF_FLOATS = {
    "add": (spirv.GroupNonUniformFAdd, spirv.GroupFAdd),
    "mul": (spirv.GroupNonUniformFMul, spirv.KHRGroupFMul),
    **dict.fromkeys(("minnumf", "minimumf"), (spirv.GroupNonUniformFMin, spirv.GroupFMin)),
    **dict.fromkeys(("maxnumf", "maximumf"), (spirv.GroupNonUniformFMax, spirv.GroupFMax)),
}
_OF_BOOLEANS = {
    "and": (spirv.GroupNonUniformLogicalAnd, None),
    "or": (spirv.GroupNonUniformLogicalOr, None),
    "xor": (spirv.GroupNonUniformLogicalXor, None),
}


@lowerings.on(gpu.AllReduce, gpu.SubgroupReduce)
def lower_reduction(op: gpu.AllReduce | gpu.SubgroupReduce, new: Converter) -> Replacement:
    value, scope = new[op.value], "Workgroup" if isinstance(op, gpu.AllReduce) else "Subgroup"
    is_float = isinstance(value.type, FloatType)
    kinds = _OF_BOOLEANS if value.type is I1 else _OF_FLOATS if is_float else _OF_INTEGERS
    if op.op is None or op.op not in kinds or not spirv.is_scalar(value.type):
        return None
    of_active, of_all = kinds[op.op]
    if isinstance(op, gpu.SubgroupReduce) and op.cluster_size:
        new.require(op.cluster_stride == 1)
        size = constant(new, op.cluster_size, I32)
        return emit(new, of_active, scope, "ClusteredReduce", value, size)
    if of_all and op.uniform and has(new, of_all.always_needs[-1]):
        return emit(new, of_all, scope, "Reduce", value)
    return emit(new, of_active, scope, "Reduce", value)
