"""Matrices as the nvgpu dialect has them: a vector in each lane, with a row for each register.

A register holds a part of a tile of eight rows. Four lanes in turn share each of those rows.
"""

from __future__ import annotations

from pyopt.dialects import arith, gpu, memref, nvgpu, vector
from pyopt.dialects.affine.compose import composed_apply
from pyopt.hints import Any, Sequence, TypeAlias
from pyopt.ir import AffineMap, Operation, Value, VectorType
from pyopt.ir.affine import AffineDim, AffineExpr
from pyopt.rewrite import Rewriter
from pyopt.transforms.building.vectors import broadcast, extract, insert, poison
from pyopt.transforms.gpu.matrices.groups import Form, K, N

_Tiles: TypeAlias = "list[tuple[int, int]]"  # for each register, where its tile starts

_FACTORS = ("i4", "i8", "f16", "bf16", "f32", "f64")
_SUMS = ("i32", "f16", "f32", "f64")


class WarpForm(Form):
    b_axes = (N, K)

    def __init__(self) -> None:
        super().__init__()
        self._orders: dict[Value, _Tiles] = {}  # of those that are only sliced

    def passes_on(self, op: Operation) -> bool:
        return isinstance(op, vector.ExtractStridedSlice)

    def _packing(self, value: Value) -> int:
        """The number of elements in a register."""
        return 2 if self.role(value) == "COp" else max(32 // value.type.element_type.width, 1)

    def _tiles(self, value: Value, origin: Sequence[int] = (0, 0)) -> _Tiles:
        """In the order of a product's registers: down, and then across."""
        (rows, columns), (top, left) = value.type.shape, origin
        lefts = range(left, left + columns, 4 * self._packing(value))
        return [(row, column) for column in lefts for row in range(top, top + rows, 8)]

    def _type(self, value: Value) -> VectorType:
        shape = (len(self._tiles(value)), self._packing(value))
        return VectorType(shape, value.type.element_type)

    def can_hold(self, value: Value) -> bool:
        rows, columns = value.type.shape
        elements = _SUMS if self.role(value) == "COp" else _FACTORS
        is_known = str(value.type.element_type) in elements
        return is_known and not rows % 8 and not columns % (4 * self._packing(value))

    def can_convert(self, op: Operation) -> bool:
        if isinstance(op, vector.ExtractStridedSlice):
            if not self.can_hold(op.result) or self._packing(op.source) != self._packing(op.result):
                return False
            return _origin(op) in self._tiles(op.source)
        if (
            isinstance(op, vector.Contraction)
            and len({v.type.element_type for v in op.operands[:2]}) > 1
        ):
            return False
        return super().can_convert(op)

    def counterpart(self, op: Operation, rw: Rewriter) -> Value:
        if isinstance(op, vector.TransferRead):
            return self._load_tiles(op, rw) or self._load(op, rw)
        if isinstance(op, vector.ExtractStridedSlice):
            held = self._orders.get(op.source) or self._tiles(op.source)
            return _chosen(rw, self.matrices[op.source], held, self._tiles(op.result, _origin(op)))
        if isinstance(op, vector.Contraction):
            (m, k), (n, _) = op.lhs.type.shape, op.rhs.type.shape
            a, b, c = [self.matrices[value] for value in op.operands]
            return rw.emit(nvgpu.Mma(a, b, c, [m, n, k], type=c.type))
        number = op.result.const
        assert number is not None
        return arith.constant(rw, number, self._type(op.result))

    def _load_tiles(self, op: vector.TransferRead, rw: Rewriter) -> Value | None:
        """With one instruction, if there is one."""
        value, type, map = op.result, self._type(op.result), op.permutation_map
        (count, packing), width = type.shape, type.element_type.width
        if op.base.memref_type.memory_space is not gpu.WORKGROUP or map.broadcast_dims:
            return None
        is_transposed = map.dim_position(0) > map.dim_position(1)
        if packing * width != 32 or count not in (1, 2, 4) or (is_transposed and width != 16):
            return None
        if max(map.dim_positions) != op.base.type.rank - 1:
            return None
        lines, lane = value.type.shape[is_transposed], AffineDim(0)
        offsets = [lane % lines, lane // lines * (4 * packing)][:: -1 if is_transposed else 1]
        indices = _indices(rw, op, offsets, [rw.emit(gpu.LaneId())])
        loaded = rw.emit(nvgpu.LoadMatrix(op.base, indices, is_transposed, count, type=type))
        held = sorted(self._tiles(value)) if is_transposed else self._tiles(value)
        if all(self.passes_on(user) for user in value.users):
            self._orders[value] = held
            return loaded
        return _chosen(rw, loaded, held, self._tiles(value))

    def _offsets(self, value: Value) -> list[AffineExpr]:
        packing, rows = self._packing(value), value.type.shape[0]
        return place_in_matrix(AffineDim(0), AffineDim(1), packing, rows)

    def _load(self, op: vector.TransferRead, rw: Rewriter) -> Value:
        type, offsets, lane = self._type(op.result), self._offsets(op.result), rw.emit(gpu.LaneId())
        (count, packing), element = type.shape, type.element_type
        matrix = broadcast(rw, arith.constant(rw, 0, element), type)

        def indices(number: int) -> list[Value]:
            return _indices(rw, op, offsets, [lane, arith.index(rw, number)])

        for register in range(count):
            if op.permutation_map.is_minor_identity:
                row = VectorType((packing,), element)
                load = vector.Load(op.base, indices(register * packing), type=row)
                matrix = insert(rw, rw.emit(load), matrix, register)
                continue
            for place in range(packing):
                scalar = rw.emit(memref.Load(op.base, indices(register * packing + place)))
                matrix = insert(rw, scalar, matrix, register, place)
        return matrix

    def store(self, op: vector.TransferWrite, rw: Rewriter) -> None:
        value, lane = op.value_to_store, rw.emit(gpu.LaneId())
        count, packing = self.matrices[value].type.shape
        for register in range(count):
            number = arith.index(rw, register * packing)
            row = extract(rw, self.matrices[value], register)
            indices = _indices(rw, op, self._offsets(value), [lane, number])
            rw.insert(vector.Store(row, op.base, indices))


def place_in_matrix(lane: Any, number: Any, packing: int, rows: int) -> list[Any]:
    """The row and column of an element, given its lane and its number there, as any numbers."""
    register, down = number // packing, rows // 8
    return [
        register % down * 8 + lane // 4,
        register // down * (4 * packing) + lane % 4 * packing + number % packing,
    ]


def _origin(op: vector.ExtractStridedSlice) -> tuple[int, int]:
    top, left, *_ = *op.offsets, 0, 0
    return top, left


def _chosen(rw: Rewriter, matrix: Value, held: _Tiles, wanted: _Tiles) -> Value:
    """The registers of `matrix` that have the `wanted` tiles."""
    if held == wanted:
        return matrix
    first, shape = held.index(wanted[0]), (len(wanted), matrix.type.shape[1])
    if held[first : first + len(wanted)] == wanted:
        return rw.emit(vector.ExtractStridedSlice.at(matrix, (first, 0), shape))
    chosen = poison(rw, VectorType(shape, matrix.type.element_type))
    for register, tile in enumerate(wanted):
        chosen = insert(rw, extract(rw, matrix, held.index(tile)), chosen, register)
    return chosen


def _indices(
    rw: Rewriter,
    op: vector.TransferRead | vector.TransferWrite,
    offsets: Sequence[AffineExpr],
    inputs: Sequence[Value],
) -> list[Value]:
    """Those of the element at `offsets`, which depend on `inputs`, in the vector of `op`."""
    indices, start = [*op.indices], AffineDim(len(inputs))
    for axis, offset in zip(op.permutation_map.results, offsets):
        if isinstance(axis, AffineDim):
            map = AffineMap(len(inputs) + 1, 0, (start + offset,))
            indices[axis.position] = composed_apply(rw, map, [*inputs, indices[axis.position]])
    return indices
