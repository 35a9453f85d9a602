"""Functions that compute the shapes of other ops' results."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, optional_attribute, region, variadic
from pyopt.define.types import any_type
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Function
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    AFFINE_SCOPE,
    ISOLATED,
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    PURE,
    RETURN_LIKE,
    SINGLE_BLOCK,
    SYMBOL_TABLE,
    TERMINATOR,
    DictionaryAttr,
    FunctionType,
    Region,
    Value,
)

_CONTAINER = SINGLE_BLOCK | NO_TERMINATOR | NO_REGION_ARGUMENTS | ISOLATED | AFFINE_SCOPE


class FunctionLibrary(Symbol, name="shape.function_library", traits=_CONTAINER | SYMBOL_TABLE):
    """Shape functions, and for which op each is."""

    sym_name: str = attribute(attrs.symbol_name)
    mapping: DictionaryAttr = attribute(attrs.dictionary)
    sym_visibility: str | None = optional_attribute(attrs.string)
    body: Region = region()
    syntax = "$sym_name attr-dict-with-keyword $body `mapping` $mapping"
    default_dialect = "shape"


class Func(Function, name="shape.func"):
    """A shape function."""

    sym_name: str = attribute(attrs.string)
    function_type: FunctionType = attribute(attrs.function_type)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    sym_visibility: str | None = optional_attribute(attrs.string)
    body: Region = region()
    default_dialect = "shape"


class Return(Op, name="shape.return", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Leaves a shape function with its results."""

    values: Sequence[Value] = variadic(any_type, name="operands", default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
    parents = ("shape.func",)
