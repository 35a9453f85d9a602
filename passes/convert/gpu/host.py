"""--gpu-to-llvm: the host's side becomes calls of the `mgpu*` functions of a runtime."""

from __future__ import annotations

from math import prod

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import async_, gpu, llvm
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, I8, I64, BaseMemRefType, IntegerType, Operation, Type, Value
from pyopt.passes.convert.gpu.base import from_elements_unrollings
from pyopt.passes.convert.llvm.base import LowerToLLVM, options_of
from pyopt.passes.convert.llvm.combined import lowerings_of, with_by_products
from pyopt.passes.convert.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    SIZES,
    Descriptor,
    unpack_descriptor,
)
from pyopt.passes.convert.llvm.elementwise import splat_constant
from pyopt.passes.convert.llvm.memref.allocation import RowMajor
from pyopt.passes.convert.llvm.memref.base import index, pointer_type, size_of
from pyopt.passes.convert.llvm.runtime import call
from pyopt.passes.convert.llvm.types import LLVMTypes, llvm_types
from pyopt.pipeline import option
from pyopt.rewrite import (
    Builder,
    Converter,
    PatternSet,
    Replacement,
    Target,
    apply_greedily,
    convert,
)
from pyopt.rewrite.retyping import retype
from pyopt.transforms.vector.transfers import transfer_lowerings

lowerings = PatternSet()
lowerings.on(async_.Execute, async_.Await)(retype)


def _runtime(
    op: Operation, new: Converter, name: str, arguments: Sequence[Value], result: Type = llvm.VOID
) -> Operation:
    """Calls `mgpu<name>`, which is declared at the end of the module if need be."""
    module = next((outer for outer in op.ancestors if outer.name == "builtin.module"), None)
    if module is None:
        raise op.error("must be in a module")
    table, name = llvm_types(new).symbols.table(module), f"mgpu{name}"
    if table.get(name) is None:
        b = Builder(location=op.location)
        b.at_end(module.regions[0].entry)
        signature = llvm.FunctionType(result, tuple([value.type for value in arguments]))
        table.add(b.insert(llvm.Func(name, signature)))
    return call(new, name, arguments, result)


def _new_stream(op: Operation, new: Converter) -> Value:
    return _runtime(op, new, "StreamCreate", [], llvm.PTR).result


def _is_stream(handle: Value) -> bool:
    """Or else it is an event."""
    return isinstance(handle.producer, llvm.Call) and handle.producer.callee == "mgpuStreamCreate"


def _stream_of(op: gpu.Async, new: Converter) -> Value | None:
    """The stream of an op that is a link in a chain of asynchronous ones."""
    return new[op.dependencies[0]] if op.async_token and len(op.dependencies) == 1 else None


def _is_dense(*memrefs: Value) -> bool:
    return all(memref.memref_type.has_identity_layout for memref in memrefs)


def _count(memref: Value, new: Converter) -> Value:
    if DYNAMIC not in memref.type.shape:
        return index(new, prod(memref.type.shape))
    descriptor = Descriptor(new, new[memref])
    count = descriptor.get(SIZES, 0)
    for dim in range(1, memref.type.rank):
        count = new.emit(llvm.Mul(count, descriptor.get(SIZES, dim)))
    return count


def _address(memref: Value, new: Converter, field: int = ALIGNED) -> Value:
    pointer = Descriptor(new, new[memref]).get(field)
    is_generic = pointer.type is llvm.PTR
    return pointer if is_generic else new.emit(llvm.AddrSpaceCast(pointer, type=llvm.PTR))


