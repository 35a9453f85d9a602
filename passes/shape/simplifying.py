"""Passes that turn shape ops into fewer kinds of them."""

from __future__ import annotations

from pyopt.dialects import arith, cf, shape, tensor
from pyopt.ir import INDEX, Operation, Type
from pyopt.passes.shape.to_standard import ConvertShapeToStandard, demand_by_test
from pyopt.pipeline import Pass, Pipeline
from pyopt.rewrite import PatternSet, Replacement, Rewriter, Target, apply_greedily, convert
from pyopt.transforms.retyping import retype_in_place

_counting = PatternSet()
_asserting = PatternSet()
_trusting = PatternSet()
_spelling_out = PatternSet()


class ShapeToShape(Pass, name="shape-to-shape-lowering"):
    """Turn shape.num_elements into a reduction."""

    anchor = "func.func"
    display_name = "ShapeToShapeLoweringPass"

    def run(self, op: Operation) -> None:
        convert(op, _counting, Target().legal("arith", "shape").illegal(shape.NumElements))


@_counting.on(shape.NumElements)
def count_by_reduction(op: shape.NumElements, rw: Rewriter) -> Replacement:
    one = arith.index(rw, 1) if op.type is INDEX else rw.emit(shape.ConstSize(1))
    reduction = rw.insert(shape.Reduce(op.shape, [one]))
    with rw.at_end(reduction.body.entry):
        _, size, product = reduction.body.arguments
        rw.insert(shape.Yield([rw.emit(shape.Mul(size, product, type=op.type))]))
    return reduction


class ConvertShapeConstraints(Pass, name="convert-shape-constraints"):
    """Turn the demands on shapes into assertions."""

    display_name = "ConvertShapeConstraintsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _asserting)


_asserting.add(shape.CstrBroadcastable, demand_by_test)
_asserting.add(shape.CstrEq, demand_by_test)


@_asserting.on(shape.CstrRequire)
def assert_demand(op: shape.CstrRequire, rw: Rewriter) -> Replacement:
    rw.insert(cf.Assert(op.condition, op.msg))
    return shape.ConstWitness(True)


class RemoveShapeConstraints(Pass, name="remove-shape-constraints"):
    """Assume that shapes are equal, or can be broadcast, where that is demanded."""

    anchor = "func.func"
    display_name = "RemoveShapeConstraintsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _trusting)


@_trusting.on(shape.CstrBroadcastable, shape.CstrEq)
def trust_demand(op: Operation, rw: Rewriter) -> Replacement:
    return shape.ConstWitness(True)


class EliminateShapes(
    Pass, name="eliminate-shape-types", consumes="shape", produces="arith cf scf tensor"
):
    """Compute shapes as indices and tensors of them, with assertions in place of errors."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        for size in op.find(shape.ConstSize):
            Rewriter(size, size.location).replace(size, arith.Constant(size.attrs["value"]))
        for constant in op.find(shape.ConstShape):
            with (rw := Rewriter()).before(constant):
                exact = rw.emit(shape.ConstShape(constant.shape))
                rw.replace(constant, tensor.cast_to(rw, exact, _without_errors(constant.type)))
        retype_in_place(op, _without_errors)
        apply_greedily(op, _spelling_out | _counting | _asserting, folding=False)
        self.run_pipeline(Pipeline(op.name, [ConvertShapeToStandard()]), op)


def _without_errors(type: Type) -> Type:
    plain: dict[Type, Type] = {shape.SizeType(): INDEX, shape.ShapeType(): shape.extents_type()}
    return plain.get(type, type)


@_spelling_out.on(shape.IndexToSize, shape.SizeToIndex, shape.FromExtentTensor, shape.ValueAsShape)
def drop_cast(op: Operation, rw: Rewriter) -> Replacement:
    (value,) = op.operands
    if value.type.element_type is not INDEX:
        value = rw.emit(arith.IndexCast(value, type=value.type.with_element_type(INDEX)))
    return tensor.cast_to(rw, value, op.type)


@_spelling_out.on(shape.FromExtents, shape.Concat)
def join_sizes(op: Operation, rw: Rewriter) -> Replacement:
    if isinstance(op, shape.Concat):
        return tensor.Concat(0, op.operands, type=op.type)
    sizes = rw.emit(tensor.FromElements(op.operands, type=shape.extents_type(len(op.uses))))
    return tensor.Cast(sizes, type=op.type)


@_spelling_out.on(shape.Div, shape.Max, shape.Min)
def compute_size(op: shape.Div | shape.Max | shape.Min, rw: Rewriter) -> Replacement:
    if isinstance(op, shape.Div):
        return arith.FloorDivSI(op.lhs, op.rhs)
    return (arith.MaxSI if isinstance(op, shape.Max) else arith.MinSI)(op.lhs, op.rhs)


@_spelling_out.on(shape.Meet)
def assert_equal(op: shape.Meet, rw: Rewriter) -> Replacement:
    test = arith.CmpI("eq", op.lhs, op.rhs) if op.type is INDEX else shape.ShapeEq(op.operands)
    rw.insert(cf.Assert(rw.emit(test), op.message or "required equal shapes"))
    return tensor.cast_to(rw, op.lhs, op.type)


@_spelling_out.on(shape.Assuming)
def inline_assuming(op: shape.Assuming, rw: Rewriter) -> Replacement:
    return rw.inline_body(op.body.entry, op)
