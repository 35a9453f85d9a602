"""Tiles each op as its attributes ask, and has an op of its own that can be tiled."""

from pyopt.dialects import tensor
from pyopt.dialects.tensor.arrays import size_of, slice_of
from pyopt.extend import Op, Pass, Rewriter, Tile, Tileable, Tiled, operand, result, tileable, types
from pyopt.transforms.refusals import Refusal, explain
from pyopt.transforms.tiling.fusion import fuse_producer
from pyopt.transforms.tiling.loops import tile_with_for, tile_with_forall


class Reverse(Op, name="tiles.reverse"):
    """Reverses each row of a matrix."""

    source = operand(types.ranked_tensor)
    reversed = result(types.ranked_tensor)


@tileable.on(Reverse)
class ReverseModel(Tileable):
    iterators = ("parallel",)

    def domain(self, b):
        return [size_of(b, self.op.source, 0)]

    def tile(self, b, tile):
        part = b.insert(slice_of(self.op.source, self.result_tile(b, self.op.result, tile)))
        return Tiled([b.insert(Reverse(part.result, type=part.type))], [part])

    def result_tile(self, b, result, tile):
        return Tile([*tile.offsets, 0], [*tile.sizes, size_of(b, self.op.source, 1)])


def take(op, name):
    numbers = op.attr(name)
    op.set_attr(name, None)
    return [number.value for number in numbers.items] if numbers else []


class TileAsAsked(Pass, name="tile-as-asked"):
    """Goes by the attributes `for`, `order`, `forall`, `shares` and `fuse`."""

    def run(self, root):
        for op in root.walk():
            if op.is_erased or not {"for", "forall", "shares"} & set(op.attrs):
                continue
            sizes, order, parallel, shares, fused = (
                take(op, name) for name in ("for", "order", "forall", "shares", "fuse")
            )
            if sizes:
                nest = tile_with_for(op, sizes, Rewriter(op), order)
            else:
                nest = tile_with_forall(op, parallel or shares, Rewriter(op), bool(shares))
            explain(op, "not tiled", nest)
            for number in [] if isinstance(nest, Refusal) else fused:
                part = nest.tiled.ops[0].operands[number].producer
                assert isinstance(part, tensor.ExtractSlice)
                explain(part, "not fused", fuse_producer(part, Rewriter(part)))
