"""--affine-loop-interchange."""

from __future__ import annotations

from itertools import takewhile

from pyopt.dialects import affine
from pyopt.hints import Sequence
from pyopt.ir import Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.pipeline import option
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.interchange import interchange, local_orders, permute
from pyopt.transforms.refusals import Refusal, explain, remark

_REFUSAL = "not interchanged"


class LoopInterchange(LoopPass, name="affine-loop-interchange"):
    """Reorder the loops of perfect nests."""

    display_name = "AffineLoopInterchange"
    permutation: tuple[int, ...] = option(
        default=(),
        minimum=0,
        help="The old depth of each loop of the new nest, outermost first. By default, the legal "
        "order with the most unit-stride accesses innermost.",
    )

    def transform(self, function: Operation) -> None:
        order = self.permutation
        if sorted(order) != list(range(len(order))):
            raise function.plain_error(
                f"'permutation' must name each depth from 0 to {len(order) - 1} once"
            )
        for root in nests.outermost_loops(function):
            whole = nests.perfect_nest(root)
            nest = list(takewhile(lambda loop: not loop.results, whole))
            if len(whole) < len(order):
                remark(root, f"{_REFUSAL}: the perfect nest has fewer than {len(order)} loops")
            elif len(nest) < len(order):
                remark(root, f"{_REFUSAL}: a loop carries values")
            elif order:
                explain(root, _REFUSAL, interchange(nest[: len(order)], order, self.aliases))
            elif len(nest) > 1:
                self._improve_locality(nest)

    def _improve_locality(self, nest: Sequence[affine.For]) -> None:
        for loop, order in local_orders(nest, self.aliases):
            if isinstance(order, Refusal):
                explain(loop, "not moved innermost", order)
            elif isinstance(outcome := permute(nest, order), Refusal):
                explain(nest[0], _REFUSAL, outcome)
            else:
                return
