"""Tidies a map together with its operands: the dimensions' values, then the symbols'."""

from __future__ import annotations

from pyopt.dialects.affine.ops.indices import Apply, DelinearizeIndex
from pyopt.dialects.affine.validity import is_valid_dim, is_valid_symbol
from pyopt.hints import Sequence, TypeAlias
from pyopt.ir import AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, AffineSymbol
from pyopt.ir.context import MAX_NESTING

Applied: TypeAlias = "tuple[AffineMap, list[Value]]"
"""A map and its operands."""

_MAX_COMPOSED_SIZE = 20_000
"""Composition can double an expression at each step, so it stops at this many nodes."""

_UNUSED = AffineConstant(0)


def canonical(map: AffineMap, values: Sequence[Value]) -> Applied:
    """Makes symbols of all that may be, inlines constants, and drops unused and repeated inputs."""
    if not values:
        return map, []
    map, values = _reclassified(map, values)
    dims: dict[Value, AffineExpr] = {}
    symbols: dict[Value, AffineExpr] = {}
    new: list[AffineExpr] = []
    num_dims = map.num_dims
    for position, value in enumerate(values):
        if position < num_dims:
            is_used = map.uses_dim(position)
            new.append(dims.setdefault(value, AffineDim(len(dims))) if is_used else _UNUSED)
        elif not map.uses_symbol(position - num_dims):
            new.append(_UNUSED)
        elif isinstance(number := value.const, int):
            new.append(AffineConstant(number))
        else:
            new.append(symbols.setdefault(value, AffineSymbol(len(symbols))))
    if len(dims) + len(symbols) < len(values):
        map = map.replace_dims_and_symbols(new[:num_dims], new[num_dims:], len(dims), len(symbols))
    return map, [*dims, *symbols]


def _reclassified(map: AffineMap, values: Sequence[Value]) -> tuple[AffineMap, Sequence[Value]]:
    """Moves valid symbols to the symbols, and what is only a valid dimension to the dimensions."""
    num_dims = map.num_dims
    moves = [is_valid_symbol(value) for value in values[:num_dims]]
    moves += [not is_valid_symbol(value) and is_valid_dim(value) for value in values[num_dims:]]
    if not any(moves):
        return map, values
    # Those that stay come first, then those that join them.
    order = sorted(range(len(values)), key=moves.__getitem__)
    dims = [i for i in order if (i < num_dims) != moves[i]]
    symbols = [i for i in order if (i < num_dims) == moves[i]]
    new: dict[int, AffineExpr] = {old: AffineDim(i) for i, old in enumerate(dims)}
    new |= {old: AffineSymbol(i) for i, old in enumerate(symbols)}
    exprs = [new[i] for i in range(len(values))]
    map = map.replace_dims_and_symbols(exprs[:num_dims], exprs[num_dims:], len(dims), len(symbols))
    return map, [values[i] for i in dims + symbols]


def composed(map: AffineMap, values: Sequence[Value]) -> Applied:
    """Absorbs the affine.apply ops that compute `values`, and simplifies."""
    if map.results and any(isinstance(v.producer, (Apply, DelinearizeIndex)) for v in values):
        map, values = _Composer(map, values).run()
    map, values = canonical(map, values)
    return map.simplified(), values


def fully_composed(map: AffineMap, values: Sequence[Value]) -> Applied:
    """As `composed`, but leaves the map as it is unless an affine.apply computes an operand."""
    if any(isinstance(value.producer, Apply) for value in values):
        return composed(map, values)
    return map, list(values)


