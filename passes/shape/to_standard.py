"""--convert-shape-to-std."""

from __future__ import annotations

from pyopt.dialects import arith, scf, shape, tensor
from pyopt.hints import Callable, Sequence
from pyopt.ir import I1, INDEX, Operation, ShapedType, TensorType, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, Target, convert
from pyopt.transforms.building.bodies import apply_body

lowerings = PatternSet()


class ConvertShapeToStandard(Pass, name="convert-shape-to-std"):
    """Lower the shape ops that work on indices and tensors of them."""

    anchor = "builtin.module"
    display_name = "ConvertShapeToStandardPass"

    def run(self, op: Operation) -> None:
        target = Target().legal("arith", "scf", "tensor", "func.func", "builtin.module")
        target.legal(shape.CstrRequire).legal_if(_is_out_of_reach, "shape")
        convert(op, lowerings, target)


def _is_out_of_reach(op: Operation) -> bool:
    """Whether `op` has to pass on errors, which an index cannot."""
    takes_any = isinstance(op, shape.ConstSize | shape.CstrEq | shape.CstrBroadcastable | shape.Dim)
    is_possible = takes_any or not any(map(shape.may_be_error, op.operand_types + op.types))
    return not is_possible or not lowerings.for_definition(op.definition)


def _choose(b: Builder, condition: Value, *cases: Callable[[], Value]) -> Value:
    choice = b.insert(scf.If(condition, types=[INDEX]))
    for region, case in zip(choice.regions, cases):
        with b.at_end(region.entry):
            choice.result.type = b.insert(scf.Yield([case()])).operand_types[0]
    return choice.result


def _loop(
    b: Builder,
    bounds: Sequence[Value],
    inits: Sequence[Value],
    body: Callable[..., Sequence[Value]],
) -> Operation:
    loop = b.insert(scf.For(bounds[0], bounds[1], bounds[2], inits))
    with b.at_start(loop.body):
        yielded = body(*loop.body.arguments)
        if inits:
            b.insert(scf.Yield(yielded))
    return loop


class _Aligned:
    """Shapes that are aligned at their ends."""

    def __init__(self, b: Builder, shapes: Sequence[Value], zero: Value) -> None:
        ranks = [b.emit(tensor.Dim(extents, zero)) for extents in shapes]
        self.b, self.rank = b, ranks[0]
        for rank in ranks[1:]:
            self.rank = b.emit(arith.MaxUI(rank, self.rank))
        self.starts = [(s, b.emit(arith.SubI(self.rank, rank))) for s, rank in zip(shapes, ranks)]

    def reduce(self, position: Value, total: Value, step: Callable[[Value, Value], Value]) -> Value:
        """Folds `step(total, size)` over the sizes at `position` of the shapes that have one."""
        b = self.b

        def visit(total: Value, extents: Value, start: Value) -> Value:
            def take() -> Value:
                index = b.emit(arith.SubI(position, start))
                return step(total, b.emit(tensor.Extract(extents, [index])))

            return _choose(b, b.emit(arith.CmpI("ult", position, start)), lambda: total, take)

        for extents, start in self.starts:
            total = visit(total, extents, start)
        return total

    def size(self, position: Value) -> Value:
        b, one = self.b, arith.index(self.b, 1)

        def widen(total: Value, size: Value) -> Value:
            return b.emit(arith.Select(b.emit(arith.CmpI("eq", size, one)), total, size))

        return self.reduce(position, one, widen)


def _generate(b: Builder, rank: Value, size: Callable[[Value], Value]) -> Value:
    extents = b.insert(tensor.Generate([rank], type=shape.extents_type()))
    with b.at_end(extents.body.entry):
        b.insert(tensor.Yield(size(extents.body.arguments[0])))
    return extents.result


@lowerings.on(shape.Broadcast)
def lower_broadcast(op: shape.Broadcast, new: Converter) -> Replacement:
    aligned = _Aligned(new, new.all(op.shapes), arith.index(new, 0))
    return tensor.cast_to(new, _generate(new, aligned.rank, aligned.size), op.type)


@lowerings.on(shape.IsBroadcastable)
def lower_is_broadcastable(op: shape.IsBroadcastable, new: Converter) -> Replacement:
    zero, one = arith.index(new, 0), arith.index(new, 1)
    aligned = _Aligned(new, new.all(op.shapes), zero)

    def check(position: Value, fits: Value) -> list[Value]:
        due = aligned.size(position)

        def agree(fits: Value, size: Value) -> Value:
            is_one, is_due = [new.emit(arith.CmpI("eq", size, other)) for other in (one, due)]
            return new.emit(arith.AndI(fits, new.emit(arith.OrI(is_one, is_due))))

        return [aligned.reduce(position, fits, agree)]

    return _loop(new, [zero, aligned.rank, one], [arith.constant(new, 1, I1)], check)


