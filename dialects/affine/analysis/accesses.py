"""The reads and writes of memory in a piece of code."""

from __future__ import annotations

from pyopt.analysis.aliases import is_buffer
from pyopt.dialects import affine
from pyopt.dialects.affine.operands import Applied
from pyopt.hints import Sequence
from pyopt.ir import READ, WRITE, AffineMap, Operation, Value
from pyopt.ir.effects import FREE, own_effects

# The position of the memref among the operands; the indices follow it.
_INDEXED = {"memref.load": 0, "memref.store": 1}


class Access:
    """A read or a write by `op` of `memref` or, if that is None, of any memory or device."""

    def __init__(self, op: Operation, memref: Value | None, is_write: bool) -> None:
        self.op = op
        self.memref = memref
        self.is_write = is_write

    @property
    def subscripts(self) -> Applied | None:
        """The indices of the first element that it touches. None if it may touch any."""
        op = self.op
        if isinstance(op, (affine.Read, affine.Write)):
            return op.map, list(op.map_operands)
        if op.name in _INDEXED:
            indices = op.operands[_INDEXED[op.name] + 1 :]
            return AffineMap.identity(len(indices)), indices
        return None

    @property
    def extents(self) -> Sequence[int]:
        """How many elements it touches along the last dimensions; 1 along the others."""
        if isinstance(self.op, affine.VectorLoad):
            return self.op.type.shape
        return self.op.value.type.shape if isinstance(self.op, affine.VectorStore) else ()

    def __str__(self) -> str:
        if self.memref is None:
            return f"'{self.op.name}'"
        return "write" if self.is_write else "read"


def accesses_in(root: Operation) -> list[Access]:
    """The accesses of `root` and of the ops in it, in the order of the text."""
    found: list[Access] = []
    for op in root.walk():
        effects = own_effects(op)
        if effects is None:
            found.append(Access(op, None, is_write=True))
            continue
        for effect in effects:
            if effect.kind & (READ | WRITE | FREE):
                value = effect.value
                if value is not None and not is_buffer(value):
                    value = None  # such as a pointer
                found.append(Access(op, value, is_write=effect.kind != READ))
    return found
