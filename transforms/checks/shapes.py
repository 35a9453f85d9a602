"""Rules for sizes: that they agree, and that memory of such a size can be asked for."""

from __future__ import annotations

from contextlib import contextmanager
from math import prod

from pyopt.analysis.aliases import function_of
from pyopt.dialects import arith, bufferization, linalg, memref, scf, tensor
from pyopt.hints import Callable, Iterator, Sequence
from pyopt.interfaces.mixed import merge_mixed
from pyopt.interfaces.reshapes import Expansion
from pyopt.ir import DYNAMIC, F64, I64, INDEX, BaseTensorType, MemRefType, Operation, Type, Value
from pyopt.transforms.checks.checker import Checker, rules
from pyopt.transforms.checks.claims import Span
from pyopt.transforms.checks.polynomials import ONE, ZERO, Polynomial
from pyopt.transforms.checks.quantities import Item, is_elementwise
from pyopt.transforms.checks.verification import query, rank_of

_WIDEST = 16  # bytes of a number


@contextmanager
def each_point(c: Checker, sizes: Sequence[Polynomial]) -> Iterator[list[Value]]:
    """Moves the checker into new loops, and gives their variables."""
    with c.b.guard():
        point = []
        for size in [c.q.emit(c.b, size) for size in sizes]:
            loop = c.b.insert(scf.For(arith.index(c.b, 0), size, arith.index(c.b, 1)))
            c.b.before(loop.body.terminator)
            point.append(loop.induction_variable)
        yield point


def check_size(c: Checker, value: Value, dim: int, wanted: Item, reason: str = "") -> None:
    actual = c.q.size(value, dim)
    if actual != c.q[wanted]:
        message = f"{c.subject(value)} must have size {{1}} in dimension {dim}{reason}, not {{0}}"
        c.claim("eq", [actual, wanted], ValueError, message)


def check_same_size(c: Checker, value: Value, dim: int, model: Value, model_dim: int) -> None:
    if c.q.size(value, dim) != (wanted := c.q.size(model, model_dim)):
        name = " ".join(c.subject(model).split()[:2])
        check_size(c, value, dim, wanted, f", as {name} has in dimension {model_dim}")


def _check_same_shape(c: Checker, values: list[Value]) -> None:
    b = c.b
    for model, value in zip(values[:1] * len(values), values[1:]):
        if value.type.has_rank and model.type.has_rank:
            for dim in range(value.type.rank):
                check_same_size(c, value, dim, model, dim)
            continue
        ranks = [b.emit(rank_of(each)) for each in (value, model)]
        message = f"{c.subject(value)} must have rank {{1}}, not {{0}}"
        c.holds(b.emit(arith.CmpI("eq", *ranks)), ValueError, message, *ranks)
        with each_point(c, [c.q[ranks[0]]]) as (position,):
            sizes = [b.emit(query(each, position)) for each in (value, model)]
            message = f"{c.subject(value)} has a size of {{0}} that must be {{1}}"
            c.holds(b.emit(arith.CmpI("eq", *sizes)), ValueError, message, *sizes)


@rules.on(Operation)
def check_elementwise(op: Operation, c: Checker) -> None:
    if is_elementwise(op):
        _check_same_shape(c, [v for v in op.operands if isinstance(v.type, BaseTensorType)])


@rules.on(memref.Copy, linalg.Softmax, bufferization.MaterializeInDestination)
def check_copy(op: Operation, c: Checker) -> None:
    _check_same_shape(c, op.operands)


@rules.on(tensor.Cast, memref.Cast)
def check_cast(op: tensor.Cast | memref.Cast, c: Checker) -> None:
    source, type = op.source, op.type
    if not source.type.has_rank or not type.has_rank:
        return c.verify(ValueError)
    for dim, size in enumerate(type.shape):
        if size != DYNAMIC:
            check_size(c, source, dim, size)
    layout = type.strides_and_offset() if isinstance(type, MemRefType) else None
    if layout is None or source.memref_type.has_identity_layout or op.only_forgets:
        return None
    metadata = c.b.insert(memref.ExtractStridedMetadata(source))
    if layout[1] != DYNAMIC:
        message = f"{c.subject(source)} must have the offset {{1}}, not {{0}}"
        c.claim("eq", [metadata.offset, layout[1]], ValueError, message)
    shape = c.q.shape(source)
    for dim, stride in enumerate(layout[0]):
        if op.dest.memref_type.has_identity_layout:
            _check_stride(c, source, dim, metadata.strides[dim], prod(shape[dim + 1 :], start=ONE))
        elif stride != DYNAMIC:
            _check_stride(c, source, dim, metadata.strides[dim], stride)
    return None


