"""--convert-vector-to-scf."""

from __future__ import annotations

from math import prod

from pyopt.dialects import vector
from pyopt.ir import MemRefType, Operation
from pyopt.passes.convert.vector_to_scf import buffered, elementwise, unrolled
from pyopt.passes.convert.vector_to_scf.printing import lower_print
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily
from pyopt.transforms.building.vectors import has_countable_rows
from pyopt.transforms.vector.limits import limit_pieces
from pyopt.transforms.vector.permutations import permutation_lowerings


class ConvertVectorToScf(
    Pass,
    name="convert-vector-to-scf",
    consumes="vector.transfer_read vector.transfer_write vector.print",
    produces="affine arith memref scf vector",
):
    """Lower n-D and strided transfers, and printing, to loops.

    Lowers the transfers that are more than one contiguous row, and the printing of vectors.
    """

    display_name = "ConvertVectorToSCF"
    full_unroll: bool = option(
        default=False, help="Unroll transfers, instead of looping over a buffer on the stack."
    )
    target_rank: int = option(default=1, minimum=0, help="The rank to bring transfers down to.")
    lower_tensors: bool = option(default=False, help="Lower transfers on tensors as well.")
    lower_scalable: bool = option(
        default=False, help="Lower the write of a transposed scalable matrix to a loop."
    )

    def run(self, op: Operation) -> None:
        apply_greedily(op, permutation_lowerings)
        apply_greedily(op, self.lowerings(), max_iterations=-1)  # a sweep for each dimension

    def lowerings(self) -> PatternSet:
        parts: set[Operation] = set()  # the transfers that are rows of others
        lowerings = PatternSet()
        lowerings.add(vector.Transfer, lambda op, rw: self._lower_transfer(op, rw, parts))
        lowerings.add("vector.print", lower_print)
        return lowerings

    def _lower_transfer(
        self, op: vector.Transfer, rw: Rewriter, parts: set[Operation]
    ) -> Replacement:
        base, type = op.base.type, op.vector_type
        if op.masking_op is not None or base.element_type is not type.element_type:
            return None
        if not isinstance(base, MemRefType) and not self.lower_tensors:
            return None
        if type.rank > self.target_rank and has_countable_rows(type):
            if self.full_unroll:
                limit_pieces(prod(type.shape[: type.rank - self.target_rank]), op.location)
                return unrolled.lower(op, rw, parts)
            is_staged = op in parts or buffered.stage(op, rw)
            return buffered.lower(op, rw, parts) if is_staged else None
        if type.rank == 1 and self.target_rank == 1:
            return elementwise.lower_strided_row(op, rw)
        if self.lower_scalable and isinstance(op, vector.TransferWrite):
            return elementwise.lower_transposed_write(op, rw)
        return None
