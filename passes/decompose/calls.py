"""--decompose-indirect-calls."""

from __future__ import annotations

from pyopt.dialects import arith, cf, func, scf, ub
from pyopt.hints import Sequence
from pyopt.ir import I64, INDEX, DenseArrayAttr, FunctionType, Operation, Region, Type
from pyopt.passes.decompose.forms import is_tensor_function
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.retyping import retype_in_place


class DecomposeIndirectCalls(
    Pass,
    name="decompose-indirect-calls",
    consumes="tensor-functions",
    produces="arith cf func scf tensor",
):
    """Turn indirect calls on tensors into choices among direct ones.

    Bufferization must see what is called. So a function on tensors, as a value, becomes its number
    among those of its type that the module takes as values.
    """

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        for function in op.find(func.Func):
            types = *function.argument_types, *function.result_types
            if function.is_declaration and any(_numbered(type) is not type for type in types):
                raise function.error("cannot be lowered: it takes or returns a function on tensors")
        calls = [(call, call.callee.type) for call in op.find(func.CallIndirect)]
        numbers: dict[Type, dict[str, int]] = {}
        for constant in op.find(func.Constant):
            if is_tensor_function(constant.type):
                known, rw = numbers.setdefault(constant.type, {}), Rewriter(constant)
                rw.replace(constant, arith.index(rw, known.setdefault(constant.value, len(known))))
        for call, type in calls:
            if is_tensor_function(type):
                _choose(call, list(numbers.get(type, ())))
        retype_in_place(op, _numbered)


def _numbered(type: Type) -> Type:
    if not isinstance(type, FunctionType):
        return type
    if is_tensor_function(type):
        return INDEX
    return FunctionType([*map(_numbered, type.inputs)], [*map(_numbered, type.results)])


def _choose(call: func.CallIndirect, names: Sequence[str]) -> None:
    """The first function is the default case."""
    rw, number = Rewriter(call), call.callee
    number.type = INDEX
    is_known = rw.emit(arith.CmpI("ult", number, arith.index(rw, len(names))))
    rw.insert(cf.Assert(is_known, "the function on tensors is not one of this module's"))
    if not names:
        rw.replace(call, [rw.emit(ub.Poison(type=type)) for type in call.types])
        return
    cases, regions = DenseArrayAttr([*range(1, len(names))], I64), [Region() for _ in names]
    choice = rw.insert(
        scf.IndexSwitch.create([number], call.types, {"cases": cases}, regions=regions)
    )
    for name, region in zip(names, regions):
        with rw.at_end(region.add_block()):
            direct = rw.insert(func.Call(name, call.arguments, types=call.types))
            rw.insert(scf.Yield(direct.results))
    rw.replace(call, choice.results)
