"""Ops that multiply vectors and that reduce them."""

from __future__ import annotations

from pyopt.define import Derived, Op, attribute, attrs, operand, optional, result
from pyopt.define.types import any_float, any_type, any_vector, container_of
from pyopt.dialects.arith.attributes import FASTMATH_SYNTAX, NO_FLAGS, fastmath_flags
from pyopt.dialects.vector.attributes import can_combine, combining_kind, iterator_type
from pyopt.dialects.vector.constraints import same, shaped_vector, verify_same_elements
from pyopt.dialects.vector.ops.masks import Maskable
from pyopt.dialects.vector.shapes import Dim, dims_of, mask_type_of, vector_of, vector_or_scalar_of
from pyopt.hints import Sequence
from pyopt.ir import ELEMENTWISE, I1, PURE, AffineMap, IntegerType, Type, Value, VectorType

_iterator_types = attrs.array_of(iterator_type, "Iterator type should be an enum.")
_FLOATS = same(container_of(VectorType, "vector", any_float), "lhs, rhs, acc, result")
_ACCUMULATOR = same(any_type, "dest, acc")
_SCANNED = same(shaped_vector, "source, dest")
_CARRIED = same(any_vector, "initial_value, accumulated_value")


class FMA(Op, name="vector.fma", traits=PURE | ELEMENTWISE):
    """`lhs * rhs + acc`, rounded once."""

    lhs: Value = operand(_FLOATS)
    rhs: Value = operand(_FLOATS)
    acc: Value = operand(_FLOATS)
    result: Value = result(_FLOATS)
    syntax = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"


class OuterProduct(Maskable, name="vector.outerproduct", traits=PURE):
    """Every element of `lhs` times every element of `rhs`, or times a scalar, joined to `acc`."""

    lhs: Value = operand(shaped_vector)
    rhs: Value = operand(any_type)
    acc: Value | None = optional(shaped_vector)
    kind: str = attribute(combining_kind, default="add")
    result: Value = result(shaped_vector)

    def infer_types(self) -> list[Type]:
        return [outer_product_type(self.lhs.type, self.rhs.type)]

    @property
    def expected_mask_type(self) -> VectorType:
        return mask_type_of(self.type)

    def verify_types(self) -> None:
        verify_same_elements(self, self.lhs, "lhs operand")
        verify_same_elements(self, self.rhs, "rhs operand")
        lhs, rhs, type = self.lhs.vector_type, self.rhs.type, self.type
        if lhs.rank != 1:
            raise self.error("expected 1-d vector for operand #1")
        rank = 2 if isinstance(rhs, VectorType) else 1
        if rhs.rank != rank - 1:
            raise self.error("expected 1-d vector for operand #2")
        if type.rank != rank:
            raise self.error(f"expected {rank}-d vector result")
        for number, (size, due) in enumerate(zip(lhs.shape + rhs.shape, type.shape), 1):
            if size != due:
                raise self.error(f"expected #{number} operand dim to match result dim #{number}")
        if isinstance(rhs, VectorType) and lhs.is_scalable and not rhs.is_scalable:
            raise self.error("expected either both or only #2 operand dim to be scalable")
        if self.acc is not None and self.acc.type is not type:
            raise self.error("expected operand #3 of same type as result type")
        if not can_combine(self.kind, type.element_type):
            raise self.error("unsupported outerproduct type")


def outer_product_type(lhs: Type, rhs: Type) -> VectorType:
    return vector_of(dims_of(lhs)[:1] + dims_of(rhs)[:1], lhs.element_type)


class Contraction(Maskable, name="vector.contract", traits=PURE):
    """Products of `lhs` and `rhs`, reduced into `acc` along the reduction iterators."""

    lhs: Value = operand(shaped_vector)
    rhs: Value = operand(shaped_vector)
    acc: Value = operand(any_type)
    indexing_maps: Sequence[AffineMap] = attribute(attrs.affine_map_array)
    iterator_types: Sequence[str] = attribute(_iterator_types)
    kind: str = attribute(combining_kind, default="add")
    result: Value = result(any_type)

    def infer_types(self) -> list[Type]:
        return [self.acc.type]

    def _dim_pairs(self, iterator_type: str) -> list[tuple[int, int]]:
        lhs, rhs = self.indexing_maps[0].dim_positions, self.indexing_maps[1].dim_positions
        return [
            (lhs.index(iterator), rhs.index(iterator))
            for iterator, kind in enumerate(self.iterator_types)
            if kind == iterator_type and iterator in lhs and iterator in rhs
        ]

    @property
    def contracting_dims(self) -> list[tuple[int, int]]:
        """The dimension of `lhs` and of `rhs` for each reduction iterator that both have."""
        return self._dim_pairs("reduction")

    @property
    def batch_dims(self) -> list[tuple[int, int]]:
        """The dimension of `lhs` and of `rhs` for each parallel iterator that both have."""
        return self._dim_pairs("parallel")

    def _extents(self) -> dict[int, Dim]:
        lhs, rhs = self.indexing_maps[0].dim_positions, self.indexing_maps[1].dim_positions
        return dict(zip(rhs + lhs, dims_of(self.rhs.type) + dims_of(self.lhs.type)))

    @property
    def expected_mask_type(self) -> VectorType:
        """One bit for each point of the iteration space."""
        return vector_of([dim for _, dim in sorted(self._extents().items())], I1)

    def verify_types(self) -> None:
        element = self.lhs.type.element_type
        if element is not self.rhs.type.element_type:
            raise self.error("failed to verify that lhs and rhs have same element type")
        verify_same_elements(self, self.acc, "third operand acc")
        if isinstance(element, IntegerType) and element.signedness:
            raise self.error("only supports signless integer types")
        self._verify_maps()
        if not self.contracting_dims:
            raise self.error("expected at least one contracting dimension pair")
        for role, pairs in ("contracting", self.contracting_dims), ("batch", self.batch_dims):
            if any(self.lhs.type.shape[i] != self.rhs.type.shape[j] for i, j in pairs):
                raise self.error(f"invalid {role} dimension map")
        self._verify_result_shape()
        if not can_combine(self.kind, self.type.element_type):
            raise self.error("unsupported contraction type")

    def _verify_maps(self) -> None:
        if len(self.indexing_maps) != 3:
            raise self.error("expected an indexing map for each vector operand")
        count = len(self.iterator_types)
        for number, (map, type) in enumerate(zip(self.indexing_maps, self.operand_types)):
            expected, rank = f"expected indexing map {number} to", len(dims_of(type))
            if map.num_symbols:
                raise self.error(f"{expected} have no symbols")
            if map.num_dims != count:
                raise self.error(f"{expected} have {count} number of inputs")
            if map.num_results != rank:
                raise self.error(f"{expected} have {rank} number of outputs")
            if not map.is_projected_permutation():
                raise self.error(f"{expected} be a projected permutation of its inputs")

    def _verify_result_shape(self) -> None:
        extents, type = self._extents(), self.type
        is_vector = len(extents) > len(self.contracting_dims)
        if any(isinstance(side, VectorType) != is_vector for side in (type, self.acc.type)):
            raise self.error("invalid accumulator/result vector shape")
        if len(extents) != len(self.iterator_types):
            if is_vector:
                raise self.error("expected all dimensions to be either a LHS or a RHS dimension")
            maps = AffineMap.concat(self.indexing_maps)
            raise self.error(f"invalid indexing maps are non-invertible: ({maps})")
        if isinstance(type, VectorType):
            due = type.with_shape([extents[d][0] for d in self.indexing_maps[2].dim_positions])
            if type is not due or self.acc.type is not due:
                raise self.error(f"invalid accumulator/result vector shape, expected: '{due}'")


