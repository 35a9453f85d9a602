"""--convert-complex-to-llvm. A complex number becomes a struct of its two parts."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import complex, llvm
from pyopt.hints import TypeAlias
from pyopt.ir import Value
from pyopt.passes.convert.llvm.base import LowerToLLVM, options_of
from pyopt.passes.convert.llvm.elementwise import fastmath_attrs, splat_constant
from pyopt.passes.convert.llvm.emit import empty_aggregate, pack_struct
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement, Target

lowerings = PatternSet()

_Parts: TypeAlias = "tuple[Value, Value]"


class _Arithmetic:
    """Inserts float ops with the fast-math flags of the op being lowered."""

    def __init__(self, new: Converter, fastmath: frozenset[str]) -> None:
        self.new = new
        self.attrs = fastmath_attrs(fastmath)

    def __call__(self, kind: type[Op], *operands: Value) -> Value:
        return self.new.emit(kind.create(operands, (operands[0].type,), self.attrs))

    def products(self, kind: type[Op], first: _Parts, second: _Parts) -> Value:
        """The sum or difference of two products."""
        return self(kind, self(llvm.FMul, *first), self(llvm.FMul, *second))

    def test(self, predicate: str, lhs: Value, rhs: Value) -> Value:
        return self.new.emit(llvm.FCmp(predicate, lhs, rhs))

    def both(self, lhs: Value, rhs: Value) -> Value:
        return self.new.emit(llvm.And(lhs, rhs))

    def either(self, lhs: Value, rhs: Value) -> Value:
        return self.new.emit(llvm.Or(lhs, rhs))

    def with_sign(self, magnitude: Value, sign: Value) -> Value:
        return self.new.emit(llvm.CopySign(magnitude, sign))

    def choose(self, condition: Value, true: _Parts, false: _Parts) -> _Parts:
        real = self.new.emit(llvm.Select(condition, true[0], false[0]))
        return real, self.new.emit(llvm.Select(condition, true[1], false[1]))


def _part(new: Converter, number: Value, position: int) -> Value:
    return new.emit(llvm.ExtractValue(new[number], (position,)))


def _parts(new: Converter, number: Value) -> _Parts:
    return _part(new, number, 0), _part(new, number, 1)


@lowerings.on(complex.Constant)
def lower_constant(op: complex.Constant, new: Converter) -> Replacement:
    return llvm.Constant.create((), (new.type(op.type),), op.attr_table)


@lowerings.on(complex.Create)
def lower_create(op: complex.Create, new: Converter) -> Replacement:
    return pack_struct(new, new.type(op.type), new.all(op.operands))


@lowerings.on(complex.Re, complex.Im)
def lower_part(op: complex.Measure, new: Converter) -> Replacement:
    return _part(new, op.complex, int(isinstance(op, complex.Im)))


@lowerings.on(complex.Abs)
def lower_abs(op: complex.Abs, new: Converter) -> Replacement:
    a, b = _parts(new, op.complex)
    return llvm.Sqrt(_Arithmetic(new, op.fastmath).products(llvm.FAdd, (a, a), (b, b)))


@lowerings.on(complex.Add, complex.Sub, complex.Mul, complex.Div)
def lower_binary(op: complex.Binary, new: Converter) -> Replacement:
    """Combines a + bi with c + di."""
    f, (a, b), (c, d) = _Arithmetic(new, op.fastmath), _parts(new, op.lhs), _parts(new, op.rhs)
    result = empty_aggregate(new, new.type(op.type))
    if isinstance(op, complex.Mul):
        parts = f.products(llvm.FSub, (c, a), (d, b)), f.products(llvm.FAdd, (b, c), (a, d))
    elif isinstance(op, complex.Div):
        is_careful = options_of(new, ConvertComplexToLLVM).complex_range == "improved"
        parts = (_careful_quotient if is_careful else _quotient)(f, a, b, c, d)
    else:
        kind = llvm.FAdd if isinstance(op, complex.Add) else llvm.FSub
        parts = f(kind, a, c), f(kind, b, d)
    for position, part in enumerate(parts):
        result = new.emit(llvm.InsertValue(result, part, (position,)))
    return result


def _quotient(f: _Arithmetic, a: Value, b: Value, c: Value, d: Value) -> _Parts:
    norm = f.products(llvm.FAdd, (c, c), (d, d))
    real, imaginary = f.products(llvm.FAdd, (a, c), (b, d)), f.products(llvm.FSub, (b, c), (a, d))
    return f(llvm.FDiv, real, norm), f(llvm.FDiv, imaginary, norm)


def _scaled_quotients(
    f: _Arithmetic, a: Value, b: Value, c: Value, d: Value
) -> tuple[_Parts, _Parts]:
    """Smith's method, which avoids squares: the quotient for |c| < |d|, and that for the rest."""
    ratio = f(llvm.FDiv, c, d)
    norm = f(llvm.FAdd, d, f(llvm.FMul, ratio, c))
    steep = (
        f(llvm.FDiv, f(llvm.FAdd, f(llvm.FMul, a, ratio), b), norm),
        f(llvm.FDiv, f(llvm.FSub, f(llvm.FMul, b, ratio), a), norm),
    )
    ratio = f(llvm.FDiv, d, c)
    norm = f(llvm.FAdd, c, f(llvm.FMul, ratio, d))
    return steep, (
        f(llvm.FDiv, f(llvm.FAdd, a, f(llvm.FMul, b, ratio)), norm),
        f(llvm.FDiv, f(llvm.FSub, b, f(llvm.FMul, a, ratio)), norm),
    )


