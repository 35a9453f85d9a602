"""Passes that replace quantized types."""

from __future__ import annotations

from pyopt.dialects import func, quant
from pyopt.ir import Operation, Type, Value
from pyopt.passes.quant.lowering import LowerQuantOps
from pyopt.pipeline import Pass, Pipeline
from pyopt.rewrite import Builder, PatternSet, Target, TypeConverter, convert
from pyopt.rewrite.retyping import retype
from pyopt.transforms.retyping import retype_in_place

_retyping = PatternSet()
_retyping.add(Operation, retype)


class _Stored(TypeConverter):
    def rule(self, type: Type) -> Type:
        return quant.storage_of(type)

    def materialize_source(self, b: Builder, type: Type, inputs: list[Value]) -> Value:
        return b.emit(quant.StorageCast(inputs[0], type=type))

    def materialize_target(
        self, b: Builder, type: Type, inputs: list[Value], original: Type
    ) -> Value:
        return self.materialize_source(b, type, inputs)


class StripFuncQuantTypes(Pass, name="strip-func-quant-types"):
    """Pass the stored integers of quantized numbers to and from functions."""

    def run(self, op: Operation) -> None:
        types = _Stored()
        target = Target().legal_if(types.is_legal, func.Func, func.Return, func.Call)
        convert(op, _retyping.only(func.Func, func.Return, func.Call), target, types)


class _Simplest(TypeConverter):
    def rule(self, type: Type) -> Type:
        old = type.element_type
        if not isinstance(old, quant.UniformType) or old.is_per_layer or not type.has_rank:
            return type
        sizes = [1] * (old.axis or 0) + [len(old.scales)] if old.grid is None else old.grid
        axes = [axis for axis, size in enumerate(sizes) if size != 1]
        if len(axes) > 1:
            return type
        storage = old.storage, old.is_signed, old.minimum, old.maximum
        axis = axes[0] if axes else None
        new = quant.UniformType(old.expressed, *storage, old.scales, old.zero_points, axis)
        return type.with_element_type(new)


class NormalizeQuantTypes(Pass, name="normalize-quant-types"):
    """Quantize by axis or by layer where the blocks amount to that."""

    anchor = "func.func"

    def run(self, op: Operation) -> None:
        types = _Simplest()
        convert(op, _retyping, Target().legal_if(types.is_legal, Operation), types, full=True)


class _Saturating(LowerQuantOps):
    saturates = True


class EliminateQuantTypes(
    Pass, name="eliminate-quant-types", consumes="quant", produces="arith linalg shape tensor"
):
    """Lower quantization with saturation, and put stored integers in place of quantized types."""

    def run(self, op: Operation) -> None:
        self.run_pipeline(Pipeline(op.name, [_Saturating()]), op)
        retype_in_place(op, quant.storage_of)
        for cast in op.find(quant.StorageCast):
            cast.replace_uses([cast.input])
            cast.erase()
