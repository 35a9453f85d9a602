"""Files, functions, globals and classes."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    flag,
    optional,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.dialects.emitc.ops.expressions import Subexpression
from pyopt.dialects.emitc.types import (
    ArrayType,
    LValueType,
    OpaqueAttr,
    c_type,
    initial_value,
    is_supported,
    place,
)
from pyopt.hints import Sequence
from pyopt.interfaces import functions
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    GRAPH_REGIONS,
    ISOLATED,
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    PURE,
    RETURN_LIKE,
    SINGLE_BLOCK,
    SYMBOL_TABLE,
    TERMINATOR,
    Attribute,
    DictionaryAttr,
    FunctionType,
    Region,
    SymbolTables,
    TensorType,
    Type,
    Value,
)

_SCOPE = ISOLATED | SYMBOL_TABLE | GRAPH_REGIONS | NO_TERMINATOR | SINGLE_BLOCK


class File(Op, name="emitc.file", traits=_SCOPE | NO_REGION_ARGUMENTS):
    """What is written only if `--file-id` names it."""

    id: str = attribute(attrs.string)
    body: Region = region(name="bodyRegion", blocks=1)
    syntax = "$id attr-dict-with-keyword $body"
    default_dialect = "emitc"


class Include(Op, name="emitc.include"):
    """`#include`."""

    include: str = attribute(attrs.string)
    is_standard_include: bool = flag()
    syntax = "custom<header>($include, $is_standard_include) attr-dict"


class Func(functions.Function, name="emitc.func"):
    """A function with at most one result."""

    sym_name: str = attribute(attrs.string)
    function_type: FunctionType = attribute(attrs.function_type)
    specifiers: Sequence[str] | None = optional_attribute(attrs.string_array)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    body: Region = region()
    default_dialect = "emitc"

    def verify_types(self) -> None:
        if any(isinstance(type, LValueType) for type in self.argument_types):
            raise self.error("cannot have lvalue type as argument")
        if len(self.result_types) > 1:
            raise self.error(
                f"requires zero or exactly one result, but has {len(self.result_types)}"
            )
        if any(isinstance(type, ArrayType) for type in self.result_types):
            raise self.error("cannot return array type")


class DeclareFunc(Op, name="emitc.declare_func"):
    """The prototype of a function."""

    function: str = attribute(attrs.flat_symbol_ref, name="sym_name")
    syntax = "$function attr-dict"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if not isinstance(symbols.lookup(self, self.function), Func):
            raise self.error(f"'{self.function}' does not reference a valid function")


class Return(Op, name="emitc.return", traits=PURE | TERMINATOR | RETURN_LIKE):
    """`return`."""

    value: Value | None = optional(c_type, name="operand")
    syntax = "attr-dict ($value^ `:` type($value))?"
    parents = ("emitc.func",)

    def verify(self) -> None:
        functions.verify_return(self)


class Call(functions.Call, Subexpression, name="emitc.call"):
    """Calls a function."""

    callee: str = attribute(attrs.flat_symbol_ref)
    arguments: Sequence[Value] = variadic(c_type, name="operands", default=())
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    outputs: Sequence[Value] = results(c_type)
    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)"
    precedence = 16

    @property
    def has_side_effects(self) -> bool:
        return True

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        functions.verify_call(self, self.callee, symbols, Func)


def initializer_type(type: Type) -> Type:
    return TensorType(type.sizes, type.element) if isinstance(type, ArrayType) else type


class Storage(Symbol):
    """A named variable."""

    sym_name: str = attribute(attrs.symbol_name)
    value_type: Type = attribute(attrs.any_type, name="type")
    initial_value: Attribute | None = optional_attribute(initial_value)
    syntax = "$sym_name `:` custom<initializer>($value_type, $initial_value) attr-dict"

    def verify(self) -> None:
        if not is_supported(self.value_type):
            raise self.error("expected valid emitc type")
        value, due = self.initial_value, initializer_type(self.value_type)
        if value is not None and not isinstance(value, OpaqueAttr) and value.type is not due:
            raise self.error(
                f"initial value expected to be of type '{self.value_type}', but was of type "
                f"'{value.type}'"
            )


class Global(Storage, name="emitc.global"):
    """A global variable."""

    extern_specifier: bool = flag()
    static_specifier: bool = flag()
    const_specifier: bool = flag()
    syntax = f"""(`extern` $extern_specifier^)? (`static` $static_specifier^)?
        (`const` $const_specifier^)? {Storage.syntax}"""

    def verify(self) -> None:
        if self.static_specifier and self.extern_specifier:
            raise self.error("cannot have both static and extern specifiers")


class GetGlobal(Op, name="emitc.get_global", traits=PURE):
    """A global variable, as a place."""

    symbol: str = attribute(attrs.flat_symbol_ref, name="name")
    result: Value = result(place)
    syntax = "$symbol `:` type($result) attr-dict"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        variable = symbols.lookup(self, self.symbol)
        if not isinstance(variable, Global):
            raise self.error(f"'{self.symbol}' does not reference a valid emitc.global")
        type = variable.value_type
        if self.type is not (type if isinstance(type, ArrayType) else LValueType(type)):
            raise self.error(
                f"result type '{self.type}' does not match type '{type}' of the global "
                f"@{self.symbol}"
            )


class Class(Symbol, name="emitc.class", traits=_SCOPE):
    """A C++ class whose members are all public."""

    sym_name: str = attribute(attrs.symbol_name)
    final_specifier: bool = flag()
    body: Region = region()
    syntax = "(`final` $final_specifier^)? $sym_name attr-dict-with-keyword $body"


class Field(Storage, name="emitc.field"):
    """A data member of a class."""

    def verify(self) -> None:
        if not isinstance(self.parent_op, Class):
            raise self.error("field must be nested within an emitc.class operation")


class GetField(Op, name="emitc.get_field", traits=PURE):
    """The value of a data member."""

    symbol: str = attribute(attrs.flat_symbol_ref, name="field_name")
    result: Value = result(c_type)
    syntax = "$symbol `:` type($result) attr-dict"

    def verify(self) -> None:
        if self.enclosing(Class) is None:
            raise self.error(" must be nested within an emitc.class operation")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        field = symbols.lookup(self, self.symbol)
        if not isinstance(field, Field):
            raise self.error(f"field '@{self.symbol}' not found in the class")
        if field.value_type is not self.type:
            raise self.error(
                f"result type '{self.type}' does not match field '@{self.symbol}' type "
                f"'{field.value_type}'"
            )
