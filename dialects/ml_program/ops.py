"""The types, attributes and ops of the ml_program dialect."""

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
    variadic,
)
from pyopt.define.terms import TYPE, DialectAttribute, DialectType, parameter
from pyopt.define.types import any_type
from pyopt.hints import ClassVar, Self, Sequence
from pyopt.interfaces.functions import Function, verify_return
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    GRAPH_REGIONS,
    NONE,
    PURE,
    READ,
    RETURN_LIKE,
    SINGLE_BLOCK,
    TERMINATOR,
    WRITE,
    Attribute,
    DictionaryAttr,
    Effect,
    FunctionType,
    Region,
    SymbolRefAttr,
    SymbolTables,
    Type,
    Value,
)
from pyopt.syntax import AttributeParser


class TokenType(DialectType, name="ml_program.token"):
    """Orders the accesses in a graph."""


class ExternAttr(DialectAttribute, name="ml_program.extern"):
    """The value of a global that is supplied from outside."""

    value_type: Type = parameter(TYPE)

    @property
    def type(self) -> Type:
        return self.value_type

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        return cls(p.attribute_type or NONE)

    def alias_name(self) -> str:
        return "extern"


_token = TokenType.constraint("Token for establishing execution ordering in a graph")


class _Function(Function):
    sym_name: str = attribute(attrs.string)
    function_type: FunctionType = attribute(attrs.function_type)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    sym_visibility: str | None = optional_attribute(attrs.string)
    body: Region = region()


class Func(_Function, name="ml_program.func"):
    """A function whose ops run in order."""


class Subgraph(_Function, name="ml_program.subgraph", traits=GRAPH_REGIONS | SINGLE_BLOCK):
    """A function whose ops are ordered only by their operands."""


class _Exit(Op, traits=PURE | TERMINATOR | RETURN_LIKE):
    values: Sequence[Value] = variadic(any_type, name="operands", default=())
    syntax = "attr-dict ($values^ `:` type($values))?"

    def verify(self) -> None:
        verify_return(self, verb=self.name.partition(".")[2])


class Return(_Exit, name="ml_program.return"):
    """Leaves a function with its results."""

    parents = ("ml_program.func",)


class Output(_Exit, name="ml_program.output"):
    """Gives the results of a subgraph."""

    parents = ("ml_program.subgraph",)


class Token(Op, name="ml_program.token", traits=PURE):
    """A token that waits for nothing."""

    result: Value = result(_token, name="token")
    syntax = "attr-dict"


class Global(Symbol, name="ml_program.global"):
    """A variable or constant of the program."""

    sym_name: str = attribute(attrs.symbol_name)
    value_type: Type = attribute(attrs.any_type, name="type")
    is_mutable: bool = flag()
    value: Attribute | None = optional_attribute(attrs.any_attribute)
    sym_visibility: str | None = optional_attribute(attrs.string)
    syntax = """custom<visibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name ``
        custom<initial_value>($value_type, $value) attr-dict"""

    def verify(self) -> None:
        if not self.is_mutable and self.value is None:
            raise self.error("immutable global must have an initial value")


class Access(Op):
    """Reads or writes a global."""

    symbol: SymbolRefAttr = attribute(attrs.symbol_ref, name="global")
    effect: ClassVar[int] = READ

    @property
    def is_store(self) -> bool:
        return self.effect == WRITE

    def variable(self, symbols: SymbolTables) -> Global | None:
        found = [symbols.lookup(scope, self.symbol) for scope in self.ancestors]
        return next((op for op in found if isinstance(op, Global)), None)

    def effects(self) -> list[Effect]:
        return [Effect(self.effect)] if self.effect else []

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        variable = self.variable(symbols)
        if variable is None:
            raise self.error(f"undefined global: {self.symbol}")
        if self.is_store and not variable.is_mutable:
            raise self.error(f"cannot store to an immutable global {self.symbol}")
        if not self.effect and variable.is_mutable:
            raise self.error(f"cannot load as const from mutable global {self.symbol}")
        type = self.operand_types[0] if self.is_store else self.type
        if type is not variable.value_type:
            action = "store to a" if self.is_store else "load from"
            source = "from" if self.is_store else "as"
            raise self.error(
                f"cannot {action} global typed '{variable.value_type}' {source} '{type}'"
            )


class _Load(Access):
    result: Value = result(any_type)
    syntax = "$symbol `:` type($result) attr-dict"

    def result_names(self) -> Sequence[str | None]:
        return [[self.symbol.root, *self.symbol.nested][-1]]


class GlobalLoad(_Load, name="ml_program.global_load"):
    """The present value of a global."""


class GlobalLoadConst(_Load, name="ml_program.global_load_const", traits=PURE):
    """The value of a global that never changes."""

    effect = 0


class GlobalLoadGraph(Access, name="ml_program.global_load_graph"):
    """The value of a global, once some tokens are ready."""

    tokens: Sequence[Value] = variadic(_token, name="consumeTokens", default=())
    loaded: Value = result(any_type, name="result", hint="result")
    done: Value = result(_token, name="produceToken", hint="produceToken")
    syntax = "$symbol `` custom<ordering>($tokens, type($done)) `:` type($loaded) attr-dict"


class GlobalStore(Access, name="ml_program.global_store"):
    """Sets a global."""

    value: Value = operand(any_type)
    syntax = "$symbol `=` $value `:` type($value) attr-dict"
    effect = WRITE


class GlobalStoreGraph(Access, name="ml_program.global_store_graph"):
    """Sets a global, once some tokens are ready."""

    value: Value = operand(any_type)
    tokens: Sequence[Value] = variadic(_token, name="consumeTokens", default=())
    done: Value = result(_token, name="produceToken")
    syntax = """$symbol `=` $value `` custom<ordering>($tokens, type($done)) `:` type($value)
        attr-dict"""
    effect = WRITE
