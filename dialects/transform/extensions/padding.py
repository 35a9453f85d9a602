"""Steps that pad the operands of an op, and move the padding out of loops."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, operand, optional_attribute, result, variadic
from pyopt.dialects.transform.base import FUNCTIONAL, Patterns, Rewrite, Step
from pyopt.dialects.transform.types import op_handle, op_or_param_handle
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, ArrayAttr, Value

_permutations = attrs.array_of(attrs.i64_array, "array of arrays of i64")
_COPIES = "bufferization.materialize_in_destination", "linalg.copy", "none"


def is_permutation(order: Sequence[int]) -> bool:
    return sorted(order) == list(range(len(order)))


def listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


class Padding(Rewrite):
    padding_values: ArrayAttr = attribute(attrs.any_array, default=ArrayAttr([]))
    padded: Value = result(op_handle)
    pad: Value = result(op_handle)
    reports_lost_ops = True


class Pad(Padding, name="transform.structured.pad"):
    """Pads the operands of a structured op to the least static sizes that bound some loops."""

    padding_dimensions: Sequence[int] = attribute(attrs.i64_array, default=())
    pad_to_multiple_of: Sequence[Value] = variadic(op_or_param_handle, default=())
    static_pad_to_multiple_of: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    nofold_flags: Sequence[int] = attribute(attrs.i64_array, default=())
    transpose_paddings: Sequence[Sequence[int]] = attribute(_permutations, default=())
    copy_back_op: str = attribute(attrs.string, default=_COPIES[0])
    use_prescribed_tensor_shapes: bool = flag()
    copy: Value = result(op_handle)
    syntax = f"""$target
        (`pad_to_multiple_of` custom<index_list>($pad_to_multiple_of, $static_pad_to_multiple_of)^)?
        (`use_prescribed_tensor_shapes` $use_prescribed_tensor_shapes^)? {FUNCTIONAL}"""

    def verify(self) -> None:
        flags, loops = self.nofold_flags, self.padding_dimensions
        multiples = self.static_pad_to_multiple_of
        if not set(flags) <= {0, 1}:
            raise self.error(
                f"expects nofold_flags to contain booleans (0/1), found [{listed(flags)}]"
            )
        if min(loops, default=0) < 0:
            raise self.error(
                f"expects padding_dimensions to contain positive integers, found [{listed(loops)}]"
            )
        if multiples.count(DYNAMIC) != len(self.pad_to_multiple_of):
            raise self.error("expected one operand for each dynamic size")
        if multiples and len(multiples) != len(loops):
            raise self.error("expects as many multiples as padding_dimensions")
        for order in self.transpose_paddings:
            if not is_permutation(order):
                raise self.error(
                    f"expects transpose_paddings to be a permutation, found [{listed(order)}]"
                )
        if self.copy_back_op not in _COPIES:
            raise self.error("invalid copy_back_op")


class PadTilingInterface(Padding, name="transform.structured.pad_tiling_interface"):
    """Pads the operands of an op so that its loops have some sizes, or multiples of them."""

    padding_sizes: Sequence[Value] = variadic(op_or_param_handle, default=())
    static_padding_sizes: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    pad_to_multiple_of: bool = flag()
    syntax = f"""$target `to`
        (`padding_sizes` custom<index_list>($padding_sizes, $static_padding_sizes)^)?
        (`pad_to_multiple_of` $pad_to_multiple_of^)? {FUNCTIONAL}"""

    def verify(self) -> None:
        if self.static_padding_sizes.count(DYNAMIC) != len(self.padding_sizes):
            raise self.error("expected one operand for each dynamic size")


class Hoisting(Step):
    transpose: Sequence[int] = attribute(attrs.dense_i64_array, default=(), kw_only=True)

    def verify(self) -> None:
        if not is_permutation(self.transpose):
            raise self.error(
                f"expects transpose to be a permutation, found {listed(self.transpose)}"
            )


class HoistPad(Hoisting, Rewrite, name="transform.structured.hoist_pad"):
    """Pads the tiles of some loops ahead of them, into one tensor that holds them all."""

    num_loops: int = attribute(attrs.i64)
    transformed: Value = result(op_handle)
    syntax = f"$target `by` $num_loops `loops` (`,` `transpose` `by` $transpose^)? {FUNCTIONAL}"


class BuildPackingLoopNest(Hoisting, name="transform.structured.hoist_pad.build_packing_loop_nest"):
    """Adds the loops that `hoist_pad` would, but leaves the padding where it is too."""

    target: Value = operand(op_handle)
    loop: Value = operand(op_handle)
    packing_loop: Value = result(op_handle)
    syntax = f"$target `above` $loop (`,` `transpose` `by` $transpose^)? {FUNCTIONAL}"
    reports_lost_ops = True


class DecomposePad(Patterns, name="transform.apply_patterns.linalg.decompose_pad"):
    """Turns a tensor.pad into a filled tensor, and the insertion of its source."""
