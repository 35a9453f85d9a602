"""Turns what isl knows of the range of an index back into affine expressions."""

from __future__ import annotations

import islpy as isl

from pyopt.dialects.affine.analysis.polyhedra import Model
from pyopt.dialects.affine.operands import Applied, canonical
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineConstant, AffineDim


class Extents:
    """Bounds the ranges of maps from the iterations of the loops with `indices`.

    A bound is over those indices, and the values that `model` has from outside its loops.
    """

    def __init__(self, model: Model, indices: Sequence[Value]) -> None:
        self.model = model
        self.indices = indices

    def bound(self, relation: isl.Map, position: int, is_upper: bool) -> Applied | None:
        """The least value at `position` of the range, or one more than the greatest.

        Where that is not one affine expression, a constant that is no tighter, if there is one.
        """
        # For a remainder, isl spells the minimum more plainly than the maximum that equals it.
        is_maximum = is_upper and not relation.is_single_valued()
        exact = relation.dim_max(position) if is_maximum else relation.dim_min(position)
        pieces = exact.gist(relation.domain()).coalesce().get_pieces()
        found = self._applied(pieces[0][1]) if len(pieces) == 1 else None
        if found is None:
            return constant_bound(relation, position, is_upper)
        map, operands = found
        return map.with_results([map.results[0] + int(is_upper)]), operands

    def _applied(self, function: isl.Aff) -> Applied | None:
        meanings = {name: meaning for meaning, name in self.model.parameters.items()}
        inputs: list[Value] = []
        exprs: list[AffineExpr] = []
        for position in range(function.dim(isl.dim_type.param)):
            value = meanings[function.get_dim_name(isl.dim_type.param, position) or ""]
            exprs.append(AffineDim(len(inputs)))
            if isinstance(value, Value) and self._is_outside(value):
                inputs.append(value)
            elif function.involves_dims(isl.dim_type.param, position, 1):
                return None
        indices = [AffineDim(len(inputs) + depth) for depth in range(len(self.indices))]
        inputs += self.indices
        map = AffineMap(len(inputs), 0, [_expression(function, exprs, indices)])
        return canonical(map.simplified(), inputs)

    def _is_outside(self, value: Value) -> bool:
        owner = value.block.parent_op
        return owner is None or self.model.block.ancestor_of(owner) is None


def constant_bound(relation: isl.Map, position: int, is_upper: bool) -> Applied | None:
    """As `Extents.bound`, over all iterations and all values of the parameters."""
    values = relation.range().project_out_all_params()
    extreme = values.dim_max_val(position) if is_upper else values.dim_min_val(position)
    return (AffineMap.constant(integer(extreme) + is_upper), []) if extreme.is_int() else None


def integer(value: isl.Val) -> int:
    return int(value.to_str())


def _expression(
    function: isl.Aff, parameters: Sequence[AffineExpr], indices: Sequence[AffineExpr]
) -> AffineExpr:
    """`function`, rounded down."""
    denominator = function.get_denominator_val()
    total: AffineExpr = AffineConstant(0)
    for kind, inputs in ((isl.dim_type.param, parameters), (isl.dim_type.in_, indices)):
        for position, input in enumerate(inputs):
            total += input * integer(function.get_coefficient_val(kind, position) * denominator)
    for position in range(function.dim(isl.dim_type.div)):
        if factor := integer(
            function.get_coefficient_val(isl.dim_type.div, position) * denominator
        ):
            total += _expression(function.get_div(position), parameters, indices) * factor
    return (total + integer(function.get_constant_val() * denominator)) // integer(denominator)
