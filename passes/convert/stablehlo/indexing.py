"""Dynamic slices, gathers and scatters."""

from __future__ import annotations

from pyopt.dialects import arith, stablehlo, tensor
from pyopt.hints import Sequence
from pyopt.ir import I1, I64, INDEX, IntegerType, OpTable, Value
from pyopt.passes.convert.stablehlo.elements import Element, signless
from pyopt.passes.convert.stablehlo.lowering import Lowering, Rule
from pyopt.transforms.arrays.positions import Position, generate, read, update, visit
from pyopt.transforms.building.emitter import Index

indexing: OpTable[Rule] = OpTable()


def _starts(
    new: Lowering, starts: Sequence[Value], shape: Sequence[int], sizes: Sequence[int]
) -> list[int | Value]:
    room = [whole - size for whole, size in zip(shape, sizes)]
    return [last and new.scalar(start).clamped_index(last) for start, last in zip(starts, room)]


@indexing.on(stablehlo.DynamicSlice)
def lower_dynamic_slice(op: stablehlo.DynamicSlice, new: Lowering) -> Value:
    starts = _starts(new, op.starts, op.input.type.shape, op.slice_sizes)
    return new(tensor.ExtractSlice.of(new[op.input], starts, op.slice_sizes, [1] * len(starts)))


@indexing.on(stablehlo.DynamicUpdateSlice)
def lower_dynamic_update(op: stablehlo.DynamicUpdateSlice, new: Lowering) -> Value:
    sizes = op.update.type.shape
    if 0 in sizes:
        return new[op.input]
    starts = _starts(new, op.starts, op.type.shape, sizes)
    return new(
        tensor.InsertSlice.of(new[op.update], new[op.input], starts, sizes, [1] * len(sizes))
    )


def _vector(
    new: Lowering, op: stablehlo.Gather | stablehlo.Scatter, batch: Position
) -> list[Element]:
    """The vector of indices for one window."""
    dim, rank = op.dims.vector_dim, op.indices.type.rank
    entries = range(len(op.dims.indexed))
    return [new.scalar(op.indices, [*batch[:dim], i, *batch[dim:]][:rank]) for i in entries]


def _in_operand(
    op: stablehlo.Gather | stablehlo.Scatter,
    starts: Sequence[Index],
    batch: Position,
    offsets: Position,
) -> Position:
    """Where an element of a window lies."""
    dims, rank = op.dims, op.operand_types[0].rank
    position: Position = [0] * rank
    for dim, start in zip(dims.indexed, starts):
        position[dim] = start
    for dim, other in zip(dims.operand_batch, dims.indices_batch):
        position[dim] = batch[other - (other > dims.vector_dim)]
    for dim, offset in zip(dims.spanned(rank), offsets):
        position[dim] += offset
    return position


@indexing.on(stablehlo.Gather)
def lower_gather(op: stablehlo.Gather, new: Lowering) -> Value:
    dims, source = op.dims, new[op.input]
    room = [source.type.shape[dim] - op.slice_sizes[dim] for dim in dims.indexed]

    def element(at: Position) -> Value:
        batch = [i for dim, i in enumerate(at) if dim not in dims.window]
        vector = _vector(new, op, batch)
        starts = [Index(new, start.clamped_index(last)) for start, last in zip(vector, room)]
        return read(new, source, _in_operand(op, starts, batch, [at[dim] for dim in dims.window]))

    return generate(new, op.type.shape, source.type.element_type, element)


@indexing.on(stablehlo.Scatter)
def lower_scatter(op: stablehlo.Scatter, new: Lowering) -> list[Value]:
    """As in XLA, a window that lies partly outside is left out as a whole."""
    dims, shape, elements = op.dims, op.types[0].shape, [type.element_type for type in op.types]
    updates = op.updates[0].type.shape
    window = [updates[dim] for dim in dims.window]
    extents = dict(zip(dims.spanned(len(shape)), window))
    room = [shape[dim] - extents.get(dim, 1) for dim in dims.indexed]

    def scatter_window(batch: Position, targets: list[Value]) -> list[Value]:
        vector = [
            x.to(IntegerType(64, "u") if x.is_unsigned else I64) for x in _vector(new, op, batch)
        ]
        fits = new.constant(1, I1)
        for start, last in zip(vector, room):
            fits = new.b.fold(arith.AndI(start.test("ule", last).value, fits))
        starts = [Index(new, start.convert(INDEX).value) for start in vector]

        def combine(offsets: Position, targets: list[Value]) -> list[Value]:
            at = list(batch)
            for dim, offset in zip(dims.window, offsets):
                at.insert(dim, offset)
            given = [new.scalar(x, at).to(type).value for x, type in zip(op.updates, elements)]
            position = _in_operand(op, starts, batch, offsets)
            return update(new, targets, position, lambda old: new.apply(op.body, old + given))

        types = [signless(type) for type in op.types]
        return new.branch(
            fits, lambda: visit(new, window, targets, combine), lambda: targets, types
        )

    inits = list(map(new.converted, op.inputs, elements))
    batch = [size for dim, size in enumerate(updates) if dim not in dims.window]
    return inits if 0 in updates else visit(new, batch, inits, scatter_window)