def _careful_quotient(f: _Arithmetic, a: Value, b: Value, c: Value, d: Value) -> _Parts:
    """Smith's method, and where that gives NaNs, C's results for zeros and infinities."""
    steep, flat = _scaled_quotients(f, a, b, c, d)

    zero = splat_constant(f.new, 0.0, a.type)
    c_size = f(llvm.FAbs, c)
    c_is_zero = f.test("oeq", c_size, zero)
    d_size = f(llvm.FAbs, d)
    d_is_zero = f.test("oeq", d_size, zero)
    has_number = f.either(f.test("ord", a, zero), f.test("ord", b, zero))
    is_by_zero = f.both(has_number, f.both(c_is_zero, d_is_zero))
    infinity = splat_constant(f.new, float("inf"), a.type)
    signed_infinity = f.with_sign(infinity, c)
    by_zero = f(llvm.FMul, signed_infinity, a), f(llvm.FMul, signed_infinity, b)

    divisor_is_finite = f.both(f.test("one", c_size, infinity), f.test("one", d_size, infinity))
    a_size = f(llvm.FAbs, a)
    a_is_infinite = f.test("oeq", a_size, infinity)
    b_size = f(llvm.FAbs, b)
    b_is_infinite = f.test("oeq", b_size, infinity)
    is_of_infinity = f.both(f.either(a_is_infinite, b_is_infinite), divisor_is_finite)
    one = splat_constant(f.new, 1.0, a.type)

    def direction(is_infinite: Value, part: Value) -> Value:
        return f.with_sign(f.new.emit(llvm.Select(is_infinite, one, zero)), part)

    x, y = direction(a_is_infinite, a), direction(b_is_infinite, b)
    real = f(llvm.FMul, infinity, f.products(llvm.FAdd, (x, c), (y, d)))
    cross = f(llvm.FMul, x, d)
    of_infinity = real, f(llvm.FMul, infinity, f(llvm.FSub, f(llvm.FMul, y, c), cross))

    dividend_is_finite = f.both(f.test("one", a_size, infinity), f.test("one", b_size, infinity))
    c_is_infinite, d_is_infinite = f.test("oeq", c_size, infinity), f.test("oeq", d_size, infinity)
    is_by_infinity = f.both(dividend_is_finite, f.either(c_is_infinite, d_is_infinite))
    x, y = direction(c_is_infinite, c), direction(d_is_infinite, d)
    by_infinity = (
        f(llvm.FMul, zero, f.products(llvm.FAdd, (a, x), (b, y))),
        f(llvm.FMul, zero, f.products(llvm.FSub, (b, x), (a, y))),
    )

    usual = f.choose(f.test("olt", c_size, d_size), steep, flat)
    special = f.choose(is_by_infinity, by_infinity, usual)
    special = f.choose(is_by_zero, by_zero, f.choose(is_of_infinity, of_infinity, special))
    has_failed = f.both(f.test("uno", usual[0], zero), f.test("uno", usual[1], zero))
    return f.choose(has_failed, special, usual)


class ConvertComplexToLLVM(
    LowerToLLVM, name="convert-complex-to-llvm", consumes="complex", produces="llvm"
):
    """Lower complex arithmetic.

    Lowers complex constants, parts and the four basic operations.
    """

    display_name = "ConvertComplexToLLVMPass"
    complex_range: str = option(
        default="basic",
        choices=("improved", "basic", "none"),
        help="With 'improved', division avoids needless overflow and handles infinities.",
    )
    lowerings = lowerings

    def restrict(self, target: Target) -> None:
        target.illegal("complex")
