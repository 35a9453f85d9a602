"""Lowers the reductions and the Fourier transforms."""

from __future__ import annotations

from math import tau

from pyopt.dialects import arith, index, linalg, math, tensor, tosa
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import as_mixed
from pyopt.ir import BF16, F32, I1, I32, I64, AffineMap, Float, FloatType, TensorType, Type, Value
from pyopt.passes.convert.tosa.common import extreme, is_lowerable, is_unsigned, named
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building import elements as e
from pyopt.transforms.building.tensors import compute_body, empty, generic, update
from pyopt.transforms.building.terms import Term

lowerings = PatternSet()


def _without_axis(op: tosa.Reduction | tosa.ArgMax, new: Converter) -> tuple[Type, list[Value]]:
    """The type of the input less its axis, and the dynamic sizes of that."""
    source = new[op.input]
    dims = [dim for dim in range(source.type.rank) if dim != op.axis]
    type = TensorType([source.type.shape[dim] for dim in dims], source.type.element_type)
    return type, e.sizes_due(new, type, [(source, dim) for dim in dims])


def _start(op: tosa.Reduction, new: Converter) -> int | Float:
    if isinstance(op, tosa.MeetsNaNs):
        return extreme(new, op.input, isinstance(op, tosa.ReduceMax))
    return int(isinstance(op, (tosa.ReduceProduct, tosa.ReduceAll)))


def _combine(op: tosa.Reduction, x: Term, total: Term) -> Term:
    kind = 0 if x.is_float else 1 + is_unsigned(op.input)
    match op:
        case tosa.ReduceMax():
            return x.apply((arith.MaximumF, arith.MaxSI, arith.MaxUI)[kind], total)
        case tosa.ReduceMin():
            return x.apply((arith.MinimumF, arith.MinSI, arith.MinUI)[kind], total)
        case tosa.ReduceSum():
            return x.resize(total.element) + total
        case tosa.ReduceProduct():
            return x * total
    return x & total if isinstance(op, tosa.ReduceAll) else x | total


@lowerings.on(tosa.Reduction)
def lower_reduction(op: tosa.Reduction, new: Converter) -> Replacement:
    element, axis = op.type.element_type, op.axis
    if not is_lowerable(op) or (
        isinstance(op, (tosa.ReduceAll, tosa.ReduceAny)) and element is not I1
    ):
        return None
    type, sizes = _without_axis(op, new)
    is_widened = isinstance(op, tosa.ReduceSum) and element is BF16
    init = e.blank(new, type.with_element_type(F32) if is_widened else type, sizes)
    init = e.fill(new, init, _start(op, new))
    if (
        isinstance(op, tosa.MeetsNaNs)
        and op.nan_mode == "IGNORE"
        and isinstance(element, FloatType)
    ):
        result = _reduce_numbers(op, new, init, sizes, element.format.nan())
    else:
        reduce = new.insert(linalg.Reduce([new[op.input]], [init], [axis]))
        compute_body(new, reduce, lambda x, total: [_combine(op, x, total)])
        result = reduce.result
    if is_widened:
        narrow = e.whole(e.blank(new, type, sizes))
        result = update(new, [e.whole(result)], narrow, lambda x, _: x.resize(element))
    groups = [[dim + (dim > axis)] for dim in range(type.rank)]
    if groups:
        group = groups[min(axis, type.rank - 1)]
        group.append(group[0] + 1)
    kept = TensorType([*type.shape[:axis], 1, *type.shape[axis:]], type.element_type)
    shape = tensor.expanded_sizes(new, result, groups, kept) or []
    result = new.emit(tensor.ExpandShape.of(result, groups, shape, kept))
    return tensor.cast_to(new, result, new.type(op.type))


