"""The ops of the func dialect."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    flag,
    operand,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_function, any_type
from pyopt.hints import Sequence
from pyopt.interfaces import functions
from pyopt.ir import (
    CONSTANT,
    PURE,
    RETURN_LIKE,
    TERMINATOR,
    DictionaryAttr,
    FunctionType,
    Region,
    SymbolTables,
    Value,
)


class Func(functions.Function, name="func.func"):
    """A function, or with an empty body the declaration of one."""

    sym_name: str = attribute(attrs.string)
    function_type: FunctionType = attribute(attrs.function_type)
    sym_visibility: str | None = optional_attribute(attrs.string)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    no_inline: bool = flag()
    body: Region = region()
    default_dialect = "func"

    @property
    def returns(self) -> list[Return]:
        return [block.last for block in self.body.blocks if isinstance(block.last, Return)]


class Return(Op, name="func.return", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Leaves the function with its results."""

    values: Sequence[Value] = variadic(any_type, default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
    parents = ("func.func",)

    def verify(self) -> None:
        functions.verify_return(self)


class Call(functions.Call, name="func.call"):
    """Calls a function by name."""

    callee: str = attribute(attrs.flat_symbol_ref)
    arguments: Sequence[Value] = variadic(any_type, default=())
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    no_inline: bool = flag()
    outputs: Sequence[Value] = results(any_type)
    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        functions.verify_call(self, self.callee, symbols, Func)


class CallIndirect(functions.Call, name="func.call_indirect"):
    """Calls a function value."""

    callee: Value = operand(any_function)
    arguments: Sequence[Value] = variadic(any_type, name="callee_operands", default=())
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    outputs: Sequence[Value] = results(any_type)
    syntax = """$callee `(` $arguments `)` attr-dict `:`
        custom<callee_type>(type($callee), type($arguments), type($outputs))"""

    def verify(self) -> None:
        signature = self.callee.type
        assert isinstance(signature, FunctionType)
        if list(signature.inputs) != self.operand_types[1:]:
            raise self.error("failed to verify that callee input types match argument types")
        if list(signature.results) != self.types:
            raise self.error("failed to verify that callee result types match result types")


class Constant(Op, name="func.constant", traits=PURE | CONSTANT):
    """A function as a value."""

    value: str = attribute(attrs.flat_symbol_ref)
    result: Value = result(any_type, hint="f")
    syntax = "attr-dict $value `:` type(results)"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        function = symbols.lookup(self, self.value)
        if not isinstance(function, Func):
            raise self.error(f"reference to undefined function '{self.value}'")
        if function.function_type is not self.type:
            raise self.error("reference to function with mismatched type")
