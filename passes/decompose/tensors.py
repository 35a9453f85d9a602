"""--decompose-tensor-ops."""

from __future__ import annotations

from pyopt.dialects import arith, bufferization, linalg, scf, tensor, ub
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import Callable, Sequence
from pyopt.ir import DYNAMIC, INDEX, Operation, TensorType, Type, Value
from pyopt.passes.decompose import apply_once
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.tensors import tabulate
from pyopt.transforms.linalg.packing.lowering import lower_pack, lower_unpack
from pyopt.transforms.linalg.winograd.tiles import decompose_winograd
from pyopt.transforms.refusals import Refusal, as_pattern
from pyopt.transforms.tensor.padding import frame, into_corner

decompositions = PatternSet()
decompositions.add(linalg.WinogradTransform, as_pattern(decompose_winograd))


class DecomposeTensorOps(
    Pass,
    name="decompose-tensor-ops",
    consumes="linalg.pack linalg.unpack linalg.winograd_filter_transform "
    "linalg.winograd_input_transform linalg.winograd_output_transform tensor.bitcast "
    "tensor.gather tensor.scatter poison-tensors",
    produces="affine arith bufferization linalg memref scf tensor ub",
):
    """Spell out packing, gathers, scatters, bitcasts, poison and Winograd transforms."""

    def run(self, op: Operation) -> None:
        apply_once(op, decompositions)


def _size(b: Builder, value: Value, dim: int) -> Value:
    return arith.value_of(b, size_of(b, value, dim))


def _empty(b: Builder, type: Type, size: Callable[[int], Value]) -> Value:
    sizes = [size(dim) for dim, extent in enumerate(type.shape) if extent == DYNAMIC]
    return b.emit(tensor.Empty(sizes, type=type))


@decompositions.on(ub.Poison)
def decompose_poison(op: ub.Poison, rw: Rewriter) -> Replacement:
    if not isinstance(op.type, TensorType):
        return None
    return _empty(rw, op.type, lambda dim: arith.index(rw, 0))


@decompositions.on(linalg.Pack, linalg.UnPack)
def decompose_relayout(op: linalg.Pack | linalg.UnPack, rw: Rewriter) -> Replacement:
    """One on buffers first becomes one on tensors."""
    if op.is_on_tensors:
        if isinstance(op, linalg.Pack):
            _decompose_pack(op, rw)
        else:
            lower_unpack(op, rw)
        return op
    source = rw.emit(bufferization.ToTensor(op.source, restrict=True))
    dest = rw.emit(bufferization.ToTensor(op.dest, restrict=True, writable=True))
    new = rw.insert_like(op, [source, dest, *op.operands[2:]], [dest.type])
    return bufferization.MaterializeInDestination(new.result, op.dest, writable=True)


def _decompose_pack(op: linalg.Pack, rw: Rewriter) -> None:
    """A pad of dynamic width would fill and copy the whole tensor, even if it added nothing."""
    border, steps = op.padding_value, lower_pack(op, rw)
    assert not isinstance(steps, Refusal)
    if isinstance(pad := steps[0], tensor.Pad) and DYNAMIC in pad.static_high:
        rw.before(pad)
        whole = pad.source
        if border:
            sizes = tensor.mixed_sizes(rw, whole)
            whole = into_corner(rw, whole, frame(rw, pad, sizes, border), sizes)
        rw.replace(pad, tensor.cast_to(rw, whole, pad.type))


class _Slicing:
    """How the slices of a gather or scatter, one for each coordinate, lie in the whole tensor."""

    def __init__(self, whole: Value, slices: Type, coordinates: Value, dims: Sequence[int]) -> None:
        self.whole, self.coordinates, self.dims = whole, coordinates, dims
        self.batch_rank = coordinates.type.rank - 1
        keeps_units = slices.rank == self.batch_rank + whole.type.rank
        self.axes = [dim for dim in range(whole.type.rank) if keeps_units or dim not in dims]

    def size(self, b: Builder, dim: int) -> Value:
        """The size of the slices in a dimension that is not one of the units."""
        if dim < self.batch_rank:
            return _size(b, self.coordinates, dim)
        return _size(b, self.whole, self.axes[dim - self.batch_rank])

    def place(self, b: Builder, indices: list[Value]) -> list[Value]:
        """Where an element of the slices is in the whole."""
        batch, place = indices[: self.batch_rank], dict(zip(self.axes, indices[self.batch_rank :]))
        for position, dim in enumerate(self.dims):
            given = b.emit(tensor.Extract(self.coordinates, [*batch, arith.index(b, position)]))
            place[dim] = (
                given if given.type is INDEX else b.emit(arith.IndexCast(given, type=INDEX))
            )
        return [place[dim] for dim in sorted(place)]


