"""Buffers that a kernel allocates in the memory of its block."""

from __future__ import annotations

from pyopt.dialects import gpu, memref
from pyopt.rewrite import Rewriter


def share_allocations(kernel: gpu.Attributed) -> None:
    """Makes those of a fixed size workgroup buffers of `kernel`, which is what devices have."""
    captured = [value.producer for value in kernel.regions[0].captured_values()]
    outside = [op for op in captured if isinstance(op, memref.Allocation)]
    for op in outside + kernel.find(memref.Allocation):
        if not all(isinstance(user, memref.Dealloc) or kernel.encloses(user) for user in op.users):
            continue
        if gpu.is_in_workgroup(op.type) and not op.uses:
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
