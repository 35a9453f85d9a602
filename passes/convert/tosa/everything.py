"""--lower-tosa, the way by which --lower-to-llvm and --optimize take tosa."""

from __future__ import annotations

from pyopt.dialects import quant, tosa
from pyopt.ir import Operation, Value
from pyopt.passes.convert.reconcile_casts import ReconcileUnrealizedCasts
from pyopt.passes.convert.tosa import block_scaled, control, conversions, layout, scaling
from pyopt.passes.convert.tosa.common import Choices, Signless, is_unsigned
from pyopt.passes.tosa.element_types import drop_signedness
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Target, apply_to_ops, convert, patterns
from pyopt.transforms.tosa import constants, decompositions
from pyopt.transforms.tosa.inference import infer_shapes
from pyopt.transforms.tosa.transposes import reduce_transposes


class LowerTosa(
    Pass,
    name="lower-tosa",
    consumes="tosa",
    produces="arith index linalg math ml_program quant scf tensor",
):
    """Lower all of tosa to linalg, tensor, scf and arith."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        ops = op.find(tosa.Operator)
        if not ops:
            return
        has_unsigned = any(
            is_unsigned(v) for inner in ops for v in (*inner.operands, *inner.results)
        )
        for inner in ops:
            _compute_on_storage(inner)
        _simplify(op)
        computing = (
            conversions.to_named
            | conversions.to_generics
            | block_scaled.lowerings
            | layout.lowerings
            | scaling.to_arith
            | control.to_scf
            | control.to_ml_program
        )
        target = (
            Target().legal(Operation, tosa.Const, tosa.ShapeOperator, tosa.Yield).illegal("tosa")
        )
        convert(op, computing, target, Signless(), options=Choices(reaches_infinity=True))
        if has_unsigned:
            drop_signedness(op)
            ReconcileUnrealizedCasts().run(op)
        for inner in reversed(op.find(tosa.Operator)):
            if not inner.is_used:
                inner.erase()
        convert(op, conversions.constants, Target().legal(Operation).illegal(tosa.Const))


def _compute_on_storage(op: tosa.Operator) -> None:
    """tosa ignores the scales of quantized types: its zero points and multipliers are operands."""

    def is_quantized(value: Value) -> bool:
        return isinstance(value.type.element_type, quant.StoredType)

    b = Builder(op, op.location)
    for use in op.uses:
        if is_quantized(use.value):
            stored = use.value.type.with_element_type(tosa.stored_element(use.value.type))
            use.set(b.emit(quant.StorageCast(use.value, type=stored)))
    for value in filter(is_quantized, [*op.results, *[a for r in op.regions for a in r.arguments]]):
        uses, type = value.uses, value.type
        value.type = type.with_element_type(tosa.stored_element(type))
        with b.after_value(value):
            cast = b.emit(quant.StorageCast(value, type=type))
        for use in uses:
            use.set(cast)


def _simplify(module: Operation) -> None:
    """Leaves the ops of other dialects as they are."""
    operators = module.find(tosa.Operator)
    regions = {op.block.region: None for op in operators if op.enclosing(tosa.Operator) is None}
    while True:  # a size may follow from a shape op, and that from a size
        for region in regions:
            infer_shapes(region)
        if not apply_to_ops(module.find(tosa.ShapeOperator), constants.shapes, "none"):
            break
    simplifications = patterns.only(tosa.Operator) | decompositions.transposed_convolutions
    apply_to_ops(module.find(tosa.Operator), simplifications, "new")
    for region in regions:
        if region.has_one_block and region.op is not module:
            reduce_transposes(region.entry)
