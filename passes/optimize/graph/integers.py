"""--group-integer-products: products of small integers, arranged for the CPU's dot products.

The reduction is split so that its last loop has the two or four elements that one lane of such
an instruction takes, and those lie side by side in both operands.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import prod

from pyopt.dialects import arith, linalg, tensor
from pyopt.hints import Callable
from pyopt.ir import DYNAMIC, I8, I16, I32, AffineMap, Operation, Type, Use, Value
from pyopt.ir.affine import AffineDim
from pyopt.passes.optimize.contractions.formulas import Formula
from pyopt.passes.optimize.graph.products import Layer, product_of, uses_in
from pyopt.passes.optimize.graph.weights import can_pack, pack
from pyopt.passes.optimize.targets import Target, TargetedPass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.building.tensors import Indexed
from pyopt.transforms.building.terms import Term
from pyopt.transforms.constants.known import Known

_LEAST_ROWS = 16  # that repay packing the other operand in each call
_LEAST_DEPTH = 8


class GroupIntegerProducts(TargetedPass, name="group-integer-products"):
    """Arrange products of 8-bit and 16-bit integers for pmaddwd, VNNI or Arm's sdot."""

    def run(self, op: Operation) -> None:
        known = Known()
        for found in op.find(linalg.Generic):
            layer = _layer_of(found, known)
            if layer and can_pack(layer, self.target):
                _regroup(layer, self.target)


def _layer_of(op: linalg.Generic, known: Known) -> Layer | None:
    """Here the factor that the output's last loop moves through counts as the weights."""
    product = product_of(op)
    if product is None or product.is_subtracted or op.type.element_type is not I32:
        return None
    if op.num_inputs != 2 or op.result in known or not op.type.rank:
        return None
    column = op.maps[-1].dim_positions[-1]
    uses = [uses_in(op, factor)[0] for factor in product.factors]
    data, weights = sorted(uses, key=lambda use: op.map_of(use).uses_dim(column))
    if DYNAMIC in weights.value.type.shape or not op.map_of(weights).is_projected_permutation():
        return None
    layer = Layer(op, product, data, weights, [])
    is_reused = DYNAMIC in layer.rows or prod(layer.rows) >= _LEAST_ROWS
    return layer if is_reused or weights.value in known else None


@dataclass(frozen=True)
class _Factor:
    """A narrow integer, extended and less its `zero` point."""

    use: Use
    is_signed: bool
    zero: int

    @staticmethod
    def of(use: Use, formula: Formula) -> _Factor | None:
        value, zero = formula.result, 0
        if isinstance(less := value.producer, arith.SubI) and isinstance(less.rhs.const, int):
            value, zero = less.lhs, less.rhs.const
        cast = value.producer
        if not isinstance(cast, arith.ExtSI | arith.ExtUI) or cast.operands != formula.elements:
            return None
        factor = _Factor(use, isinstance(cast, arith.ExtSI), zero)
        return factor if factor.fits(I16) else None

    @property
    def element(self) -> Type:
        return self.use.value.type.element_type

    def fits(self, type: Type) -> bool:
        """Whether each of its values is one of that signed type."""
        count, limit = 1 << self.element.width, 1 << type.width - 1
        least = -self.zero - (count // 2 if self.is_signed else 0)
        return -limit <= least and least + count <= limit

    def as_halves(self, x: Term) -> Term:
        if self.element is not I16:
            x = x.cast(arith.ExtSI if self.is_signed else arith.ExtUI, I16)
        return x - self.zero if self.zero else x


def _regroup(layer: Layer, target: Target) -> None:
    op, depth = layer.op, layer.data_map.results[-1]
    formulas = {uses_in(op, formula)[0]: formula for formula in layer.product.factors}
    data, weights = (_Factor.of(use, formulas[use]) for use in (layer.data, layer.weights))
    if not data or not weights or not isinstance(depth, AffineDim) or depth in op.maps[-1].results:
        return
    if depth not in layer.weight_map.results or op.static_loop_sizes[depth.position] < _LEAST_DEPTH:
        return
    if sum(expr.uses_dim(depth.position) for expr in layer.data_map.results) > 1:
        return
    rw, dot = Rewriter(op, op.location), target.byte_dot
    if dot and data.element is I8 and weights.element is I8 and weights.fits(I8):
        # Flipping its top bit gives a byte the signedness that the instruction wants, and moves it.
        flip = -128 * (data.is_signed != dot.is_signed)
        shift = (flip if data.is_signed else -flip) - data.zero
        lhs = _converted(rw, data, I8, lambda x: x ^ flip) if flip else data.use.value
        rhs = weights.use.value
        if weights.zero:
            rhs = _converted(rw, weights, I8, lambda x: x ^ -128)
        is_signed = dot.is_signed
    elif target.has_pair_dot:
        lhs, rhs = (_converted(rw, x, I16, x.as_halves) for x in (data, weights))
        is_signed, shift = True, 0
    else:
        return
    grouped = _grouped(rw, layer, lhs, rhs, depth.position, is_signed)
    rw.replace(
        op, _shifted(rw, layer, grouped.op.result, rhs, shift) if shift else grouped.op.result
    )
    pack(grouped, target, innermost=[grouped.op.num_loops - 1])


def _converted(rw: Rewriter, factor: _Factor, element: Type, body: Callable[[Term], Term]) -> Value:
    value = factor.use.value
    whole = value, AffineMap.identity(value.type.rank)
    return tensors.mapped(rw, [whole], tensor.mixed_sizes(rw, value), body, element)


def _grouped(
    rw: Rewriter, layer: Layer, lhs: Value, rhs: Value, depth: int, is_signed: bool
) -> Layer:
    """The product with one more loop, over the elements of a group."""
    count, group = layer.op.num_loops, I32.width // lhs.type.element_type.width

    def in_groups(value: Value, map: AffineMap) -> Indexed:
        dim, subscripts = map.results.index(AffineDim(depth)), list(map.results)
        subscripts.insert(dim + 1, AffineDim(count))
        return tensors.split(rw, value, dim, group), AffineMap(count + 1, 0, subscripts)

    def add_product(x: Term, y: Term, total: Term) -> Term:
        return total + x.cast(arith.ExtSI if is_signed else arith.ExtUI, I32) * y.convert(I32)

    inputs = [in_groups(lhs, layer.data_map), in_groups(rhs, layer.weight_map)]
    init = layer.op.init_values[0], AffineMap(count + 1, 0, layer.op.maps[-1].results)
    op = tensors.update(rw, inputs, init, add_product).producer
    assert isinstance(op, linalg.Generic)
    product = product_of(op)
    assert product is not None
    return Layer(op, product, op.uses[0], op.uses[1], [])


def _shifted(rw: Rewriter, layer: Layer, result: Value, weights: Value, shift: int) -> Value:
    """sum((x + shift) * w)  ->  sum(x * w) + shift * sum(w)"""
    loops, written = layer.weight_map.dim_positions, layer.op.maps[-1].dim_positions
    channels = AffineMap.projection(len(loops), map(loops.index, layer.channels))
    init = tensors.zeros(rw, channels.permute(weights.type.shape), I32), channels
    whole = weights, AffineMap.identity(len(loops))
    sums = tensors.update(rw, [whole], init, lambda w, total: total + w.convert(I32) * shift)
    spread = sums, AffineMap.projection(len(written), map(written.index, layer.channels))
    inputs = [(result, AffineMap.identity(len(written))), spread]
    return tensors.mapped(rw, inputs, tensor.mixed_sizes(rw, result), lambda x, y: x + y)
