"""How the iterations of one loop are divided into tiles."""

from __future__ import annotations

from pyopt.dialects import affine, arith
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.ir import AffineMap, Value
from pyopt.ir.affine import AffineDim, dim_exprs, symbol_exprs
from pyopt.rewrite import Builder


class Split:
    """Tiles of `size` out of `total` iterations, numbered by where they start."""

    def __init__(self, total: Mixed, size: Mixed, origin: Mixed = 0) -> None:
        self.origin = origin
        self.total = total
        self.size = size

    @property
    def bounds(self) -> tuple[Mixed, Mixed, Mixed]:
        """Those of the loop over the tiles."""
        return self.origin, self.total, self.size

    def tile(self, b: Builder, index: Value) -> tuple[Mixed, Mixed]:
        """The offset and the size of the tile for an index of that loop."""
        total, size = constant_int(self.total), constant_int(self.size)
        if size == 1 or (total is not None and size and total % size == 0):
            return index, self.size
        end, whole = symbol_exprs(2)
        what_is_left = AffineMap(1, 2, [end - AffineDim(0), whole])
        operands = [index, arith.value_of(b, self.total), self.size]
        return index, affine.folded_min(b, what_is_left, operands)


class Shares(Split):
    """`count` tiles, numbered from 0, of which the last ones may be short or empty."""

    def __init__(self, b: Builder, total: Mixed, count: Mixed) -> None:
        end, parts = symbol_exprs(2)
        super().__init__(total, affine.folded_apply(b, end.ceildiv(parts), [total, count]))
        self.count = count

    @property
    def bounds(self) -> tuple[Mixed, Mixed, Mixed]:
        return 0, self.count, 1

    def tile(self, b: Builder, index: Value) -> tuple[Mixed, Mixed]:
        (d0,), (s0, s1), pair = dim_exprs(1), symbol_exprs(2), AffineMap.identity(2)
        offset, size = affine.folded_apply(b, d0 * s0, [index, self.size]), self.size
        if affine.folded_apply(b, s1 - d0 * s0, [self.count, self.size, self.total]) != 0:
            left = affine.folded_apply(b, s0 - d0, [offset, self.total])
            size = affine.folded_min(b, pair, [left, size])
        total, whole, count = map(constant_int, (self.total, self.size, self.count))
        if total is None or whole is None or count is None or whole * (count - 1) >= total:
            size = affine.folded_max(b, pair, [0, size])
        return offset, size
