"""The reads and writes of memory in a piece of code."""

from __future__ import annotations

from math import gcd

from pyopt.analysis.aliases import is_buffer
from pyopt.define import Op
from pyopt.dialects import affine
from pyopt.dialects.affine.operands import Applied
from pyopt.hints import Sequence
from pyopt.ir import READ, WRITE, AffineExpr, AffineMap, AffineMapAttr, Operation, Value, VectorType
from pyopt.ir.affine import AffineBinary, AffineConstant
from pyopt.ir.effects import FREE, own_effects

_SCALAR = ("memref.load", "memref.store")
_PARTIAL = ("vector.load", "vector.store", "vector.maskedload", "vector.maskedstore")
_TRANSFERS = ("vector.transfer_read", "vector.transfer_write")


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
        if op.name in _SCALAR or self._vector is not None:
            assert isinstance(op, Op)
            indices = [use.value for use in op.uses_of("indices")]
            return AffineMap.identity(len(indices)), indices
        return None

    @property
    def extents(self) -> Sequence[int]:
        """How many elements it touches along the last dimensions; 1 along the others."""
        return () if self._vector is None else self._vector.shape

    @property
    def is_partial(self) -> bool:
        """Whether it may leave out some of those elements."""
        return self.op.name in _PARTIAL + _TRANSFERS

    @property
    def _vector(self) -> VectorType | None:
        """What it moves, if that is a vector of fixed size along the last dimensions."""
        op = self.op
        map = op.attr("permutation_map") if op.name in _TRANSFERS else None
        if isinstance(map, AffineMapAttr) and not map.value.is_minor_identity:
            return None
        if not (self.is_partial or isinstance(op, (affine.VectorLoad, affine.VectorStore))):
            return None
        types = op.operand_types if self.is_write else op.types
        vector = next(type for type in types if isinstance(type, VectorType))
        return None if vector.is_scalable and self.is_partial else vector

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


def lanes_of(accesses: Sequence[Access], root: Operation) -> dict[Access, object]:
    """The remainders of subscripts, as in unrolled code: `4 * i` and `4 * j + 1` never meet."""
    by_memref: dict[Value, list[Access]] = {}
    for access in accesses:
        if access.memref is not None:
            by_memref.setdefault(access.memref, []).append(access)
    lanes: dict[Access, object] = {}
    for memref, group in by_memref.items():
        is_plain = all(isinstance(access.op, (affine.Load, affine.Store)) for access in group)
        if is_plain and not root.encloses(memref.block.parent_op):
            rows = [[_split(e) for e in a.subscripts[0].results] for a in group if a.subscripts]
            periods = [gcd(*[period for period, _ in column]) for column in zip(*rows)]
            for access, row in zip(group, rows):
                lanes[access] = tuple([c % p if p else c for p, (_, c) in zip(periods, row)])
    return lanes


def _split(subscript: AffineExpr) -> tuple[int, int]:
    """A period and an offset: `subscript` is a multiple of the first, plus the second."""
    match subscript:
        case AffineConstant(offset):
            return 0, offset
        case AffineBinary("+", rest, AffineConstant(offset)):
            return rest.largest_known_divisor, offset
    return subscript.largest_known_divisor, 0
