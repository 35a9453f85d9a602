"""--convert-math-to-funcs."""

from __future__ import annotations

from pyopt.dialects import arith, func, math, scf
from pyopt.hints import Callable
from pyopt.ir import (
    SYMBOL_TABLE,
    FloatType,
    FunctionType,
    IntegerType,
    Operation,
    SymbolTables,
    Value,
    VectorType,
)
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, Target, convert
from pyopt.transforms.vector.limits import piece_positions


def _until_zero(
    b: Builder, bits: Value, state: list[Value], step: Callable[..., list[Value]]
) -> Value:
    """Runs `step(bits, *state)` and shifts `bits` right until none is left; gives `state[0]`."""
    zero, one = [arith.constant(b, number, bits.type) for number in (0, 1)]
    loop = b.insert(scf.While([bits, *state], types=[value.type for value in (bits, *state)]))
    with b.at_end(loop.before.entry):
        current = loop.before.arguments
        b.insert(scf.Condition(b.emit(arith.CmpI("ne", current[0], zero)), current))
    with b.at_end(loop.after.entry):
        current = loop.after.arguments
        b.insert(scf.Yield([b.emit(arith.ShRUI(current[0], one)), *step(*current)]))
    return loop.results[1]


def _power(b: Builder, base: Value, exponent: Value) -> Value:
    """Squares and multiplies. A negative exponent gives 1 divided by the power of its size."""
    is_float = isinstance(base.type, FloatType)
    times = arith.MulF if is_float else arith.MulI
    one, zero = arith.constant(b, 1, base.type), arith.constant(b, 0, exponent.type)

    def step(bits: Value, result: Value, square: Value) -> list[Value]:
        lowest = b.emit(arith.AndI(bits, arith.constant(b, 1, bits.type)))
        is_odd = b.emit(arith.CmpI("ne", lowest, zero))
        result = b.emit(arith.Select(is_odd, b.emit(times(result, square)), result))
        return [result, b.emit(times(square, square))]

    is_negative = b.emit(arith.CmpI("slt", exponent, zero))
    size = b.emit(arith.Select(is_negative, b.emit(arith.SubI(zero, exponent)), exponent))
    power = _until_zero(b, size, [one, base], step)
    if is_float:
        inverse = b.emit(arith.DivF(one, power))
    else:  # the power may have wrapped around, so ask the base
        is_unit = b.emit(arith.CmpI("eq", b.emit(math.AbsI(base)), one))
        inverse = b.emit(arith.Select(is_unit, power, zero))
    return b.emit(arith.Select(is_negative, inverse, power))


def _leading_zeros(b: Builder, number: Value) -> Value:
    width, one = [arith.constant(b, n, number.type) for n in (number.type.width, 1)]
    return _until_zero(b, number, [width], lambda _, count: [b.emit(arith.SubI(count, one))])


_BODIES: dict[type[Operation], Callable[..., Value]] = {
    math.IPowI: _power,
    math.FPowI: _power,
    math.CountLeadingZeros: _leading_zeros,
}


class ConvertMathToFuncs(
    Pass,
    name="convert-math-to-funcs",
    consumes="math.fpowi math.ipowi",
    produces="arith func math scf vector",
):
    """Lower integer powers to calls to functions that it adds."""

    anchor = "builtin.module"
    convert_ctlz: bool = option(default=False, help="Also convert math.ctlz.")
    min_width_of_fpowi_exponent: int = option(
        default=1, minimum=0, help="Leave math.fpowi whose exponent has fewer bits."
    )

    def run(self, op: Operation) -> None:
        self._symbols = SymbolTables()
        lowerings = PatternSet()
        lowerings.on(*_BODIES)(self._lower)
        convert(op, lowerings, Target().legal(Operation).optional(*_BODIES))

    def _is_wanted(self, op: Operation) -> bool:
        last = op.operand_types[-1].element_type
        if not isinstance(last, IntegerType):
            return False
        if isinstance(op, math.FPowI):
            return last.width >= self.min_width_of_fpowi_exponent
        return isinstance(op, math.IPowI) or self.convert_ctlz

    def _lower(self, op: Operation, rw: Rewriter) -> Replacement:
        type = op.type
        is_unrollable = isinstance(type, VectorType) and not type.is_scalable
        if not self._is_wanted(op) or not (is_unrollable or type is type.element_type):
            return None
        name = self._function_for(op)
        if not is_unrollable:
            return func.Call(name, op.operands, type=type)
        from pyopt.dialects import vector

        result = arith.constant(rw, 0, type)
        for position in piece_positions(type.shape, op.location):
            elements = [rw.emit(vector.Extract(value, (), position)) for value in op.operands]
            computed = rw.emit(func.Call(name, elements, type=type.element_type))
            result = rw.emit(vector.Insert(computed, result, (), position))
        return result

    def _function_for(self, op: Operation) -> str:
        inputs = [type.element_type for type in op.operand_types]
        name = "_".join(["__mlir", op.name.replace(".", "_"), *map(str, dict.fromkeys(inputs))])
        module = op.enclosing_with_trait(SYMBOL_TABLE)
        assert module is not None
        table = self._symbols.table(module)
        if table.get(name) is None:
            from pyopt.dialects.llvm import enums

            b = Builder(location=op.location)
            b.at_end(module.regions[0].entry)
            linkage = {"llvm.linkage": enums.linkage.to_attribute("linkonce_odr")}
            signature = FunctionType(inputs, inputs[:1])
            function = b.insert(func.Func(name, signature, "private", attrs=linkage))
            table.add(function)
            b.at_end(function.add_entry_block())
            b.insert(func.Return([_BODIES[type(op)](b, *function.body.arguments)]))
        return name
