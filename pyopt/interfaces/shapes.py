"""The shapes of results, worked out from operands alone."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class ReifiesShapes(Op):
    """An op that can compute the sizes of its ranked results without being run."""

    def reify_shapes(self, b: Builder) -> Sequence[Sequence[Mixed]] | None:
        """The sizes of each shaped result, built with `b`; None if they cannot be known."""
        raise NotImplementedError


def reified_shape(b: Builder, value: Value) -> Sequence[Mixed] | None:
    """The sizes of `value` in terms of its producer's operands, if the producer can tell."""
    producer = value.producer
    shapes = producer.reify_shapes(b) if isinstance(producer, ReifiesShapes) else None
    return None if shapes is None else shapes[value.index]


def verify_dynamic_sizes(op: Op, sizes: Sequence[Value]) -> None:
    """Checks that there is one of `sizes` for each `?` in the result type of `op`."""
    due = op.type.num_dynamic_dims
    if len(sizes) != due:
        raise op.error(f"incorrect number of dynamic sizes, has {len(sizes)}, expected {due}")
