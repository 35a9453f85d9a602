"""Transfers: reads and writes of a box of a memref or tensor, which may overhang its edges."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional, optional_result, result, variadic
from pyopt.define.types import any_shaped, any_type, any_vector, index, ranked_tensor
from pyopt.dialects.vector.constraints import mask_vector
from pyopt.dialects.vector.ops.masks import Maskable
from pyopt.dialects.vector.ops.memory import verify_index_count
from pyopt.dialects.vector.ops.rearranging import row_bits
from pyopt.dialects.vector.shapes import UNIT_DIM, Dim, dims_of, vector_of
from pyopt.hints import Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.ir import (
    I1,
    READ,
    WRITE,
    AffineMap,
    Effect,
    MemRefType,
    TensorType,
    Type,
    Use,
    Value,
    VectorType,
)
from pyopt.ir.affine import AffineDim


def default_transfer_map(base: Type, vector: Type) -> AffineMap:
    """The map that lays `vector` along the last dimensions of `base`."""
    if not base.rank and vector.shape == (1,):
        return AffineMap.constant(0)
    return AffineMap.minor_identity(base.rank, vector.rank - base.element_type.rank)


def _dims_by_axis(vector: Type, map: AffineMap) -> dict[int, Dim]:
    pairs = zip(map.results, dims_of(vector))
    return {expr.position: dim for expr, dim in pairs if isinstance(expr, AffineDim)}


def transfer_mask_type(vector: Type, map: AffineMap) -> VectorType:
    """A transfer's mask has its dimensions in the order of the base's, and none for a broadcast."""
    dims = _dims_by_axis(vector, map)
    return vector_of([dims[axis] for axis in sorted(dims)] or [UNIT_DIM], I1)


class _TransferParts:
    """The fields that both transfers have, each in its own order."""

    base: Value
    indices: Sequence[Value]
    permutation_map: AffineMap
    mask: Value | None
    in_bounds: Sequence[bool]


class Transfer(Maskable, DestinationStyle, _TransferParts):
    """Moves a vector from or to the box of `base` that starts at `indices`.

    `permutation_map` gives the dimension of the base that each of the vector's runs along, and
    `in_bounds` tells for each of those whether it is known to stay within the base.
    """

    @property
    def vector_type(self) -> VectorType:
        raise NotImplementedError

    @property
    def transfer_rank(self) -> int:
        return self.permutation_map.num_results

    @property
    def may_overhang(self) -> bool:
        """Whether some dimension is not known to be in bounds."""
        return not all(self.in_bounds)

    @property
    def is_masked(self) -> bool:
        """Whether there is a mask, as an operand or around the op."""
        return self.mask is not None or self.masking_op is not None

    @property
    def dims_by_axis(self) -> dict[int, Dim]:
        """The dimension of the vector that runs along each dimension of the base that has one."""
        return _dims_by_axis(self.vector_type, self.permutation_map)

    @property
    def accessed_shape(self) -> list[int]:
        """The size of the box in each dimension of the base."""
        dims = self.dims_by_axis
        return [dims.get(axis, UNIT_DIM)[0] for axis in range(self.base.type.rank)]

    @property
    def expected_mask_type(self) -> VectorType:
        return transfer_mask_type(self.vector_type, self.permutation_map)

    def is_speculatable(self) -> bool:
        return isinstance(self.base.type, TensorType)

    def _effects_on_base(self, kind: int) -> list[Effect]:
        return [Effect(kind, self.base)] if isinstance(self.base.type, MemRefType) else []

    def _verify_shapes(self) -> None:
        base, map = self.base.type, self.permutation_map
        if self.attr("masked") is not None:
            raise self.error("masked attribute has been removed. Use in_bounds instead.")
        if not isinstance(base, MemRefType | TensorType):
            raise self.error("requires source to be a memref or ranked tensor type")
        self._verify_elements()
        if map.num_symbols:
            raise self.error("requires permutation_map without symbols")
        if map.num_dims != base.rank:
            raise self.error(
                "requires a permutation_map with input dims of the same rank as the source type"
            )
        if self.mask is not None and self.mask.type is not self.expected_mask_type:
            raise self.error(
                f"inferred mask type ('{self.expected_mask_type}') and mask operand type "
                f"('{self.mask.type}') don't match"
            )
        if len(self.in_bounds) != map.num_results:
            raise self.error(
                "expects the in_bounds attr of same rank as permutation_map results: "
                f"affine_map<{map}> vs inBounds of size: {len(self.in_bounds)}"
            )

    def _verify_elements(self) -> None:
        element, vector = self.base.type.element_type, self.vector_type
        is_nested = isinstance(element, VectorType)
        if row_bits(vector) % row_bits(element):
            unit = "minor 1-D vector of the source" if is_nested else "source element type"
            raise self.error(
                "requires the bitwidth of the minor 1-D vector to be an integral multiple of the "
                f"bitwidth of the {unit}"
            )
        if element.rank > vector.rank:
            raise self.error("requires source vector element and vector result ranks to match.")
        if self.transfer_rank != vector.rank - element.rank:
            raise self.error(
                "requires a permutation_map with result dims of the same rank as the vector type"
            )
        if is_nested and self.mask is not None:
            raise self.error("does not support masks with vector element type")

    def _verify_map(self) -> None:
        map = self.permutation_map
        axes = map.dim_positions
        if len(axes) + len(map.broadcast_dims) != map.num_results:
            raise self.error(
                "requires a projected permutation_map (at most one dim or the zero constant can "
                "appear in each result)"
            )
        if len(set(axes)) != len(axes):
            raise self.error(
                "requires a permutation_map that is a permutation (found one dim used more than "
                "once)"
            )


class TransferRead(Transfer, name="vector.transfer_read"):
    """Reads a vector. Lanes that are out of bounds or masked off get `padding`."""

    base: Value = operand(any_shaped)
    indices: Sequence[Value] = variadic(index)
    permutation_map: AffineMap = attribute(attrs.affine_map)
    padding: Value = operand(any_type)
    mask: Value | None = optional(mask_vector)
    in_bounds: Sequence[bool] = attribute(attrs.bool_array, kw_only=True)
    vector: Value = result(any_vector)
    supports_passthru = True

    @staticmethod
    def of(
        type: Type,
        base: Value,
        indices: Sequence[Value],
        padding: Value,
        map: AffineMap | None = None,
        mask: Value | None = None,
        in_bounds: Sequence[bool] | None = None,
    ) -> TransferRead:
        """By default the map is a minor identity and no dimension is known to be in bounds."""
        map = map or default_transfer_map(base.type, type)
        in_bounds = in_bounds or [False] * map.num_results
        return TransferRead(base, indices, map, padding, mask, in_bounds=in_bounds, type=type)

    @property
    def vector_type(self) -> VectorType:
        return self.vector.vector_type

    @property
    def init_uses(self) -> Sequence[Use]:
        return ()

    def effects(self) -> list[Effect]:
        return self._effects_on_base(READ)

    def verify_types(self) -> None:
        verify_index_count(self, self.base, self.indices)
        self._verify_shapes()
        element, padding = self.base.type.element_type, self.padding.type
        if isinstance(element, VectorType):
            if padding is not element:
                raise self.error("requires source element type and padding type to match.")
        elif not padding.is_vector_element():
            raise self.error("requires valid padding vector elemental type")
        elif padding is not element:
            raise self.error("requires formal padding and source of the same elemental type")
        self._verify_map()


class TransferWrite(Transfer, name="vector.transfer_write"):
    """Writes a vector, but for lanes out of bounds or masked off. A tensor gives a new tensor."""

    value_to_store: Value = operand(any_vector, name="valueToStore")
    base: Value = operand(any_shaped)
    indices: Sequence[Value] = variadic(index)
    permutation_map: AffineMap = attribute(attrs.affine_map)
    mask: Value | None = optional(mask_vector)
    in_bounds: Sequence[bool] = attribute(attrs.bool_array, kw_only=True)
    updated: Value | None = optional_result(ranked_tensor, name="result")
    init_field = "base"

    @staticmethod
    def of(
        value: Value,
        base: Value,
        indices: Sequence[Value],
        map: AffineMap | None = None,
        mask: Value | None = None,
        in_bounds: Sequence[bool] | None = None,
    ) -> TransferWrite:
        """By default the map is a minor identity and no dimension is known to be in bounds."""
        map = map or default_transfer_map(base.type, value.type)
        in_bounds = in_bounds or [False] * map.num_results
        return TransferWrite(value, base, indices, map, mask, in_bounds=in_bounds)

    @property
    def vector_type(self) -> VectorType:
        return self.value_to_store.vector_type

    def infer_types(self) -> list[Type]:
        return [self.base.type] if isinstance(self.base.type, TensorType) else []

    def effects(self) -> list[Effect]:
        return self._effects_on_base(WRITE)

    def verify_types(self) -> None:
        verify_index_count(self, self.base, self.indices)
        if self.permutation_map.broadcast_dims:
            raise self.error("should not have broadcast dimensions")
        self._verify_shapes()
        self._verify_map()
