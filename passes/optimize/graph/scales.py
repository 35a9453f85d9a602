"""--fold-scales: batch normalisation, and any other scale and shift, becomes part of a layer."""

from __future__ import annotations

from pyopt.dialects import arith, linalg
from pyopt.ir import F32, F64, AffineMap, Operation, Value
from pyopt.passes.optimize.graph.products import Layer
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.building.tensors import Indexed
from pyopt.transforms.constants.known import Known
from pyopt.transforms.linalg.rearrangements import erase_unused, rearranged

_Step = arith.AddF | arith.SubF | arith.MulF | arith.DivF


class FoldScales(Pass, name="fold-scales"):
    """Fold constant scales and shifts after a layer into its weights and bias."""

    def run(self, op: Operation) -> None:
        known = Known()
        for found in op.find(linalg.Generic):
            layer = None if found.is_erased else Layer.of(found, known)
            if layer and layer.product.is_plain and found.type.element_type in (F32, F64):
                _Folding(layer, known).apply()


class _Folding:
    """(x * w + b) * s + t  ->  x * (w * s) + (b * s + t)"""

    def __init__(self, layer: Layer, known: Known) -> None:
        self.layer = layer
        self.op = layer.op
        self.known = known
        written = layer.op.maps[-1].dim_positions
        self.dims = [written.index(loop) for loop in layer.channels]
        self.sizes = [layer.op.type.shape[dim] for dim in self.dims]
        self.whole = AffineMap.identity(len(self.dims))

    def apply(self) -> None:
        op, steps = self.op, self._steps()
        if not any(isinstance(step, arith.MulF | arith.DivF) for _, step, _ in steps):
            return
        rw, init = Rewriter(steps[-1][0], op.location), op.init_values[0]
        bias = self._bias(rw, init)
        if bias is None:
            return
        scale = (
            tensors.full(rw, self.sizes, arith.constant(rw, 1, op.type.element_type)),
            self.whole,
        )
        for _, step, operand in steps:
            bias = self._combined(rw, step, bias, operand)
            if isinstance(step, arith.MulF | arith.DivF):
                scale = self._combined(rw, step, scale, operand)
        weights, loops = self.layer.weights.value, self.layer.weight_map.dim_positions
        channels = AffineMap.projection(len(loops), map(loops.index, self.layer.channels))
        factors = [(weights, AffineMap.identity(len(loops))), (scale[0], channels)]
        self.layer.weights.set(tensors.mapped(rw, factors, weights.type.shape, lambda w, s: w * s))
        spread = bias[0], AffineMap.projection(op.type.rank, self.dims)
        op.init_uses[0].set(tensors.update(rw, [spread], self._blank(init), lambda b, _: b))
        op.move_before(steps[-1][0])
        steps[-1][0].result.replace_uses(op.result)
        erase_unused([*[user for user, _, _ in reversed(steps)], init.producer])

    def _blank(self, init: Value) -> Indexed:
        assert isinstance(init.producer, linalg.Structured)
        return init.producer.init_values[0], AffineMap.identity(init.type.rank)

    def _steps(self) -> list[tuple[linalg.Generic, _Step, Indexed]]:
        """The ops that each combine the result so far with a constant for each channel."""
        steps, value = [], self.op.result
        while value.has_one_use:
            use = value.uses[0]
            user = use.op
            if not isinstance(user, linalg.Generic) or user.parent is not self.op.parent:
                break
            if user.num_inputs != 2 or use.index > 1 or user.types != [value.type]:
                break
            step, other = user.yielded[0].producer, user.uses[1 - use.index]
            if not isinstance(step, _Step) or list(user.body.ops_without_terminator) != [step]:
                break
            if arith.other_rounding(step):
                break
            arguments = [user.argument_of(use), user.argument_of(other)]
            commutes = isinstance(step, arith.AddF | arith.MulF)
            if step.operands != arguments and not (commutes and step.operands == arguments[::-1]):
                break
            operand = self._by_channel((other.value, user.map_of(other)))
            if not operand or not user.map_of(use).is_identity or not user.maps[-1].is_identity:
                break
            steps.append((user, step, operand))
            value = user.result
        return steps

    def _by_channel(self, operand: Indexed) -> Indexed | None:
        value, map = operand
        if value not in self.known or not set(map.used_dims) <= set(self.dims):
            return None
        return value, map.compress_dims([n for n in range(map.num_dims) if n not in self.dims])

    def _bias(self, rw: Rewriter, init: Value) -> Indexed | None:
        fill = init.producer
        if isinstance(fill, linalg.Fill) and fill.value.type is init.type.element_type:
            return tensors.full(rw, self.sizes, fill.value), self.whole
        source = rearranged(init)
        return source and self._by_channel(source)

    def _combined(self, rw: Rewriter, step: _Step, lhs: Indexed, rhs: Indexed) -> Indexed:
        value = tensors.mapped(rw, [lhs, rhs], self.sizes, lambda x, y: x.apply(type(step), y))
        return value, self.whole
