"""Turns a 2-D convolution into a product with a matrix that has a copy of each window."""

from __future__ import annotations

from math import prod

from pyopt.dialects import linalg, tensor
from pyopt.dialects.linalg.scalars import Scalars
from pyopt.hints import Sequence
from pyopt.interfaces.reshapes import Groups
from pyopt.ir import AffineExpr, AffineMap, Operation, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.refusals import Refusal

_DEPTHWISE = "linalg.depthwise_conv_2d_nhwc_hwc"
# The loops of the product are batch, m, n and k. For each convolution: the groups of the filter and
# of the output, and the loops that index the factors.
_PRODUCTS = {
    "linalg.conv_2d_nhwc_hwcf": ([[0, 1, 2], [3]], [[0], [1, 2], [3]], "bmnk: bmk kn -> bmn"),
    "linalg.conv_2d_nhwc_fhwc": ([[0], [1, 2, 3]], [[0], [1, 2], [3]], "bmnk: bmk nk -> bmn"),
    "linalg.conv_2d_nchw_fchw": ([[0], [1, 2, 3]], [[0], [1], [2, 3]], "bmnk: mk bkn -> bmn"),
}


def _gather(
    b: Builder, source: Value, place: Sequence[AffineExpr], shape: Sequence[int]
) -> linalg.Generic:
    """A new tensor of `shape`, each of whose elements is that of `source` at `place`."""
    rank = len(shape)
    empty = b.emit(tensor.Empty.of(shape, source.type.element_type))
    maps = [AffineMap(rank, 0, place), AffineMap.identity(rank)]
    copy = b.insert(linalg.Generic([source], [empty], maps, [linalg.PARALLEL] * rank))
    with b.at_end(copy.body):
        b.insert(linalg.Yield(copy.body.arguments[:1]))
    return copy


def _permuted(b: Builder, source: Value, order: Sequence[int]) -> Value:
    place = [AffineDim(dim) for dim in linalg.inverted(order)]
    return _gather(b, source, place, [source.type.shape[dim] for dim in order]).result


def _digits(index: AffineExpr, sizes: Sequence[int]) -> list[AffineExpr]:
    digits = []
    for position in range(len(sizes)):
        weight = prod(sizes[position + 1 :])
        digits.append(index // weight)
        index %= weight
    return digits


def _expand(b: Builder, value: Value, groups: Groups, like: Value) -> Operation:
    return b.insert(tensor.ExpandShape.of(value, groups, like.type.shape, like.type))


def _by_product(op: linalg.Convolution, b: Builder) -> tuple[Operation, Operation]:
    filter_groups, output_groups, signature = _PRODUCTS[op.name]
    image, filter, output = op.operands
    filter = b.emit(tensor.CollapseShape(filter, filter_groups))
    total = b.emit(tensor.CollapseShape(output, output_groups))
    is_channel_first, sizes = op.name.endswith("fchw"), op.static_loop_sizes
    pixels = [2, 3] if is_channel_first else [1, 2]
    groups = [[0], [4, 5, 6], pixels] if is_channel_first else [[0], pixels, [4, 5, 6]]
    loops: list[AffineExpr] = [AffineDim(0)] * op.num_loops
    for dim, group in enumerate(groups):
        for loop, digit in zip(group, _digits(AffineDim(dim), [sizes[loop] for loop in group])):
            loops[loop] = digit
    place = [expr.replace_dims_and_symbols(loops, ()) for expr in op.maps[0].results]
    windows = _gather(b, image, place, [prod(sizes[loop] for loop in group) for group in groups])
    factors = [filter, windows.result] if is_channel_first else [windows.result, filter]
    maps = linalg.signature_maps(signature)
    product = b.insert(linalg.Generic(factors, [total], maps, linalg.iterators_of(maps[-1])))
    s, (lhs, rhs, partial) = Scalars(product.body), product.body.arguments
    term = s.apply("mul", s.cast(lhs, partial.type), s.cast(rhs, partial.type))
    with b.at_end(product.body):
        b.insert(linalg.Yield([s.apply("add", term, partial)]))
    return windows, _expand(b, product.result, output_groups, output)


def _by_channel(op: linalg.Convolution, b: Builder) -> tuple[Operation, Operation]:
    """Each channel is a product of a matrix and a vector."""
    image = _permuted(b, op.inputs[0], [0, 3, 1, 2])
    filter = _permuted(b, op.inputs[1], [2, 0, 1])
    output = _permuted(b, op.outputs[0], [0, 3, 1, 2])
    place = linalg.signature_maps("nchwHW: nchw", op.steps)[0].results
    windows = _gather(b, image, place, [*output.type.shape, *filter.type.shape[1:]])
    groups = [[0, 1], [2, 3]]
    operands = [
        b.emit(tensor.CollapseShape(windows.result, [*groups, [4, 5]])),
        b.emit(tensor.CollapseShape(filter, [[0], [1, 2]])),
        b.emit(tensor.CollapseShape(output, groups)),
    ]
    product = b.emit(linalg.named_op("batch_matvec")(operands[:2], operands[2:]))
    last = _permuted(b, _expand(b, product, groups, output).result, [0, 2, 3, 1]).producer
    assert last is not None
    return windows, last


def img2col(op: Operation, rw: Rewriter) -> tuple[Operation, Operation] | Refusal:
    """Replaces `op`. Returns the op that copies the windows, and the one that gives the result."""
    if not isinstance(op, linalg.Convolution) or op.name not in (*_PRODUCTS, _DEPTHWISE):
        return Refusal("it is not one of the 2-D convolutions that have this form")
    if not op.is_on_tensors or any(min(type.shape) < 1 for type in op.operand_types):
        return Refusal("its operands are not tensors of static sizes")
    if op.name == _DEPTHWISE and op.type.shape[0] != 1:
        return Refusal("it is depthwise, on more than one image")
    rw.before(op)
    windows, last = (_by_channel if op.name == _DEPTHWISE else _by_product)(op, rw)
    rw.replace(op, last)
    return windows, last
