"""--convert-func-to-spirv, --convert-cf-to-spirv and --convert-scf-to-spirv.

What a region of scf yields goes through variables.
"""

from __future__ import annotations

from pyopt.dialects import cf, func, scf, spirv
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import Block, FunctionType, Operation, Region, Type, Value, unsigned
from pyopt.passes.convert.spirv import arith, index, memref
from pyopt.passes.convert.spirv.base import Emulating, Kind, LowerToSpirv, emit, has, insert
from pyopt.rewrite import Converter, PatternSet, Replacement

functions = PatternSet()
branches = PatternSet()
structures = PatternSet()


class ConvertFuncToSPIRVPass(Emulating, name="convert-func-to-spirv"):
    """Turn functions with at most one result into SPIR-V."""

    lowerings = functions
    folds_casts = True


class ConvertControlFlowToSPIRVPass(Emulating, name="convert-cf-to-spirv"):
    """Turn branches into SPIR-V."""

    lowerings = branches
    folds_casts = True


class SCFToSPIRV(LowerToSpirv, name="convert-scf-to-spirv"):
    """Turn loops and conditionals, and the arithmetic and functions around them, into SPIR-V."""

    lowerings = structures | functions | arith.lowerings | memref.lowerings | index.lowerings
    folds_casts = True


@functions.on(func.Func)
def lower_function(op: Function, new: Converter) -> spirv.Func:
    new.require(len(op.result_types) <= 1)
    type = FunctionType(new.types(op.argument_types), new.types(op.result_types))
    for block in op.function_body.blocks:
        new.types(block.argument_types)
    attrs = {name: value for name, value in op.attrs.items() if name != "function_type"}
    function = new.insert(spirv.Func(op.symbol, type, frozenset(), attrs=attrs))
    function.body.take_blocks(op.function_body)
    new.convert_region(function.body)
    return function


@functions.on(func.Return)
def lower_return(op: Operation, new: Converter) -> Replacement:
    new.require(len(op.uses) <= 1)
    if op.uses:
        return insert(new, spirv.ReturnValue, new[op.operands[0]])
    return insert(new, spirv.Return)


@functions.on(func.Call)
def lower_call(op: func.Call, new: Converter) -> Replacement:
    new.require(len(op.results) <= 1)
    arguments = new.all(op.operands)
    return insert(new, spirv.FunctionCall, op.callee, arguments, types=new.types(op.types))


@branches.on(cf.Branch, cf.CondBranch)
def lower_branch(op: cf.Branch | cf.CondBranch, new: Converter) -> Replacement:
    if isinstance(op, cf.Branch):
        branch = insert(new, spirv.Branch, op.dest, new.all(op.operands))
    else:
        passed = new.all(op.true_dest_operands), new.all(op.false_dest_operands)
        targets = op.true_dest, op.false_dest
        branch = insert(new, spirv.BranchConditional, new[op.condition], *targets, *passed)
    for block in op.successors:
        new.convert_block(block)
    return branch


def _construct(new: Converter, kind: Kind, held: Sequence[Type]) -> tuple[Operation, Block, Block]:
    """A loop or a selection, with its first and last blocks."""
    new.require(has(new, *[need for type in new.types(held) for need in spirv.type_needs(type)]))
    construct = insert(new, kind, control=frozenset(), types=[])
    body = construct.regions[0]
    first, last = body.add_block(), body.add_block()
    with new.at_end(last):
        new.insert(spirv.Merge())
    return construct, first, last


def _variables(
    new: Converter, construct: Operation, types: Sequence[Type]
) -> tuple[list[Value], list[Value]]:
    """Variables before `construct`, and what they hold after it."""
    variables, values = [], []
    for type in new.types(types):
        with new.before(construct):
            variables.append(
                emit(new, spirv.Variable, "Function", type=spirv.PointerType(type, "Function"))
            )
        with new.after(construct):
            values.append(emit(new, spirv.Load, variables[-1]))
    return variables, values


def _store(new: Converter, variables: Sequence[Value], values: Sequence[Value]) -> None:
    for variable, value in zip(variables, values):
        insert(new, spirv.Store, variable, value)


def _move(new: Converter, source: Region, before: Block) -> tuple[Block, list[Value]]:
    """Moves the one block of `source`, and goes to its end. Returns it, and what it yielded."""
    block = source.entry
    last = block.terminator
    before.region.take_blocks(source, before)
    new.block, new.anchor = block, None
    new.erase(last)
    return block, new.all(last.operands)


def _surely_runs(op: scf.For) -> bool:
    first, limit = op.lower_bound.const, op.upper_bound.const
    if not isinstance(first, int) or not isinstance(limit, int):
        return False
    return unsigned(first, 64) < unsigned(limit, 64) if op.unsigned_cmp else first < limit


@structures.on(scf.For)
def lower_for(op: scf.For, new: Converter) -> Replacement:
    first, limit, step, *inits = new.all(op.operands)
    loop, entry, merge = _construct(new, spirv.Loop, op.operand_types)
    variables, results = _variables(new, loop, op.types)
    with new.before(loop):
        for result, variable, init in zip(op.results, variables, inits):
            if result.is_used and not _surely_runs(op):
                insert(new, spirv.Store, variable, init)
    with new.guard():
        header = new.add_block(merge.region, [value.type for value in (first, *inits)], merge)
        counter, body = header.arguments[0], op.region.entry
        goes_on = emit(new, spirv.ULessThan if op.unsigned_cmp else spirv.SLessThan, counter, limit)
        insert(new, spirv.BranchConditional, goes_on, body, merge)
        for old, value in zip(body.arguments, header.arguments):
            new.replace_uses(old, value)
        new.convert_block(body, [[] for _ in body.arguments])
        yielded = _move(new, op.region, merge)[1]
        _store(new, variables, yielded)
        insert(new, spirv.Branch, header, [emit(new, spirv.IAdd, counter, step), *yielded])
    with new.at_end(entry):
        insert(new, spirv.Branch, header, [first, *inits])
    return results


@structures.on(scf.If)
def lower_if(op: scf.If, new: Converter) -> Replacement:
    condition = new[op.condition]
    selection, header, merge = _construct(new, spirv.Selection, op.types)
    variables, results = _variables(new, selection, op.types)
    yes, no = [merge if region.is_empty else region.entry for region in op.regions]
    with new.at_end(header):
        insert(new, spirv.BranchConditional, condition, yes, no)
        for region in op.regions:
            if not region.is_empty:
                _store(new, variables, _move(new, region, merge)[1])
                insert(new, spirv.Branch, merge)
    return results


@structures.on(scf.While)
def lower_while(op: scf.While, new: Converter) -> Replacement:
    inits, after = new.all(op.operands), op.after.entry
    loop, entry, merge = _construct(new, spirv.Loop, [*op.operand_types, *op.types])
    variables, results = _variables(new, loop, op.types)
    for region in op.regions:
        new.convert_region(region)
    with new.at_end(entry):
        insert(new, spirv.Branch, op.before.entry, inits)
        header, (goes_on, *forwarded) = _move(new, op.before, merge)
        _store(new, variables, forwarded)
        insert(new, spirv.BranchConditional, goes_on, after, merge, forwarded)
        yielded = _move(new, op.after, merge)[1]
        insert(new, spirv.Branch, header, yielded)
    return results
