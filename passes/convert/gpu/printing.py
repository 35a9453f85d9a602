"""Lowerings of `gpu.printf` and of assertions, for each runtime."""

from __future__ import annotations

from pyopt.dialects import cf, gpu, llvm
from pyopt.hints import Any
from pyopt.ir import (
    F64,
    I8,
    I32,
    I64,
    ArrayAttr,
    FloatType,
    IntegerType,
    Operation,
    StringAttr,
    Value,
)
from pyopt.ir.locations import FileLocation
from pyopt.ir.types import is_unsigned
from pyopt.passes.convert.gpu.base import word
from pyopt.passes.convert.gpu.functions import free_name
from pyopt.passes.convert.llvm.elementwise import splat_constant
from pyopt.passes.convert.llvm.emit import index_constant
from pyopt.passes.convert.llvm.runtime import add_symbol, call, declare_function
from pyopt.passes.convert.llvm.types import llvm_types
from pyopt.rewrite import Converter, Replacement

_PER_CALL = 7  # of the values that HIP's printf is given at once
_CONSTANT_SPACE = 4


def _module(op: Operation) -> gpu.Module:
    module = op.enclosing(gpu.Module)
    if module is None:
        raise op.error("must be in a 'gpu.module'")
    return module


def _string(op: Operation, new: Converter, stem: str, text: str, space: int = 0) -> llvm.Global:
    """The global that holds `text`, made if there is none."""
    module, value = _module(op), StringAttr(text + "\0")
    for known in module.body.ops:
        is_same = isinstance(known, llvm.Global) and known.constant and known.value is value
        if is_same and isinstance(known, llvm.Global) and known.addr_space == space:
            return known
    array = llvm.ArrayType(I8, len(value.value.encode("utf-8", "surrogateescape")))
    made = llvm.Global(array, free_name(module, stem), "internal", value, True, addr_space=space)
    add_symbol(new, made)
    return made


def _start_of(string: llvm.Global, new: Converter) -> Value:
    address = llvm.AddressOf(string.sym_name, type=llvm.PointerType(string.addr_space))
    return new.emit(llvm.gep(new.emit(address), string.global_type, [0, 0]))


def _promoted(value: Value, new: Converter) -> Value:
    """As C passes it to a variadic function."""
    if isinstance(new[value].type, FloatType):
        return new.emit(llvm.FPExt(new[value], type=F64))
    if not isinstance(value.type, IntegerType) or value.type.width >= 32:
        return new[value]
    is_signed = value.type.width > 1 and not is_unsigned(value.type)
    return llvm.resize_integer(new, new[value], I32, is_signed)


def print_with_cuda(op: gpu.Printf, new: Converter) -> Replacement:
    declare_function(new, "vprintf", [llvm.PTR, llvm.PTR], I32)
    format = _start_of(_string(op, new, "printfFormat_", op.format), new)
    values = [_promoted(value, new) for value in op.args]
    record = llvm.StructType(tuple([value.type for value in values]))
    memory = new.emit(llvm.Alloca(index_constant(new, 1, I64), record, type=llvm.PTR))
    for number, value in enumerate(values):
        new.insert(llvm.Store(value, new.emit(llvm.gep(memory, record, [0, number]))))
    call(new, "vprintf", [format, memory], I32)
    return []


def print_with_hip(op: gpu.Printf, new: Converter) -> Replacement:
    """The host is sent the format, and then the values, each as 64 bits."""
    begin, add_values, add_text = [
        f"__ockl_printf_{name}" for name in ("begin", "append_args", "append_string_n")
    ]
    declare_function(new, begin, [I64], I64)
    if op.args:
        declare_function(new, add_values, [I64, I32, *[I64] * _PER_CALL, I32], I64)
    declare_function(new, add_text, [I64, llvm.PTR, I64, I32], I64)
    zero = splat_constant(new, 0, I64)
    message = call(new, begin, [zero], I64).result
    string = _string(op, new, "printfFormat_", op.format)
    assert isinstance(string.global_type, llvm.ArrayType)
    text = [_start_of(string, new), splat_constant(new, string.global_type.size, I64)]
    last, more = word(new, 1), word(new, 0)
    message = call(new, add_text, [message, *text, more if op.args else last], I64).result
    for start in range(0, len(op.args), _PER_CALL):
        group = new.all(op.args[start : start + _PER_CALL])
        arguments = [message, word(new, len(group)), *[_as_bits(value, new) for value in group]]
        arguments += [zero] * (_PER_CALL - len(group))
        arguments.append(more if start + _PER_CALL < len(op.args) else last)
        message = call(new, add_values, arguments, I64).result
    return []


def _as_bits(value: Value, new: Converter) -> Value:
    if isinstance(value.type, FloatType):
        double = value if value.type is F64 else new.emit(llvm.FPExt(value, type=F64))
        return new.emit(llvm.Bitcast(double, type=I64))
    return llvm.resize_integer(new, value, I64, is_signed=False)


def print_with_opencl(op: gpu.Printf, new: Converter) -> Replacement:
    signature = llvm.FunctionType(I32, (llvm.PointerType(_CONSTANT_SPACE),), True)
    _declare(op, new, "printf", signature)
    format = _start_of(_string(op, new, "printfFormat_", op.format, _CONSTANT_SPACE), new)
    values = [format, *new.all(op.args)]
    new.insert(
        llvm.Call(callee="printf", callee_operands=values, var_callee_type=signature, types=[I32])
    )
    return []


def _declare(
    op: Operation, new: Converter, name: str, type: llvm.FunctionType, **more: Any
) -> None:
    if llvm_types(new).symbols.table(_module(op)).get(name) is None:
        add_symbol(new, llvm.Func(name, type, **more))


def assert_with_cuda(op: cf.Assert, new: Converter) -> Replacement:
    signature = llvm.FunctionType(llvm.VOID, (llvm.PTR, llvm.PTR, I32, llvm.PTR, I64))
    _declare(op, new, "__assertfail", signature, passthrough=ArrayAttr([StringAttr("noreturn")]))
    place = op.location.resolved()
    file, line = (
        (place.filename, place.line) if isinstance(place, FileLocation) else ("(unknown)", 0)
    )
    block, rest = new.split_off_start(op), op.block
    failure = new.add_block(block.region, before=rest)
    texts = {"message": op.msg, "file": file, "func": "(unknown)"}
    message, source, function = [
        _start_of(_string(op, new, f"assert_{kind}_", text), new) for kind, text in texts.items()
    ]
    call(
        new,
        "__assertfail",
        [message, source, word(new, line), function, splat_constant(new, 1, I64)],
    )
    new.insert(llvm.Br(rest))
    new.at_end(block)
    return llvm.CondBr(new[op.arg], rest, (), failure)
