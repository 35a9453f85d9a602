"""--bufferization-lower-deallocations: aliasing is tested at run time, by comparing addresses."""

from __future__ import annotations

from pyopt.dialects import arith, func, memref, scf
from pyopt.dialects.bufferization import Dealloc
from pyopt.hints import Sequence
from pyopt.ir import (
    DYNAMIC,
    FUNCTION,
    I1,
    INDEX,
    SYMBOL_TABLE,
    FunctionType,
    MemRefType,
    Operation,
    SymbolTable,
    Type,
    Value,
)
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, Target, convert

lowerings = PatternSet()


class LowerDeallocations(Pass, name="bufferization-lower-deallocations"):
    """Lower bufferization.dealloc to memref.dealloc under conditions."""

    display_name = "LowerDeallocationsPass"

    def run(self, op: Operation) -> None:
        lower_with_deallocations(op, PatternSet(), Dealloc)


def lower_with_deallocations(
    root: Operation, others: PatternSet, illegal: type[Operation] | str
) -> None:
    """Converts the deallocations in `root`, and what the patterns `others` apply to."""
    helpers: dict[Operation | None, str] = {}  # by symbol table
    if root.name == "builtin.module":
        for dealloc in root.find(Dealloc):
            scope = dealloc.enclosing_with_trait(SYMBOL_TABLE)
            if len(dealloc.memrefs) > 1 and scope is not None and scope not in helpers:
                helpers[scope] = SymbolTable(scope).add(_helper_function(root))
    elif not root.has_trait(FUNCTION):
        raise root.plain_error("root operation must be a builtin.module or a function")
    target = Target().legal("arith", "func", "memref", "scf").illegal(illegal)
    convert(root, lowerings | others, target, options=helpers)


@lowerings.on(Dealloc)
def lower_dealloc(op: Dealloc, new: Converter) -> Replacement:
    buffers, conditions = new.all(op.memrefs), new.all(op.conditions)
    retained = new.all(op.retained)
    if not buffers:
        return [arith.constant(new, 0, I1)] * len(retained)
    if len(buffers) == 1:
        return _free_one(new, buffers[0], conditions[0], retained)
    assert isinstance(new.options, dict)
    helper = new.options.get(op.enclosing_with_trait(SYMBOL_TABLE))
    if helper is None:
        raise op.plain_error(
            "library function required for generic lowering, but cannot be automatically "
            "inserted when operating on functions"
        )
    return _free_many(new, helper, buffers, conditions, retained)


def _address(b: Builder, buffer: Value) -> Value:
    return b.emit(memref.ExtractAlignedPointerAsIndex(buffer))


def _free_if(b: Builder, condition: Value, buffer: Value) -> None:
    with b.at_start(b.insert(scf.If(condition)).then_block):
        b.insert(memref.Dealloc(buffer))


def _free_one(b: Builder, buffer: Value, condition: Value, retained: list[Value]) -> list[Value]:
    if not retained:
        _free_if(b, condition, buffer)
        return []
    address = _address(b, buffer)
    distinct = [b.emit(arith.CmpI("ne", address, _address(b, other))) for other in retained]
    is_free = distinct[0]
    for test in [*distinct[1:], condition]:
        is_free = b.emit(arith.AndI(is_free, test))
    _free_if(b, is_free, buffer)
    true = arith.constant(b, 1, I1)
    return [b.emit(arith.AndI(b.emit(arith.XOrI(test, true)), condition)) for test in distinct]


def _list_type(element: Type) -> MemRefType:
    return MemRefType([DYNAMIC], element)


def _free_many(
    b: Builder, helper: str, buffers: list[Value], conditions: list[Value], retained: list[Value]
) -> list[Value]:
    """Leaves the comparisons to the function `helper`, so that the code is linear in size."""

    def allocate(items: Sequence[Value], element: Type) -> Value:
        return b.emit(memref.Alloc(type=MemRefType([len(items)], element)))

    def unsized(array: Value) -> Value:
        return b.emit(memref.Cast(array, type=_list_type(array.type.element_type)))

    def load(array: Value, position: int) -> Value:
        return b.emit(memref.Load(array, [arith.index(b, position)]))

    inputs = [allocate(buffers, INDEX), allocate(conditions, I1), allocate(retained, INDEX)]
    for array, items in zip(inputs, (buffers, conditions, retained)):
        for position, item in enumerate(items):
            stored = item if item.type is I1 else _address(b, item)
            b.insert(memref.Store(stored, array, [arith.index(b, position)]))
    addresses, flags, kept = map(unsized, inputs)
    frees, owned = allocate(buffers, I1), allocate(retained, I1)
    b.insert(func.Call(helper, [addresses, kept, flags, unsized(frees), unsized(owned)]))
    for position, buffer in enumerate(buffers):
        _free_if(b, load(frees, position), buffer)
    results = [load(owned, position) for position in range(len(retained))]
    for array in (inputs[0], inputs[2], inputs[1], frees, owned):
        b.insert(memref.Dealloc(array))
    return results


def _helper_function(root: Operation) -> func.Func:
    """A function that, given addresses and conditions, says what to free and who owns the rest."""
    types = [_list_type(element) for element in (INDEX, INDEX, I1, I1, I1)]
    function = func.Func("dealloc_helper", FunctionType(types, ()), "private")
    function.location = root.location
    body = function.add_entry_block()
    addresses, kept, flags, frees, owned = body.arguments
    b = Builder(location=root.location)
    b.at_end(body)
    zero, one = arith.index(b, 0), arith.index(b, 1)
    true, false = arith.constant(b, 1, I1), arith.constant(b, 0, I1)
    count, kept_count = b.emit(memref.Dim(addresses, zero)), b.emit(memref.Dim(kept, zero))

    def load(array: Value, index: Value) -> Value:
        return b.emit(memref.Load(array, [index]))

    def yield_still_distinct(loop: scf.For, other: Value, address: Value) -> None:
        differs = b.emit(arith.CmpI("ne", other, address))
        b.insert(scf.Yield([b.emit(arith.AndI(loop.carried_arguments[0], differs))]))

    clearing = b.insert(scf.For(zero, kept_count, one))
    with b.at_start(clearing.body):
        b.insert(memref.Store(false, owned, [clearing.induction_variable]))
    each = b.insert(scf.For(zero, count, one))
    with b.at_start(each.body):
        index = each.induction_variable
        address, flag = load(addresses, index), load(flags, index)
        unretained = b.insert(scf.For(zero, kept_count, one, [true]))
        with b.at_start(unretained.body):
            slot = unretained.induction_variable
            other = load(kept, slot)
            if_same = b.insert(scf.If(b.emit(arith.CmpI("eq", other, address))))
            with b.at_start(if_same.then_block):
                b.insert(memref.Store(b.emit(arith.OrI(load(owned, slot), flag)), owned, [slot]))
            yield_still_distinct(unretained, other, address)
        first = b.insert(scf.For(zero, index, one, unretained.results))
        with b.at_start(first.body):
            yield_still_distinct(first, load(addresses, first.induction_variable), address)
        b.insert(memref.Store(b.emit(arith.AndI(first.results[0], flag)), frees, [index]))
    b.insert(func.Return())
    return function
