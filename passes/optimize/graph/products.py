"""Sums of products in which one factor is known while compiling."""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.dialects import linalg
from pyopt.ir import AffineMap, Operation, Use
from pyopt.passes.optimize.contractions.axes import panels_in
from pyopt.passes.optimize.contractions.formulas import Formula, Product
from pyopt.passes.optimize.contractions.recognition import kind_of
from pyopt.transforms.constants.known import Known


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
    def column(self) -> int | None:
        """The last of those that takes the same data again, as in all but a depthwise layer."""
        return next((x for x in reversed(self.channels) if not self.data_map.uses_dim(x)), None)

    @property
    def is_plain(self) -> bool:
        """Whether the elements are multiplied as they are."""
        return all(factor.result in factor.elements for factor in self.product.factors)


def product_of(op: Operation) -> Product | None:
    """The body of a contraction or convolution on tensors that is not yet packed."""
    if not isinstance(op, linalg.Generic) or not op.results or not kind_of(op):
        return None
    is_plain = op.maps[-1].is_projected_permutation() and not any(map(panels_in, op.maps))
    return Product.of(op) if is_plain else None


def uses_in(op: linalg.Structured, factor: Formula) -> list[Use]:
    return [op.uses[element.index] for element in factor.elements]
