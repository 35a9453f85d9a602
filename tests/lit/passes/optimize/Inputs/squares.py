"""An op on tensors or buffers that --optimize knows only by its tiling model."""

from pyopt.dialects import arith, memref, scf
from pyopt.dialects.tensor.arrays import size_of, slice_of
from pyopt.extend import (
    READ,
    WRITE,
    Bufferizable,
    DestinationStyle,
    Pass,
    Rewriter,
    Tileable,
    Tiled,
    bufferizable,
    operand,
    results,
    tileable,
    types,
)


class Square(DestinationStyle, name="my.square"):
    """Squares each element of a row of integers."""

    source = operand(types.any_shaped, effects=READ)
    dest = operand(types.any_shaped, effects=WRITE)
    squares = results(types.ranked_tensor)


@tileable.on(Square)
class SquareTiles(Tileable):
    iterators = ("parallel",)

    def domain(self, b):
        return [size_of(b, self.op.dest, 0)]

    def tile(self, b, tile):
        source, dest = parts = [b.insert(slice_of(array, tile)) for array in self.op.operands]
        made = [dest.type for _ in self.op.results]
        return Tiled([b.insert_like(self.op, [source.result, dest.result], made)], parts)


@bufferizable.on(Square)
class SquareBuffers(Bufferizable):
    def bufferize(self, rw):
        source, dest = map(rw.buffer, self.op.operands)
        rw.insert_like(self.op, [source, dest], [])
        return dest


class LowerSquares(Pass, name="lower-squares", consumes="my", produces="arith memref scf"):
    """Make a loop of each my.square on buffers."""

    def run(self, root):
        for op in root.find(Square):
            rw = Rewriter(op)
            size = arith.value_of(rw, size_of(rw, op.dest, 0))
            loop = rw.insert(scf.For(arith.index(rw, 0), size, arith.index(rw, 1)))
            with rw.at_start(loop.body):
                element = rw.emit(memref.Load(op.source, loop.induction_variables))
                square = rw.emit(arith.MulI(element, element))
                rw.insert(memref.Store(square, op.dest, loop.induction_variables))
            rw.erase(op)
