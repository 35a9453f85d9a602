"""Affine expressions, maps and integer sets."""

from __future__ import annotations

from pyopt.hints import Callable, final
from pyopt.ir.affine import (
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMap,
    AffineSymbol,
    IntegerSet,
    combine,
)
from pyopt.ir.context import MAX_NESTING
from pyopt.ir.diagnostics import CompileError
from pyopt.syntax.lexer import ATTRIBUTE_ID, INTEGER, VALUE_ID, WORD
from pyopt.syntax.primitives import INT64_MAX, PrimitiveParser


def _binds_tightly(word: str) -> bool:
    return word in ("*", "floordiv", "ceildiv", "mod")


@final
class AffineParser:
    """Reads one map, set or expression, and keeps the names of its dimensions and symbols.

    With `parse_value`, the inputs are SSA values. It is called to consume each new one, and is told
    whether that is a symbol.
    """

    def __init__(
        self, parser: PrimitiveParser, parse_value: Callable[[bool], None] | None = None
    ) -> None:
        self.p = parser
        self.parse_value = parse_value
        self.inputs: dict[str, AffineExpr] = {}
        self.num_dims = 0
        self.num_symbols = 0

    def map_or_set(self) -> AffineMap | IntegerSet:
        p = self.p
        p.list_of(self._declare_dim, "()", " in dimensional identifier list")
        p.optional_list_of(self._declare_symbol, "[]", " in symbol list")
        if p.accept("->"):
            return self.results("()", " in affine map range")
        p.require(":", "expected '->' or ':'")
        constraints = p.list_of(self._constraint, "()", " in integer set constraint list")
        if not constraints:
            constraints.append((AffineConstant(0), True))
        exprs = [expr for expr, _ in constraints]
        equalities = [is_equality for _, is_equality in constraints]
        return IntegerSet(self.num_dims, self.num_symbols, exprs, equalities)

    def results(self, brackets: str, context: str) -> AffineMap:
        exprs = self.p.list_of(self.expression, brackets, context)
        return AffineMap(self.num_dims, self.num_symbols, exprs)

    # Inputs

    def _new_input(self, name: str, is_symbol: bool) -> AffineExpr:
        if is_symbol:
            self.inputs[name] = AffineSymbol(self.num_symbols)
            self.num_symbols += 1
        else:
            self.inputs[name] = AffineDim(self.num_dims)
            self.num_dims += 1
        return self.inputs[name]

    def _declare(self, is_symbol: bool) -> AffineExpr:
        p, name = self.p, self.p.word
        if p.kind != WORD:
            raise p.wrong_token("expected bare identifier")
        if name in self.inputs:
            raise p.plain_error(f"redefinition of identifier '{name}'")
        p.advance()
        return self._new_input(name, is_symbol)

    def _declare_dim(self) -> AffineExpr:
        return self._declare(False)

    def _declare_symbol(self) -> AffineExpr:
        return self._declare(True)

    def _value(self, is_symbol: bool) -> AffineExpr:
        p = self.p
        if self.parse_value is None:
            raise p.wrong_token("unexpected ssa identifier")
        if p.kind != VALUE_ID:
            raise p.wrong_token("expected ssa identifier")
        start, name = p.start, p.spelling()
        p.advance()
        if p.kind == ATTRIBUTE_ID:  # the number of a result
            name += p.spelling()
            p.advance()
        if name in self.inputs:
            return self.inputs[name]
        p.rescan_from(start)
        self.parse_value(is_symbol)
        return self._new_input(name, is_symbol)

    # Expressions

    def _constraint(self) -> tuple[AffineExpr, bool]:
        """An expression that is to be non-negative, and whether it is to be zero."""
        p = self.p
        lhs = self.expression()
        if p.accept(">") and p.accept("="):
            return lhs - self.expression(), False
        if p.accept("<") and p.accept("="):
            return self.expression() - lhs, False
        if p.accept("=") and p.accept("="):
            return lhs - self.expression(), True
        raise p.plain_error(
            "expected '== affine-expr' or '>= affine-expr' at end of affine constraint"
        )

    def expression(self) -> AffineExpr:
        p = self.p
        total = self._product(False)
        while p.at("+") or p.at("-"):
            subtract = p.at("-")
            p.advance()
            term = self._product(True)
            total = self._limited(total - term if subtract else total + term)
        return total

    def _product(self, follows_operator: bool) -> AffineExpr:
        p = self.p
        lhs = self._operand(follows_operator)
        while _binds_tightly(p.word):
            operator, start = p.word, p.start
            p.advance()
            rhs = self._operand(True)
            if rhs.dim_mask and (operator != "*" or lhs.dim_mask):
                culprit = f"right operand of {operator}"
                if operator == "*":
                    culprit = "at least one of the multiply operands"
                message = (
                    f"non-affine expression: {culprit} has to be either a constant or symbolic"
                )
                raise p.plain_error(message, p.start if _binds_tightly(p.word) else start)
            lhs = self._limited(combine(operator, lhs, rhs))
        return lhs

    def _limited(self, expr: AffineExpr) -> AffineExpr:
        if expr.depth > MAX_NESTING:
            raise self.p.too_deep()
        return expr

    def _operand(self, follows_operator: bool) -> AffineExpr:
        p = self.p
        if p.kind == VALUE_ID:
            return self._value(False)
        if p.accept("symbol"):
            p.expect("(", " at start of SSA symbol")
            symbol = self._value(True)
            p.expect(")", " at end of SSA symbol")
            return symbol
        if p.kind == WORD:
            named = self.inputs.get(p.word)
            if named is None:
                raise p.wrong_token("use of undeclared identifier")
            p.advance()
            return named
        if p.kind == INTEGER:
            value = p.integer_value()
            if value > INT64_MAX:
                raise p.plain_error("constant too large for index")
            p.advance()
            return AffineConstant(value)
        if p.at("(") or p.at("-"):
            p.enter()
            nested = self._parenthesized() if p.at("(") else self._negation(follows_operator)
            p.leave()
            return nested
        if follows_operator:
            raise p.plain_error("missing right operand of binary operator")
        if p.at("+") or p.at("*"):
            raise p.plain_error("missing left operand of binary operator")
        raise p.plain_error("expected affine expression")

    def _parenthesized(self) -> AffineExpr:
        p = self.p
        p.advance()
        if p.at(")"):
            raise p.plain_error("no expression inside parentheses")
        expr = self.expression()
        p.expect(")")
        return expr

    def _negation(self, follows_operator: bool) -> AffineExpr:
        p = self.p
        p.advance()
        if p.at("-"):  # so that a run of signs does not repeat the error below
            return -self._operand(follows_operator)
        try:
            return -self._operand(follows_operator)
        except CompileError as error:
            raise error.followed_by(p.plain_error("missing operand of negation")) from None
