"""Whether an op may run before its loop, which may have no iteration at all.

`is_speculatable` answers as MLIR does, for which an access to a tensor or an affine division is
harmless. Their lowerings can trap, so here they must also be proved to be in range.
"""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds, Claims, entry_claims, safety_claims
from pyopt.hints import Any, Callable
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import constant_int
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import ELEMENTWISE, BaseTensorType, Operation, Region


def may_trap(op: Operation) -> bool:
    return any(map(_model, op.walk()))


def is_safe_before(op: Operation, loop: Loop) -> bool:
    """Whether the claims that keep `op` and the ops in it from trapping hold without `loop`."""
    indices = loop.induction_variables
    for nested in op.walk():
        if model := _model(nested):
            b = Bounds(at=nested, stop=lambda quantity: quantity in indices)
            if not b.proves(*model(nested, b)):
                return False
    return True


def _model(op: Operation) -> Callable[[Any, Bounds], Claims] | None:
    is_open = op.has_trait(ELEMENTWISE) and not all(t.has_static_shape for t in op.operand_types)
    return _claim_one_shape if is_open else safety_claims.get(op)


def _claim_one_shape(op: Operation, b: Bounds) -> Claims:
    """For an elementwise op on tensors whose sizes are not all known."""
    tensors = [value for value in op.operands if isinstance(value.type, BaseTensorType)]
    if not all(value.type.has_rank for value in tensors):
        return [b[-1]]
    model = safety_claims.get(op)
    pairs = [(b.size(v, n), b.size(tensors[0], n)) for v in tensors for n in range(v.type.rank)]
    return b.claim_equal(pairs) + (model(op, b) if model else [])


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
