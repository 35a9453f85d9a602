"""Moves an op into a function of its own."""

from __future__ import annotations

from pyopt.dialects import arith, func, scf
from pyopt.interfaces.functions import Function
from pyopt.ir import INDEX, FunctionType, Operation, SymbolTable
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal


def outline(op: Operation, name: str, rw: Rewriter) -> tuple[func.Func, func.Call] | Refusal:
    """Leaves an scf.execute_region with the call. `name` gets a suffix if it is taken."""
    home = op.enclosing(Function)
    if len(op.regions) != 1 or home is None or home.parent_op is None:
        return Refusal("it is not an op with one region, in a function")
    symbols = SymbolTable(home.parent_op)
    used = dict.fromkeys(value for each in op.walk(post_order=True) for value in each.operands)
    inputs = [value for value in used if not op.encloses(value.block.parent_op)]
    rw.before(home)
    function = rw.insert(func.Func(name, FunctionType([v.type for v in inputs], op.types)))
    body = function.add_entry_block()
    mapping = dict(zip(inputs, body.arguments))
    for value in inputs:
        if isinstance(value.producer, arith.Constant) and value.type is INDEX:
            rw.at_start(body)
            rw.clone(value.producer, mapping)
    rw.at_end(body)
    rw.insert(func.Return(rw.clone(op, mapping).results))

    rw.before(op)
    wrapper = rw.insert(scf.ExecuteRegion(types=op.types))
    rw.add_block(wrapper.region)
    call = rw.insert(func.Call(symbols.add(function), inputs, types=op.types))
    rw.insert(scf.Yield(call.results))
    rw.replace(op, wrapper.results)
    return function, call