def _check_stride(
    c: Checker, buffer: Value, dim: int, actual: Value, wanted: Item, *guards: Span
) -> None:
    """A stride counts only where a step is taken."""
    message = f"{c.subject(buffer)} must have the stride {{1}} in dimension {dim}, not {{0}}"
    steps = [Span(ZERO, size, ONE * (n == dim)) for n, size in enumerate(c.q.shape(buffer))]
    c.claim("eq", [actual, wanted], ValueError, message, [*steps, *guards])


# New shapes


def check_new_shape(c: Checker, sizes: Sequence[Item], type: Type) -> None:
    for size in sizes:
        c.claim("sge", [size, 0], ValueError, f"'{c.op.name}' cannot have the size {{0}}")
    message = f"the result of '{c.op.name}' is too large for memory"
    c.claim("fits", [*sizes, type.element_type.num_elements * _WIDEST], MemoryError, message)


@rules.on(tensor.Sized)
def check_new_tensor(op: tensor.Sized, c: Checker) -> None:
    check_new_shape(c, op.mixed_sizes, op.type)


@rules.on(memref.Allocation, bufferization.AllocTensor)
def check_allocation(op: memref.Allocation | bufferization.AllocTensor, c: Checker) -> None:
    if len(op.dynamic_sizes) == op.type.num_dynamic_dims:  # or it is a copy
        check_new_shape(c, merge_mixed(op.type.shape, op.dynamic_sizes), op.type)


@rules.on(memref.Realloc)
def check_reallocation(op: memref.Realloc, c: Checker) -> None:
    check_new_shape(c, merge_mixed(op.type.shape, op.operands[1:]), op.type)


def _check_result(c: Checker, result: Value, sizes: Sequence[Polynomial]) -> None:
    check_new_shape(c, sizes, result.type)
    for dim, stated in enumerate(result.type.shape):
        if stated != DYNAMIC:
            message = f"{c.subject(result)} would have size {{0}} in dimension {dim}"
            c.claim("eq", [sizes[dim], stated], ValueError, message)


@rules.on(tensor.Pad)
def check_pad(op: tensor.Pad, c: Checker) -> None:
    for amount in (*op.mixed_low, *op.mixed_high):
        c.claim("within", [amount, 2**60], ValueError, "a tensor cannot be padded by {0}")
    parts = zip(c.q.shape(op.source), op.mixed_low, op.mixed_high)
    _check_result(c, op.result, [size + c.q[low] + c.q[high] for size, low, high in parts])


@rules.on(tensor.Concat)
def check_concat(op: tensor.Concat, c: Checker) -> None:
    first, *others = op.inputs
    sizes = c.q.shape(first)
    for other in others:
        for dim in range(len(sizes)):
            if dim == op.dim:
                sizes[dim] += c.q.size(other, dim)
            else:
                check_same_size(c, other, dim, first, dim)
    _check_result(c, op.result, sizes)


# Other views of the same elements


@rules.on(Expansion)
def check_expansion(op: Expansion, c: Checker) -> None:
    sizes = [c.q[size] for size in op.mixed_output_shape]
    check_new_shape(c, sizes, op.type)
    for dim, group in enumerate(op.groups):
        check_size(c, op.reshaped, dim, prod([sizes[each] for each in group], start=ONE))


@rules.on(memref.CollapseShape)
def check_collapse(op: memref.CollapseShape, c: Checker) -> None:
    source, layout = op.src, op.src.memref_type.strides_and_offset()
    if source.memref_type.has_identity_layout or layout is None:
        return
    if DYNAMIC in (*layout[0], *source.type.shape):
        strides, shape = (
            c.b.insert(memref.ExtractStridedMetadata(source)).strides,
            c.q.shape(source),
        )
        for *outer, last in op.groups:
            for dim in outer:
                wanted = prod(shape[dim + 1 : last + 1], start=c.q[strides[last]])
                _check_stride(c, source, dim, strides[dim], wanted, Span(ZERO, shape[last], ONE))


