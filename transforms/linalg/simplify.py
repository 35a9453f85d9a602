"""Takes from structured ops the operands and dimensions that do not vary."""

from __future__ import annotations

from pyopt.define.op import op_class
from pyopt.dialects import arith, linalg, tensor
from pyopt.dialects.linalg.indexing import is_array
from pyopt.hints import Any
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.linalg.accesses import accesses_of, assemble
from pyopt.transforms.linalg.unit_dims.ranks import expand_to

scalar_inlining = PatternSet()
depthwise_simplifications = PatternSet()


@scalar_inlining.on(linalg.Generic)
def inline_scalar_inputs(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """An input of which every iteration reads the same element is read in the body."""
    inputs, inits = accesses_of(op)
    scalars = [input for input in inputs if input.map.is_constant]
    if not op.is_on_tensors or not scalars:
        return None
    with rw.at_start(op.body):
        for scalar in reversed(scalars):
            value = scalar.value
            if is_array(value.type):
                indices = [arith.index(rw, index) for index in scalar.map.constant_results or ()]
                value = rw.emit(tensor.Extract(value, indices))
            rw.replace_uses(scalar.argument, value)
    return assemble(rw, op, [i for i in inputs if i not in scalars], inits, op.iterators)


@depthwise_simplifications.on(
    "linalg.depthwise_conv_2d_nhwc_hwcm", "linalg.depthwise_conv_2d_nhwc_hwcm_q"
)
def drop_unit_multiplier(op: linalg.Convolution, rw: Rewriter) -> Replacement:
    """A depthwise convolution that makes one channel of each needs no dimension to count them."""
    image, filter, *zero_points = op.inputs
    if not op.is_on_tensors or filter.type.shape[3] != 1 or op.type.shape[4] != 1:
        return None
    groups = [[0], [1], [2], [3, 4]]
    filter = rw.emit(tensor.CollapseShape(filter, [[0], [1], [2, 3]]))
    init = rw.emit(tensor.CollapseShape(op.outputs[0], groups))
    strides, dilations = zip(*op.steps)
    attrs = dict(op.discardable_attrs)
    attrs.pop(linalg.MEMOIZED_MAPS, None)
    cls: Any = op_class(op.name.replace("hwcm", "hwc"))
    inputs = [image, filter, *zero_points]
    plain = cls(inputs, [init], strides=strides, dilations=dilations, attrs=attrs)
    return expand_to(rw, rw.emit(plain), groups, op.type)
