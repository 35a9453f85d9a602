"""Lowers branches, loops and scatters to scf, and variables to ml_program."""

from __future__ import annotations

from pyopt.dialects import arith, ml_program, scf, tensor, tosa
from pyopt.hints import Sequence
from pyopt.ir import INDEX, Block, Region, SymbolRefAttr, Type, Value
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement

to_scf = PatternSet()
to_ml_program = PatternSet()


def _truth(b: Builder, condition: Value) -> Value:
    return b.emit(tensor.Extract(condition, [arith.index(b, 0) for _ in condition.type.shape]))


def _cast_all(b: Builder, values: Sequence[Value], types: Sequence[Type]) -> list[Value]:
    """The types at the two ends of an edge need only be compatible in tosa."""
    return [tensor.cast_to(b, value, type) for value, type in zip(values, types)]


def _move(new: Converter, region: Region, block: Block, arguments: Sequence[Value]) -> list[Value]:
    """Moves the ops of `region` to the end of `block`, and returns what they yield."""
    body, end = region.entry, region.entry.terminator
    for old, value in zip(body.arguments, _cast_all(new, arguments, body.argument_types)):
        old.replace_uses(value)
    for op in body.ops_without_terminator:
        new.move(op, block)
    return end.operands


@to_scf.on(tosa.If)
def lower_if(op: tosa.If, new: Converter) -> Replacement:
    if not op.condition.type.has_rank:
        return None
    branch = new.insert(scf.If(_truth(new, op.condition), types=op.types))
    if not op.results:
        branch.add_else()
    for region, target in zip(op.regions, branch.regions):
        if not op.results:
            target.entry.terminator.erase()
        with new.at_end(target.entry):
            values = _move(new, region, target.entry, op.inputs)
            new.insert(scf.Yield(_cast_all(new, values, op.types)))
    return branch.results


@to_scf.on(tosa.While)
def lower_while(op: tosa.While, new: Converter) -> Replacement:
    if not op.cond_graph.entry.terminator.operand_types[0].has_rank:
        return None
    types = op.body_graph.entry.argument_types
    loop = new.insert(scf.While(_cast_all(new, op.inputs, types), types=types))
    before, after = loop.before.entry, loop.after.entry
    with new.at_end(before):
        [condition] = _move(new, op.cond_graph, before, before.arguments)
        new.insert(scf.Condition(_truth(new, condition), before.arguments))
    with new.at_end(after):
        values = _move(new, op.body_graph, after, after.arguments)
        new.insert(scf.Yield(_cast_all(new, values, types)))
    return _cast_all(new, loop.results, op.types)


@to_scf.on(tosa.Scatter)
def lower_scatter(op: tosa.Scatter, new: Converter) -> Replacement:
    def copy_row(place: list[Value], carried: list[Value]) -> list[Value]:
        row = new.emit(arith.IndexCast(new.emit(tensor.Extract(op.indices, place)), type=INDEX))
        box = [one, one, channels], [one] * 3
        part = new.emit(tensor.ExtractSlice.of(op.input, [*place, zero], *box))
        return [new.emit(tensor.InsertSlice.of(part, carried[0], [place[0], row, zero], *box))]

    if not all(type.has_rank for type in op.operand_types):
        return None
    batch, rows, channels = (tensor.dim(new, op.input, dim) for dim in range(3))
    zero, one = arith.index(new, 0), arith.index(new, 1)
    [result] = scf.loop_nest(new, [(zero, batch, one), (zero, rows, one)], copy_row, [op.values])
    return tensor.cast_to(new, result, op.type)


@to_ml_program.on(tosa.Variable)
def lower_variable(op: tosa.Variable, new: Converter) -> Replacement:
    return ml_program.Global(op.sym_name, op.value_type, True, op.initial_value, "private")


@to_ml_program.on(tosa.VariableRead)
def lower_read(op: tosa.VariableRead, new: Converter) -> Replacement:
    return ml_program.GlobalLoad(SymbolRefAttr(op.variable), type=op.type)


@to_ml_program.on(tosa.VariableWrite)
def lower_write(op: tosa.VariableWrite, new: Converter) -> Replacement:
    return ml_program.GlobalStore(SymbolRefAttr(op.variable), op.input)