class Reduction(Maskable, name="vector.reduction", traits=PURE):
    """All the elements of a 1-D vector, and `acc` if there is one, combined into a scalar."""

    kind: str = attribute(combining_kind)
    vector: Value = operand(any_vector)
    acc: Value | None = optional(
        Derived(any_type, "dest", lambda type: type, "dest and acc have the same type")
    )
    fastmath: frozenset[str] = attribute(fastmath_flags, default=NO_FLAGS)
    dest: Value = result(any_type)
    syntax = f"""$kind `,` $vector (`,` $acc^)? {FASTMATH_SYNTAX} attr-dict
        `:` type($vector) `into` type($dest)"""

    def infer_types(self) -> list[Type]:
        return [self.vector.type.element_type]

    @property
    def expected_mask_type(self) -> VectorType:
        return mask_type_of(self.vector.type)

    def verify_types(self) -> None:
        verify_same_elements(self, self.vector, "source operand")
        if self.vector.type.rank > 1:
            raise self.error(f"unsupported reduction rank: {self.vector.type.rank}")
        if not can_combine(self.kind, self.type):
            raise self.error(f"unsupported reduction type ''{self.type}'' for kind '{self.kind}'")


class MultiDimReduction(Maskable, name="vector.multi_reduction", traits=PURE):
    """A vector combined into `acc` along some of its dimensions."""

    kind: str = attribute(combining_kind)
    source: Value = operand(shaped_vector)
    acc: Value = operand(_ACCUMULATOR)
    reduction_dims: Sequence[int] = attribute(attrs.dense_i64_array)
    dest: Value = result(_ACCUMULATOR)
    syntax = """$kind `,` $source `,` $acc attr-dict $reduction_dims
        `:` type($source) `to` type($dest)"""

    @property
    def is_reduced(self) -> list[bool]:
        """For each dimension of the source."""
        return [axis in self.reduction_dims for axis in range(self.source.type.rank)]

    @property
    def expected_mask_type(self) -> VectorType:
        return mask_type_of(self.source.type)

    def verify_types(self) -> None:
        verify_same_elements(self, self.source, "source operand")
        source = self.source.type
        kept = [dim for dim, reduced in zip(dims_of(source), self.is_reduced) if not reduced]
        if self.type is not vector_or_scalar_of(kept, source.element_type):
            raise self.error(
                f"destination type '{self.type}' is incompatible with source type '{source}'"
            )


class Scan(Op, name="vector.scan", traits=PURE):
    """The running reduction along one dimension, and its last value."""

    kind: str = attribute(combining_kind)
    source: Value = operand(_SCANNED)
    initial_value: Value = operand(_CARRIED)
    reduction_dim: int = attribute(attrs.i64)
    inclusive: bool = attribute(attrs.boolean)
    dest: Value = result(_SCANNED, hint="dest")
    accumulated_value: Value = result(_CARRIED, hint="accumulated_value")
    syntax = """$kind `,` $source `,` $initial_value attr-dict
        `:` type($source) `,` type($initial_value)"""

    def verify_types(self) -> None:
        source, initial, axis = self.source.type, self.initial_value.type, self.reduction_dim
        if axis >= source.rank:
            raise self.error(f"reduction dimension {axis} has to be less than {source.rank}")
        if initial.rank != source.rank - 1:
            raise self.error(
                f"initial value rank {initial.rank} has to be equal to {source.rank - 1}"
            )
        if axis < 0 or initial.shape != source.shape[:axis] + source.shape[axis + 1 :]:
            raise self.error("incompatible input/initial value shapes")
        if not can_combine(self.kind, source.element_type):
            raise self.error(
                f"unsupported reduction type '{source.element_type}' for kind '{self.kind}'"
            )
