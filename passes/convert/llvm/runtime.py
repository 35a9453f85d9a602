"""Calls to functions outside the module, which are declared on first use."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import I8, SYMBOL_TABLE, DenseElementsAttr, Operation, TensorType, Type, Value
from pyopt.ir.context import current_context
from pyopt.passes.convert.llvm.types import llvm_types
from pyopt.rewrite import Builder, Converter


def _module(new: Converter) -> Operation:
    assert new.block is not None
    inner = new.block.region.op
    module = inner if inner.has_trait(SYMBOL_TABLE) else inner.enclosing_with_trait(SYMBOL_TABLE)
    if module is None:
        raise inner.error("must be in a module, where the functions that it needs can be declared")
    return module


def add_symbol(new: Converter, symbol: Operation) -> str:
    """Puts `symbol` first in the enclosing module. Returns its name, made unique."""
    module = _module(new)
    b = Builder(location=module.location)
    b.at_start(module.regions[0].entry)
    return llvm_types(new).symbols.table(module).add(b.insert(symbol))


def declare_function(
    new: Converter, name: str, inputs: Sequence[Type], result: Type = llvm.VOID
) -> None:
    """Declares `name` unless the module has it already, with the same type."""
    types, signature = llvm_types(new), llvm.FunctionType(result, tuple(inputs))
    existing = types.symbols.table(_module(new)).get(name)
    if existing is None:
        add_symbol(new, llvm.Func(name, signature))
    elif isinstance(existing, llvm.Func) and existing.function_type is not signature:
        raise existing.plain_error(
            f"redefinition of function '{name}' of different type '{existing.function_type}' is "
            "prohibited"
        )
    elif not isinstance(existing, Function):
        raise existing.plain_error(f"redefinition of symbol named '{name}'")


def call(
    b: Builder, callee: str | Value, arguments: Sequence[Value], result: Type = llvm.VOID
) -> Operation:
    """Calls a function by name or through a pointer."""
    types = [] if result is llvm.VOID else [result]
    if isinstance(callee, str):
        return b.insert(llvm.Call(callee=callee, callee_operands=arguments, types=types))
    return b.insert(llvm.Call(callee_operands=[callee, *arguments], types=types))


def call_external(
    new: Converter, name: str, arguments: Sequence[Value], result: Type = llvm.VOID
) -> Operation:
    """Declares `name` if need be, and calls it."""
    declare_function(new, name, [argument.type for argument in arguments], result)
    return call(new, name, arguments, result)


def _string_name(new: Converter, stem: str) -> str:
    """MLIR numbers these with one counter, over all stems, passes and chunks."""
    symbols, context, name = llvm_types(new).symbols.table(_module(new)), current_context(), stem
    while symbols.get(name):
        name = f"{stem}_{context.string_suffix}"
        context.string_suffix += 1
    return name


def print_string(new: Converter, symbol: str, text: str, function: str = "printString") -> None:
    """Passes `text`, kept in a new global named after `symbol`, to a C function."""
    data = text.encode("utf-8", "surrogateescape") + b"\0"
    array = llvm.ArrayType(I8, len(data))
    contents = DenseElementsAttr(TensorType((len(data),), I8), data)
    name = _string_name(new, symbol)
    variable = llvm.Global(
        global_type=array, constant=True, sym_name=name, linkage="private", value=contents
    )
    address = new.emit(llvm.AddressOf(add_symbol(new, variable), type=llvm.PTR))
    call_external(new, function, [new.emit(llvm.gep(address, array, [0]))])