def _reduce_numbers(
    op: tosa.Reduction, new: Converter, init: Value, sizes: Sequence[Value], nan: Float
) -> Value:
    """Skips NaNs, and gives one only where there is nothing else."""

    def step(x: Term, _: Term, total: Term, only_nans: Term) -> list[Term]:
        combined, is_nan = _combine(op, x, total), x.test("uno", x)
        return [is_nan.select(total, combined), only_nans & is_nan]

    def full(value: Value) -> Value:
        blank = e.blank(new, init.type.with_element_type(value.type), sizes)
        return new.emit(linalg.Fill([value], [blank]))

    inits = [init, full(arith.constant(new, 1, I1))]
    reduce = new.insert(linalg.Reduce([op.input] * 2, inits, [op.axis]))
    compute_body(new, reduce, step)
    nans = full(arith.constant(new, nan, init.type.element_type))
    choices = [reduce.results[1], nans, reduce.result]
    return new.emit(named("select")(choices, [e.blank(new, init.type, sizes)]))


@lowerings.on(tosa.ArgMax)
def lower_argmax(op: tosa.ArgMax, new: Converter) -> Replacement:
    def step(x: Term, place: Term, best: Term) -> list[Term]:
        here = e.position(new, op.axis).convert(place.element)
        if not x.is_float:
            wins = x.test("ugt" if is_unsigned(op.input) else "sgt", best)
        elif op.nan_mode == "IGNORE":
            wins = x.test("ogt", best)
        else:
            wins = x.test("ugt", best) & best.test("ord", best)
        best = wins.select(x, best)
        return [wins.select(here, place), best]

    if not is_lowerable(op):
        return None
    (type, sizes), rank, due = _without_axis(op, new), op.input.type.rank, new.type(op.type)
    places = e.fill(new, e.blank(new, type.with_element_type(due.element_type), sizes), 0)
    bests = e.fill(new, e.blank(new, type, sizes), extreme(new, op.input, True))
    map = AffineMap.identity(rank).drop_result(op.axis)
    places, _ = generic(new, [e.whole(new[op.input])], [(places, map), (bests, map)], step).results
    return tensor.cast_to(new, places, due)


@lowerings.on(tosa.Fourier)
def lower_fourier(op: tosa.Fourier, new: Converter) -> Replacement:
    """Sums over the whole matrix for each frequency."""

    def as_float(size: Term) -> Term:
        bits = size.cast(arith.IndexCastUI, I64 if element.width > 32 else I32)
        return bits.cast(arith.UIToFP, element)

    def step(real: Term, *others: Term) -> list[Term]:
        out_y, out_x, y, x = (e.position(new, loop) for loop in range(1, 5))
        y, x = y.apply(index.Mul, out_y), x.apply(index.Mul, out_x)
        y, x = y.apply(index.RemU, height), x.apply(index.RemU, width)
        y, x = as_float(y), as_float(x)
        angle = turn * (y / periods[0] + x / periods[1])
        if isinstance(op, tosa.FFT2D) and op.inverse:
            angle *= -1
        cos, sin = angle.apply(math.Cos), angle.apply(math.Sin)
        *_, real_sum, imag_sum = others
        if isinstance(op, tosa.RFFT2D):
            cos, sin = real * cos, real * sin
            return [real_sum + cos, imag_sum - sin]
        real, imag = real * cos + others[0] * sin, others[0] * cos - real * sin
        return [real_sum + real, imag_sum + imag]

    if not is_lowerable(op):
        return None
    element, sizes = op.type.element_type, tensor.mixed_sizes(new, op.real)
    if isinstance(op, tosa.RFFT2D):
        one, two = arith.index(new, 1), arith.index(new, 2)
        half = new.fold(arith.DivUI(arith.value_of(new, sizes[2]), two))
        sizes[2] = as_mixed(new.fold(arith.AddI(half, one)))
    inits = [(e.fill(new, empty(new, sizes, element), 0), _of_five(0, 1, 2)) for _ in range(2)]
    height, width = (Term(new, tensor.dim(new, op.real, dim)) for dim in (1, 2))
    turn, periods = e.number(new, tau, element), [as_float(height), as_float(width)]
    sums = generic(new, [(value, _of_five(0, 3, 4)) for value in op.operands], inits, step).results
    return [tensor.cast_to(new, value, type) for value, type in zip(sums, op.types)]


def _of_five(*loops: int) -> AffineMap:
    return AffineMap.projection(5, loops)
