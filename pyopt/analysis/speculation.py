"""Whether an op may run before its loop, which may have no iteration at all.

`is_speculatable` answers as MLIR does, for which an access to a tensor or an affine division is
harmless. Their lowerings can trap, so here they must also be proved to be in range.
"""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, entry_claims, safety_claims
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import constant_int
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import Operation, Region


def may_trap(op: Operation) -> bool:
    return any(safety_claims.get(nested) for nested in op.walk())


def is_safe_before(op: Operation, loop: Loop) -> bool:
    """Whether the claims that keep `op` and the ops in it from trapping hold without `loop`."""
    indices = loop.induction_variables
    for nested in op.walk():
        if model := safety_claims.get(nested):
            b = Bounds(at=nested, stop=lambda quantity: quantity in indices)
            if not b.proves(*model(nested, b)):
                return False
    return True


def is_always_reached(op: Operation, loop: Loop) -> bool:
    """Whether `op`, which is directly in `loop`, runs each time that the loop is entered."""
    if not op.block.is_entry or not _is_entered(op.block.region, loop):
        return False
    earlier = op.previous
    while earlier is not None and earlier.name != "cf.assert":
        earlier = earlier.previous
    return earlier is None


def _is_entered(region: Region, loop: Loop) -> bool:
    if isinstance(loop, RegionBranch) and list(loop.entry_targets(constant_int)) == [region]:
        return True
    b, model = Bounds(at=loop), entry_claims.get(loop)
    claims = model(loop, b) if model else None
    return claims is not None and b.proves(*claims)
