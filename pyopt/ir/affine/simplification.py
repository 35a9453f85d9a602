"""Full simplification of an affine expression: flatten it, then rebuild it in a canonical order."""

from __future__ import annotations

from pyopt.hints import Final
from pyopt.ir.affine.expr import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineSymbol,
    combine,
    split_constant,
)
from pyopt.ir.affine.flatten import Flattener

# The order of the terms of a semi-affine sum that start with inputs of the same position.
_DIM: Final = 0
_DIM_WITH_CONSTANT: Final = 1
_DIM_WITH_INPUT: Final = 2
_SYMBOL: Final = 3
_SYMBOL_WITH_LEAF: Final = 4

_SIMPLIFIED: Final[dict[tuple[AffineExpr, int, int], AffineExpr]] = {}


def simplify(expr: AffineExpr, num_dims: int, num_symbols: int) -> AffineExpr:
    """Gathers like terms and cancels common factors, to the same shape as MLIR does."""
    if not isinstance(expr, AffineBinary):
        return expr
    simplified = _SIMPLIFIED.get((expr, num_dims, num_symbols))
    if simplified is None:
        simplified = _simplify(expr, num_dims, num_symbols)
        _SIMPLIFIED[expr, num_dims, num_symbols] = simplified
    return simplified


def _simplify(expr: AffineExpr, num_dims: int, num_symbols: int) -> AffineExpr:
    if not expr.is_pure_affine:
        expr = _cancel_symbols(expr, num_dims, num_symbols)
    flattener = Flattener(num_dims, num_symbols)
    row = flattener.flatten(expr)
    if row is None:
        return expr
    rebuilt = flattener.unflatten(row)
    if expr.is_pure_affine or rebuilt is expr:
        return rebuilt
    return _sum_of_products(row, flattener)


def _cancel_symbols(expr: AffineExpr, num_dims: int, num_symbols: int) -> AffineExpr:
    """Carries out the divisions and modulos by a symbol that are exact."""
    if not isinstance(expr, AffineBinary):
        return expr
    kind = expr.kind
    lhs = _cancel_symbols(expr.lhs, num_dims, num_symbols)
    rhs = _cancel_symbols(expr.rhs, num_dims, num_symbols)
    if kind == "mod" and _is_rounded_down(lhs, rhs, num_dims, num_symbols):
        return AffineConstant(0)
    is_division = kind != "+" and kind != "*"
    if is_division and isinstance(rhs, AffineSymbol) and _divided(expr.lhs, rhs, kind) is not None:
        quotient = AffineConstant(0) if kind == "mod" else _divided(lhs, rhs, kind)
        if quotient is not None:
            return quotient
    return combine(kind, lhs, rhs)


def _divided(expr: AffineExpr, symbol: AffineSymbol, rounding: str | None) -> AffineExpr | None:
    """`expr / symbol` without a division by `symbol`, if there is such a form.

    `rounding` is the kind of the division, or None if it must be exact.
    """
    if expr is symbol:
        return AffineConstant(1)
    if not isinstance(expr, AffineBinary):
        return expr if expr is AffineConstant(0) else None
    if expr.kind == "floordiv" or expr.kind == "ceildiv":
        # Successive divisions that round the same way commute.
        lhs = _divided(expr.lhs, symbol, rounding) if expr.kind == rounding else None
        return None if lhs is None else combine(expr.kind, lhs, expr.rhs)

    lhs = _divided(expr.lhs, symbol, None)
    if expr.kind == "*" and lhs is not None:
        return lhs * expr.rhs
    # A sum may round in one term, if the other is exact.
    rounds_rhs = expr.kind == "+" and lhs is not None
    rhs = _divided(expr.rhs, symbol, rounding if rounds_rhs else None)
    if rhs is None:
        return None
    if expr.kind == "*":
        return expr.lhs * rhs
    if expr.kind == "+" and lhs is None and rounding is not None:
        lhs = _divided(expr.lhs, symbol, rounding)
    return None if lhs is None else combine(expr.kind, lhs, rhs)


def _is_rounded_down(expr: AffineExpr, step: AffineExpr, num_dims: int, num_symbols: int) -> bool:
    """Whether `expr` is `x - x mod step`, as the bound of a peeled loop is."""
    terms = _summands(expr)
    for index, term in enumerate(terms):
        remainder, factor = split_constant(term, "*", 1)
        if factor != -1 or not isinstance(remainder, AffineBinary):
            continue
        if remainder.kind != "mod" or remainder.rhs is not step:
            continue
        others = _total(terms[:index] + terms[index + 1 :])
        if simplify(others - remainder.lhs, num_dims, num_symbols) is AffineConstant(0):
            return True
    return False


def _summands(expr: AffineExpr) -> list[AffineExpr]:
    if isinstance(expr, AffineBinary) and expr.kind == "+":
        return _summands(expr.lhs) + _summands(expr.rhs)
    return [expr]


def _total(terms: list[AffineExpr]) -> AffineExpr:
    total: AffineExpr = AffineConstant(0)
    for term in terms:
        total = total + term
    return total


def _sum_of_products(row: list[int], flattener: Flattener) -> AffineExpr:
    """Rebuilds a semi-affine row with its simple terms grouped by their first input's position."""
    num_dims, num_symbols = flattener.num_dims, flattener.num_symbols
    simple: dict[tuple[int, int, int, int], AffineExpr] = {}
    compound: list[AffineExpr] = []
    for position in range(num_dims):
        simple[position, _DIM, 0, 0] = AffineDim(position) * row[position]
    for position in range(num_symbols):
        simple[position, _SYMBOL, 0, 0] = AffineSymbol(position) * row[num_dims + position]
    for index, local in enumerate(flattener.locals):
        term = local.expr * row[num_dims + num_symbols + index]
        rank = _rank(local.expr, index)
        if rank is None:
            compound.append(term)
        else:
            simple[rank] = term
    terms = [simple[rank] for rank in sorted(simple)] + compound
    return _total([term for term in terms if term is not AffineConstant(0)]) + row[-1]


def _rank(local: AffineExpr, index: int) -> tuple[int, int, int, int] | None:
    """The sort key of local number `index`, if it is one operation on an input and a leaf."""
    if not isinstance(local, AffineBinary) or isinstance(local.rhs, AffineBinary):
        return None
    lhs, rhs = local.lhs, local.rhs
    if isinstance(lhs, AffineSymbol):
        return lhs.position, _SYMBOL_WITH_LEAF, 0, index
    if not isinstance(lhs, AffineDim):
        return None
    if isinstance(rhs, (AffineDim, AffineSymbol)):
        return lhs.position, _DIM_WITH_INPUT, rhs.position, index
    return lhs.position, _DIM_WITH_CONSTANT, 0, -index
