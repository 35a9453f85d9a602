"""Steps that cut an op into tiles, and fuse its neighbours into the loops over them."""

from __future__ import annotations

from pyopt.define import (
    attribute,
    attrs,
    flag,
    operand,
    optional,
    optional_attribute,
    result,
    results,
    variadic,
)
from pyopt.dialects.scf.ops.parallel import device_mapping
from pyopt.dialects.transform.base import FUNCTIONAL, Patterns, Rewrite, Step
from pyopt.dialects.transform.types import op_handle, op_or_param_handle, param_handle
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, FREE, ArrayAttr, FunctionType, Type, Value
from pyopt.syntax import OperandRef, Parser, Printer
from pyopt.syntax.format.shared import parse_index_list, print_index_list


class Tiling(Rewrite):
    reports_lost_ops = True


class TileUsingFor(Tiling, name="transform.structured.tile_using_for"):
    """Runs an op a tile at a time, in an scf.for for each size that is not 0."""

    dynamic_sizes: Sequence[Value] = variadic(op_or_param_handle)
    static_sizes: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    interchange: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    scalable_sizes: Sequence[bool] = optional_attribute(attrs.dense_bool_array, default=())
    tiled: Value = result(op_handle, name="tiled_linalg_op")
    loops: Sequence[Value] = results(op_handle)
    syntax = f"""$target `tile_sizes`
        custom<scalable_sizes>($dynamic_sizes, $static_sizes, $scalable_sizes)
        (`interchange` `=` $interchange^)? {FUNCTIONAL}"""

    def verify(self) -> None:
        sizes, count = self.static_sizes, len(self.static_sizes) - self.static_sizes.count(0)
        _verify_handles(self, sizes, self.dynamic_sizes)
        if len(sizes) != len(self.scalable_sizes):
            raise self.error(
                f"expected same number of sizes ({len(sizes)}) and scalable sizes "
                f"({len(self.scalable_sizes)})"
            )
        if count != len(self.loops):
            raise self.error(
                f"expected number of loops to tile ({count}) to match number of `loops` results "
                f"({len(self.loops)})"
            )


class TileUsingForall(Tiling, name="transform.structured.tile_using_forall"):
    """Runs the tiles of an op in one scf.forall, given their number or their sizes."""

    num_threads: Sequence[Value] = variadic(op_or_param_handle)
    tile_sizes: Sequence[Value] = variadic(op_or_param_handle)
    packed_num_threads: Value | None = optional(op_or_param_handle)
    packed_tile_sizes: Value | None = optional(op_or_param_handle)
    static_num_threads: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    static_tile_sizes: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    mapping: ArrayAttr | None = optional_attribute(device_mapping)
    tiled: Value = result(op_handle, name="tiled_op")
    forall: Value = result(op_handle, name="forall_op")
    syntax = f"""$target oilist(
        `num_threads` custom<packed_list>($packed_num_threads, $num_threads, $static_num_threads)
        | `tile_sizes` custom<packed_list>($packed_tile_sizes, $tile_sizes, $static_tile_sizes))
        (`(` `mapping` `=` $mapping^ `)`)? {FUNCTIONAL}"""

    def verify(self) -> None:
        _verify_handles(self, self.static_num_threads, self.num_threads)
        _verify_handles(self, self.static_tile_sizes, self.tile_sizes)
        if self.static_num_threads and self.packed_num_threads:
            raise self.error("num_threads and packed_num_threads are mutually exclusive")
        if self.static_tile_sizes and self.packed_tile_sizes:
            raise self.error("tile_sizes and packed_tile_sizes are mutually exclusive")
        if not (self.static_num_threads or self.static_tile_sizes or self.uses[1:]):
            raise self.error("either (packed_)num_threads or (packed_)tile_sizes must be specified")


class Scalarize(Tiling, name="transform.structured.scalarize"):
    """Tiles by 1 each loop whose size is not known."""

    tiled: Value = result(op_handle, name="result")


class Fuse(Tiling, name="transform.structured.fuse"):
    """Tiles an op, and computes in its loops the tiles of all that it takes."""

    tile_sizes: Sequence[Value] = variadic(op_or_param_handle)
    tile_interchange: Sequence[Value] = variadic(op_or_param_handle)
    static_tile_sizes: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    static_tile_interchange: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    apply_cleanup: bool = flag()
    use_forall: bool = flag()
    transformed: Value = result(op_handle)
    loops: Sequence[Value] = results(op_handle)
    syntax = f"""$target oilist(`tile_sizes` custom<index_list>($tile_sizes, $static_tile_sizes)
        | `interchange` custom<index_list>($tile_interchange, $static_tile_interchange))
        {FUNCTIONAL}"""

    def verify(self) -> None:
        sizes, order = self.static_tile_sizes, self.static_tile_interchange
        _verify_handles(self, sizes, self.tile_sizes)
        _verify_handles(self, order, self.tile_interchange)
        if len(order) > len(sizes):
            raise self.error(
                f"interchange length exceeds iteration space dimensions ({len(sizes)}), found "
                + ", ".join(map(str, order))
            )
        for index, loop in enumerate(order):
            if loop != DYNAMIC and not 0 <= loop < len(sizes):
                raise self.error(
                    f"expects interchange values to be in range [0, {len(sizes)}), found: {loop}"
                )
            if loop != DYNAMIC and loop in order[:index]:
                raise self.error(f"found duplicate interchange value: {loop}")
        count = 1 if self.use_forall else len(sizes) - sizes.count(0)
        if count != len(self.loops):
            raise self.error(f"expects {count} loop results")