@lowerings.on(shape.ShapeEq)
def lower_shape_eq(op: shape.ShapeEq, new: Converter) -> Replacement:
    if len(op.shapes) <= 1:
        return arith.constant(new, 1, I1)
    (first, *others), zero = new.all(op.shapes), arith.index(new, 0)
    rank, answer = new.emit(tensor.Dim(first, zero)), None

    def equals_first(other: Value) -> Value:
        def check(position: Value, is_equal: Value) -> list[Value]:
            left, right = [new.emit(tensor.Extract(s, [position])) for s in (first, other)]
            return [new.emit(arith.AndI(is_equal, new.emit(arith.CmpI("eq", left, right))))]

        def compare() -> Value:
            bounds = [zero, rank, arith.index(new, 1)]
            return _loop(new, bounds, [arith.constant(new, 1, I1)], check).result

        has_rank = new.emit(arith.CmpI("eq", rank, new.emit(tensor.Dim(other, zero))))
        return _choose(new, has_rank, compare, lambda: arith.constant(new, 0, I1))

    for is_equal in map(equals_first, others):
        answer = is_equal if answer is None else new.emit(arith.AndI(answer, is_equal))
    return answer


@lowerings.on(shape.CstrBroadcastable, shape.CstrEq)
def demand_by_test(op: shape.ShapeTest, b: Builder) -> Replacement:
    if isinstance(op, shape.CstrEq):
        return shape.CstrRequire(b.emit(shape.ShapeEq(op.shapes)), "required equal shapes")
    test = b.emit(shape.IsBroadcastable(op.shapes))
    return shape.CstrRequire(test, "required broadcastable shapes")


@lowerings.on(shape.Reduce)
def lower_reduce(op: shape.Reduce, new: Converter) -> Replacement:
    extents, zero, one = new[op.shape], arith.index(new, 0), arith.index(new, 1)

    def step(position: Value, *carried: Value) -> list[Value]:
        size = new.emit(tensor.Extract(extents, [position]))
        return apply_body(new, op.body, [position, size, *carried])

    return _loop(new, [zero, new.emit(tensor.Dim(extents, zero)), one], new.all(op.inits), step)


@lowerings.on(shape.ShapeOf)
def lower_shape_of(op: shape.ShapeOf, new: Converter) -> Replacement:
    value = new[op.input]
    if not isinstance(value.type, TensorType):
        rank = new.emit(tensor.Rank(value))
        extents = _generate(new, rank, lambda position: new.emit(tensor.Dim(value, position)))
        return tensor.cast_to(new, extents, op.type)
    sizes = [arith.value_of(new, tensor.mixed_size(new, value, d)) for d in range(value.type.rank)]
    return _from_sizes(new, sizes, op)


def _from_sizes(b: Builder, sizes: Sequence[Value], op: Operation) -> Operation:
    extents = b.emit(tensor.FromElements(sizes, type=shape.extents_type(len(sizes))))
    return tensor.Cast(extents, type=op.type)


@lowerings.on(shape.ConstShape)
def lower_const_shape(op: shape.ConstShape, new: Converter) -> Replacement:
    return _from_sizes(new, [arith.index(new, size) for size in op.shape.integers()], op)


@lowerings.on(shape.ConstSize)
def lower_const_size(op: shape.ConstSize, new: Converter) -> Replacement:
    return arith.index(new, op.value)


@lowerings.on(shape.SplitAt)
def lower_split_at(op: shape.SplitAt, new: Converter) -> Replacement:
    extents, at, zero = new[op.shape], new[op.position], arith.index(new, 0)
    rank = new.emit(tensor.Dim(extents, zero))
    from_end = new.emit(arith.AddI(at, rank))
    at = new.emit(arith.Select(new.emit(arith.CmpI("slt", at, zero)), from_end, at))
    one = arith.index(new, 1)
    head = new.emit(tensor.ExtractSlice.of(extents, [zero], [at], [one]))
    rest = new.emit(arith.SubI(rank, at))
    tail = new.emit(tensor.ExtractSlice.of(extents, [at], [rest], [one]))
    return [tensor.cast_to(new, part, type) for part, type in zip([head, tail], op.types)]


@lowerings.on(shape.AnyOf)
def lower_any(op: shape.AnyOf, new: Converter) -> Replacement:
    return tensor.cast_to(new, new[op.shapes[0]], op.type) if op.shapes else None


@lowerings.on(shape.Add, shape.Mul)
def lower_arithmetic(op: shape.Add | shape.Mul, new: Converter) -> Replacement:
    return (arith.AddI if isinstance(op, shape.Add) else arith.MulI)(new[op.lhs], new[op.rhs])


@lowerings.on(shape.Dim)
def lower_dim(op: shape.Dim, new: Converter) -> Replacement:
    return shape.GetExtent(new.emit(shape.ShapeOf(op.value)), op.dim, type=op.type)


@lowerings.on(shape.GetExtent)
def lower_get_extent(op: shape.GetExtent, new: Converter) -> Replacement:
    source = op.shape.producer
    if isinstance(source, shape.ShapeOf) and isinstance(source.input.type, ShapedType):
        return tensor.Dim(source.input, new[op.dim])
    return tensor.Extract(new[op.shape], [new[op.dim]])


@lowerings.on(shape.Rank)
def lower_rank(op: shape.Rank, new: Converter) -> Replacement:
    return tensor.Dim(new[op.shape], arith.index(new, 0))


@lowerings.on(shape.ToExtentTensor)
def lower_to_extent_tensor(op: shape.ToExtentTensor, new: Converter) -> Replacement:
    return tensor.Cast(new[op.input], type=op.type)
