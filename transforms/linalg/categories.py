"""Rewrites around `linalg.elementwise`, which stands for a whole category of named ops."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.rewrite import PatternSet, Replacement, Rewriter

named_to_category = PatternSet()
elementwise_folds = PatternSet()


@named_to_category.on(linalg.Arithmetic)
def as_elementwise(op: linalg.Arithmetic, rw: Rewriter) -> Replacement:
    if op.function in ("max_signed", "min_signed"):  # which MLIR leaves
        return None
    return linalg.Elementwise(op.inputs, op.outputs, kind=op.function, indexing_maps=op.maps)


@elementwise_folds.on(linalg.Elementwise)
def absorb_transposes(op: linalg.Elementwise, rw: Rewriter) -> Replacement:
    """elementwise(transpose(x))  ->  elementwise(x), with a permuted map."""
    inputs, maps = list(op.inputs), list(op.maps)
    for index, input in enumerate(op.inputs):
        if isinstance(input.producer, linalg.Transpose) and maps[index].is_identity:
            inputs[index], maps[index] = input.producer.input, input.producer.maps[0]
    if inputs == list(op.inputs):
        return None
    return linalg.Elementwise(inputs, op.outputs, kind=op.kind, indexing_maps=maps)
