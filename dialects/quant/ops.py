"""The casts between floats, quantized numbers and their stored integers."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, operand, result
from pyopt.define.types import any_float, any_of, signless_integer
from pyopt.dialects.quant.types import QuantizedType, StoredType, UniformType
from pyopt.ir import DYNAMIC, PURE, BaseTensorType, TensorType, Type, Value


def _scalar_or_tensor(element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        f"scalar or tensor of {element.summary}",
        lambda type: element.accepts(
            type.element_type if isinstance(type, BaseTensorType) else type
        ),
    )


_quantized = TypeConstraint("quantized type", lambda type: isinstance(type, QuantizedType))
_quantized_like = _scalar_or_tensor(_quantized)
_float_like = _scalar_or_tensor(any_float)
_stored_like = _scalar_or_tensor(
    any_of(signless_integer, _quantized, summary="signless integer or quantized type")
)


class _Cast(Op, traits=PURE):
    syntax = "$input attr-dict `:` type($input) `to` type($result)"

    def verify_types(self) -> None:
        source, target = self.operand_types[0], self.type
        if source.with_element_type(target.element_type) is not target:
            raise self.error(
                "failed to verify that input and result are both scalars or both tensors with "
                "matching shape"
            )
        if _quantized_like.accepts(source) == _quantized_like.accepts(target):
            raise self.error(
                "failed to verify that input must be integer and result must be quantized, or "
                "vice versa"
            )
        quantized, plain = (source, target) if _quantized_like.accepts(source) else (target, source)
        self.verify_elements(quantized.element_type, plain.element_type)
        element = quantized.element_type
        if isinstance(element, UniformType) and not element.is_per_layer:
            self._verify_shape(element, quantized)

    def verify_elements(self, quantized: Type, plain: Type) -> None:
        if isinstance(quantized, QuantizedType) and quantized.expressed is not plain:
            raise self.plain_error("expressed type in quantized type expected to match float type")

    def _verify_shape(self, element: UniformType, type: Type) -> None:
        kind = "sub-channel" if element.axis is None else "per-axis"
        if not isinstance(type, BaseTensorType):
            raise self.plain_error(f"scalar types may not use {kind} quantization")
        if element.axis is None:
            self._verify_blocks(element, type)
        elif isinstance(type, TensorType):
            if element.axis >= type.rank:
                raise self.plain_error("quantized dimension must be less than tensor rank")
            if type.shape[element.axis] not in (DYNAMIC, len(element.scales)):
                raise self.plain_error("quantized dimension size does not match number of scales")

    def _verify_blocks(self, element: UniformType, type: Type) -> None:
        if not isinstance(type, TensorType):
            raise self.plain_error(
                "tensor containing the sub-channel quantized type must be ranked"
            )
        due, grid = [1] * type.rank, element.grid or ()
        for dimension, block in element.blocks:
            if dimension >= type.rank:
                raise self.plain_error(
                    f"quantized dimension {dimension} must be less than tensor rank {type.rank}"
                )
            size = type.shape[dimension]
            if size != DYNAMIC and size % block:
                raise self.plain_error(
                    f"tensor dimension size {size} at axis {dimension} must be divisible by the "
                    f"corresponding block size {block}"
                )
            due[dimension] = size if size == DYNAMIC else size // block
        if 0 in due:
            raise self.plain_error(
                "tensor dimension size of zero is not allowed with sub-channel quantization"
            )
        if len(grid) != type.rank:
            raise self.plain_error(
                f"Rank of scales {len(grid)} must match the rank of the tensor {type.rank}"
            )
        for axis, (given, count) in enumerate(zip(grid, due)):
            if count not in (DYNAMIC, given):
                raise self.plain_error(
                    f"dimension size {given} of scales tensor at axis {axis} should match (tensor "
                    f"dimension at axis / block sizes at axis) = {count}"
                )


class QuantizeCast(_Cast, name="quant.qcast"):
    """Quantizes floats."""

    input: Value = operand(_float_like)
    result: Value = result(_quantized_like)


class DequantizeCast(_Cast, name="quant.dcast"):
    """The floats that quantized numbers stand for."""

    input: Value = operand(_quantized_like)
    result: Value = result(_float_like)


class StorageCast(_Cast, name="quant.scast"):
    """Quantized numbers as their stored integers, or the reverse."""

    input: Value = operand(_stored_like)
    result: Value = result(_stored_like)

    def verify_elements(self, quantized: Type, plain: Type) -> None:
        if not isinstance(quantized, StoredType) or quantized.storage is not plain:
            raise self.plain_error("storage type in quantized type expected to match integer type")
