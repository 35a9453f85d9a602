"""Sums of products in which one factor is known while compiling."""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.dialects import linalg, tensor
from pyopt.ir import AffineMap, Operation, Use, Value
from pyopt.passes.optimize.contractions.axes import panels_in
from pyopt.passes.optimize.contractions.formulas import Formula, Product
from pyopt.passes.optimize.contractions.recognition import kind_of
from pyopt.passes.optimize.graph.constants import LEAST_WEIGHTS
from pyopt.rewrite import Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.constants.known import Known
from pyopt.transforms.linalg.rearrangements import erase_unused, rearranged


@dataclass(frozen=True)
class Layer:
    """A product of `data` and `weights`. Beside the weights there may be their `scales`."""

    op: linalg.Generic
    product: Product
    data: Use
    weights: Use
    scales: list[Use]

    @staticmethod
    def of(op: Operation, known: Known) -> Layer | None:
        product = product_of(op)
        if product is None:
            return None
        assert isinstance(op, linalg.Generic)
        for first, second in product.factors, product.factors[::-1]:
            data, weights = uses_in(op, first), uses_in(op, second)
            is_known = all(use.value in known for use in weights) and data[0].value not in known
            if is_known and len(data) == 1:
                if not all(op.map_of(use).is_projected_permutation() for use in weights):
                    return None
                return Layer(op, product, data[0], weights[0], weights[1:])
        return None

    @property
    def data_map(self) -> AffineMap:
        return self.op.map_of(self.data)

    @property
    def weight_map(self) -> AffineMap:
        return self.op.map_of(self.weights)

    @property
    def channels(self) -> list[int]:
        """The loops of the output that move through the weights."""
        return [loop for loop in self.op.maps[-1].dim_positions if self.weight_map.uses_dim(loop)]

    @property
    def rows(self) -> list[int]:
        """The sizes of the other loops of the output."""
        sizes, channels = self.op.static_loop_sizes, self.channels
        return [sizes[loop] for loop in self.op.maps[-1].dim_positions if loop not in channels]

    @property
    def column(self) -> int | None:
        """The last of those that takes the same data again, as in all but a depthwise layer."""
        return next((x for x in reversed(self.channels) if not self.data_map.uses_dim(x)), None)

    @property
    def is_large(self) -> bool:
        return self.weights.value.type.num_elements >= LEAST_WEIGHTS


def product_of(op: Operation) -> Product | None:
    """The body of a contraction or convolution on tensors that is not yet packed."""
    if not isinstance(op, linalg.Generic) or not op.results or not kind_of(op):
        return None
    is_plain = op.maps[-1].is_projected_permutation() and not any(map(panels_in, op.maps))
    return Product.of(op) if is_plain else None


def add_to_init(op: linalg.Structured, sums: Value) -> None:
    """Replaces a product whose sums have been found in another way."""
    rw, init, whole = Rewriter(op, op.location), op.init_values[0], AffineMap.identity(op.type.rank)
    inputs = [(sums, whole), rearranged(init) or (init, whole)]
    total = tensors.mapped(rw, inputs, tensor.mixed_sizes(rw, init), lambda x, start: x + start)
    rw.replace(op, tensor.cast_to(rw, total, op.type))
    erase_unused([init.producer])


def uses_in(op: linalg.Structured, factor: Formula) -> list[Use]:
    return [op.uses[element.index] for element in factor.elements]
