"""Metadata that has no attribute of its own, spelled out."""

from __future__ import annotations

from pyopt.define.terms import ATTRIBUTE, DialectAttribute, parameter
from pyopt.dialects.llvm.attributes.base import INTEGER_ATTRIBUTE, SYMBOL, TEXT, several
from pyopt.hints import Sequence
from pyopt.ir import Attribute, IntegerAttr, SymbolRefAttr


class MDStringAttr(DialectAttribute, name="llvm.md_string"):
    value: str = parameter(TEXT)
    syntax = "`<` $value `>`"


class MDConstantAttr(DialectAttribute, name="llvm.md_const"):
    value: IntegerAttr = parameter(INTEGER_ATTRIBUTE)
    syntax = "`<` $value `>`"


class MDGlobalValueAttr(DialectAttribute, name="llvm.md_global_value"):
    """The address of a function or variable."""

    name: SymbolRefAttr = parameter(SYMBOL)
    syntax = "`<` $name `>`"


class MDNodeAttr(DialectAttribute, name="llvm.md_node"):
    operands: Sequence[Attribute] = several(ATTRIBUTE)
    syntax = "`<` ($operands^)? `>`"
