"""Affine expressions: interned trees, and the simplifications applied as they are built.

The shape of an expression shows in printed IR, so the rules here, and their order, are exactly
those of MLIR. Constants are 64 bits wide, like the indices they describe.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, ClassVar, Final, Sequence, final
from pyopt.ir.integers import gcd

if TYPE_CHECKING:
    from pyopt.ir.affine.map import AffineMap

_INT64_MIN: Final = -(1 << 63)
_INT64_MAX: Final = (1 << 63) - 1


def fits_int64(value: int) -> bool:
    return _INT64_MIN <= value <= _INT64_MAX


def wrap_int64(value: int) -> int:
    return value if fits_int64(value) else (value - _INT64_MIN) % (1 << 64) + _INT64_MIN


class AffineExpr:
    """An expression of dimensions, symbols and constants. Equal expressions are one object."""

    depth: int  # 1 for a leaf
    size: int  # the nodes of the tree, a shared subtree counted each time it occurs
    dim_mask: int  # bit i is set if dimension i occurs
    symbol_mask: int
    is_pure_affine: bool  # multiplies and divides only by constants
    largest_known_divisor: int

    def _describe_leaf(self, dim_mask: int, symbol_mask: int, divisor: int) -> None:
        self.depth = self.size = 1
        self.dim_mask = dim_mask
        self.symbol_mask = symbol_mask
        self.is_pure_affine = True
        self.largest_known_divisor = divisor

    @property
    def is_symbolic_or_constant(self) -> bool:
        return self.dim_mask == 0

    def is_multiple_of(self, factor: int) -> bool:
        return factor != 0 and self.largest_known_divisor % factor == 0

    def uses_dim(self, position: int) -> bool:
        return self.dim_mask >> position & 1 == 1

    def uses_symbol(self, position: int) -> bool:
        return self.symbol_mask >> position & 1 == 1

    def walk(self) -> list[AffineExpr]:
        """Every subexpression, this one included, in post-order."""
        found: list[AffineExpr] = []
        pending = [self]
        while pending:
            expr = pending.pop()
            found.append(expr)
            if isinstance(expr, AffineBinary):
                pending.append(expr.lhs)
                pending.append(expr.rhs)
        found.reverse()
        return found

    def replace(self, replacements: dict[AffineExpr, AffineExpr]) -> AffineExpr:
        """Substitutes the outermost subexpressions that are keys of `replacements`."""
        return self._replace(replacements, {})

    def _replace(
        self, replacements: dict[AffineExpr, AffineExpr], done: dict[AffineExpr, AffineExpr]
    ) -> AffineExpr:
        replacement = replacements.get(self) or done.get(self)
        if replacement is None and isinstance(self, AffineBinary):
            lhs, rhs = self.lhs._replace(replacements, done), self.rhs._replace(replacements, done)
            replacement = done[self] = self.with_operands(lhs, rhs)
        return replacement or self

    def replace_dims_and_symbols(
        self, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr] = ()
    ) -> AffineExpr:
        """Substitutes inputs by position. Those past the end of their list stay."""
        if isinstance(self, AffineBinary):
            return self.with_operands(
                self.lhs.replace_dims_and_symbols(dims, symbols),
                self.rhs.replace_dims_and_symbols(dims, symbols),
            )
        if isinstance(self, AffineDim) and self.position < len(dims):
            return dims[self.position]
        if isinstance(self, AffineSymbol) and self.position < len(symbols):
            return symbols[self.position]
        return self

    def shift_dims(self, shift: int, offset: int = 0) -> AffineExpr:
        """Adds `shift` to the position of every dimension from `offset` on."""
        moved = [i for i in mask_positions(self.dim_mask) if i >= offset]
        return self.replace({AffineDim(i): AffineDim(i + shift) for i in moved})

    def shift_symbols(self, shift: int, offset: int = 0) -> AffineExpr:
        """Adds `shift` to the position of every symbol from `offset` on."""
        moved = [i for i in mask_positions(self.symbol_mask) if i >= offset]
        return self.replace({AffineSymbol(i): AffineSymbol(i + shift) for i in moved})

    def compose(self, inner: AffineMap) -> AffineExpr:
        """Substitutes the results of `inner` for the dimensions."""
        return self.replace_dims_and_symbols(inner.results)

    def evaluate(
        self, dims: Sequence[int | None], symbols: Sequence[int | None] = ()
    ) -> int | None:
        """The value, or None if it needs an unknown input or is undefined."""
        if isinstance(self, AffineBinary):
            lhs = self.lhs.evaluate(dims, symbols)
            rhs = None if lhs is None else self.rhs.evaluate(dims, symbols)
            value = None if lhs is None or rhs is None else _calculate(self.kind, lhs, rhs)
            return None if value is None else wrap_int64(value)
        if isinstance(self, AffineDim):
            return dims[self.position]
        if isinstance(self, AffineSymbol):
            return symbols[self.position]
        assert isinstance(self, AffineConstant)
        return self.value

    def text(self, dim_names: Sequence[str] = (), symbol_names: Sequence[str] = ()) -> str:
        """The printed form. Inputs without a name are called `d0` and `s0` and so on."""
        return _text(self, dim_names, symbol_names, False)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<AffineExpr {self.text()}>"

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return _add(self, as_expr(other))

    def __radd__(self, other: int) -> AffineExpr:
        return _add(self, AffineConstant(other))

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return _add(self, _negate(as_expr(other)))

    def __rsub__(self, other: int) -> AffineExpr:
        return _add(_negate(self), AffineConstant(other))

    def __neg__(self) -> AffineExpr:
        return _negate(self)

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return _multiply(self, as_expr(other))

    def __rmul__(self, other: int) -> AffineExpr:
        return _multiply(self, AffineConstant(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return _modulo(self, as_expr(other))

    def __rmod__(self, other: int) -> AffineExpr:
        return _modulo(AffineConstant(other), self)

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return _divide("floordiv", self, as_expr(other))

    def __rfloordiv__(self, other: int) -> AffineExpr:
        return _divide("floordiv", AffineConstant(other), self)

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return _divide("ceildiv", self, as_expr(other))


@final
class AffineDim(AffineExpr):
    __match_args__: ClassVar = ("position",)
    position: int

    def __new__(cls, position: int) -> AffineDim:
        self = _DIMS.get(position)
        if self is None:
            self = super().__new__(cls)
            self.position = position
            self._describe_leaf(1 << position, 0, 1)
            _DIMS[position] = self
        return self


@final
class AffineSymbol(AffineExpr):
    __match_args__: ClassVar = ("position",)
    position: int

    def __new__(cls, position: int) -> AffineSymbol:
        self = _SYMBOLS.get(position)
        if self is None:
            self = super().__new__(cls)
            self.position = position
            self._describe_leaf(0, 1 << position, 1)
            _SYMBOLS[position] = self
        return self


@final
class AffineConstant(AffineExpr):
    """A constant, wrapped to a signed 64-bit integer."""

    __match_args__: ClassVar = ("value",)
    value: int

    def __new__(cls, value: int) -> AffineConstant:
        value = wrap_int64(value)
        self = _CONSTANTS.get(value)
        if self is None:
            self = super().__new__(cls)
            self.value = int(value)
            self._describe_leaf(0, 0, abs(value))
            _CONSTANTS[value] = self
        return self


@final
class AffineBinary(AffineExpr):
    """`lhs kind rhs`, as given. The operators and `combine` simplify; this constructor does not."""

    __match_args__: ClassVar = ("kind", "lhs", "rhs")
    kind: str  # "+", "*", "mod", "floordiv" or "ceildiv"
    lhs: AffineExpr
    rhs: AffineExpr

    def __new__(cls, kind: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineBinary:
        self = _BINARIES.get((kind, lhs, rhs))
        if self is None:
            self = super().__new__(cls)
            self.kind = kind
            self.lhs = lhs
            self.rhs = rhs
            self.depth = max(lhs.depth, rhs.depth) + 1
            self.size = lhs.size + rhs.size + 1
            self.dim_mask = lhs.dim_mask | rhs.dim_mask
            self.symbol_mask = lhs.symbol_mask | rhs.symbol_mask
            self.is_pure_affine = _is_pure_affine(kind, lhs, rhs)
            self.largest_known_divisor = _largest_known_divisor(kind, lhs, rhs)
            _BINARIES[kind, lhs, rhs] = self
        return self

    def with_operands(self, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
        """The same operation on other operands, simplified if either is new."""
        return self if lhs is self.lhs and rhs is self.rhs else combine(self.kind, lhs, rhs)


_DIMS: Final[dict[int, AffineDim]] = {}
_SYMBOLS: Final[dict[int, AffineSymbol]] = {}
_CONSTANTS: Final[dict[int, AffineConstant]] = {}
_BINARIES: Final[dict[tuple[str, AffineExpr, AffineExpr], AffineBinary]] = {}


def as_expr(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else AffineConstant(value)


def combine(kind: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """`lhs kind rhs`, simplified as the operators do."""
    if kind == "+":
        return _add(lhs, rhs)
    if kind == "*":
        return _multiply(lhs, rhs)
    if kind == "mod":
        return _modulo(lhs, rhs)
    return _divide(kind, lhs, rhs)


def mask_positions(mask: int) -> list[int]:
    """The positions of the bits that are set, in ascending order."""
    return [i for i in range(mask.bit_length()) if mask >> i & 1]


def _is_pure_affine(kind: str, lhs: AffineExpr, rhs: AffineExpr) -> bool:
    if not (lhs.is_pure_affine and rhs.is_pure_affine):
        return False
    if kind == "+" or isinstance(rhs, AffineConstant):
        return True
    return kind == "*" and isinstance(lhs, AffineConstant)


def _largest_known_divisor(kind: str, lhs: AffineExpr, rhs: AffineExpr) -> int:
    left, right = lhs.largest_known_divisor, rhs.largest_known_divisor
    if kind == "+" or kind == "mod":
        return gcd(left, right)
    if kind == "*":
        return abs(wrap_int64(left * right))
    if isinstance(rhs, AffineConstant) and lhs.is_multiple_of(right):
        return left // right
    return 1


def _calculate(kind: str, lhs: int, rhs: int) -> int | None:
    """The exact result, or None where it is undefined."""
    if kind == "+":
        return lhs + rhs
    if kind == "*":
        return lhs * rhs
    if kind == "mod":
        return lhs % rhs if rhs > 0 else None
    if rhs == 0:
        return None
    return lhs // rhs if kind == "floordiv" else -(-lhs // rhs)


def _fold(kind: str, lhs: AffineConstant, rhs: AffineConstant) -> AffineExpr:
    """Folds two constants, unless the result is undefined or overflows."""
    value = _calculate(kind, lhs.value, rhs.value)
    if value is None or not fits_int64(value):
        return AffineBinary(kind, lhs, rhs)
    return AffineConstant(value)


def _with_kind(expr: AffineExpr, kind: str) -> AffineBinary | None:
    return expr if isinstance(expr, AffineBinary) and expr.kind == kind else None


def split_constant(expr: AffineExpr, kind: str, default: int) -> tuple[AffineExpr, int]:
    """Takes `x kind c` apart into `(x, c)`. Anything else gives `(expr, default)`."""
    binary = _with_kind(expr, kind)
    if binary is not None and isinstance(binary.rhs, AffineConstant):
        return binary.lhs, binary.rhs.value
    return expr, default


def _commutative(kind: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    """Builds a sum or product, ordering two dimensions or two symbols by position."""
    if (isinstance(lhs, AffineDim) and isinstance(rhs, AffineDim)) or (
        isinstance(lhs, AffineSymbol) and isinstance(rhs, AffineSymbol)
    ):
        swap = lhs.position > rhs.position
    else:
        swap = False
    return AffineBinary(kind, rhs, lhs) if swap else AffineBinary(kind, lhs, rhs)


def _belongs_on_right(lhs: AffineExpr, rhs: AffineExpr) -> bool:
    """Whether `lhs` commutes to the right, as constants and then symbolic terms do."""
    return isinstance(lhs, AffineConstant) or (lhs.dim_mask == 0 and rhs.dim_mask != 0)


def _add(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    simplified = _simplify_sum(lhs, rhs)
    return _commutative("+", lhs, rhs) if simplified is None else simplified


def _simplify_sum(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if isinstance(lhs, AffineConstant) and isinstance(rhs, AffineConstant):
        return _fold("+", lhs, rhs)
    if _belongs_on_right(lhs, rhs):
        return _add(rhs, lhs)

    # (x + a) + b  ->  x + (a + b)
    base, offset = split_constant(lhs, "+", 0)
    if isinstance(rhs, AffineConstant):
        if rhs.value == 0:
            return lhs
        if base is not lhs:
            return _add(base, AffineConstant(offset + rhs.value))

    # x * a + x * b  ->  x * (a + b)
    left_term, left_factor = split_constant(lhs, "*", 1)
    right_term, right_factor = split_constant(rhs, "*", 1)
    if left_term is right_term:
        return _multiply(left_term, AffineConstant(left_factor + right_factor))

    # (x + a) + y  ->  (x + y) + a
    if base is not lhs:
        return _add(_add(base, rhs), AffineConstant(offset))
    return _recognize_modulo(lhs, rhs)


def _recognize_modulo(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """x - (x floordiv q) * q  ->  x mod q"""
    if not isinstance(rhs, AffineBinary) or rhs.kind != "*":
        return None

    product = _with_kind(rhs.lhs, "*")
    if product is not None and rhs.rhs is AffineConstant(-1):
        quotient = _with_kind(product.lhs, "floordiv")
        if quotient is not None and quotient.lhs is lhs and quotient.rhs is product.rhs:
            return _modulo(lhs, quotient.rhs)
        return None

    quotient = _with_kind(rhs.lhs, "floordiv")
    if quotient is None:
        return None
    divisor = quotient.rhs
    is_positive = isinstance(divisor, AffineConstant) and divisor.value > 0
    if is_positive and quotient.lhs is lhs and divisor is _negate(rhs.rhs):
        return _modulo(lhs, divisor)

    # The dividend may be only the last term of a longer sum.
    terms = _with_kind(lhs, "+")
    if terms is None:
        return None
    last = _simplify_sum(terms.rhs, rhs)
    return None if last is None else _add(terms.lhs, last)


def _negate(expr: AffineExpr) -> AffineExpr:
    return _multiply(expr, AffineConstant(-1))


def _multiply(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    if isinstance(lhs, AffineConstant) and isinstance(rhs, AffineConstant):
        return _fold("*", lhs, rhs)
    if lhs.dim_mask != 0 and rhs.dim_mask != 0:
        return _commutative("*", lhs, rhs)
    if _belongs_on_right(lhs, rhs):
        return _multiply(rhs, lhs)

    term, factor = split_constant(lhs, "*", 1)
    if isinstance(rhs, AffineConstant):
        if rhs.value == 1:
            return lhs
        if rhs.value == 0:
            return rhs
        if term is not lhs:  # (x * a) * b  ->  x * (a * b)
            return _multiply(term, AffineConstant(factor * rhs.value))
    elif term is not lhs:  # (x * a) * y  ->  (x * y) * a
        return _multiply(_multiply(term, rhs), AffineConstant(factor))
    return _commutative("*", lhs, rhs)


def _divide(kind: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    if not isinstance(rhs, AffineConstant) or rhs.value == 0:
        return AffineBinary(kind, lhs, rhs)
    if isinstance(lhs, AffineConstant):
        return _fold(kind, lhs, rhs)
    divisor = rhs.value
    if divisor == 1:
        return lhs

    # (x * (a * c)) div c  ->  x * a
    term, factor = split_constant(lhs, "*", 1)
    if term is not lhs and factor % divisor == 0:
        return _multiply(term, AffineConstant(factor // divisor))

    # (x + y) floordiv c  ->  x floordiv c + y floordiv c, if c divides x or y
    terms = _with_kind(lhs, "+") if kind == "floordiv" else None
    if terms is not None and (
        terms.lhs.is_multiple_of(divisor) or terms.rhs.is_multiple_of(divisor)
    ):
        return _add(_divide(kind, terms.lhs, rhs), _divide(kind, terms.rhs, rhs))
    return AffineBinary(kind, lhs, rhs)


def _modulo(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    if not isinstance(rhs, AffineConstant) or rhs.value < 1:
        return AffineBinary("mod", lhs, rhs)
    if isinstance(lhs, AffineConstant):
        return _fold("mod", lhs, rhs)
    modulus = rhs.value
    if lhs.is_multiple_of(modulus):
        return AffineConstant(0)

    # (x + y) mod c  ->  y mod c, if c divides x
    terms = _with_kind(lhs, "+")
    if terms is not None and terms.lhs.is_multiple_of(modulus):
        return _modulo(terms.rhs, rhs)
    if terms is not None and terms.rhs.is_multiple_of(modulus):
        return _modulo(terms.lhs, rhs)

    # (x mod (a * c)) mod c  ->  x mod c
    dividend, inner_modulus = split_constant(lhs, "mod", 0)
    if inner_modulus >= 1 and inner_modulus % modulus == 0:
        return _modulo(dividend, rhs)
    return AffineBinary("mod", lhs, rhs)


def _text(expr: AffineExpr, dims: Sequence[str], symbols: Sequence[str], enclose: bool) -> str:
    """Prints `expr`, in parentheses if `enclose` is set and it is not a leaf."""
    if isinstance(expr, AffineDim):
        return dims[expr.position] if expr.position < len(dims) else f"d{expr.position}"
    if isinstance(expr, AffineSymbol):
        return symbols[expr.position] if expr.position < len(symbols) else f"s{expr.position}"
    if isinstance(expr, AffineConstant):
        return str(expr.value)
    assert isinstance(expr, AffineBinary)
    lhs = _text(expr.lhs, dims, symbols, expr.kind != "+")
    if expr.kind == "+":
        text = lhs + _addend_text(expr.rhs, dims, symbols)
    elif expr.kind == "*" and expr.rhs is AffineConstant(-1):
        text = f"-{lhs}"
    else:
        text = f"{lhs} {expr.kind} {_text(expr.rhs, dims, symbols, True)}"
    return f"({text})" if enclose else text


def _addend_text(addend: AffineExpr, dims: Sequence[str], symbols: Sequence[str]) -> str:
    """Prints ` + addend`, as a subtraction if it has a negative constant or factor."""
    if isinstance(addend, AffineConstant) and addend.value < 0:
        return f" - {wrap_int64(-addend.value)}"
    term, factor = split_constant(addend, "*", 1)
    if factor == -1:
        return " - " + _text(term, dims, symbols, _with_kind(term, "+") is not None)
    if factor < -1:
        return f" - {_text(term, dims, symbols, True)} * {wrap_int64(-factor)}"
    return " + " + _text(addend, dims, symbols, False)
