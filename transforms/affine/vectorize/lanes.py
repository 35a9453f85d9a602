"""How the values and accesses in a loop differ between its iterations."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import composed
from pyopt.hints import TypeAlias
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineDim, simplify
from pyopt.transforms.affine import nests

Nest: TypeAlias = "dict[affine.For, int]"
"""The loops to vectorize together, outermost first, each with its dimension of the vectors."""


def derived_indices(loop: affine.For) -> set[Value]:
    """The induction variable of `loop`, and what affine.apply ops compute from it."""
    found = [loop.induction_variable]
    seen = set(found)
    for value in found:
        applies = {user.result for user in value.users if isinstance(user, affine.Apply)}
        found += applies - seen
        seen |= applies
    return seen


def moves(access: affine.Access, loop: affine.For) -> dict[int, AffineExpr]:
    """For each subscript that depends on the index of `loop`, how much it grows with that."""
    map, values = composed(access.map, access.map_operands)
    if loop.induction_variable not in values[: map.num_dims]:
        return {}
    index = AffineDim(values.index(loop.induction_variable))
    return {
        axis: simplify(expr.replace({index: index + 1}) - expr, map.num_dims, map.num_symbols)
        for axis, expr in enumerate(map.results)
        if expr.uses_dim(index.position)
    }


def has_tail(loop: affine.For, size: int) -> bool:
    """Whether the last vector may have lanes that stand for no iteration."""
    return nests.trip_count_divisor(loop) % size != 0


def ends_with_memref(access: affine.Access, loop: affine.For) -> bool:
    """Whether the lanes past the last iteration of `loop` are also past the end of the memref."""
    (axis,) = moves(access, loop)
    size, (upper, operands) = access.memref.type.shape[axis], nests.upper_bound(loop)
    if len(upper.results) != 1:
        return False
    subscript, values = composed(access.map.submap([axis]), access.map_operands)
    offset = nests.difference(
        (subscript, values), nests.of_index(loop.induction_variable, AffineDim(0))
    )
    parts, inputs = joined([(upper, operands), offset])
    end, inputs = composed(parts.with_results([parts.results[0] + parts.results[1]]), inputs)
    if size != DYNAMIC:
        return end.single_constant == size
    return end is AffineMap.symbol_identity() and _is_size(inputs[0], access.memref, axis)


def _is_size(value: Value, memref: Value, axis: int) -> bool:
    query = value.producer
    if query is None or query.name != "memref.dim":
        return False
    return query.operands[0] is memref and query.operands[1].const == axis
