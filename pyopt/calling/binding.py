"""Arguments that are given once, before compiling, and so become constants."""

from __future__ import annotations

from pyopt.calling.exports import exported_functions
from pyopt.calling.functions import Signature
from pyopt.calling.scalars import Call
from pyopt.dialects import arith, func, tensor
from pyopt.hints import Any, Mapping
from pyopt.ir import (
    DenseElementsAttr,
    FloatType,
    IndexType,
    IntegerType,
    Operation,
    SymbolTable,
    SymbolTables,
    TensorType,
    Type,
    Value,
)
from pyopt.ir.elements import element_size
from pyopt.ir.symbols import rename_references
from pyopt.rewrite import Builder


def bind_arguments(module: Operation, name: str, values: Mapping[int, Any]) -> None:
    """Takes the arguments at these positions away from the public function `name`."""
    function = next((f for f in exported_functions(module) if f.symbol == name), None)
    if not isinstance(function, func.Func):
        raise ValueError(f"bind names '{name}', which is no public func.func of the module")
    signature, parameters = Signature(function, SymbolTables()), function.body.arguments
    if signature.problem:
        raise TypeError(f"'{name}' cannot be called: {signature.problem}")
    if any(call.callee == name for call in module.find(func.Call)) or module.find(func.Constant):
        original = function.clone()
        original.sym_visibility, original.sym_name = "private", f"{name}_unbound"
        unique = SymbolTable(module).add(Builder(function).insert(original))
        rename_references(module, {name: unique})
    b = Builder(function.body.entry.first)
    for index, value in values.items():
        if index not in range(len(parameters)):
            raise ValueError(f"'{name}' has no argument {index!r} to bind")
        try:
            packed = signature.arguments[index].pack(value, Call())
            parameters[index].replace_uses(_constant(b, parameters[index].type, value, packed))
        except (TypeError, ValueError, OverflowError) as error:
            raise type(error)(f"{signature.subject(index)} {error}") from None
    attrs = [each for index, each in enumerate(function.argument_attrs()) if index not in values]
    function.body.entry.erase_arguments(values)
    function.set_signature(function.body.entry.argument_types, function.result_types)
    function.set_argument_attrs(attrs)


def _constant(b: Builder, type: Type, value: Any, packed: bytes) -> Value:
    if isinstance(type, TensorType):
        dense = DenseElementsAttr(TensorType(value.shape, type.element_type), value.tobytes())
        return tensor.cast_to(b, arith.constant(b, dense), type)
    if isinstance(type, IntegerType | IndexType | FloatType):
        dense = DenseElementsAttr(TensorType((), type), packed[: element_size(type)])
        return arith.constant(b, dense.element_attr(0))
    raise TypeError("cannot be bound: only a ranked tensor or a real number can")
