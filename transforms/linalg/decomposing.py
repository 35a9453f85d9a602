"""Writes a softmax, or a 2-D window over one row, as simpler structured ops."""

from __future__ import annotations

from pyopt.define.op import op_class
from pyopt.dialects import arith, linalg, math, memref, tensor
from pyopt.dialects.arith.reductions import vector_kind
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import Callable, Sequence
from pyopt.interfaces.slices import without_dims
from pyopt.interfaces.tiling import Tile
from pyopt.ir import I64, AffineMap, DenseElementsAttr, FloatType, Operation, Value, VectorType
from pyopt.rewrite import Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.building.emitter import Emitter
from pyopt.transforms.building.terms import Term
from pyopt.transforms.refusals import Refusal

_ONE_DIMENSIONAL = {
    "conv_2d": "conv_1d",
    "conv_2d_nhwc_hwcf": "conv_1d_nwc_wcf",
    "conv_2d_nchw_fchw": "conv_1d_ncw_fcw",
    "depthwise_conv_2d_nhwc_hwc": "depthwise_conv_1d_nwc_wc",
    **{f"pooling_nchw_{kind}": f"pooling_ncw_{kind}" for kind in ("sum", "max")},
    **{
        f"pooling_nhwc_{kind}": f"pooling_nwc_{kind}"
        for kind in ("sum", "max", "min", "max_unsigned", "min_unsigned")
    },
}


def drop_window_dim(op: linalg.Structured, rw: Rewriter) -> Operation | Refusal:
    """Replaces a 2-D convolution or pooling whose window and result have one row or column."""
    if not isinstance(op, linalg.Windowed) or not op.is_on_tensors:
        return Refusal("it is not a named convolution or pooling of tensors")
    if (name := _ONE_DIMENSIONAL.get(op.name.removeprefix("linalg."))) is None:
        return Refusal("there is no such op in one dimension")
    layouts = op.signature.partition(":")[2].lower().replace("->", "").split()
    for side in "hw":
        dims = [layout.index(side) for layout in layouts]
        if all(type.shape[dim] == 1 for type, dim in zip(op.operand_types[1:], dims[1:])):
            break
    else:
        return Refusal("the window and the result do not have a height or a width of 1")
    rw.before(op)
    *inputs, init = [_first_row(rw, value, dim) for value, dim in zip(op.operands, dims)]
    kind, output = op_class(f"linalg.{name}"), op.init_values[0]
    assert issubclass(kind, linalg.Windowed)
    new = rw.insert(kind(inputs, [init]))
    for field, step in zip(("strides", "dilations"), op.steps["wh".index(side)]):
        if hasattr(kind, field):
            new.set_attr(field, DenseElementsAttr.from_values(VectorType([1], I64), [step]))
    whole = Tile([0] * output.type.rank, tensor.mixed_sizes(rw, output))
    rw.replace(op, tensor.InsertSlice.of(new.result, output, *whole.lists))
    return new


def _first_row(rw: Rewriter, value: Value, dim: int) -> Value:
    sizes = tensor.mixed_sizes(rw, value)
    sizes[dim] = 1
    type = tensor.slice_type(value, without_dims(sizes, {dim}))
    return rw.emit(tensor.ExtractSlice.of(value, *Tile([0] * len(sizes), sizes).lists, type))


def decompose_softmax(op: linalg.Softmax, rw: Rewriter) -> Operation | Refusal:
    """Replaces `op` by a maximum, an exponential, a sum and a division, and returns the last."""
    x, element = op.input, op.input.type.element_type
    if not (op.is_on_tensors or op.is_on_buffers) or not isinstance(element, FloatType):
        return Refusal("it is not on tensors or buffers of floats")
    rw.before(op)
    whole = AffineMap.identity(x.type.rank)
    reduced = whole.drop_result(op.dimension)
    sizes = reduced.permute([size_of(rw, x, dim) for dim in range(x.type.rank)])
    empty = tensors.empty(rw, sizes, element) if op.results else None

    def generic(inputs: Sequence[Value], init: Value, body: Callable[..., Term]) -> linalg.Generic:
        indexed = [(v, whole if v.type.rank == x.type.rank else reduced) for v in [*inputs, init]]
        return tensors.generic(rw, indexed[:-1], indexed[-1:], lambda *terms: [body(*terms)])

    def reduction(value: Value, name: str) -> Value:
        kind, e = vector_kind(name, element), Emitter(rw)
        init = empty or e.allocate(element, list(map(e.number, sizes)))
        start = arith.constant(rw, kind.neutral(element, keeps_zero_sign=False), element)
        init = _written(rw.insert(linalg.Fill([start], [init])))
        return _written(generic([value], init, lambda a, total: a.apply(kind.combine, total)))

    largest = reduction(x, "maxnumf" if empty else "maximumf")  # a NaN fills its row either way
    powers = _written(generic([x, largest], op.output, lambda a, b, _: (a - b).apply(math.Exp)))
    total = reduction(powers, "add")
    quotient = generic([powers, total], op.output, lambda a, b, _: a / b)
    for buffer in () if empty else (largest, total):
        rw.insert(memref.Dealloc(buffer))
    rw.replace(op, quotient.results)
    return quotient


def _written(op: linalg.Structured) -> Value:
    return op.result if op.results else op.init_values[0]
