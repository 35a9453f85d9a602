"""How the ops of the tensor dialect become ops on buffers."""

from __future__ import annotations

from pyopt.dialects.tensor.bufferize import accesses, allocations, views

__all__ = ["accesses", "allocations", "views"]