@rules.on(tensor.Reshape, memref.Reshape)
def check_reshape(op: tensor.Reshape | memref.Reshape, c: Checker) -> None:
    b, type = c.b, op.type
    read = tensor.Extract if isinstance(op, tensor.Reshape) else memref.Load
    if not (type.has_rank and op.source.type.has_rank):
        rank = b.emit(rank_of(op.source))
        before = _count(c, c.q[rank], lambda dim: query(op.source, dim))
        after = _count(c, c.q.size(op.shape, 0), lambda dim: read(op.shape, [dim]))
        message = f"{c.subject(op.source)} has not as many elements as the new shape"
        c.holds(b.emit(arith.CmpF("oeq", before, after)), ValueError, message)
    if not type.has_rank:
        return
    sizes = [
        c.q[b.emit(read(op.shape, [arith.index(b, dim)])) if size == DYNAMIC else size]
        for dim, size in enumerate(type.shape)
    ]
    check_new_shape(c, sizes, type)
    if op.source.type.has_rank:
        message = f"{c.subject(op.source)} must have {{1}} elements, not {{0}}"
        c.claim("eq", [c.q.count(op.source), prod(sizes, start=ONE)], ValueError, message)


def _count(c: Checker, rank: Polynomial, size: Callable[[Value], Operation]) -> Value:
    """The product of `rank` sizes, in floating point, where it does not wrap."""
    b = c.b
    bounds = arith.index(b, 0), c.q.emit(b, rank), arith.index(b, 1)
    loop = b.insert(scf.For(*bounds, [arith.constant(b, 1.0, F64)]))
    dim, total = loop.body.arguments
    with b.at_end(loop.body):
        factor = b.emit(size(dim))
        factor = b.emit(arith.IndexCast(factor, type=I64)) if factor.type is INDEX else factor
        b.insert(scf.Yield([b.emit(arith.MulF(total, b.emit(arith.UIToFP(factor, type=F64))))]))
    return loop.result


@rules.on(memref.View)
def check_view(op: memref.View, c: Checker) -> None:
    sizes = [c.q[size] for size in merge_mixed(op.type.shape, op.sizes)]
    check_new_shape(c, sizes, op.type)
    element = op.type.element_type
    scalar = getattr(element.element_type, "part_type", element.element_type)
    parts = element.num_elements * (1 if scalar is element.element_type else 2)
    length = prod(sizes, start=ONE * (parts * ((scalar.width + 7) // 8)))
    message = f"byte {{0}} is out of bounds for the {{1}} bytes of {c.subject(op.source)}"
    terms: list[Item] = [op.byte_shift, c.q.size(op.source, 0)]
    c.claim("within", terms, IndexError, message, [Span(ONE, length)])


@rules.on(memref.ReinterpretCast)
def check_reinterpretation(op: memref.ReinterpretCast, c: Checker) -> None:
    """A view does not say how large its memory is, so this goes by where that comes from."""
    (offset,), sizes, strides = op.mixed_lists
    for size in sizes:
        c.claim("sge", [size, 0], ValueError, f"'{op.name}' cannot have the size {{0}}")
    whole = op.source
    while isinstance(view := whole.producer, _KEEP_BASE):
        whole = view.operands[0]
    function = function_of(whole)
    is_given = function is not None and function.visibility == "public"
    is_whole = is_given or isinstance(whole.producer, memref.Allocation | memref.GetGlobal)
    if is_whole and whole.type.has_rank and whole.memref_type.has_identity_layout:
        message = f"element {{0}} is out of bounds for the {{1}} elements of {c.subject(whole)}"
        spans = [Span(c.q[stride], c.q[size]) for size, stride in zip(sizes, strides)]
        c.claim("within", [offset, c.q.count(whole)], IndexError, message, spans)


_KEEP_BASE = (
    memref.Cast,
    memref.SubView,
    memref.ReinterpretCast,
    memref.ExpandShape,
    memref.CollapseShape,
    memref.ExtractStridedMetadata,
)
