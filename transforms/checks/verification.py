"""The conditions that MLIR verifies at run time, made of the ops that it makes them of."""

from __future__ import annotations

from math import prod

from pyopt.dialects import affine, arith, index, linalg, memref, scf, tensor
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import Any, Callable, Iterator, Sequence, TypeAlias
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC, I1, BaseTensorType, MemRefType, Operation, OpTable, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder

Conditions: TypeAlias = "Iterator[tuple[Value, str]]"
"""Each comes with what it means to fail it, while the builder stands where it is to be tested."""

verifications: OpTable[Callable[[Any, Builder], Conditions]] = OpTable()


def query(value: Value, position: Value) -> Operation:
    """A new op for a size of a tensor or memref."""
    return (tensor.Dim if isinstance(value.type, BaseTensorType) else memref.Dim)(value, position)


def rank_of(value: Value) -> Operation:
    return (tensor.Rank if isinstance(value.type, BaseTensorType) else memref.Rank)(value)


def _size(b: Builder, value: Value, dim: int) -> Value:
    return b.fold(query(value, arith.index(b, dim)))


def _equals(b: Builder, value: Value, number: int) -> Value:
    return b.emit(arith.CmpI("eq", value, arith.index(b, number)))


def _in_bounds(b: Builder, value: Value, least: Value, limit: Value) -> Value:
    above, below = b.fold(arith.CmpI("sge", value, least)), b.fold(arith.CmpI("slt", value, limit))
    return b.fold(arith.AndI(above, below))


@verifications.on(memref.Load, memref.Store, memref.AtomicRMW, memref.GenericAtomicRMW)
def verify_memref_access(op: Any, b: Builder) -> Conditions:
    return _verify_access(b, op.memref, op.indices)


@verifications.on(tensor.Extract, tensor.Insert)
def verify_tensor_access(op: tensor.Extract | tensor.Insert, b: Builder) -> Conditions:
    return _verify_access(b, op.tensor if isinstance(op, tensor.Extract) else op.dest, op.indices)


def _verify_access(b: Builder, base: Value, indices: Sequence[Value]) -> Conditions:
    if not indices:
        return
    zero = arith.index(b, 0)
    holds = _in_bounds(b, indices[0], zero, _size(b, base, 0))
    for dim, position in enumerate(indices[1:], 1):
        holds = b.fold(arith.AndI(holds, _in_bounds(b, position, zero, _size(b, base, dim))))
    yield holds, "out-of-bounds access"


@verifications.on(memref.Dim, tensor.Dim)
def verify_dim(op: memref.Dim | tensor.Dim, b: Builder) -> Conditions:
    rank = b.emit(rank_of(op.source))
    yield _in_bounds(b, op.dimension, arith.index(b, 0), rank), "index is out of bounds"


@verifications.on(memref.AssumeAlignment)
def verify_alignment(op: memref.AssumeAlignment, b: Builder) -> Conditions:
    address = b.emit(memref.ExtractAlignedPointerAsIndex(op.memref))
    excess = b.emit(arith.RemUI(address, arith.index(b, op.alignment)))
    yield _equals(b, excess, 0), f"memref is not aligned to {op.alignment}"


@verifications.on(memref.Cast, tensor.Cast)
def verify_cast(op: memref.Cast | tensor.Cast, b: Builder) -> Conditions:
    source, type = op.source, op.type
    if not type.has_rank:
        return
    if not source.type.has_rank:
        yield _equals(b, b.emit(rank_of(source)), type.rank), "rank mismatch"
    metadata = None
    if isinstance(type, MemRefType) and (layout := type.strides_and_offset()):
        unknown = [DYNAMIC] * type.rank
        loosest = memref.layouts.strided_like(type, unknown, unknown, DYNAMIC)
        metadata = b.insert(
            memref.ExtractStridedMetadata(b.emit(memref.Cast(source, type=loosest)))
        )
    for dim, size in enumerate(type.shape):
        if size != DYNAMIC and (not source.type.has_rank or source.type.shape[dim] == DYNAMIC):
            actual = b.emit(query(source, arith.index(b, dim)))
            yield _equals(b, actual, size), f"size mismatch of dim {dim}"
    if metadata and layout:
        if layout[1] != DYNAMIC:
            yield _equals(b, metadata.offset, layout[1]), "offset mismatch"
        for dim, stride in enumerate(layout[0]):
            if stride != DYNAMIC:
                yield _equals(b, metadata.strides[dim], stride), f"stride mismatch of dim {dim}"


