"""The dialect's types in LLVM IR."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.llvmir import types
from pyopt.llvmir.tables import type_translations
from pyopt.llvmir.text import quoted
from pyopt.llvmir.translator import Translator, UntranslatableError
from pyopt.llvmir.types import IRType


@type_translations.on(llvm.LLVMType)
def translate_keyword_type(type: llvm.LLVMType, t: Translator) -> IRType:
    return types.KEYWORD_TYPES[type.mnemonic]


@type_translations.on(llvm.PointerType)
def translate_pointer_type(type: llvm.PointerType, t: Translator) -> IRType:
    return types.pointer_type(type.address_space)


@type_translations.on(llvm.ArrayType)
def translate_array_type(type: llvm.ArrayType, t: Translator) -> IRType:
    return types.array_type(t.type(type.element), type.size)


@type_translations.on(llvm.FunctionType)
def translate_function_type(type: llvm.FunctionType, t: Translator) -> IRType:
    inputs = [t.type(input).text for input in type.inputs] + ["..."] * type.is_variadic
    return types.other_type(f"{t.type(type.result)} ({', '.join(inputs)})")


@type_translations.on(llvm.TargetExtType)
def translate_target_type(type: llvm.TargetExtType, t: Translator) -> IRType:
    parts = [*map(t.type, type.type_parameters)]
    numbers = [*map(str, type.integer_parameters)]
    text = ", ".join([quoted(type.name), *map(str, parts), *numbers])
    mangled = "_".join([type.name, *[part.mangled for part in parts], *numbers])
    return types.other_type(f"target({text})", f"t{mangled}t")


@type_translations.on(llvm.StructType)
def translate_struct_type(type: llvm.StructType, t: Translator) -> IRType:
    if type.name is None:
        return types.struct_type([*map(t.type, type.fields)], type.is_packed)
    itself = t.types[type] = types.named_struct_type(type.name, None)
    fields = [*map(t.type, type.fields)]
    if any(itself in field.nested() for field in fields):
        raise UntranslatableError(f"LLVM IR has no struct that contains itself, as '{type}' does")
    body = None if type.is_opaque else types.struct_type(fields, type.is_packed)
    t.module.named_types.append(types.named_struct_type(type.name, body))
    return t.module.named_types[-1]
