"""The ops on matrices that a subgroup holds together, as accesses and shuffles of each lane.

Both kinds of matrix are held as the nvgpu dialect lays down. Its copies are done at once.
"""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import arith, gpu, memref, nvgpu, ub, vector
from pyopt.hints import Any, Callable, Iterator, Sequence
from pyopt.ir import I32, UNIT, FloatType, Operation, OpTable, Type, Value, VectorType
from pyopt.ir.types import is_unsigned
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building.emitter import Emitter, Number
from pyopt.transforms.building.vectors import broadcast, extract, insert, positions, zeros
from pyopt.transforms.gpu.emulation.collectives import IN_SUBGROUP
from pyopt.transforms.gpu.emulation.threads import LANES
from pyopt.transforms.gpu.matrices.subgroups import ELEMENTWISE
from pyopt.transforms.gpu.matrices.warps import place_in_matrix
from pyopt.transforms.retyping import retype_in_place
from pyopt.transforms.vector.products import multiply

_expansions: OpTable[Callable[[Any, _Lane], Sequence[Value]]] = OpTable()


def expand_matrices(function: Operation) -> None:
    ops = [op for op in function.walk() if _expansions.get(op)]
    if not ops:
        return
    matrices = {value: value.type for op in ops for value in (*op.operands, *op.results)}
    for op in ops:
        for type in [type for type in op.types if isinstance(type, gpu.MatrixType)]:
            if (shape := _tiled_shape(type))[0] % 8 or shape[1] % (4 * _held(type).shape[1]):
                raise op.error(f"cannot run on the CPU: no product has a '{type}'")
    retype_in_place(function, lambda t: _held(t) if isinstance(t, gpu.MatrixType) else t)
    for op in ops:
        expand = _expansions.get(op)
        assert expand is not None
        results = expand(op, _Lane(op, matrices))
        matrices |= {new: matrices[old] for old, new in zip(op.results, results)}
        Rewriter(op).replace(op, results)


def _tiled_shape(type: gpu.MatrixType) -> Sequence[int]:
    return type.sizes[::-1] if type.role == "BOp" else type.sizes


