"""An op that can be tiled, a transform op that is wrong, and one that stands for patterns."""

from pyopt.dialects import arith, tensor, transform
from pyopt.extend import (
    DestinationStyle,
    PatternSet,
    Refusal,
    Tile,
    Tileable,
    Tiled,
    for_each,
    op_class,
    operand,
    pattern_sets,
    result,
    steps,
    tileable,
    types,
)


class Sum(DestinationStyle, name="my.sum"):
    """Adds the integers of a 1-D tensor to a 0-D one."""

    source = operand(types.ranked_tensor)
    dest = operand(types.ranked_tensor)
    total = result(types.ranked_tensor)


@tileable.on(Sum)
class SumModel(Tileable):
    iterators = ("reduction",)

    def domain(self, b):
        return self.op.source.type.shape

    def tile(self, b, tile):
        return self.partial_tile(b, tile, [self.op.dest], [])

    def result_tile(self, b, result, tile):
        return Tile([], [])

    def combiner(self, result):
        return arith.AddI

    def partial_tile(self, b, tile, inits, kept):
        part = b.insert(tensor.ExtractSlice.of(self.op.source, tile.offsets, tile.sizes, [1]))
        if kept:
            return Tiled([b.insert(op_class("linalg.add")([part.result, *inits], inits))], [part])
        return Tiled([b.insert(Sum(part.result, *inits, type=self.op.type))], [part])


class Swap(transform.Rewrite, name="transform.my.swap"):
    """Swaps the operands of an op, whether or not they commute."""

    swapped = result(transform.op_handle)


@steps.on(Swap)
@for_each()
def swap(step, run, op):
    if len(op.operands) != 2:
        return Refusal("it is not binary")
    run.rw.replace(op, new := type(op)(*op.operands[::-1]))
    return new


class Doubling(transform.Patterns, name="transform.apply_patterns.my.doubling"):
    """x + x  ->  x * 2"""


doublings = PatternSet()


@doublings.on(arith.AddI)
def double(op, rw):
    return arith.MulI(op.lhs, arith.constant(rw, 2, op.type)) if op.lhs is op.rhs else None


@pattern_sets.on(Doubling)
def doubling(op):
    return doublings