@verifications.on(memref.Copy)
def verify_copy(op: memref.Copy, b: Builder) -> Conditions:
    def size(buffer: Value, dim: int) -> Value:
        known = buffer.type.shape[dim]
        if known != DYNAMIC:
            return arith.index(b, known)
        return b.emit(query(buffer, arith.index(b, dim)))

    for dim, sizes in enumerate(zip(op.source.type.shape, op.target.type.shape)):
        if DYNAMIC in sizes:
            same = b.emit(arith.CmpI("eq", size(op.source, dim), size(op.target, dim)))
            yield same, f"size of {dim}-th source/target dim does not match"


@verifications.on(memref.ExpandShape)
def verify_expansion(op: memref.ExpandShape, b: Builder) -> Conditions:
    for dim, group in enumerate(op.groups):
        size = b.emit(query(op.src, arith.index(b, dim)))
        known = prod([op.type.shape[each] for each in group if op.type.shape[each] != DYNAMIC])
        rest = b.emit(arith.RemSI(size, arith.index(b, known)))
        yield (
            _equals(b, rest, 0),
            "static result dims in reassoc group do not divide src dim evenly",
        )


@verifications.on(memref.SubView, tensor.ExtractSlice)
def verify_slice(op: memref.SubView | tensor.ExtractSlice, b: Builder) -> Conditions:
    zero, one = arith.index(b, 0), arith.index(b, 1)
    is_view = isinstance(op, memref.SubView)
    metadata = b.insert(memref.ExtractStridedMetadata(op.source)) if is_view else None

    def choose(condition: Value, then: Callable[[], Value], other: Callable[[], Value]) -> Value:
        choice = b.insert(scf.If(condition, types=[I1]))
        for block, arm in ((choice.then_block, then), (choice.else_block, other)):
            with b.at_end(block):
                b.insert(scf.Yield([arm()]))
        return choice.result

    def verify_dimension(dim: int, offset: Value, size: Value, stride: Value) -> Conditions:
        limit = metadata.sizes[dim] if metadata else _size(b, op.source, dim)

        def is_at_most_the_end() -> Value:
            above = b.emit(arith.CmpI("sge", offset, zero))
            return b.emit(arith.AndI(above, b.emit(arith.CmpI("sle", offset, limit))))

        def is_last_in_bounds() -> Value:
            reach = b.emit(arith.MulI(b.emit(arith.SubI(size, one)), stride))
            return _in_bounds(b, b.emit(arith.AddI(offset, reach)), zero, limit)

        is_empty = b.emit(arith.CmpI("eq", size, zero))
        starts = choose(is_empty, is_at_most_the_end, lambda: _in_bounds(b, offset, zero, limit))
        yield starts, f"offset {dim} is out-of-bounds"
        has_elements = b.emit(arith.CmpI("sgt", size, zero))
        ends = choose(has_elements, is_last_in_bounds, lambda: arith.constant(b, 1, I1))
        yield ends, f"{op.name.partition('.')[2]} runs out-of-bounds along dimension {dim}"

    for dim, items in enumerate(zip(*op.mixed_lists)):
        yield from verify_dimension(dim, *[arith.value_of(b, item) for item in items])


@verifications.on(linalg.Structured)
def verify_loops(op: linalg.Structured, b: Builder) -> Conditions:
    """Only the first and the last iteration are tested, and only if there are any."""
    shapes = [[size_of(b, v, dim) for dim in range(v.type.rank)] for v in op.operands]
    sizes = [shapes[operand][dim] for operand, dim in op.loop_sources]
    zero, one = arith.index(b, 0), arith.index(b, 1)
    runs = None
    for size in sizes:
        is_some = b.emit(index.Cmp("slt", arith.index(b, 0), arith.value_of(b, size)))
        runs = is_some if runs is None else b.emit(arith.AndI(runs, is_some))
    if runs is None:
        return
    b.at_start(b.insert(scf.If(runs, types=())).then_block)
    first: list[Mixed] = [0] * len(sizes)
    last: list[Mixed] = [b.fold(index.Sub(arith.value_of(b, size), one)) for size in sizes]
    for use in op.uses:
        map = op.map_of(use)
        starts, ends = (
            [affine.folded_apply(b, map.submap([dim]), point) for dim in range(map.num_results)]
            for point in (first, last)
        )
        for dim, expr in enumerate(map.results[: use.value.type.rank]):
            subject = f"dimension #{dim} of input/output operand #{use.index}"
            start, end = arith.value_of(b, starts[dim]), arith.value_of(b, ends[dim])
            is_positive = b.fold(index.Cmp("sge", b.fold(index.MinS(start, end)), zero))
            yield is_positive, f"unexpected negative result on {subject}"
            needed = b.fold(index.Add(b.fold(index.MaxS(start, end)), one))
            predicate = "eq" if isinstance(expr, AffineDim) else "sle"
            fits = b.fold(index.Cmp(predicate, needed, _size(b, use.value, dim)))
            yield fits, f"{subject} is incompatible with inferred dimension size"