class _Composer:
    """Substitutes producers for inputs. New inputs are appended, so that positions never change."""

    def __init__(self, map: AffineMap, values: Sequence[Value]) -> None:
        self.map = map
        self.dims = list(values[: map.num_dims])
        self.symbols = list(values[map.num_dims :])
        self.live: dict[AffineExpr, Value] = {}
        self._admit(0, 0)

    def _admit(self, first_dim: int, first_symbol: int) -> None:
        for position in range(first_dim, len(self.dims)):
            self.live[AffineDim(position)] = self.dims[position]
        for position in range(first_symbol, len(self.symbols)):
            self.live[AffineSymbol(position)] = self.symbols[position]

    def _inputs(self, kind: type[AffineExpr]) -> list[AffineExpr]:
        return [expr for expr in self.live if isinstance(expr, kind)]

    def run(self) -> Applied:
        while any(map(self._absorb, self._inputs(AffineDim) + self._inputs(AffineSymbol))):
            pass
        dims, symbols = self._inputs(AffineDim), self._inputs(AffineSymbol)
        new: dict[AffineExpr, AffineExpr] = {old: AffineDim(i) for i, old in enumerate(dims)}
        new |= {old: AffineSymbol(i) for i, old in enumerate(symbols)}
        values = [self.live[expr] for expr in dims + symbols]
        return self.map.replace(new, len(dims), len(symbols)), values

    def _substitute(
        self, new: dict[AffineExpr, AffineExpr], dims: Sequence[Value], symbols: Sequence[Value]
    ) -> bool:
        """Replaces subexpressions by some that have further inputs, unless that grows too large."""
        num_dims, num_symbols = len(self.dims), len(self.symbols)
        map = self.map.replace(new, num_dims + len(dims), num_symbols + len(symbols))
        if any(e.size > _MAX_COMPOSED_SIZE or e.depth > MAX_NESTING for e in map.results):
            return False
        self.map = map
        self.dims += dims
        self.symbols += symbols
        self._admit(num_dims, num_symbols)
        return True

    def _absorb(self, input: AffineExpr) -> bool:
        value = self.live[input]
        op = value.producer
        if isinstance(op, DelinearizeIndex):
            return value is op.results[-1] and self._undo_delinearization(op)
        if not isinstance(op, Apply):
            return False
        inner, values = canonical(op.map, op.operands)
        expr = inner.results[0].shift_dims(len(self.dims)).shift_symbols(len(self.symbols))
        if not self._substitute({input: expr}, values[: inner.num_dims], values[inner.num_dims :]):
            return False
        del self.live[input]
        return True

    def _undo_delinearization(self, op: DelinearizeIndex) -> bool:
        """Replaces each sum that puts the results of `op` together again by its operand."""
        inputs = self._inputs(AffineDim) + self._inputs(AffineSymbol)
        digits = {self.live[expr].index: expr for expr in inputs if self.live[expr].producer is op}
        if op.dynamic_basis or len(digits) < len(op.results):
            return False
        terms: set[AffineExpr] = set()
        stride = 1
        for position, size in zip(reversed(range(len(digits))), [*op.static_basis[::-1], 1]):
            terms.add(digits[position] * stride)
            stride *= size
        is_dim = all(isinstance(expr, AffineDim) for expr in digits.values())
        whole = AffineDim(len(self.dims)) if is_dim else AffineSymbol(len(self.symbols))
        new: dict[AffineExpr, AffineExpr] = {}
        for expr in self.map.results:
            _shorten_sums(expr, terms, whole, new)
        added = [op.linear_index]
        if not new or not self._substitute(new, added if is_dim else [], [] if is_dim else added):
            return False
        for expr in digits.values():
            if not (expr.dim_mask & self.map.dim_mask or expr.symbol_mask & self.map.symbol_mask):
                del self.live[expr]
        return True


def _shorten_sums(
    expr: AffineExpr, terms: set[AffineExpr], whole: AffineExpr, new: dict[AffineExpr, AffineExpr]
) -> None:
    """Records in `new`, for each sum in `expr` with all of `terms`, one with `whole` instead."""
    if not isinstance(expr, AffineBinary):
        return
    others = [expr.lhs, expr.rhs]
    if expr.kind == "+":
        while isinstance(first := others[0], AffineBinary) and first.kind == "+":
            others[:1] = first.lhs, first.rhs
        if terms.issubset(others):
            for term in terms:
                others.remove(term)
            new[expr] = sum(others, whole)
    for other in others:
        _shorten_sums(other, terms, whole, new)
