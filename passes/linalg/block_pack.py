"""--linalg-block-pack-matmul."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily
from pyopt.transforms.linalg.packing.blocking import Blocking, orient_blocks, pack_contraction
from pyopt.transforms.refusals import Refusal

_GENERIC_FORMS = "mnk: mk kn -> mn", "mnk: km kn -> mn", "mnk: mk nk -> mn"


def _is_matmul(op: linalg.Structured) -> bool:
    if isinstance(op, linalg.Generic):
        has_form = tuple(op.maps) in map(linalg.signature_maps, _GENERIC_FORMS)
        return has_form and not linalg.contraction_problem(op)
    if isinstance(op, linalg.BatchMatmul):
        return op.maps == op.default_maps
    return all(map.num_results == 2 for map in op.maps)


class BlockPackMatmul(Pass, name="linalg-block-pack-matmul"):
    """Pack the operands of matrix products into blocks, and unpack the results."""

    display_name = "LinalgBlockPackMatmul"
    block_factors: list[int] = option(default=[], help="The sizes of a block along m, n and k.")
    allow_padding: bool = option(default=True, help="Also pack where blocks are incomplete.")
    mnk_padded_multiples: list[int] = option(
        default=[], help="Make one block of each loop, rounded up to these multiples."
    )
    mnk_order: list[int] = option(default=[], help="The places of the loops m, n and k.")
    lhs_transpose_outer_blocks: bool = option(default=False, help="Order the left blocks k by m.")
    lhs_transpose_inner_blocks: bool = option(default=False, help="Store each left block k by m.")
    rhs_transpose_outer_blocks: bool = option(default=True, help="Order the right blocks n by k.")
    rhs_transpose_inner_blocks: bool = option(default=True, help="Store each right block n by k.")

    def run(self, op: Operation) -> None:
        packings = PatternSet()
        if len(self.block_factors) == 3:
            blocking = self._blocking(op)
            packings.on(linalg.Generic, linalg.Matmul, linalg.BatchMatmul)(
                lambda product, rw: self._pack(product, rw, blocking)
            )
        apply_greedily(op, packings)

    def _blocking(self, op: Operation) -> Blocking:
        multiples, order = self.mnk_padded_multiples or [0, 0, 0], self.mnk_order or [0, 1, 2]
        if min(self.block_factors) < 1:
            raise op.plain_error("block-factors must be positive")
        if len(multiples) != 3 or min(multiples) < 0:
            raise op.plain_error("mnk-padded-multiples must be three numbers, none negative")
        if sorted(order) != [0, 1, 2]:
            raise op.plain_error("mnk-order must be a permutation of 0, 1 and 2")
        return Blocking(self.block_factors, multiples, order)

    def _pack(self, op: linalg.Structured, rw: Rewriter, blocking: Blocking) -> Replacement:
        if not _is_matmul(op) or not (self.allow_padding or blocking.divides(op)):
            return None
        packed = pack_contraction(op, rw, blocking)
        if isinstance(packed, Refusal):
            return None
        orient_blocks(
            packed, rw, 0, self.lhs_transpose_outer_blocks, self.lhs_transpose_inner_blocks
        )
        orient_blocks(
            packed, rw, 1, self.rhs_transpose_outer_blocks, self.rhs_transpose_inner_blocks
        )
        return op
