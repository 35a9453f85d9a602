"""--convert-scf-to-emitc. Results and carried values become variables."""

from __future__ import annotations

from pyopt.dialects import emitc, scf
from pyopt.hints import Sequence
from pyopt.ir import I1, Block, Operation, Region, Type, Value
from pyopt.passes.convert.emitc.base import SIZE, LowerToC, cast
from pyopt.passes.convert.emitc.signs import SignedLoops
from pyopt.rewrite import Converter, PatternSet, Replacement, Target, convert

lowerings = PatternSet()


class ConvertSCFToEmitC(LowerToC, name="convert-scf-to-emitc"):
    """Turn loops and conditionals into C statements."""

    display_name = "SCFToEmitC"
    lowerings = lowerings
    illegal = (scf.For, scf.If, scf.IndexSwitch, scf.While)

    def target(self) -> Target:
        return super().target().legal(Operation)

    def run(self, op: Operation) -> None:
        signed = SignedLoops(op, trusts_callers=True)
        convert(op, lowerings, self.target(), self.types(), options=signed)


def _can_hold(new: Converter, types: Sequence[Type]) -> bool:
    return all(map(emitc.is_plain, new.types(types)))


def _variables(new: Converter, types: Sequence[Type]) -> list[Value]:
    unset = emitc.OpaqueAttr("")
    return [new.emit(emitc.Variable(unset, type=emitc.LValueType(t))) for t in new.types(types)]


def _assign(new: Converter, variables: Sequence[Value], values: Sequence[Value]) -> None:
    for variable, value in zip(variables, new.all(values)):
        new.insert(emitc.Assign(variable, value))


def _load(new: Converter, variables: Sequence[Value]) -> list[Value]:
    return [new.emit(emitc.Load(variable)) for variable in variables]


def _move(
    new: Converter, source: Region, target: Block, arguments: Sequence[Value], results: list[Value]
) -> None:
    """Moves the ops of `source` to the end of `target`, and assigns what they yield."""
    last = source.entry.terminator
    new.inline_block(source.entry, target, arguments)
    with new.before(last):
        _assign(new, results, last.operands)
        new.insert(emitc.Yield())
    new.erase(last)


@lowerings.on(scf.For)
def lower_for(op: scf.For, new: Converter) -> Replacement:
    if op.unsigned_cmp or not _can_hold(new, op.types):
        return None
    bounds = new.all(op.operands[:3])
    variables = _variables(new, op.types)
    _assign(new, variables, op.init_args)
    type = bounds[0].type
    assert isinstance(new.options, SignedLoops)
    if type is SIZE and op in new.options:
        bounds = [cast(new, bound, emitc.PointerDifferenceType()) for bound in bounds]
    loop = new.insert(emitc.For(bounds[0], bounds[1], bounds[2]))
    with new.guard():
        body = new.add_block(loop.body, [bounds[0].type])
        arguments = [cast(new, body.arguments[0], type), *_load(new, variables)]
        _move(new, op.region, body, arguments, variables)
    return _load(new, variables)


@lowerings.on(scf.If, scf.IndexSwitch)
def lower_choice(op: scf.If | scf.IndexSwitch, new: Converter) -> Replacement:
    if not _can_hold(new, op.types):
        return None
    selector = new[op.operands[0]]
    variables = _variables(new, op.types)
    if isinstance(op, scf.If):
        choice: emitc.If | emitc.Switch = emitc.If(selector)
    else:
        choice = emitc.Switch(selector, op.cases, Region(), [Region() for _ in op.cases])
    new.insert(choice)
    for source, target in zip(op.regions, choice.regions):
        if not source.is_empty:
            _move(new, source, target.add_block(), [], variables)
    return _load(new, variables)


@lowerings.on(scf.While)
def lower_while(op: scf.While, new: Converter) -> Replacement:
    before, after = [region.entry for region in op.regions]
    if not _can_hold(new, [*op.operand_types, *op.types]):
        return None
    results, carried = _variables(new, op.types), []
    for init in op.operands:
        carried += _variables(new, [init.type])
        _assign(new, carried[-1:], [init])
    goes_on = _variables(new, [I1])
    only_restarts = after.first is after.last and after.terminator.operands == op.operands
    loop, test = new.insert(emitc.Do()), before.terminator
    with new.guard():
        body = new.add_block(loop.body)
        new.inline_block(before, body, _load(new, carried))
        condition, *forwarded = new.all(test.operands)
        _assign(new, results + goes_on, [*forwarded, condition])
        if not only_restarts:
            then = new.insert(emitc.If(condition)).then_region.add_block()
            _move(new, after.region, then, forwarded, carried)
        new.erase(test)
        new.add_block(loop.condition)
        expression = new.insert(emitc.Expression(goes_on, type=I1))
        new.insert(emitc.Yield(expression.result))
        inner = new.add_block(expression.body, expression.operand_types)
        new.insert(emitc.Yield(*_load(new, inner.arguments)))
    return _load(new, results)