@lowerings.on(gpu.Alloc)
def lower_alloc(op: gpu.Alloc, new: Converter) -> Replacement:
    stream, type = _stream_of(op, new), op.memref.memref_type
    if not _is_dense(op.memref) or (stream is None and (op.token or not op.host_shared)):
        return None
    layout = RowMajor(new, type, op.dynamic_sizes)
    size = size_of(new, type.element_type, layout.count, pointer_type(new, type))
    null = new.emit(llvm.Zero(type=llvm.PTR))
    arguments = [size, stream or null, splat_constant(new, int(op.host_shared), I8)]
    pointer = _runtime(op, new, "MemAlloc", arguments, llvm.PTR).result
    if (due := llvm_types(new).pointer_to(type)) not in (None, llvm.PTR):
        pointer = new.emit(llvm.AddrSpaceCast(pointer, type=due))
    return [layout.descriptor(pointer, pointer), *filter(None, [stream])]


@lowerings.on(gpu.Dealloc)
def lower_dealloc(op: gpu.Dealloc, new: Converter) -> Replacement:
    if stream := _stream_of(op, new):
        _runtime(op, new, "MemFree", [_address(op.memref, new, ALLOCATED), stream])
    return stream


@lowerings.on(gpu.Memcpy)
def lower_memcpy(op: gpu.Memcpy, new: Converter) -> Replacement:
    stream = _stream_of(op, new)
    if stream is None or not _is_dense(op.src, op.dst):
        return None
    size = size_of(
        new, op.src.type.element_type, _count(op.src, new), pointer_type(new, op.src.type)
    )
    source = _address(op.src, new)
    _runtime(op, new, "Memcpy", [_address(op.dst, new), source, size, stream])
    return stream


@lowerings.on(gpu.Memset)
def lower_memset(op: gpu.Memset, new: Converter) -> Replacement:
    stream, width = _stream_of(op, new), op.value.type.width
    if stream is None or not _is_dense(op.dst) or width not in (16, 32):
        return None
    count = _count(op.dst, new)
    bits = new.emit(llvm.Bitcast(new[op.value], type=IntegerType(width)))
    _runtime(op, new, f"Memset{width}", [_address(op.dst, new), bits, count, stream])
    return stream


@lowerings.on(gpu.Registration)
def lower_registration(op: gpu.Registration, new: Converter) -> Replacement:
    size = size_of(new, op.value.type.element_type)
    name = "Register" if isinstance(op, gpu.HostRegister) else "Unregister"
    _runtime(op, new, f"MemHost{name}MemRef", [*unpack_descriptor(new, new[op.value]), size])
    return []


@lowerings.on(gpu.SetDefaultDevice)
def lower_set_default_device(op: gpu.SetDefaultDevice, new: Converter) -> Replacement:
    return _runtime(op, new, "SetDefaultDevice", [new[op.device]])


@lowerings.on(gpu.Wait)
def lower_wait(op: gpu.Wait, new: Converter) -> Replacement:
    if op.token is None:
        for handle in new.all(op.dependencies):
            kind = "Stream" if _is_stream(handle) else "Event"
            _runtime(op, new, f"{kind}Synchronize", [handle])
            _runtime(op, new, f"{kind}Destroy", [handle])
        return []
    events = [_event_after(token, op, new) for token in op.dependencies]
    stream = _new_stream(op, new)
    for event in events:
        _runtime(op, new, "StreamWaitEvent", [stream, event])
    for event in events:
        _runtime(op, new, "EventDestroy", [event])
    return stream


def _event_after(token: Value, op: gpu.Wait, new: Converter) -> Value:
    handle = new[token]
    if not _is_stream(handle):
        return handle
    with new.after_value(token):
        return _record_event(op, new, handle)


def _record_event(op: Operation, new: Converter, stream: Value) -> Value:
    event = _runtime(op, new, "EventCreate", [], llvm.PTR).result
    _runtime(op, new, "EventRecord", [event, stream])
    return event


@lowerings.on(async_.Yield)
def lower_yield(op: Operation, new: Converter) -> Replacement:
    """A stream ends with its task, which gives an event in its place."""
    values, streams = new.all(op.operands), dict[Value, None]()
    for position, type in enumerate(op.operand_types):
        if type is gpu.TOKEN and _is_stream(stream := values[position]):
            values[position], streams[stream] = _record_event(op, new, stream), None
    for stream in streams:
        _runtime(op, new, "StreamDestroy", [stream])
    return new.insert_like(op, values)


