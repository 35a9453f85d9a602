"""C interfaces: twins of functions that take descriptors, and return structs, through pointers."""

from __future__ import annotations

from pyopt.dialects import func, llvm
from pyopt.ir import UNIT, Attribute, BaseMemRefType, Operation, Type, Value
from pyopt.passes.convert.llvm.descriptors import pack_descriptor, unpack_descriptor
from pyopt.passes.convert.llvm.emit import index_constant, spill
from pyopt.passes.convert.llvm.runtime import call
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder

EMIT_C_INTERFACE = "llvm.emit_c_interface"
C_INTERFACE_PREFIX = "_mlir_ciface_"


class RequestCWrappers(Pass, name="llvm-request-c-wrappers"):
    """Give every function a C interface.

    Marks a function so that --convert-func-to-llvm gives it a C interface.
    """

    anchor = "func.func"
    display_name = "LLVMRequestCWrappersPass"

    def run(self, op: Operation) -> None:
        op.set_attr(EMIT_C_INTERFACE, UNIT)


def add_c_interface(
    old: func.Func, function: llvm.Func, attrs: dict[str, Attribute], types: LLVMTypes
) -> None:
    """Adds the twin of `function`, which is `old` lowered. One of them calls the other."""
    result = function.function_type.result
    returns_struct = isinstance(result, llvm.StructType)
    converted = types.convert_all(old.argument_types) or []
    inputs: list[Type] = [llvm.PTR] * returns_struct
    for type, new_type in zip(old.argument_types, converted):
        inputs.append(llvm.PTR if isinstance(type, BaseMemRefType) else new_type)
    signature = llvm.FunctionType(llvm.VOID if returns_struct else result, tuple(inputs))
    b = Builder(old)
    twin = b.insert(llvm.Func(C_INTERFACE_PREFIX + old.sym_name, signature, attrs=attrs))
    twin.set_argument_attrs([*[{}] * returns_struct, *old.argument_attrs()])
    if not returns_struct:
        twin.set_result_attrs(old.result_attrs())
    if function.is_declaration:
        function.linkage = "private"
        b.at_end(function.add_entry_block())
        _call_twin(b, function, twin, old, types)
    else:
        b.at_end(twin.add_entry_block())
        _call_from_twin(b, function, twin, old, converted)


def _call_from_twin(
    b: Builder, function: llvm.Func, twin: llvm.Func, old: func.Func, converted: list[Type]
) -> None:
    parameters = list(twin.body.arguments)
    destination = parameters.pop(0) if len(parameters) > len(converted) else None
    arguments: list[Value] = []
    for parameter, type, new_type in zip(parameters, old.argument_types, converted):
        if isinstance(type, BaseMemRefType):
            arguments += unpack_descriptor(b, b.emit(llvm.Load(parameter, type=new_type)))
        else:
            arguments.append(parameter)
    results = call(b, function.sym_name, arguments, function.function_type.result).results
    if destination is not None:
        b.insert(llvm.Store(results[0], destination))
    b.insert(llvm.Return.create(() if destination else results))


def _call_twin(
    b: Builder, function: llvm.Func, twin: llvm.Func, old: func.Func, types: LLVMTypes
) -> None:
    result = function.function_type.result
    arguments: list[Value] = []
    if isinstance(result, llvm.StructType):
        one = index_constant(b, 1, types.index)
        arguments.append(b.emit(llvm.Alloca(one, elem_type=result, type=llvm.PTR)))
    parameters = iter(function.body.arguments)
    for type, new_type in zip(old.argument_types, types.convert_all(old.argument_types) or []):
        values = [next(parameters) for _ in types.argument_types(type, False) or []]
        if isinstance(type, BaseMemRefType):
            values = [spill(b, pack_descriptor(b, new_type, values), types.index)]
        arguments += values
    results = call(b, twin.sym_name, arguments, twin.function_type.result).results
    if isinstance(result, llvm.StructType):
        results = (b.emit(llvm.Load(arguments[0], type=result)),)
    b.insert(llvm.Return.create(results))
