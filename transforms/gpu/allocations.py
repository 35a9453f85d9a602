"""Buffers that a kernel allocates in the memory of its block."""

from __future__ import annotations

from pyopt.dialects import gpu, memref
from pyopt.ir import IntegerAttr, MemRefType, Type
from pyopt.rewrite import Rewriter

_SHARED = 3  # as NVIDIA and AMD number it


def is_shared(type: Type) -> bool:
    space = type.memory_space if isinstance(type, MemRefType) else None
    return space is gpu.WORKGROUP or (isinstance(space, IntegerAttr) and space.value == _SHARED)


def share_allocations(kernel: gpu.Attributed) -> None:
    """Makes those of a fixed size workgroup buffers of `kernel`, which is what devices have."""
    captured = [value.producer for value in kernel.regions[0].captured_values()]
    outside = [op for op in captured if isinstance(op, memref.Allocation)]
    for op in outside + kernel.find(memref.Allocation):
        if not all(isinstance(user, memref.Dealloc) or kernel.encloses(user) for user in op.users):
            continue
        if is_shared(op.type) and not op.uses:
            private, entry = kernel.private_buffers, kernel.regions[0].entry
            first = len(entry.arguments) - len(private)
            kernel.add_buffers([op.type], [buffer.type for buffer in private])
            for old, new in zip(private, entry.arguments[first + len(private) + 1 :]):
                old.replace_uses(new)
            entry.erase_arguments(range(first, first + len(private)))
            for user in op.users:
                if isinstance(user, memref.Dealloc):
                    user.erase()
            Rewriter(op).replace(op, entry.arguments[first])