@lowerings.on(gpu.LaunchFunc)
def lower_launch(op: gpu.LaunchFunc, new: Converter) -> Replacement:
    """It stays a launch, of values that LLVM has, on a stream."""
    options = options_of(new, GpuToLLVM)
    is_bare = options.use_bare_pointers_for_kernels or llvm_types(new).bare_pointers
    is_sized = options.intersperse_sizes_for_kernels
    memrefs = [value.type for value in op.arguments if isinstance(value.type, BaseMemRefType)]
    if len(op.dependencies) > (1 if op.token else 0):
        return None
    if (is_bare or is_sized) and not all(map(Descriptor.is_static, memrefs)):
        return None
    if is_sized and (not is_bare or len(memrefs) < len(op.arguments)):
        return None
    stream = _stream_of(op, new) or (op.token and _new_stream(op, new))
    arguments: list[Value] = []
    for value in op.arguments:
        if not isinstance(value.type, BaseMemRefType):
            arguments.append(new[value])
        elif is_bare:
            arguments.append(Descriptor(new, new[value]).get(ALIGNED))
        else:
            arguments += unpack_descriptor(new, new[value])
    if is_sized:
        sizes = [prod(type.shape) * type.element_type.width // 8 for type in memrefs]
        pairs = [(a, splat_constant(new, size, I64)) for a, size in zip(arguments, sizes)]
        arguments = [value for pair in pairs for value in pair]
    extents = new.all([*op.grid_size, *op.block_size, *op.cluster_size])
    launch = gpu.LaunchFunc(
        [],
        op.kernel,
        *extents,  # type: ignore[misc, arg-type]
        shared_bytes=op.shared_bytes and new[op.shared_bytes],
        arguments=arguments,
        stream=stream or op.stream,
        types=[],
    )
    new.insert(launch)
    return [stream] if stream else []


class GpuToLLVM(LowerToLLVM, name="gpu-to-llvm"):
    """Lower the host's code, with calls to a GPU runtime.

    Allocations and copies must be asynchronous, as --gpu-async-region makes them.
    """

    anchor = "builtin.module"
    display_name = "GpuToLLVMConversionPass"
    intersperse_sizes_for_kernels: bool = option(
        default=False, help="Give kernels the size in bytes after each bare pointer."
    )
    use_bare_pointers_for_host: bool = option(
        default=False, help="Pass functions a memref, which must be static, as one pointer."
    )
    use_bare_pointers_for_kernels: bool = option(
        default=False, help="Pass kernels a memref, which must be static, as one pointer."
    )

    def run(self, op: Operation) -> None:
        apply_greedily(op, transfer_lowerings() | from_elements_unrollings)
        others = lowerings_of(with_by_products({nested.dialect_name for nested in op.walk()}))
        types = LLVMTypes(bare_pointers=self.use_bare_pointers_for_host)
        types.own_rules[async_.TokenType] = lambda token: token
        types.own_rules[async_.ValueType] = lambda future: (
            (value := types.convert(async_.payload(future))) and async_.ValueType(value)
        )
        target = Target().legal_if(types.is_legal, async_.Execute, async_.Await, async_.Yield)
        _convert(op, lowerings | others, target, types, self)


def lower_host_ops(module: Operation) -> None:
    """Lowers the ops of the gpu dialect, which must all go, and no others."""
    _convert(module, lowerings, Target().legal(Operation).illegal("gpu"), LLVMTypes(), GpuToLLVM())


def _convert(
    module: Operation, patterns: PatternSet, target: Target, types: LLVMTypes, options: GpuToLLVM
) -> None:
    types.own_rules[gpu.TokenType] = lambda token: llvm.PTR  # the stream of the work
    target.legal("llvm", UnrealizedCast, gpu.Module, gpu.Binary)
    target.legal_if(
        lambda launch: all(types.convert(t) is t for t in launch.operand_types + launch.types),
        gpu.LaunchFunc,
    )
    convert(module, patterns, target, types, options=options)
