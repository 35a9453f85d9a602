"""Integer sets: the points that satisfy a list of affine constraints."""

from __future__ import annotations

from pyopt.hints import ClassVar, Final, Iterable, Sequence, final
from pyopt.ir.affine.expr import AffineConstant, AffineExpr
from pyopt.ir.affine.map import AffineMap, inputs_text


@final
class IntegerSet:
    """`(dimensions)[symbols] : (constraints)`. Equal sets are one object.

    Constraint i reads `== 0` if `equalities[i]` is set, and `>= 0` otherwise.
    """

    __match_args__: ClassVar = ("num_dims", "num_symbols", "constraints", "equalities")
    num_dims: int
    num_symbols: int
    constraints: tuple[AffineExpr, ...]
    equalities: tuple[bool, ...]
    as_map: AffineMap  # the map whose results are the constraints

    def __new__(
        cls,
        num_dims: int,
        num_symbols: int,
        constraints: Iterable[AffineExpr],
        equalities: Iterable[bool],
    ) -> IntegerSet:
        as_map = AffineMap(num_dims, num_symbols, constraints)
        flags = tuple(equalities)
        self = _SETS.get((as_map, flags))
        if self is None:
            self = super().__new__(cls)
            self.num_dims = num_dims
            self.num_symbols = num_symbols
            self.constraints = as_map.results
            self.equalities = flags
            self.as_map = as_map
            _SETS[as_map, flags] = self
        return self

    def __str__(self) -> str:
        constraints = [
            f"{constraint} {'==' if is_equality else '>='} 0"
            for constraint, is_equality in zip(self.constraints, self.equalities)
        ]
        return f"{inputs_text(self.num_dims, self.num_symbols)} : ({', '.join(constraints)})"

    def __repr__(self) -> str:
        return f"<IntegerSet {self}>"

    @staticmethod
    def empty(num_dims: int, num_symbols: int) -> IntegerSet:
        """The canonical empty set, `1 == 0`."""
        return IntegerSet(num_dims, num_symbols, (AffineConstant(1),), (True,))

    @property
    def is_empty(self) -> bool:
        """Whether this is the canonical empty set. Others may have no points too."""
        return self is IntegerSet.empty(self.num_dims, self.num_symbols)

    @property
    def num_inputs(self) -> int:
        return self.num_dims + self.num_symbols

    def with_map(self, constraints: AffineMap) -> IntegerSet:
        """The set for a rewritten `as_map`."""
        return IntegerSet(
            constraints.num_dims, constraints.num_symbols, constraints.results, self.equalities
        )

    def replace(self, replacements: dict[AffineExpr, AffineExpr]) -> IntegerSet:
        """Substitutes subexpressions."""
        return self.with_map(self.as_map.replace(replacements))

    def replace_dims_and_symbols(
        self,
        dims: Sequence[AffineExpr],
        symbols: Sequence[AffineExpr],
        num_dims: int,
        num_symbols: int,
    ) -> IntegerSet:
        """Substitutes inputs by position, giving a set of `num_dims` and `num_symbols`."""
        return self.with_map(
            self.as_map.replace_dims_and_symbols(dims, symbols, num_dims, num_symbols)
        )


_SETS: Final[dict[tuple[AffineMap, tuple[bool, ...]], IntegerSet]] = {}
