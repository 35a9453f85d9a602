"""Turns a load or store whose indices are affine into an affine one."""

from __future__ import annotations

from pyopt.dialects import affine, arith, memref
from pyopt.dialects.affine.operands import canonical
from pyopt.dialects.affine.validity import is_valid_dim, is_valid_symbol
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineSymbol
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal

_MOST_OPS = 200  # an index that uses each value twice would double with every op


def raise_access(op: memref.Load | memref.Store, rw: Rewriter) -> affine.Access | Refusal:
    reader = _Reader()
    results = [expr for index in op.indices if (expr := reader.read(index)) is not None]
    if len(results) < len(op.indices):
        return Refusal("an index is not affine")
    map = AffineMap(len(reader.dims), len(reader.symbols), results)
    map, values = canonical(map, [*reader.dims, *reader.symbols])
    raised: affine.Access
    if isinstance(op, memref.Load):
        raised = affine.Load(op.memref, values, map)
    else:
        raised = affine.Store(op.value, op.memref, values, map)
    rw.before(op)
    rw.replace(op, raised)
    return raised


class _Reader:
    """Reads sums and products as expressions, and collects their inputs."""

    def __init__(self) -> None:
        self.dims: dict[Value, AffineExpr] = {}
        self.symbols: dict[Value, AffineExpr] = {}
        self._ops_left = _MOST_OPS

    def read(self, value: Value) -> AffineExpr | None:
        if (number := constant_int(value)) is not None:
            return AffineConstant(number)
        op = value.producer
        if isinstance(op, arith.AddI | arith.MulI) and self._ops_left:
            self._ops_left -= 1
            if (lhs := self.read(op.lhs)) is not None and (rhs := self.read(op.rhs)) is not None:
                if isinstance(op, arith.AddI):
                    return lhs + rhs
                return None if lhs.dim_mask and rhs.dim_mask else lhs * rhs
        if is_valid_symbol(value):
            return self.symbols.setdefault(value, AffineSymbol(len(self.symbols)))
        if is_valid_dim(value):
            return self.dims.setdefault(value, AffineDim(len(self.dims)))
        return None
