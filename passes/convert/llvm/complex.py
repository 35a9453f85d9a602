"""--convert-complex-to-llvm. A complex number becomes a struct of its two parts."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import arith, complex, llvm, math
from pyopt.hints import Callable, Self
from pyopt.ir import Float, Operation, Type, Value
from pyopt.passes.convert.llvm.base import LowerToLLVM, options_of
from pyopt.passes.convert.llvm.elementwise import fastmath_attrs, splat_constant
from pyopt.passes.convert.llvm.emit import empty_aggregate, pack_struct
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement, Target
from pyopt.transforms.building.terms import Term
from pyopt.transforms.numbers import complex as formulas

lowerings = PatternSet()

_COUNTERPARTS: dict[Callable[..., Operation], type[Op]] = {
    arith.AddF: llvm.FAdd,
    arith.SubF: llvm.FSub,
    arith.MulF: llvm.FMul,
    arith.DivF: llvm.FDiv,
    arith.MaximumF: llvm.Maximum,
    arith.MinimumF: llvm.Minimum,
    arith.AndI: llvm.And,
    arith.OrI: llvm.Or,
    math.AbsF: llvm.FAbs,
    math.CopySign: llvm.CopySign,
    math.Sqrt: llvm.Sqrt,
}


class _Part(Term):
    """A term that inserts llvm ops."""

    def constant(self, number: float | Float, element: Type | None = None) -> Self:
        return self.of(splat_constant(self.b, float(number), self.element))

    def apply(self, kind: Callable[..., Operation], *others: Term | float) -> Self:
        attrs = fastmath_attrs(self.fastmath) if self.is_float else {}
        operands = [self.value, *map(self.operand, others)]
        return self.emit(_COUNTERPARTS[kind].create(operands, (self.element,), attrs))

    def test(self, predicate: str, other: Term | float) -> Self:
        return self.emit(llvm.FCmp(predicate, self.value, self.operand(other), self.fastmath))

    def select(self, true: Self | float, false: Self) -> Self:
        return false.emit(llvm.Select(self.value, false.operand(true), false.value))


def _part(new: Converter, number: Value, position: int) -> Value:
    return new.emit(llvm.ExtractValue(new[number], (position,)))


def _parts(op: complex.Measure | complex.Binary, new: Converter) -> list[Term]:
    return [_Part(new, _part(new, z, i), op.fastmath) for z in op.operands for i in (0, 1)]


def _range(new: Converter) -> str:
    return options_of(new, ConvertComplexToLLVM).complex_range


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
    x, y = _parts(op, new)
    if _range(new) in formulas.CAREFUL_QUOTIENTS:
        return formulas.hypot(x, y).value
    return (x * x + y * y).strict.apply(math.Sqrt).value


@lowerings.on(complex.Add, complex.Sub, complex.Mul, complex.Div)
def lower_binary(op: complex.Binary, new: Converter) -> Replacement:
    """Combines a + bi with c + di."""
    a, b, c, d = _parts(op, new)
    result = empty_aggregate(new, new.type(op.type))
    if isinstance(op, complex.Mul):
        parts = c * a - d * b, b * c + a * d
    elif isinstance(op, complex.Div):
        parts = formulas.CAREFUL_QUOTIENTS.get(_range(new), formulas.plain_quotient)(a, b, c, d)
    else:
        parts = (a + c, b + d) if isinstance(op, complex.Add) else (a - c, b - d)
    for position, part in enumerate(parts):
        result = new.emit(llvm.InsertValue(result, part.value, (position,)))
    return result


class ConvertComplexToLLVM(
    LowerToLLVM, name="convert-complex-to-llvm", consumes="complex", produces="llvm"
):
    """Lower complex constants, parts and the four basic operations."""

    display_name = "ConvertComplexToLLVMPass"
    complex_range: str = option(
        default="full",
        choices=("full", "improved", "basic", "none"),
        help="With 'improved', division and abs handle infinities and square nothing. "
        "With 'full', division also holds at both ends of the range.",
    )
    lowerings = lowerings

    def restrict(self, target: Target) -> None:
        target.illegal("complex")
