"""Ops that make masks, and the op that applies one to another op."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    operand,
    optional,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_type, container_of, i1, index
from pyopt.dialects.vector.constraints import mask_vector
from pyopt.dialects.vector.shapes import dims_of
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import (
    NO_REGION_ARGUMENTS,
    PURE,
    RECURSIVE_EFFECTS,
    RETURN_LIKE,
    TERMINATOR,
    Region,
    Value,
    VectorType,
)

_any_mask = container_of(VectorType, "vector", i1)


class ConstantMask(Op, name="vector.constant_mask", traits=PURE):
    """A mask that is set in a leading box of the given sizes."""

    mask_dim_sizes: Sequence[int] = attribute(attrs.dense_i64_array)
    result: Value = result(_any_mask)
    syntax = "$mask_dim_sizes attr-dict `:` type(results)"

    @property
    def is_all_set(self) -> bool:
        return tuple(self.mask_dim_sizes) == (self.type.shape or (1,))

    def verify_types(self) -> None:
        sizes = self.mask_dim_sizes
        if not self.type.rank:
            if len(sizes) != 1:
                raise self.plain_error("array attr must have length 1 for 0-D vectors")
            if sizes[0] not in (0, 1):
                raise self.plain_error("mask dim size must be either 0 or 1 for 0-D vectors")
            return
        if len(sizes) != self.type.rank:
            raise self.error("must specify array attr of size equal vector result rank")
        for size, (limit, scalable) in zip(sizes, dims_of(self.type)):
            if not 0 <= size <= limit:
                raise self.error("array attr of size out of bounds of vector result dimension size")
            if scalable and size not in (0, limit):
                raise self.error("only supports 'none set' or 'all set' scalable dimensions")
        if any(sizes) and not all(sizes):
            raise self.error(
                "expected all mask dim sizes to be zeros, as a result of conjunction with zero "
                "mask dim"
            )


class CreateMask(Op, name="vector.create_mask", traits=PURE):
    """A mask that is set in a leading box whose sizes are values, clamped to the vector's."""

    sizes: Sequence[Value] = variadic(index, name="operands")
    result: Value = result(_any_mask)
    syntax = "$sizes attr-dict `:` type(results)"

    def verify_types(self) -> None:
        if not self.type.rank:
            if len(self.uses) != 1:
                raise self.error("must specify exactly one operand for 0-D create_mask")
        elif len(self.uses) != self.type.rank:
            raise self.error("must specify an operand for each result vector dimension")


class Maskable(Op):
    """An op that a `vector.mask` can restrict to some of its lanes."""

    supports_passthru: ClassVar[bool] = False
    """Whether the lanes of the result that are masked off can be given a value."""

    @property
    def expected_mask_type(self) -> VectorType:
        raise NotImplementedError

    @property
    def masking_op(self) -> Mask | None:
        parent = self.parent_op
        return parent if isinstance(parent, Mask) else None


class Yield(Op, name="vector.yield", traits=PURE | RETURN_LIKE | TERMINATOR):
    """Gives the results of a `vector.mask`."""

    values: Sequence[Value] = variadic(any_type, name="operands", default=())
    syntax = "attr-dict ($values^ `:` type($values))?"


class Mask(Op, name="vector.mask", traits=RECURSIVE_EFFECTS | NO_REGION_ARGUMENTS):
    """Runs the one op in its region on the lanes that are set. The others are `passthru`'s."""

    mask: Value = operand(mask_vector)
    passthru: Value | None = optional(any_type)
    outputs: Sequence[Value] = results(any_type, name="results")
    body: Region = region(name="maskRegion", blocks=1)
    implicit_terminator = "vector.yield"

    @staticmethod
    def around(op: Maskable, mask: Value, passthru: Value | None = None) -> Mask:
        """A new op that `op` is moved into. The uses of the results of `op` stay as they are."""
        masking = Mask(mask, passthru, types=op.types)
        block = masking.body.add_block()
        block.append(op)
        block.append(Yield(op.results))
        return masking

    @property
    def masked_op(self) -> Maskable | None:
        """None if the region only yields."""
        first = self.body.entry.first
        return first if isinstance(first, Maskable) else None

    def verify(self) -> None:
        *inner, terminator = self.body.entry.ops
        if len(inner) > 1:
            raise self.error("expects only one operation to mask")
        if not isinstance(terminator, Yield):
            raise self.error("expects a terminator within the mask region")
        if len(terminator.uses) != len(self.results):
            raise self.error("expects number of results to match mask region yielded values")
        if not inner:
            return
        op = self.masked_op
        if op is None:
            raise self.error("expects a MaskableOpInterface within the mask region")
        if len(op.results) != len(self.results):
            raise self.error(
                "expects number of results to match maskable operation number of results"
            )
        if list(op.results) != terminator.operands:
            raise self.error(
                "expects all the results from the MaskableOpInterface to match all the values "
                "returned by the terminator"
            )
        if op.types != self.types:
            raise self.error("expects result type to match maskable operation result type")

    def verify_regions(self) -> None:
        op = self.masked_op
        if op is None:
            return
        if self.mask.type is not op.expected_mask_type:
            raise self.error(f"expects a '{op.expected_mask_type}' mask for the maskable operation")
        if self.passthru is None:
            return
        if not op.supports_passthru:
            raise self.error("doesn't expect a passthru argument for this maskable operation")
        if self.passthru.type is not op.type:
            raise self.error("expects passthru type to match result type")
