"""The vectoriser's entry point."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.hints import Sequence
from pyopt.ir import Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.linalg.vectorize import copies
from pyopt.transforms.linalg.vectorize.request import Request
from pyopt.transforms.linalg.vectorize.structured import vectorize_structured
from pyopt.transforms.refusals import Refusal

VECTORIZABLE = (linalg.Structured, linalg.Pack, linalg.UnPack, tensor.Pad, tensor.InsertSlice)


def vectorize(op: Operation, rw: Rewriter, request: Request) -> Sequence[Value] | Refusal:
    """Replaces one of the `VECTORIZABLE` ops, and returns what its results have become."""
    with rw.before(op), rw.located(op.location):
        values = _vectorized(op, rw, request)
    if not isinstance(values, Refusal):
        rw.replace(op, values)
    return values


def _vectorized(op: Operation, rw: Rewriter, request: Request) -> Sequence[Value] | Refusal:
    if isinstance(op, linalg.Structured):
        return vectorize_structured(op, rw, request)
    source = op.operands[0].type
    if not source.element_type.is_vector_element() or 0 in source.shape:
        return Refusal("a vector cannot hold its source")
    if isinstance(op, linalg.UnPack):
        return copies.vectorize_unpack(op, rw, request)
    if request.is_scalable:
        return Refusal("it cannot have scalable sizes")
    if isinstance(op, linalg.Pack):
        return copies.vectorize_pack(op, rw, request)
    if isinstance(op, tensor.Pad):
        return copies.vectorize_pad(op, rw, request)
    assert isinstance(op, tensor.InsertSlice)
    return copies.vectorize_insertion(op, rw, request)
