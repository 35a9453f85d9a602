"""What the threads of a block or of a subgroup do together."""

from __future__ import annotations

from pyopt.define import (
    Op,
    Same,
    TypeConstraint,
    attribute,
    attrs,
    flag,
    operand,
    optional,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.enums import Enum
from pyopt.define.types import any_float, any_of, any_type, i1, i32, index, signless_integer
from pyopt.dialects.arith.reductions import ReductionKind, vector_kind
from pyopt.hints import Sequence
from pyopt.ir import (
    ELEMENTWISE,
    ISOLATED,
    NO_EFFECTS,
    PURE,
    RECURSIVE_EFFECTS,
    RETURN_LIKE,
    TERMINATOR,
    FloatType,
    Region,
    Type,
    Value,
    VectorType,
)

number = any_of(signless_integer, any_float, summary="Integer or Float")
_ROW = TypeConstraint(
    "fixed-length vector of Integer or Float values of ranks 1",
    lambda type: type.rank == 1 and not type.is_scalable and number.accepts(type.element_type),
    VectorType,
)
_NUMBER = Same(number, "requires the same type for all operands and results")
_REDUCED = Same(any_of(number, _ROW), "requires the same type for all operands and results")
_PASSED = Same(any_of(number, _ROW))
_ANY = Same(any_type, "failed to verify that all of {result, src} have same type")

REDUCTIONS = Enum(
    "::mlir::gpu::AllReduceOperation",
    "add mul minui minsi minnumf maxui maxsi maxnumf and or xor minimumf maximumf",
)
_REDUCTION = REDUCTIONS.as_attribute(
    "gpu.all_reduce_op", "built-in reduction operations supported by gpu.allreduce.", "$value"
)
_MODE = Enum("::mlir::gpu::ShuffleMode", "xor down up idx").as_attribute(
    "gpu.shuffle_mode", "Indexing modes supported by gpu.shuffle.", "$value"
)
_SOURCE = Enum("::mlir::gpu::BroadcastType", "first_active_lane specific_lane").as_attribute(
    "gpu.broadcast", "a lane to broadcast from", "$value"
)


def _is_power_of_two(value: int) -> bool:
    return value > 0 and value.bit_count() == 1


class Barrier(Op, name="gpu.barrier"):
    """Waits for all threads of the block, whose writes are then visible to each other."""

    syntax = "attr-dict"


class Reduction(Op):
    """Gives each thread the combination of all threads' values. With `uniform`, all take part."""

    @property
    def reduction_kind(self) -> ReductionKind | None:
        name = getattr(self.attr("op"), "value", None)
        return None if name is None else vector_kind(name, self.type)

    def verify_types(self) -> None:
        name = getattr(self.attr("op"), "value", "add")
        is_float = isinstance(self.type.element_type, FloatType)
        if name not in ("add", "mul") and name.endswith("f") != is_float:
            raise self.plain_error(
                f"`{name}` reduction operation is not compatible with type '{self.type}'"
            )


class AllReduce(Reduction, name="gpu.all_reduce", traits=ISOLATED):
    """A reduction over the block, by a named kind or by its body."""

    value: Value = operand(_NUMBER)
    op: str | None = optional_attribute(_REDUCTION)
    uniform: bool = flag()
    result: Value = result(_NUMBER)
    body: Region = region()
    syntax = """custom<reduction>($op) $value (`uniform` $uniform^)? $body attr-dict
        `:` functional-type(operands, results)"""

    def verify_regions(self) -> None:
        if self.body.is_empty == (self.op is None):
            raise self.plain_error("expected either an op attribute or a non-empty body")
        if self.body.is_empty:
            return
        if len(self.body.arguments) != 2:
            raise self.plain_error("expected two region arguments")
        if self.body.entry.argument_types != [self.type] * 2:
            raise self.plain_error("incorrect region argument type")
        yields = [block.last for block in self.body.blocks if isinstance(block.last, Yield)]
        for last in yields:
            if len(last.uses) != 1:
                raise self.plain_error("expected one gpu.yield operand")
            if last.operand_types != self.types:
                raise self.plain_error("incorrect gpu.yield type")
        if not yields:
            raise self.plain_error("expected gpu.yield op in region")


class SubgroupReduce(Reduction, name="gpu.subgroup_reduce"):
    """A reduction over the subgroup, or over clusters of its lanes that lie a stride apart."""

    value: Value = operand(_REDUCED)
    op: str = attribute(_REDUCTION)
    uniform: bool = flag()
    cluster_size: int | None = optional_attribute(attrs.i32)
    cluster_stride: int = attribute(attrs.i32, default=1)
    result: Value = result(_REDUCED)
    syntax = """custom<reduction>($op) $value (`uniform` $uniform^)?
        (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)?
        attr-dict `:` functional-type(operands, results)"""

    def verify_types(self) -> None:
        size, stride = self.cluster_size, self.cluster_stride
        if size is not None and not _is_power_of_two(size):
            raise self.error(f"cluster size {size} is not a power of two")
        if stride != 1 and size is None:
            raise self.error("cluster stride can only be specified if cluster size is specified")
        if not _is_power_of_two(stride):
            raise self.error(f"cluster stride {stride} is not a power of two")


class Shuffle(Op, name="gpu.shuffle", traits=PURE):
    """The value of another of the first `width` lanes, and whether there is such a lane."""

    value: Value = operand(_PASSED)
    offset: Value = operand(i32)
    width: Value = operand(i32)
    mode: str = attribute(_MODE)
    shuffled: Value = result(_PASSED, name="shuffleResult", hint="shuffleResult")
    valid: Value = result(i1, hint="valid")
    syntax = "$mode $value `,` $offset `,` $width attr-dict `:` type($value)"


class Rotate(Op, name="gpu.rotate", traits=PURE):
    """The value of the lane `offset` further on, in a ring of `width` lanes."""

    value: Value = operand(_PASSED)
    offset: int = attribute(attrs.at_least(attrs.i32, 0))
    width: int = attribute(attrs.i32.where("whose value is a power of two > 0", _is_power_of_two))
    rotated: Value = result(_PASSED, name="rotateResult", hint="rotateResult")
    valid: Value = result(i1, hint="valid")
    syntax = "$value `,` $offset `,` $width attr-dict `:` type($value)"

    def verify_types(self) -> None:
        if self.offset >= self.width:
            raise self.error(f"offset must be in the range [0, {self.width})")


class SubgroupBroadcast(Op, name="gpu.subgroup_broadcast", traits=NO_EFFECTS | ELEMENTWISE):
    """The value of one lane, in all."""

    src: Value = operand(_ANY)
    broadcast_type: str = attribute(_SOURCE)
    lane: Value | None = optional(i32)
    result: Value = result(_ANY)
    syntax = "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)"

    def is_speculatable(self) -> bool:
        return self.lane is not None  # which lane is first depends on which are active

    def verify_types(self) -> None:
        if (self.lane is None) == (self.broadcast_type == "specific_lane"):
            rule = "must" if self.lane is None else "can only"
            raise self.error(f"lane {rule} be specified for `specific_lane` broadcast")


class WarpExecuteOnLane0(Op, name="gpu.warp_execute_on_lane_0", traits=RECURSIVE_EFFECTS):
    """Runs its body in one lane. A vector that is larger inside is spread over the lanes."""

    lane: Value = operand(index, name="laneid")
    warp_size: int = attribute(attrs.i64)
    args: Sequence[Value] = variadic(any_type, default=())
    outputs: Sequence[Value] = results(any_type)
    body: Region = region(name="warpRegion", blocks=1)
    implicit_terminator = "gpu.yield"

    def verify_regions(self) -> None:
        inside = self.body.entry
        if len(self.args) != len(inside.arguments):
            raise self.error("expected same number op arguments and block arguments.")
        if len(inside.terminator.uses) != len(self.results):
            raise self.error("expected same number of yield operands and return values.")
        wholes = [*inside.argument_types, *inside.terminator.operand_types]
        for whole, part in zip(wholes, [*self.operand_types[1:], *self.types]):
            if whole is not part:
                self._verify_spread(whole, part)

    def _verify_spread(self, whole: Type, part: Type) -> None:
        if not isinstance(whole, VectorType) or not isinstance(part, VectorType):
            raise self.error("expected vector type for distributed operands.")
        if whole.rank != part.rank or whole.element_type is not part.element_type:
            raise self.error("expected distributed vectors to have same rank and element type.")
        lanes = 1
        for dim, (size, share) in enumerate(zip(whole.shape, part.shape)):
            if size % share:
                raise self.error(
                    f"expected expanded vector dimension #{dim} ({size}) to be a multipler of the "
                    f"distributed vector dimension ({share})"
                )
            lanes *= size // share
        if lanes != self.warp_size:
            raise self.error(
                f"incompatible distribution dimensions from '{whole}' to '{part}' with warp size "
                f"= {self.warp_size}"
            )


class Yield(Op, name="gpu.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Ends a region with its values."""

    values: Sequence[Value] = variadic(any_type, default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
