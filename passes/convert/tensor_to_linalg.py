"""--convert-tensor-to-linalg."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, tensor
from pyopt.ir import DYNAMIC, Operation, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Converter, PatternSet, Replacement, Rewriter, Target, convert

lowerings = PatternSet()


class ConvertTensorToLinalg(
    Pass, name="convert-tensor-to-linalg", consumes="tensor.pad", produces="arith linalg tensor"
):
    """Lower tensor.pad to a fill and an inserted slice."""

    display_name = "ConvertTensorToLinalgPass"

    def run(self, op: Operation) -> None:
        convert(op, lowerings, Target().legal("arith", "linalg", "tensor").illegal(tensor.Pad))


@lowerings.on(tensor.Pad)
def lower_pad(op: tensor.Pad, new: Converter) -> Replacement:
    sizes = [_padded_size(op, new, d) for d, size in enumerate(op.type.shape) if size == DYNAMIC]
    padding = _all_padding(op, new, sizes)
    source_sizes = tensor.mixed_sizes(new, op.source)
    return tensor.InsertSlice.of(op.source, padding, op.mixed_low, source_sizes, [1] * op.type.rank)


def _padded_size(op: tensor.Pad, rw: Rewriter, dim: int) -> Value:
    size = arith.value_of(rw, tensor.mixed_size(rw, op.source, dim))
    for side in (op.mixed_low, op.mixed_high):
        size = rw.fold(arith.AddI(size, arith.value_of(rw, side[dim])))
    return size


def _all_padding(op: tensor.Pad, rw: Rewriter, sizes: list[Value]) -> Value:
    """A tensor like the result of `op` in which every element is padding."""
    empty = rw.emit(tensor.Empty(sizes, type=op.type))
    value = op.uniform_value
    if value is None:
        return rw.emit(tensor.Generate(sizes, op.body, type=op.type))
    if value.producer is not None and op.encloses(value.producer):
        rw.move_before(value.producer, op)
    return rw.emit(linalg.Fill([value], [empty]))
