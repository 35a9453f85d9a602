"""--affine-super-vectorize."""

from __future__ import annotations

from math import prod

from pyopt.ir import Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.pipeline import option
from pyopt.transforms.affine.vectorize.selection import Selector
from pyopt.transforms.affine.vectorize.widening import widen
from pyopt.transforms.refusals import explain, remark

_REFUSAL = "not vectorized"
_MAX_LANES = 2**20


class SuperVectorize(LoopPass, name="affine-super-vectorize"):
    """Run independent iterations in the lanes of vectors."""

    display_name = "AffineVectorize"
    test_fastest_varying: tuple[int, ...] = option(
        default=(),
        help="For each dimension of the vectors, the dimension of memrefs that it must run along, "
        "where 0 is the last and -1 is any.",
    )
    vectorize_reductions: bool = option(
        default=False, help="Include loops that reduce, even if that reorders floats."
    )
    virtual_vector_size: tuple[int, ...] = option(
        default=(), help="The shape of the vectors: a size for each loop of a nest."
    )

    def transform(self, function: Operation) -> None:
        shape = self.virtual_vector_size
        if mistake := self._mistake():
            raise function.plain_error(mistake)
        if not shape:
            remark(function, f"{_REFUSAL}: 'virtual-vector-size' is not given")
            return
        axes = self.test_fastest_varying or [-1] * len(shape)
        selector = Selector(shape, axes, self.vectorize_reductions, self.aliases)
        chosen = selector.nests_in(function)
        vectorized = {op for nest in chosen for loop in nest for op in loop.walk() + loop.ancestors}
        for loop, refusal in selector.refusals.items():
            if loop not in vectorized:
                explain(loop, _REFUSAL, refusal)
        for nest in chosen:
            widen(nest, shape)

    def _mistake(self) -> str | None:
        shape, axes = self.virtual_vector_size, self.test_fastest_varying
        if axes and len(axes) != len(shape):
            return "Fastest varying pattern specified with different size than the vector size."
        if self.vectorize_reductions and len(shape) != 1:
            return "Vectorizing reductions is supported only for 1-D vectors."
        if any(size <= 0 for size in shape):
            return "Vectorization factor must be greater than zero."
        if prod(shape) > _MAX_LANES:
            return f"'virtual-vector-size' may have at most {_MAX_LANES} elements in all"
        return None