@decompositions.on(tensor.Gather)
def decompose_gather(op: tensor.Gather, rw: Rewriter) -> Replacement:
    slicing = _Slicing(op.source, op.type, op.indices, op.gather_dims)
    dest = _empty(rw, op.type, lambda dim: slicing.size(rw, dim))
    return tabulate(rw, dest, lambda at: rw.emit(tensor.Extract(op.source, slicing.place(rw, at))))


@decompositions.on(tensor.Scatter)
def decompose_scatter(op: tensor.Scatter, rw: Rewriter) -> Replacement:
    slicing = _Slicing(op.dest, op.source.type, op.indices, op.scatter_dims)
    zero, one = arith.index(rw, 0), arith.index(rw, 1)

    def insert_all(whole: Value, indices: list[Value]) -> Value:
        if len(indices) == op.source.type.rank:
            element = rw.emit(tensor.Extract(op.source, indices))
            return rw.emit(tensor.Insert(element, whole, slicing.place(rw, indices)))
        loop = rw.insert(scf.For(zero, _size(rw, op.source, len(indices)), one, [whole]))
        with rw.at_end(loop.body):
            index, carried = loop.body.arguments
            rw.insert(scf.Yield([insert_all(carried, [*indices, index])]))
        return loop.result

    return insert_all(op.dest, [])


@decompositions.on(tensor.Bitcast)
def decompose_bitcast(op: tensor.Bitcast, rw: Rewriter) -> Replacement:
    source, type = op.source, op.type
    if not source.type.has_rank and not type.has_rank:
        return _bitcast_as_one_row(rw, source, type)
    if not (source.type.has_rank and type.has_rank):
        ranked = source.type if source.type.has_rank else type
        source = rw.fold(
            tensor.Cast(source, type=ranked.with_element_type(source.type.element_type))
        )
        cast = rw.emit(tensor.Bitcast(source, type=ranked.with_element_type(type.element_type)))
        return rw.fold(tensor.Cast(cast, type=type))

    def element(indices: list[Value]) -> Value:
        old = rw.emit(tensor.Extract(source, indices))
        old = arith.with_signedness(rw, old, arith.signless(old.type))
        bits = rw.fold(arith.Bitcast(old, type=arith.signless(type.element_type)))
        return arith.with_signedness(rw, bits, type.element_type)

    return tabulate(rw, _empty(rw, op.type, lambda dim: _size(rw, op.source, dim)), element)


def _bitcast_as_one_row(b: Builder, source: Value, type: Type) -> Operation:
    zero, one, rank = arith.index(b, 0), arith.index(b, 1), b.emit(tensor.Rank(source))
    shape = b.emit(tensor.Empty([rank], type=TensorType([DYNAMIC], INDEX)))

    def measure(axes: Sequence[Value], carried: Sequence[Value]) -> list[Value]:
        size = b.emit(tensor.Dim(source, axes[0]))
        return [b.emit(tensor.Insert(size, carried[0], axes)), b.emit(arith.MulI(carried[1], size))]

    shape, count = scf.loop_nest(b, [(zero, rank, one)], measure, [shape, one])
    length = b.emit(tensor.FromElements([count], type=TensorType([1], INDEX)))
    row = b.emit(
        tensor.Reshape(source, length, type=TensorType([DYNAMIC], source.type.element_type))
    )
    row = b.emit(tensor.Bitcast(row, type=row.type.with_element_type(type.element_type)))
    return tensor.Reshape(row, shape, type=type)
