"""--mlir-to-c-header, and what an object file needs in order to match the header."""

from __future__ import annotations

from pyopt.calling.c_names import Identifiers, comment
from pyopt.calling.c_types import NoCTypeError, Structs, declare, is_array, scalar
from pyopt.calling.exports import exported_functions
from pyopt.dialects import func, llvm
from pyopt.hints import Callable
from pyopt.interfaces.functions import Function
from pyopt.ir import I1, UNIT, Attribute, ComplexType, FunctionType, IntegerType, Operation, Type
from pyopt.ir.types import is_unsigned
from pyopt.passes.convert.llvm.c_interface import C_INTERFACE_PREFIX, EMIT_C_INTERFACE

_WIDTH = 100
_CHANGE_CONVENTION = {"llvm.byval", "llvm.byref", "llvm.sret", "llvm.inalloca", "llvm.inreg"}
_EXTENSIONS = {"llvm.zeroext", "llvm.signext"}
_OPENING = """// Written by pytranslate --mlir-to-c-header.

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif"""
# A label is the symbol as the assembler sees it, which on some targets starts with an underscore.
_LABELS = """#define PYOPT_QUOTE(prefix) #prefix
#define PYOPT_PREFIX(prefix) PYOPT_QUOTE(prefix)
#define PYOPT_LABEL(name) PYOPT_PREFIX(__USER_LABEL_PREFIX__) name"""
_CLOSING = "#ifdef __cplusplus\n}\n#endif\n"


def follow_c_conventions(module: Operation) -> None:
    """Makes the results of the public functions ones that C can receive."""
    for function in exported_functions(module):
        if len(function.result_types) == 1:
            (type,), (attrs,) = function.result_types, function.result_attrs()
            function.set_result_attrs([_extended(type, attrs)])
        if _has_c_interface(function):
            function.set_attr(EMIT_C_INTERFACE, UNIT)


def _extended(type: Type, attrs: dict[str, Attribute]) -> dict[str, Attribute]:
    """C reads a whole byte of a bool and, on Apple's targets, 32 bits of any narrow integer."""
    if not isinstance(type, IntegerType) or type.width >= 32 or _EXTENSIONS & attrs.keys():
        return attrs
    return {**attrs, "llvm.zeroext" if type is I1 or is_unsigned(type) else "llvm.signext": UNIT}


def write_header(module: Operation) -> str:
    """Declares the public functions. One that C cannot call gets a comment and a warning."""
    header = _Header()
    functions = [header.describe(function) for function in exported_functions(module)]
    labels = [_LABELS] if any("PYOPT_LABEL(" in text for text in functions) else []
    return "\n\n".join([_OPENING, *labels, *header.structs.definitions(), *functions, _CLOSING])


def _has_bare_pointers(function: Function) -> bool:
    return function.attr("llvm.bareptr") is not None


def _is_variadic(function: Function) -> bool:
    if isinstance(function, llvm.Func):
        return function.function_type.is_variadic
    varargs = function.attr("func.varargs")
    return varargs is not None and bool(varargs.scalar)


def _returns_struct(function: Function) -> bool:
    """LLVM returns a struct in other registers than C does, so it has to go through a pointer."""
    types = function.result_types
    has_descriptor = any(map(is_array, types)) and not _has_bare_pointers(function)
    return len(types) > 1 or has_descriptor or any(isinstance(t, ComplexType) for t in types)


def _has_c_interface(function: Function) -> bool:
    if not isinstance(function, func.Func) or _has_bare_pointers(function):
        return False
    is_needed = _returns_struct(function) and not _is_variadic(function)
    return is_needed or function.attr(EMIT_C_INTERFACE) is not None


class _Header:
    def __init__(self) -> None:
        self.structs = Structs()
        self._identifiers = Identifiers()

    def describe(self, function: Function) -> str:
        signature = FunctionType(function.argument_types, function.result_types)
        lines = [comment(f"{function.symbol}: {signature}")]
        has_interface = _has_c_interface(function)
        try:
            _check_convention(function)
            if not (has_interface and _returns_struct(function)):
                lines.append(self._direct(function))
            if has_interface:
                lines.append(self._interface(function))
        except NoCTypeError as error:
            function.warn(f"the header leaves this function out: {error}")
            lines.append(comment(f"Left out: {error}."))
        return "\n".join(lines)

    def _direct(self, function: Function) -> str:
        if _returns_struct(function):
            raise NoCTypeError("C cannot receive its results")
        is_bare, pointer = _has_bare_pointers(function), self.structs.pointer_to_elements
        parameters = self._parameters(function, pointer if is_bare else None)
        results = [pointer(t) if is_array(t) else scalar(t) for t in function.result_types]
        parameters += ["..."] * _is_variadic(function)
        return self._prototype(results[0] if results else "void", function.symbol, parameters)

    def _interface(self, function: Function) -> str:
        parameters = self._parameters(function, lambda type: f"{self.structs.stored(type)} *")
        types, result = function.result_types, "void"
        if _returns_struct(function):
            parameters.insert(0, f"{self.structs.results(types)} *result")
        elif types:
            result = scalar(types[0])
        return self._prototype(result, C_INTERFACE_PREFIX + function.symbol, parameters)

    def _parameters(self, function: Function, pointer: Callable[[Type], str] | None) -> list[str]:
        """`pointer` gives the type of the one parameter for an array, if that is how it goes."""
        parameters = []
        for index, type in enumerate(function.argument_types):
            if pointer is not None and is_array(type):
                parameters.append(declare(pointer(type), f"arg{index}"))
            else:
                parameters += self.structs.spread(type, f"arg{index}")
        return parameters

    def _prototype(self, result: str, symbol: str, parameters: list[str]) -> str:
        name = self._identifiers.of(symbol)
        if name is None:
            raise NoCTypeError("C cannot spell its name")
        start = declare(result, name) + "("
        end = ");" if name == symbol else f') __asm__(PYOPT_LABEL("{symbol}"));'
        line = start + ", ".join(parameters or ["void"]) + end
        if len(line) <= _WIDTH or not parameters:
            return line
        return start + ",".join(f"\n    {parameter}" for parameter in parameters) + end


def _check_convention(function: Function) -> None:
    is_c = not isinstance(function, llvm.Func) or function.cconv == "ccc"
    if not is_c or any(_CHANGE_CONVENTION & attrs.keys() for attrs in function.argument_attrs()):
        raise NoCTypeError("it does not follow C's calling convention")
    if _is_variadic(function) and not function.argument_types:
        raise NoCTypeError("C needs a named parameter before '...'")
