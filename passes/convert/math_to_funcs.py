"""--convert-math-to-funcs."""

from __future__ import annotations

from pyopt.dialects import func, math
from pyopt.dialects.llvm import enums
from pyopt.hints import Callable
from pyopt.ir import (
    SYMBOL_TABLE,
    FunctionType,
    IntegerType,
    Operation,
    SymbolTables,
    VectorType,
)
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, Target, convert
from pyopt.transforms.building.terms import Term
from pyopt.transforms.building.vectors import by_elements
from pyopt.transforms.numbers import routines

_BODIES: dict[type[Operation], Callable[..., None]] = {
    math.IPowI: routines.integer_power,
    math.FPowI: routines.float_power,
    math.CountLeadingZeros: routines.leading_zeros,
}


class ConvertMathToFuncs(
    Pass,
    name="convert-math-to-funcs",
    consumes="math.fpowi math.ipowi",
    produces="arith cf func scf vector",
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
        for each in op.walk():  # even for those that will fold
            if type(each) in _BODIES and self._is_wanted(each):
                self._function_for(each)
        target = Target().legal("arith", "cf", "func", "scf", "vector")
        convert(op, lowerings, target.legal_if(lambda each: not self._is_lowered(each), *_BODIES))

    def _is_wanted(self, op: Operation) -> bool:
        last = op.operand_types[-1].element_type
        if not isinstance(last, IntegerType):
            return False
        if isinstance(op, math.FPowI):
            return last.width >= self.min_width_of_fpowi_exponent
        return isinstance(op, math.IPowI) or self.convert_ctlz

    def _is_lowered(self, op: Operation) -> bool:
        type = op.type
        is_unrollable = isinstance(type, VectorType) and not type.is_scalable
        return self._is_wanted(op) and (is_unrollable or type is type.element_type)

    def _lower(self, op: Operation, rw: Rewriter) -> Replacement:
        name, type = self._function_for(op), op.type.element_type
        if not isinstance(op.type, VectorType):
            return func.Call(name, op.operands, type=type)
        return by_elements(rw, op, op.operands, lambda xs: func.Call(name, xs, type=type))

    def _function_for(self, op: Operation) -> str:
        inputs = [type.element_type for type in op.operand_types]
        name = "_".join(["__mlir", op.name.replace(".", "_"), *map(str, dict.fromkeys(inputs))])
        module = op.enclosing_with_trait(SYMBOL_TABLE)
        assert module is not None
        table = self._symbols.table(module)
        if table.get(name) is None:
            b = Builder(location=op.location)
            b.at_end(module.regions[0].entry)
            linkage = {"llvm.linkage": enums.linkage.to_attribute("linkonce_odr")}
            signature = FunctionType(inputs, inputs[:1])
            function = b.insert(func.Func(name, signature, "private", attrs=linkage))
            table.add(function)
            b.at_end(function.add_entry_block())
            _BODIES[type(op)](*[Term(b, argument) for argument in function.body.arguments])
        return name
