"""What keeps vector ops within their tensors."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Claims, safety_claims
from pyopt.dialects import vector
from pyopt.ir.affine import AffineDim, as_expr


@safety_claims.on(vector.Transfer)
def claim_box(op: vector.Transfer, b: Bounds) -> Claims:
    """A transfer tests only the far end, and only where it is not said to be in bounds."""
    axes = zip(op.permutation_map.results, op.in_bounds)
    tested = {axis for axis, is_in_bounds in axes if not is_in_bounds}
    claims = [b[index] for index in op.indices]
    for axis, (index, size) in enumerate(zip(op.indices, op.accessed_shape)):
        if AffineDim(axis) not in tested:
            is_scalable = op.dims_by_axis.get(axis, vector.UNIT_DIM)[1]
            claims.append(as_expr(-1) if is_scalable else b.size(op.base, axis) - b[index] - size)
    return claims
