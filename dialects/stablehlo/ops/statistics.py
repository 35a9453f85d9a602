"""Batch normalization, and random bits."""

from __future__ import annotations

from pyopt.define import AttrConstraint, attribute, attrs, operand, result
from pyopt.dialects.stablehlo.attributes import rng_algorithm
from pyopt.dialects.stablehlo.ops.base import SIGNATURE, Checked, floats, integers, numbers
from pyopt.ir import F32, PURE, FloatAttr, TensorType, Value

_f32 = AttrConstraint("32-bit float attribute", FloatAttr, lambda number: number.type is F32)


class BatchNorm(Checked, traits=PURE):
    """(input - mean) / sqrt(variance + epsilon) * scale + offset, with one of each a feature."""

    input: Value = operand(floats, name="operand")
    scale: Value = operand(floats)
    offset: Value = operand(floats)
    epsilon: FloatAttr = attribute(_f32)
    feature_index: int = attribute(attrs.i64)

    def verify_types(self) -> None:
        type = self.input.type
        self.require_dims([self.feature_index], type.rank, "feature_index")
        if all(other.has_static_shape for other in (*self.operand_types, *self.types)):
            vector = TensorType([type.shape[self.feature_index]], type.element_type)
            for name, types in (("operands", self.operand_types), ("results", self.types)):
                self.require_types(types, [type, *[vector] * (len(types) - 1)], name)


class BatchNormInference(BatchNorm, name="stablehlo.batch_norm_inference"):
    """Normalizes each feature by a given mean and variance."""

    mean: Value = operand(floats)
    variance: Value = operand(floats)
    result: Value = result(floats)


class BatchNormTraining(BatchNorm, name="stablehlo.batch_norm_training"):
    """Normalizes each feature by its own mean and variance, and gives those too."""

    output: Value = result(floats, hint="output")
    batch_mean: Value = result(floats, hint="batch_mean")
    batch_var: Value = result(floats, hint="batch_var")


class RngBitGenerator(Checked, name="stablehlo.rng_bit_generator", traits=PURE):
    """Random bits, in an order that the system chooses, and the generator's next state."""

    algorithm: str = attribute(rng_algorithm, name="rng_algorithm")
    initial_state: Value = operand(integers)
    output_state: Value = result(integers, hint="output_state")
    output: Value = result(numbers, hint="output")
    syntax = "$initial_state `,` `algorithm` `=` $algorithm" + SIGNATURE

    def verify_types(self) -> None:
        self.require_types(self.types[:1], self.operand_types, "a next state")
