"""Fourier transforms, and triangular matrices."""

from __future__ import annotations

from math import isqrt, pi, prod

from pyopt.dialects import arith, math, stablehlo
from pyopt.hints import Callable
from pyopt.ir import F64, AffineMap, ComplexType, OpTable, Value
from pyopt.passes.convert.stablehlo.elements import Element
from pyopt.passes.convert.stablehlo.lowering import Lowering, Rule
from pyopt.passes.convert.stablehlo.movement import counter, reshaped, sliced
from pyopt.passes.convert.stablehlo.products import zero
from pyopt.transforms.arrays.positions import Position, generate, read, replaced, visit, write
from pyopt.transforms.building import tensors
from pyopt.transforms.building.emitter import Number

matrices: OpTable[Rule] = OpTable()


def _less(
    new: Lowering, start: Element, count: Number, term: Callable[[Number], Element]
) -> Element:
    """`start` minus the first `count` terms."""
    rest = new.carry(0, count, 1, [start.value], lambda k, x: [(start.of(x[0]) - term(k)).value])
    return start.of(rest[0])


def _least_factor(number: int) -> int:
    return next((n for n in range(2, isqrt(number) + 1) if number % n == 0), number)


def _transform(new: Lowering, source: Value, dim: int, is_inverse: bool) -> Value:
    """Stockham's algorithm, without scaling: each prime factor joins that many transforms."""
    shape, element = source.type.shape, source.type.element_type
    length, outer, inner = shape[dim], prod(shape[:dim]), prod(shape[dim + 1 :])

    def root(at: Position) -> Value:
        angle = counter(new, at[0], F64) * ((2 if is_inverse else -2) * pi / length)
        return angle.apply(math.Cos).with_imag(angle.apply(math.Sin)).to(element).value

    def join(source: Value, done: int, radix: int) -> Value:
        left = length // (done * radix)

        def twiddle(at: Position) -> Value:
            return read(new, roots, [at[2] * (at[0] * done + at[1]) * left % length])

        parts = reshaped(new, source, [outer, done, radix, left * inner])
        twiddles = generate(new, [radix, done, radix], element, twiddle)
        init = tensors.full(new.b, [outer, radix, done, left * inner], zero(new, element))
        maps = [AffineMap.projection(5, loops) for loops in ([0, 2, 4, 3], [1, 2, 4], range(4))]
        factors = list(zip([parts, twiddles], maps))
        return new.generic(factors, [init], maps[2], lambda x, w, sum: [(sum + x * w).value])[0]

    roots, done = generate(new, [length], element, root), 1
    while done < length:
        radix = _least_factor(length // done)
        source, done = join(source, done, radix), done * radix
    return reshaped(new, source, shape)


def _whole_spectrum(new: Lowering, half: Value, length: int) -> Value:
    """A real signal's, from the first half of each row."""

    def element(at: Position) -> Value:
        x = new.scalar(half, [*at[:-1], new.min(at[-1], length - at[-1])])
        is_given = new(arith.CmpI("sle", *new.values([at[-1], length // 2])))
        return x.of(is_given).select(x, x.conjugate()).value

    return generate(new, [*half.type.shape[:-1], length], half.type.element_type, element)


@matrices.on(stablehlo.Fft)
def lower_fft(op: stablehlo.Fft, new: Lowering) -> Value:
    is_inverse, last = op.kind.startswith("I"), op.type.rank - 1
    values = new.converted(op.input, ComplexType(stablehlo.real_type(op.type)))
    for dim in range(op.type.rank - len(op.lengths), op.type.rank):
        if dim == last and op.kind == "IRFFT":
            values = _whole_spectrum(new, values, op.lengths[-1])
        values = _transform(new, values, dim, is_inverse)
    if not is_inverse:
        return sliced(new, values, [0] * op.type.rank, op.type.shape)

    def scaled(x: Element) -> Value:
        real, count = x.real / prod(op.lengths), prod(op.lengths)
        return (real if op.kind == "IRFFT" else real.with_imag(x.imag / count)).value

    return new.mapped([values], op.type, scaled)


@matrices.on(stablehlo.TriangularSolve)
def lower_triangular_solve(op: stablehlo.TriangularSolve, new: Lowering) -> list[Value]:
    """Substitution. x * a = b is solved as its transpose."""
    size, dim = op.a.type.shape[-1], op.type.rank - (2 if op.left_side else 1)
    is_transposed = (op.transpose_a != "NO_TRANSPOSE") == op.left_side

    def nth(step: Number) -> Number:
        return step if op.lower != is_transposed else size - 1 - step

    def solve(at: Position, x: list[Value]) -> list[Value]:
        def coefficient(step: Number) -> Element:
            row, column = nth(at[dim]), nth(step)
            a = new.scalar(op.a, at[:-2] + ([column, row] if is_transposed else [row, column]))
            return a.conjugate() if op.transpose_a == "ADJOINT" else a

        def known(step: Number) -> Element:
            return coefficient(step) * new.scalar(x[0], replaced(at, dim, nth(step)))

        position = replaced(at, dim, nth(at[dim]))
        rest = _less(new, new.scalar(op.b, position), at[dim], known)
        unknown = rest if op.unit_diagonal else rest / coefficient(at[dim])
        return [write(new, unknown.value, x[0], position)]

    return visit(new, op.type.shape, [new.empty(op.type)], solve)


@matrices.on(stablehlo.Cholesky)
def lower_cholesky(op: stablehlo.Cholesky, new: Lowering) -> list[Value]:
    """Row by row. A matrix that is not positive definite gives NaNs."""

    def factor_row(at: Position, factors: list[Value]) -> list[Value]:
        def place(row: Number, column: Number) -> Position:
            return at[:-1] + ([row, column] if op.lower else [column, row])

        def rest(column: Number, so_far: Value) -> Element:
            def term(k: Number) -> Element:
                left, right = (new.scalar(so_far, place(row, k)) for row in (at[-1], column))
                return left * right.conjugate()

            return _less(new, new.scalar(op.a, place(at[-1], column)), column, term)

        def fill(column: Number, so_far: list[Value]) -> list[Value]:
            entry = rest(column, so_far[0]) / new.scalar(so_far[0], place(column, column))
            return [write(new, entry.value, so_far[0], place(at[-1], column))]

        (filled,) = new.carry(0, at[-1], 1, factors, fill)
        pivot = rest(at[-1], filled).real.apply(math.Sqrt).to(op.type.element_type)
        return [write(new, pivot.value, filled, place(at[-1], at[-1]))]

    zeros = new.full(op.type.shape, zero(new, op.type))
    return visit(new, op.type.shape[:-1], [zeros], factor_row)
