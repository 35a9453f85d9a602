"""The ops that compute indices."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Op,
    Same,
    TypeConstraint,
    attribute,
    attrs,
    operand,
    result,
    results,
    variadic,
)
from pyopt.define.types import index
from pyopt.dialects.affine.validity import affine_scope, is_valid_dim, is_valid_symbol
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, merge_mixed, split_mixed
from pyopt.ir import DYNAMIC, INDEX, PURE, UNIT, AffineMap, Value, VectorType, bool_attr

# The generic form always has this attribute: it is a unit, or `false`.
_stated_flag = AttrConstraint(
    "unit property",
    test=lambda flag: flag in (UNIT, bool_attr(True), bool_attr(False)),
    wrap=lambda is_set: UNIT if is_set else bool_attr(False),
    unwrap=lambda flag: flag is not bool_attr(False),
    is_plain_property=True,
)
# Vectors since MLIR 23. Errors name only the scalar, as in MLIR 22.
_INDICES = Same(
    TypeConstraint(
        index.summary,
        lambda type: type is INDEX or (isinstance(type, VectorType) and type.element_type is INDEX),
    )
)


class MapEvaluation(Op, traits=PURE):
    """An op that evaluates a map, on its dimensions and then its symbols."""

    map: AffineMap = attribute(attrs.affine_map)
    map_operands: Sequence[Value] = variadic(index, default=())
    result: Value = result(index)

    def verify_types(self) -> None:
        if len(self.uses) != self.map.num_inputs:
            raise self.error("operand count and affine map dimension and symbol count must match")


class Apply(MapEvaluation, name="affine.apply"):
    """The one result of a map."""

    def verify(self) -> None:
        map = self.map
        if len(map.results) != 1:
            raise self.error("mapping must produce one value")
        # Outside affine loops, operands need be neither dimensions nor symbols.
        scope = affine_scope(self) if map.num_symbols else None
        for use in self.uses[map.num_dims :]:
            if not is_valid_symbol(use.value, scope) and is_valid_dim(use.value, scope):
                raise self.plain_error("dimensional operand cannot be used as a symbol")


class Extremum(MapEvaluation):
    def verify_types(self) -> None:
        if not self.map.results:
            raise self.error("affine map expect at least one result")


class Min(Extremum, name="affine.min"):
    """The least result of a map."""


class Max(Extremum, name="affine.max"):
    """The greatest result of a map."""


class DelinearizeIndex(Op, name="affine.delinearize_index", traits=PURE):
    """Splits an index into its digits in a mixed-radix basis. The outermost size is optional."""

    linear_index: Value = operand(_INDICES)
    dynamic_basis: Sequence[Value] = variadic(index)
    static_basis: Sequence[int] = attribute(attrs.dense_i64_array)
    multi_index: Sequence[Value] = results(_INDICES)
    syntax = """$linear_index `into` custom<basis>($dynamic_basis, $static_basis) attr-dict
        `:` custom<digit_types>(type($linear_index), type($multi_index))"""

    @staticmethod
    def of(linear_index: Value, sizes: Sequence[Mixed | None]) -> DelinearizeIndex:
        """An op with a result for each of `sizes`, of which the first may be None."""
        numbers, values = split_mixed([size for size in sizes if size is not None])
        return DelinearizeIndex(
            linear_index, values, numbers, types=[linear_index.type] * len(sizes)
        )

    @property
    def basis(self) -> list[Mixed]:
        return merge_mixed(self.static_basis, self.dynamic_basis)

    @property
    def sizes(self) -> list[Mixed | None]:
        """The size of each digit; None for the first if the basis leaves it out."""
        return _padded(self.basis, len(self.results))

    def verify_types(self) -> None:
        if len(self.results) - len(self.static_basis) not in (0, 1):
            raise self.error(
                "should return an index for each basis element and up to one extra index"
            )
        _verify_dynamic_count(self)
        if any(size <= 0 and size != DYNAMIC for size in self.static_basis):
            raise self.error("no basis element may be statically non-positive")


class LinearizeIndex(Op, name="affine.linearize_index", traits=PURE):
    """Joins digits in a mixed-radix basis. `disjoint` promises that each is below its size."""

    multi_index: Sequence[Value] = variadic(_INDICES)
    dynamic_basis: Sequence[Value] = variadic(index)
    static_basis: Sequence[int] = attribute(attrs.dense_i64_array)
    disjoint: bool = attribute(_stated_flag, default=False)
    linear_index: Value = result(_INDICES)
    syntax = """custom<digits>($disjoint, $multi_index) `by`
        custom<basis>($dynamic_basis, $static_basis) attr-dict `:` type($linear_index)"""

    @staticmethod
    def of(
        multi_index: Sequence[Value], sizes: Sequence[Mixed | None], disjoint: bool = False
    ) -> LinearizeIndex:
        """An op with these sizes, of which the first may be None or missing."""
        numbers, values = split_mixed([size for size in sizes if size is not None])
        type = multi_index[0].type if multi_index else INDEX
        return LinearizeIndex(multi_index, values, numbers, disjoint, type=type)

    @property
    def basis(self) -> list[Mixed]:
        return merge_mixed(self.static_basis, self.dynamic_basis)

    @property
    def sizes(self) -> list[Mixed | None]:
        """The size of each digit; None for the first if the basis leaves it out."""
        return _padded(self.basis, len(self.multi_index))

    def verify_types(self) -> None:
        if len(self.multi_index) - len(self.static_basis) not in (0, 1):
            raise self.error(
                "should be passed a basis element for each index except possibly the first"
            )
        _verify_dynamic_count(self)


def _padded(basis: list[Mixed], count: int) -> list[Mixed | None]:
    return [*basis] if len(basis) == count else [None, *basis]


def _verify_dynamic_count(op: DelinearizeIndex | LinearizeIndex) -> None:
    if op.static_basis.count(DYNAMIC) != len(op.dynamic_basis):
        raise op.error(
            "mismatch between dynamic and static basis (kDynamic marker but no corresponding "
            "dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite"
        )
