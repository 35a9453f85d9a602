"""Control flow, tuples, and the ops that are refused."""

from __future__ import annotations

from pyopt.dialects import scf, stablehlo
from pyopt.hints import Sequence
from pyopt.ir import Operation, OpTable, TensorType, Value
from pyopt.passes.convert.stablehlo.elements import signless
from pyopt.passes.convert.stablehlo.lowering import Lowering, Rule, refusal

control: OpTable[Rule] = OpTable()


def _carried(new: Lowering, values: Sequence[Value]) -> list[Value]:
    """Tensors of rank 0 cross the bounds of regions as scalars, which need no buffers."""
    return [new[x] if x.type.rank else new.scalar(x).value for x in values]


def _tensors(new: Lowering, carried: Sequence[Value]) -> list[Value]:
    return [x if isinstance(x.type, TensorType) else new.full((), x) for x in carried]


def _require_tensors(op: Operation) -> None:
    for type in op.types:
        if not isinstance(type, TensorType):
            raise refusal(op, f"it carries '{type}', which is not a tensor")


@control.on(stablehlo.While)
def lower_while(op: stablehlo.While, new: Lowering) -> list[Value]:
    _require_tensors(op)
    inits = _carried(new, op.inits)
    loop = new.b.insert(scf.While(inits, types=[init.type for init in inits]))
    with new.b.at_end(loop.before.entry):
        (goes_on,) = _carried(new, new.run(op.cond, _tensors(new, loop.before.arguments)))
        new.b.insert(scf.Condition(goes_on, loop.before.arguments))
    with new.b.at_end(loop.after.entry):
        following = new.run(op.body, _tensors(new, loop.after.arguments))
        new.b.insert(scf.Yield(_carried(new, following)))
    return _tensors(new, loop.results)


@control.on(stablehlo.Choice)
def lower_choice(op: stablehlo.Choice, new: Lowering) -> list[Value]:
    _require_tensors(op)
    chooser = new.scalar(op.operands[0])
    types = [signless(type if type.rank else type.element_type) for type in op.types]

    def branch(index: int) -> list[Value]:
        return _carried(new, new.run(op.regions[index]))

    def choose(index: int) -> list[Value]:
        if index == len(op.regions) - 1:
            return branch(index)
        is_taken = chooser if isinstance(op, stablehlo.If) else chooser.equals(index)
        return new.branch(is_taken.value, lambda: branch(index), lambda: choose(index + 1), types)

    return _tensors(new, choose(0))


@control.on(stablehlo.OptimizationBarrier)
def lower_barrier(op: stablehlo.OptimizationBarrier, new: Lowering) -> Sequence[Value]:
    return op.inputs


@control.on(stablehlo.Tuple)
def lower_tuple(op: stablehlo.Tuple, new: Lowering) -> Value:
    """A tuple stays until its users have taken it apart."""
    return new(stablehlo.Tuple(op.values, type=op.type))


@control.on(stablehlo.GetTupleElement)
def lower_tuple_element(op: stablehlo.GetTupleElement, new: Lowering) -> Value:
    if not isinstance(op.input.producer, stablehlo.Tuple):
        raise refusal(op, "tuples must be taken apart in the function that makes them")
    return op.input.producer.values[op.index]


@control.on(stablehlo.CustomCall)
def lower_custom_call(op: stablehlo.CustomCall, new: Lowering) -> Sequence[Value]:
    if op.target != "Sharding" or op.operand_types != op.types:  # on one device, that does nothing
        raise refusal(op, f"'{op.target}' is a routine of another system")
    return op.inputs


@control.on(stablehlo.Distributed)
def refuse_distributed(op: stablehlo.Distributed, new: Lowering) -> Value:
    raise refusal(op, "it is for several devices")
