"""Affine expressions, maps and integer sets, as immutable and interned values."""

from __future__ import annotations

from pyopt.ir.affine.expr import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineSymbol,
    as_expr,
    combine,
)
from pyopt.ir.affine.flatten import Flattener, Local, Quotient, SemiAffineLocal, from_flat_form
from pyopt.ir.affine.integer_set import IntegerSet
from pyopt.ir.affine.map import (
    AffineMap,
    common_unused_dims,
    common_unused_symbols,
    dim_exprs,
    symbol_exprs,
)
from pyopt.ir.affine.simplification import simplify

__all__ = [
    "AffineBinary",
    "AffineConstant",
    "AffineDim",
    "AffineExpr",
    "AffineMap",
    "AffineSymbol",
    "Flattener",
    "IntegerSet",
    "Local",
    "Quotient",
    "SemiAffineLocal",
    "as_expr",
    "combine",
    "common_unused_dims",
    "common_unused_symbols",
    "dim_exprs",
    "from_flat_form",
    "simplify",
    "symbol_exprs",
]