def _held(type: gpu.MatrixType) -> VectorType:
    """Bytes are widened, so that their sign is no longer needed."""
    packing, (rows, columns) = 2 if type.role == "COp" else 1, type.sizes
    element = type.element if isinstance(type.element, FloatType) else I32
    return VectorType((max(rows * columns // LANES // packing, 1), packing), element)


class _Lane:
    """Writes what one lane does for an op. `types` has those that matrices had."""

    def __init__(self, op: Operation, types: dict[Value, Type]) -> None:
        self.e, self._types = Emitter(Builder(op, op.location)), types
        self.b, self.id = self.e.b, self.e.number(self.e(gpu.LaneId()))

    def matrix(self, value: Value) -> gpu.MatrixType:
        type = self._types[value]
        assert isinstance(type, gpu.MatrixType)
        return type

    def of_lane(self, value: Value, lane: Number) -> Value:
        source = self.e(arith.IndexCast(self.e.value(lane), type=I32))
        return self.b.insert(
            gpu.Shuffle(value, source, self.e.constant(LANES, I32), "idx")
        ).shuffled

    def wait(self) -> None:
        self.b.insert(gpu.Barrier(attrs={IN_SUBGROUP: UNIT}))

    def elements(
        self, op: gpu.MatrixLoad | gpu.MatrixStore, matrix: Value
    ) -> Iterator[tuple[tuple[int, ...], Value, Value]]:
        """For each place in the lane's vector, a flat view of the buffer and an index into it."""
        e, type = self.e, self.matrix(matrix)
        if isinstance(op.memref.type.element_type, VectorType):
            raise op.error("cannot run on the CPU with a buffer of vectors")
        offset, *rest = self.b.insert(memref.ExtractStridedMetadata(op.memref)).known_metadata()
        sizes, strides = rest[: len(op.indices)], rest[len(op.indices) :]
        start: Number = 0
        extent: Number = 1
        for index, size, stride in zip(op.indices, sizes, map(e.number, strides)):
            start, extent = start + e.number(index) * stride, extent + (e.number(size) - 1) * stride
        flat = e(memref.reinterpret_cast(op.memref, offset, [e.value(extent)], [1]))
        for number, place in enumerate(positions(matrix.type.shape)):
            at = place_in_matrix(self.id, number, matrix.type.shape[1], _tiled_shape(type)[0])
            line, step = at[::-1] if (type.role == "BOp") != op.transpose else at
            yield place, flat, e.value(start + line * op.lead + step)


@_expansions.on(gpu.MatrixLoad)
def expand_load(op: gpu.MatrixLoad, lane: _Lane) -> Sequence[Value]:
    b, loaded, element = lane.b, zeros(lane.b, op.type), op.type.element_type
    extend = arith.ExtUI if is_unsigned(lane.matrix(op.result).element) else arith.ExtSI
    for place, flat, index in lane.elements(op, op.result):
        value = b.emit(memref.Load(flat, [index]))
        if value.type.width == 8 and element is I32:
            value = b.emit(extend(value, type=I32))
        if value.type is not element:
            raise op.error("cannot run on the CPU: the buffer has elements of another type")
        loaded = insert(b, value, loaded, *place)
    return [loaded]


@_expansions.on(gpu.MatrixStore)
def expand_store(op: gpu.MatrixStore, lane: _Lane) -> Sequence[Value]:
    if op.memref.type.element_type is not op.src.type.element_type:
        raise op.error("cannot run on the CPU: the buffer has elements of another type")
    lane.wait()
    for place, flat, index in lane.elements(op, op.src):
        lane.b.insert(memref.Store(extract(lane.b, op.src, *place), flat, [index]))
    lane.wait()
    return []


@_expansions.on(gpu.MatrixConstant)
def expand_constant(op: gpu.MatrixConstant, lane: _Lane) -> Sequence[Value]:
    b, value = lane.b, op.value
    if value.type.width == 8:
        extend = arith.ExtUI if is_unsigned(value.type) else arith.ExtSI
        value = b.emit(
            extend(arith.with_signedness(b, value, arith.signless(value.type)), type=I32)
        )
    return [broadcast(b, value, op.type)]


@_expansions.on(gpu.MatrixElementwise)
def expand_elementwise(op: gpu.MatrixElementwise, lane: _Lane) -> Sequence[Value]:
    if len({lane.matrix(value).role for value in (*op.args, op.result)}) > 1:
        raise op.error("cannot run on the CPU: its matrices have different roles")
    kind: type[Op]
    kind, operands = arith.SubI, [zeros(lane.b, op.type), *op.args]
    if op.kind != "negates":
        kind, operands = next(k for k in ELEMENTWISE if ELEMENTWISE[k] == op.kind), [*op.args]
    return [lane.e(kind.create(operands, [op.type]))]


def _widened(b: Builder, factor: Value, element: Type) -> Value:
    type = factor.type.with_element_type(element)
    extend = arith.ExtF if isinstance(element, FloatType) else arith.ExtSI
    return factor if type is factor.type else b.emit(extend(factor, type=type))


@_expansions.on(gpu.MatrixCompute, nvgpu.Mma)
def expand_product(op: gpu.MatrixCompute | nvgpu.Mma, lane: _Lane) -> Sequence[Value]:
    """The four lanes that share a row of a factor each have a quarter of the terms."""
    b, first, pair = lane.b, lane.id // 4 * 4, lane.id % 4 * 2
    sizes = op.sizes if isinstance(op, nvgpu.Mma) else lane.matrix(op.c).sizes
    down, across = sizes[0] // 8, sizes[1] // 8
    lhs, rhs = [_widened(b, factor, op.c.type.element_type) for factor in (op.a, op.b)]

    def add_quarter(quarter: Number, carried: list[Value]) -> Sequence[Value]:
        (sums,), rows = carried, lane.of_lane(lhs, first + quarter)
        for side in range(2):
            columns = lane.of_lane(rhs, (pair + side) * 4 + quarter)
            for i, j, k in positions((down, across, lhs.type.shape[0] // down)):
                terms = multiply(
                    b, extract(b, rows, i + k * down), extract(b, columns, j + k * across)
                )
                total = vector.Reduction("add", terms, extract(b, sums, i + j * down, side))
                sums = insert(b, b.emit(total), sums, i + j * down, side)
        return [sums]

    return lane.e.carry(0, 4, 1, [op.c], add_quarter)


@_expansions.on(nvgpu.LoadMatrix)
def expand_tile_load(op: nvgpu.LoadMatrix, lane: _Lane) -> Sequence[Value]:
    b, e, (tiles, packing) = lane.b, lane.e, op.type.shape
    type = VectorType((4 * packing,), op.type.element_type)
    (own,) = e.branch(
        e.less(lane.id, 8 * tiles),
        lambda: [b.emit(vector.Load(op.source, op.indices, type=type))],
        lambda: [zeros(b, type)],
        [type],
    )
    loaded = zeros(b, op.type)
    for tile, place in positions(op.type.shape):
        row, column = place_in_matrix(lane.id, place, packing, 8)[:: -1 if op.transpose else 1]
        if op.transpose or not place:
            line = lane.of_lane(own, row + 8 * tile)
        loaded = insert(b, extract(b, line, e.value(column)), loaded, tile, place)
    return [loaded]


@_expansions.on(nvgpu.Copy)
def expand_copy(op: nvgpu.Copy, lane: _Lane) -> Sequence[Value]:
    e, element = lane.e, op.source.type.element_type
    with e.loop(0, op.count) as step:
        source, target = [
            [*indices[:-1], *[e.value(e.number(last) + step) for last in indices[-1:]]]
            for indices in (op.source_indices, op.target_indices)
        ]
        lane.b.insert(memref.Store(e.constant(0, element), op.target, target))
        for _ in e.when(op.available is None or e.less(step, e.number(op.available))):
            lane.b.insert(memref.Store(e(memref.Load(op.source, source)), op.target, target))
    return expand_token(op, lane)


@_expansions.on(nvgpu.CreateGroup, nvgpu.Wait)
def expand_token(op: Operation, lane: _Lane) -> Sequence[Value]:
    return [lane.e(ub.Poison(type=type)) for type in op.types]
