"""What a caller asks of the vectoriser."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC
from pyopt.transforms.refusals import Refusal


class Request:
    """A vector size for each loop or dimension, by default the op's own, and some choices."""

    def __init__(
        self,
        dims: Sequence[vector.Dim] = (),
        *,
        nd_extracts: bool = False,
        flatten_channels: bool = False,
        trust_sizes: bool = False,
        keep_contractions: bool = False,
    ) -> None:
        self.dims = list(dims)
        self.nd_extracts = nd_extracts
        """Whether a body may look up elements by several indices."""
        self.flatten_channels = flatten_channels
        """Whether a depthwise convolution merges its width and channels into long rows."""
        self.trust_sizes = trust_sizes
        """Whether dynamic sizes are those of the vectors, so that they need no mask."""
        self.keep_contractions = keep_contractions
        """Whether a named contraction becomes a vector.contract, not a product and a reduction."""

    @property
    def is_scalable(self) -> bool:
        return any(scalable for _, scalable in self.dims)

    def dims_for(self, shape: Sequence[int]) -> list[vector.Dim] | Refusal:
        """The dimensions of a vector that holds all of `shape`."""
        dims = self.dims or fixed_dims(shape)
        if len(dims) != len(shape):
            return Refusal(f"it needs {len(shape)} vector sizes, not {len(dims)}")
        for axis, (size, (lanes, _)) in enumerate(zip(shape, dims)):
            if lanes == DYNAMIC:
                return Refusal(f"dimension {axis} is dynamic, so it needs vector_sizes")
            if lanes < 1:
                return Refusal(f"a vector cannot have the size {lanes}")
            if lanes < size:
                return Refusal(
                    f"dimension {axis} has size {size}; tile it to at most {lanes} first"
                )
        return dims


def fixed_dims(shape: Sequence[int]) -> list[vector.Dim]:
    return [(size, False) for size in shape]
