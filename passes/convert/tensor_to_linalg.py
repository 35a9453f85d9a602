"""--convert-tensor-to-linalg."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.ir import Operation, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Converter, PatternSet, Replacement, Rewriter, Target, convert
from pyopt.transforms.tensor.destinations import padded_sizes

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
    sizes = padded_sizes(new, op)
    padding = _all_padding(op, new, sizes)
    source_sizes = tensor.mixed_sizes(new, op.source)
    return tensor.InsertSlice.of(op.source, padding, op.mixed_low, source_sizes, [1] * op.type.rank)


def _all_padding(op: tensor.Pad, rw: Rewriter, sizes: list[Value]) -> Value:
    """A tensor like the result of `op` in which every element is padding."""
    empty = rw.emit(tensor.Empty(sizes, type=op.type))
    value = op.uniform_value
    if value is None:
        return rw.emit(tensor.Generate(sizes, op.body, type=op.type))
    if value.producer is not None and op.encloses(value.producer):
        rw.move_before(value.producer, op)
    return rw.emit(linalg.Fill([value], [empty]))
