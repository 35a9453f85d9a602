"""How structured control flow comes to carry buffers instead of tensors."""

from __future__ import annotations

from pyopt.dialects.scf.bufferize import conditionals, loops

__all__ = ["conditionals", "loops"]
