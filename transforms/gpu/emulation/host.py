"""The host's ops, where the device is the host: there is one memory, and nothing to wait for."""

from __future__ import annotations

from pyopt.dialects import arith, func, gpu, linalg, memref, nvgpu, ub
from pyopt.ir import I1, MemRefType, Operation, Type, UnrankedMemRefType, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.gpu.emulation.threads import as_index
from pyopt.transforms.gpu.streams import without_token
from pyopt.transforms.retyping import retype_in_place


def call_grid(op: gpu.LaunchFunc, callee: str) -> None:
    rw = Rewriter(op)
    cluster, bytes = op.cluster_size or [arith.index(rw, 1)] * 3, op.shared_bytes
    sizes = as_index(rw, [*op.grid_size, *op.block_size, *cluster, bytes or arith.index(rw, 0)])
    rw.insert(func.Call(callee, [*sizes, *op.arguments], types=[]))
    _finish(op, rw)


def lower_host_ops(module: Operation) -> None:
    """All but the launches. Tokens become poison."""
    for op in module.walk():
        is_host = isinstance(op, gpu.Async | gpu.Registration | gpu.SetDefaultDevice)
        if not is_host or isinstance(op, gpu.Launcher):
            continue
        rw, results = Rewriter(op), []
        match op:
            case gpu.Alloc():
                results = [
                    rw.emit(memref.Alloc(op.dynamic_sizes, op.symbol_operands, type=op.type))
                ]
            case gpu.Dealloc():
                rw.insert(memref.Dealloc(op.memref))
            case gpu.Memcpy():
                rw.insert(memref.Copy(op.src, op.dst))
            case gpu.Memset():
                rw.insert(linalg.Fill([op.value], [op.dst]))
        _finish(op, rw, *results)


def _finish(op: Operation, rw: Rewriter, *results: Value) -> None:
    tokens = [rw.emit(ub.Poison(type=gpu.TOKEN)) for _ in op.results[len(results) :]]
    rw.replace(op, [*results, *tokens])


def drop_device_types(module: Operation) -> None:
    retype_in_place(module, _on_host)
    for op in module.walk():
        if isinstance(op, memref.MemorySpaceCast):
            Rewriter(op).replace(op, op.operands)
        elif isinstance(op, memref.Global):
            op.global_type = _on_host(op.global_type)  # type: ignore[assignment]


def _on_host(type: Type) -> Type:
    if isinstance(type, MemRefType):
        return MemRefType(type.shape, _on_host(type.element_type), type.layout)
    if isinstance(type, UnrankedMemRefType):
        return UnrankedMemRefType(type.element_type)
    return I1 if type is nvgpu.TOKEN else without_token(type)