class FuseIntoContaining(Step, name="transform.structured.fuse_into_containing_op"):
    """Computes the results of some ops, or just the slices needed, inside the op that uses them."""

    producers: Value = operand(op_handle, name="producer_op", effects=FREE)
    container: Value = operand(op_handle, name="containing_op")
    fused: Value = result(op_handle, name="fused_op")
    new_container: Value = result(op_handle, name="new_containing_op")
    syntax = f"$producers `into` $container {FUNCTIONAL}"
    allows_repeats = True
    reports_lost_ops = True


class FuseConsumer(Step, name="transform.structured.fuse_consumer"):
    """Runs an op on each tile of a loop's result, inside that loop. MLIR has no such op."""

    consumer: Value = operand(op_handle, effects=FREE)
    loop: Value = operand(op_handle)
    fused: Value = result(op_handle)
    syntax = f"$consumer `into` $loop {FUNCTIONAL}"
    reports_lost_ops = True


class Split(Tiling, name="transform.structured.split"):
    """Cuts an op in two along one loop, or with `multiway` into a part for each size."""

    chunk_sizes: Value | None = optional(op_or_param_handle, name="dynamic_chunk_sizes")
    dimension: int = attribute(attrs.i64, kw_only=True)
    static_chunk_sizes: int = attribute(attrs.i64, kw_only=True)
    multiway: bool = flag()
    parts: Value = result(op_handle, name="split_list")
    syntax = """$target `after` custom<split_point>($chunk_sizes, $static_chunk_sizes) attr-dict
        `:` custom<shared_type>(type($target), type($parts)) (`,` type($chunk_sizes)^)?"""

    def verify(self) -> None:
        if (self.static_chunk_sizes == DYNAMIC) == (self.chunk_sizes is None):
            raise self.error("expects either a dynamic or a static split point to be provided")


class SizeChoice(Step):
    """A step that gives sizes as parameters, or as ops that it adds to compute them."""

    target: Value = operand(op_handle)
    reports_lost_ops = True

    def writes_payload(self) -> bool:
        return not param_handle.accepts(self.types[0])

    def verify(self) -> None:
        if len(set(self.types)) > 1:
            raise self.error("expects all results type to be the same")


class MultiTileSizes(SizeChoice, name="transform.structured.multitile_sizes"):
    """Two tile sizes up to about `target_size` that cover a loop exactly, and where they meet."""

    dimension: int = attribute(attrs.i64)
    target_size: int = attribute(attrs.i64)
    divisor: int = attribute(attrs.i64, default=1)
    low_size: Value = result(op_or_param_handle)
    high_size: Value = result(op_or_param_handle)
    split_point: Value = result(op_or_param_handle)
    syntax = """$target attr-dict `:` custom<three_sizes>(type($target), type($low_size),
        type($high_size), type($split_point))"""


class ContinuousTileSizes(SizeChoice, name="transform.structured.continuous_tile_sizes"):
    """`target_size` and then falling powers of 2, and how much of a loop each of them covers."""

    dimension: int = attribute(attrs.non_negative(attrs.i64))
    target_size: int = attribute(attrs.non_negative(attrs.i64))
    tile_sizes: Value = result(op_or_param_handle)
    chunk_sizes: Value = result(op_or_param_handle)
    syntax = """$target attr-dict `:`
        custom<two_sizes>(type($target), type($tile_sizes), type($chunk_sizes))"""


class Canonicalization(Patterns, name="transform.apply_patterns.linalg.tiling_canonicalization"):
    """The canonicalizations of the ops that tiling makes."""


def _verify_handles(op: Step, numbers: Sequence[int], handles: Sequence[Value]) -> None:
    if numbers.count(DYNAMIC) != len(handles):
        raise op.error("expected one operand for each dynamic size")


def parse_packed_list(p: Parser) -> tuple[OperandRef | None, list[OperandRef], list[int]]:
    """`[%a, 4]`, or `*(%all)` for one handle that stands for the whole list."""
    if not p.accept("*"):
        return None, *parse_index_list(p)
    p.expect("(")
    packed = p.operand()
    p.expect(")")
    return packed, [], []


def print_packed_list(
    p: Printer, packed: Value | None, handles: Sequence[Value], numbers: Sequence[int]
) -> None:
    if packed is None:
        print_index_list(p, handles, numbers)
    else:
        p.write(f"*({p.name_of(packed)})")


def parse_split_point(p: Parser) -> tuple[OperandRef | None, int]:
    return (p.operand(), DYNAMIC) if p.at_operand() else (None, p.integer())


def print_split_point(p: Printer, handle: Value | None, number: int) -> None:
    p.write(f"{number if handle is None else p.name_of(handle)} ")


def parse_shared_type(p: Parser) -> tuple[Type, Type]:
    type = p.type()
    return type, type


def print_shared_type(p: Printer, type: Type, _same: Type) -> None:
    p.type(type)


def parse_two_sizes(p: Parser) -> tuple[Type, Type, Type]:
    """`(target) -> size`, where all results have the one type."""
    start, type = p.start, p.function_type()
    if len(type.inputs) != 1 or len(type.results) != 1:
        raise p.error("expects a trailing functional type with one argument and one result", start)
    return type.inputs[0], type.results[0], type.results[0]


def parse_three_sizes(p: Parser) -> tuple[Type, ...]:
    types = parse_two_sizes(p)
    return *types, types[-1]


def print_two_sizes(p: Printer, target: Type, size: Type, *_same: Type) -> None:
    p.type(FunctionType([target], [size]))


print_three_sizes = print_two_sizes
