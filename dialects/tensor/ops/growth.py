"""Ops that make larger tensors out of smaller ones."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, operand, region, result, variadic
from pyopt.define.types import index, ranked_tensor
from pyopt.dialects import arith
from pyopt.dialects.affine.compose import folded_apply
from pyopt.dialects.tensor.ops.elements import Yield
from pyopt.dialects.tensor.ops.sizes import Dim, dim
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.mixed import Mixed, as_mixed, merge_mixed, split_mixed
from pyopt.interfaces.shapes import ReifiesShapes
from pyopt.ir import DYNAMIC, INDEX, PURE, Region, TensorType, Type, Value
from pyopt.ir.affine.expr import wrap_int64
from pyopt.ir.affine.map import dim_exprs

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def _total(sizes: Sequence[int]) -> int:
    return DYNAMIC if DYNAMIC in sizes else wrap_int64(sum(sizes))


def _emit_total(b: Builder, sizes: Sequence[Mixed]) -> Mixed:
    first, *others = dim_exprs(len(sizes))
    return folded_apply(b, sum(others, first), sizes)


class Concat(ReifiesShapes, name="tensor.concat", traits=PURE):
    """Its inputs one after another along dimension `dim`."""

    dim: int = attribute(attrs.i64)
    inputs: Sequence[Value] = variadic(ranked_tensor)
    result: Value = result(ranked_tensor, hint="concat")
    syntax = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"

    @property
    def inferred_type(self) -> TensorType:
        """The most static result type that the inputs allow."""
        types = self.operand_types
        columns = enumerate(zip(*[type.shape for type in types]))
        shape = [_total(sizes) if d == self.dim else max(sizes) for d, sizes in columns]
        return TensorType(shape, types[0].element_type)

    def infer_types(self) -> list[Type]:
        return [self.inferred_type]

    def verify_types(self) -> None:
        types = self.operand_types
        if not types:
            raise self.error("requires at least one input")
        if any(type.rank != self.type.rank for type in types):
            raise self.error("rank of concatenated inputs must match result rank")
        if any(type.element_type is not self.type.element_type for type in types):
            raise self.error("inputs and result element type must match")
        if not 0 <= self.dim < self.type.rank:
            raise self.error("concatenation dim must be less than the tensor rank")
        for position, sizes in enumerate(zip(*[type.shape for type in types])):
            if position != self.dim and len(set(sizes) - {DYNAMIC}) > 1:
                raise self.error(
                    "static concatenation size mismatch along non-concatenated dimension "
                    f"{position}"
                )
        inferred = self.inferred_type
        for pair in zip(inferred.shape, self.type.shape):
            if DYNAMIC not in pair and pair[0] != pair[1]:
                raise self.error(
                    f"result type '{self.type}'does not match inferred shape '{inferred}' "
                    "static sizes"
                )

    def reify_shapes(self, b: Builder) -> list[list[Mixed]]:
        sizes: list[Mixed] = list(self.type.shape)
        for position, inferred in enumerate(self.inferred_type.shape):
            if position == self.dim or sizes[position] != DYNAMIC:
                continue
            if inferred == DYNAMIC:
                sizes[position] = b.emit(Dim(self.inputs[0], arith.index(b, position)))
            else:
                sizes[position] = arith.index(b, inferred)
        if sizes[self.dim] == DYNAMIC:
            parts = [dim(b, input, self.dim) for input in self.inputs]
            sizes[self.dim] = arith.value_of(b, _emit_total(b, parts))
        return [sizes]


class Pad(ReifiesShapes, name="tensor.pad", traits=PURE):
    """The source with a border around it, whose elements the body computes from their indices."""

    source: Value = operand(ranked_tensor)
    low: Sequence[Value] = variadic(index)
    high: Sequence[Value] = variadic(index)
    static_low: Sequence[int] = attribute(attrs.dense_i64_array)
    static_high: Sequence[int] = attribute(attrs.dense_i64_array)
    nofold: bool = flag()
    body: Region = region(name="region", blocks=1)
    result: Value = result(ranked_tensor, hint="padded")
    syntax = """$source (`nofold` $nofold^)? `low` `` custom<index_list>($low, $static_low)
        `high` `` custom<index_list>($high, $static_high) $body attr-dict
        `:` type($source) `to` type($result)"""
    implicit_terminator = "tensor.yield"

    @staticmethod
    def of(
        source: Value,
        low: Sequence[Mixed],
        high: Sequence[Mixed],
        value: Value | None = None,
        *,
        nofold: bool = False,
        type: Type | None = None,
    ) -> Pad:
        """Pads with `value`. Without one, the body is left empty for the caller to fill."""
        (static_low, lows), (static_high, highs) = split_mixed(low), split_mixed(high)
        type = type or padded_type(source.type, static_low, static_high)
        pad = Pad(source, lows, highs, static_low, static_high, nofold, type=type)
        if value is not None:
            pad.body.add_block([INDEX] * source.type.rank).append(Yield(value))
        return pad

    @property
    def mixed_low(self) -> list[Mixed]:
        """The padding before each dimension, with numbers for constant operands."""
        return list(map(as_mixed, merge_mixed(self.static_low, self.low)))

    @property
    def mixed_high(self) -> list[Mixed]:
        return list(map(as_mixed, merge_mixed(self.static_high, self.high)))

    @property
    def has_zero_low(self) -> bool:
        return all(size == 0 for size in self.mixed_low)

    @property
    def padded_dims(self) -> set[int]:
        """The dimensions that may grow."""
        sides = enumerate(zip(self.mixed_low, self.mixed_high))
        return {d for d, pair in sides if pair != (0, 0)}

    @property
    def uniform_value(self) -> Value | None:
        """The one value of the whole border: a constant, or a value from outside the body."""
        block = self.body.entry
        value = block.terminator.uses[0].value
        return value if value.constant is not None or value.block is not block else None

    def verify_types(self) -> None:
        source = self.source.type
        if not source.rank == len(self.static_low) == len(self.static_high):
            raise self.plain_error(
                f"failed to infer expectedType from sourceType '{source}', specified resultType "
                f"is '{self.type}'"
            )
        for side, numbers, values in [
            ("low", self.static_low, self.low),
            ("high", self.static_high, self.high),
        ]:
            if numbers.count(DYNAMIC) != len(values):
                raise self.error(f"expected {numbers.count(DYNAMIC)} dynamic {side} values")
        inferred = padded_type(source, self.static_low, self.static_high)
        if self.type.rank != source.rank or any(
            due not in (DYNAMIC, size) for due, size in zip(inferred.shape, self.type.shape)
        ):
            raise self.plain_error(
                f"specified type '{self.type}' does not match the inferred type '{inferred}'"
            )

    def verify_regions(self) -> None:
        block = self.body.entry
        if len(block.arguments) != self.type.rank:
            raise self.plain_error(f"expected the block to have {self.type.rank} arguments")
        for argument in block.arguments:
            if argument.type is not INDEX:
                raise self.error(f"expected block argument {argument.index + 1} to be an index")
        if block.terminator.operand_types != [self.type.element_type]:
            raise self.error("expected yield type to match shape element type")

    def reify_shapes(self, b: Builder) -> list[list[Mixed]]:
        sides = enumerate(zip(self.type.shape, self.mixed_low, self.mixed_high))
        sizes = [
            _emit_total(b, [dim(b, self.source, d), low, high]) if size == DYNAMIC else size
            for d, (size, low, high) in sides
        ]
        return [sizes]


def padded_type(
    source: Type, low: Sequence[int], high: Sequence[int], known: Sequence[int] = ()
) -> TensorType:
    """The type of `source` padded. Sizes that do not follow are taken from the shape `known`."""
    shape = [_total(parts) for parts in zip(source.shape, low, high)]
    if known:
        shape = [hint if size == DYNAMIC else size for size, hint in zip(shape, known)]
    return TensorType(shape, source.element_type)
