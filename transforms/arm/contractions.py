"""Contractions as the instructions of Neon and SVE that multiply matrices of two rows."""

from __future__ import annotations

from pyopt.dialects import arith, arm_neon, arm_sve, vector
from pyopt.hints import Callable, Sequence
from pyopt.ir import BF16, F32, I8, I32, I64, IntegerType, Operation, Type, Value, VectorType
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import extract, insert, poison, transpose, zeros
from pyopt.transforms.vector.contractions import iterators_of

by_neon_i8mm, by_neon_bfmmla = PatternSet(), PatternSet()
by_sve_i8mm, by_sve_bfmmla = PatternSet(), PatternSet()

_Instruction = Callable[[Value, Value, Value], Operation]
_MATRIX_BY_ROWS = [[0, 2], [1, 2], [0, 1]]
_VECTOR_BY_ROWS = [[1], [0, 1], [0]]


class _Product:
    """The factors of a contraction before their extension, and the instruction for them."""

    def __init__(self, lhs: Value, rhs: Value, instruction: _Instruction, is_swapped: bool = False):
        self.lhs, self.rhs = lhs, rhs
        self.instruction = instruction
        self.is_swapped = is_swapped
        """There is only unsigned times signed, so the reverse gives each 2x2 result transposed."""

    def accumulate(self, b: Builder, acc: Value, lhs: Value, rhs: Value) -> Value:
        factors = (rhs, lhs) if self.is_swapped else (lhs, rhs)
        return b.emit(self.instruction(acc, *factors))


def _before_extension(factor: Value) -> tuple[Value, bool] | None:
    """Integers of at most eight bits, and whether they are signed, as a contraction takes them."""
    extension = factor.producer
    is_extended = (
        isinstance(extension, (arith.ExtSI, arith.ExtUI)) and factor.type.element_type is I32
    )
    narrow = extension.operands[0] if extension and is_extended else factor
    element = narrow.type.element_type
    if not isinstance(element, IntegerType) or element.width > 8:
        return None
    return narrow, not (is_extended and isinstance(extension, arith.ExtUI))


def _of_bytes(
    b: Builder, op: vector.Contraction, instructions: Sequence[_Instruction]
) -> _Product | None:
    """`instructions` are for no, one and two signed factors."""
    lhs, rhs = _before_extension(op.lhs), _before_extension(op.rhs)
    if lhs is None or rhs is None or op.type.element_type is not I32:
        return None

    def as_bytes(value: Value, is_signed: bool) -> Value:
        type = value.vector_type.with_element_type(I8)
        extend = arith.ExtSI if is_signed else arith.ExtUI
        return value if value.type is type else b.fold(extend(value, type=type))

    return _Product(as_bytes(*lhs), as_bytes(*rhs), instructions[lhs[1] + rhs[1]], lhs[1] > rhs[1])


def _of_bfloats(op: vector.Contraction, instruction: _Instruction) -> _Product | None:
    elements = [value.type.element_type for value in (op.lhs, op.rhs, op.acc)]
    return _Product(op.lhs, op.rhs, instruction) if elements == [BF16, BF16, F32] else None


def _fits_neon(op: vector.Contraction, depth: int) -> bool:
    if (
        op.masking_op
        or op.kind != "add"
        or iterators_of(op) not in (_MATRIX_BY_ROWS, _VECTOR_BY_ROWS)
    ):
        return False
    if op.lhs.vector_type.is_scalable or op.rhs.vector_type.is_scalable:
        return False
    rows, (columns, length) = op.lhs.type.shape[:-1] or (1,), op.rhs.type.shape
    return (rows[0] == 1 or rows[0] % 2 == 0) and columns % 2 == 0 and length % depth == 0


def _fits_sve(op: vector.Contraction, depth: int) -> bool:
    if op.masking_op or op.kind != "add" or iterators_of(op) != _MATRIX_BY_ROWS:
        return False
    if op.lhs.vector_type.is_scalable or op.rhs.vector_type.scalable != (True, False):
        return False
    (rows, length), columns = op.lhs.type.shape, op.rhs.type.shape[0]
    return rows % 2 == 0 and columns % 2 == 0 and length == depth


@by_neon_i8mm.on(vector.Contraction, benefit=2)
def multiply_bytes_with_neon(op: vector.Contraction, rw: Rewriter) -> Replacement:
    product = _fits_neon(op, 8) and _of_bytes(
        rw, op, [arm_neon.Ummla, arm_neon.Usmmla, arm_neon.Smmla]
    )
    return _with_neon(rw, product, op.acc, 8) if product else None


@by_neon_bfmmla.on(vector.Contraction, benefit=2)
def multiply_bfloats_with_neon(op: vector.Contraction, rw: Rewriter) -> Replacement:
    product = _fits_neon(op, 4) and _of_bfloats(op, arm_neon.Bfmmla)
    return _with_neon(rw, product, op.acc, 4) if product else None


@by_sve_i8mm.on(vector.Contraction, benefit=2)
def multiply_bytes_with_sve(op: vector.Contraction, rw: Rewriter) -> Replacement:
    product = _fits_sve(op, 8) and _of_bytes(rw, op, [arm_sve.Ummla, arm_sve.Usmmla, arm_sve.Smmla])
    return _with_sve(rw, product, op.acc) if product else None


@by_sve_bfmmla.on(vector.Contraction, benefit=2)
def multiply_bfloats_with_sve(op: vector.Contraction, rw: Rewriter) -> Replacement:
    product = _fits_sve(op, 4) and _of_bfloats(op, arm_sve.Bfmmla)
    return _with_sve(rw, product, op.acc) if product else None


def _block(b: Builder, matrix: Value, corner: list[int], shape: list[int]) -> Value:
    """A vector counts as one row."""
    rank = matrix.type.rank
    type = matrix.vector_type.with_shape(shape[-rank:])
    return b.fold(
        vector.ExtractStridedSlice(matrix, corner[-rank:], type.shape, [1] * rank, type=type)
    )


def _place(b: Builder, block: Value, matrix: Value, corner: list[int]) -> Value:
    offsets = corner[-matrix.type.rank :]
    return b.fold(vector.InsertStridedSlice(block, matrix, offsets, [1] * block.type.rank))


def _with_two_rows(b: Builder, row: Value) -> Value:
    return _place(b, row, zeros(b, row.vector_type.with_shape([2, row.type.shape[-1]])), [0, 0])


def _flat(b: Builder, block: Value) -> Value:
    type = block.vector_type
    return b.fold(vector.ShapeCast(block, type=type.with_shape([type.num_elements])))


def _with_neon(b: Builder, product: _Product, acc: Value, depth: int) -> Value:
    rows = acc.type.shape[0] if acc.type.rank == 2 else 1
    (columns, length), height = product.rhs.type.shape, min(rows, 2)
    result = zeros(b, acc.type)
    for i, j in [(i, j) for i in range(0, rows, 2) for j in range(0, columns, 2)]:
        sums = None
        for k in range(0, length, depth):
            lhs = _block(b, product.lhs, [i, k], [height, depth])
            rhs = _block(b, product.rhs, [j, k], [2, depth])
            start = _block(b, acc, [i, j], [height, 2])
            if rows == 1:
                lhs, start = _with_two_rows(b, lhs), _with_two_rows(b, start)
            if product.is_swapped:
                start = transpose(b, start)
            lhs, rhs = _flat(b, lhs), _flat(b, rhs)
            sums = product.accumulate(b, sums or _flat(b, start), lhs, rhs)
            block = b.fold(vector.ShapeCast(sums, type=start.type))
            if product.is_swapped:
                block = transpose(b, block)
            result = _place(b, extract(b, block, 0) if rows == 1 else block, result, [i, j])
    return result


def _scalable(lanes: int, element: Type) -> VectorType:
    return VectorType([lanes], element, [True])


def _bitcast(b: Builder, row: Value, element: Type) -> Value:
    lanes = row.type.shape[0] * row.type.element_type.width // element.width
    return b.emit(vector.BitCast(row, type=_scalable(lanes, element)))


def _registers(b: Builder, row: Value) -> list[Value]:
    element = row.type.element_type
    type = _scalable(128 // element.width, element)
    starts = range(0, row.type.shape[0], type.shape[0])
    return [b.emit(vector.ScalableExtract(row, start, type=type)) for start in starts]


def _repeated_rows(b: Builder, matrix: Value, first: int) -> Value:
    """Two rows, in each 128 bits of a register."""
    lanes = 2 * matrix.type.shape[1]
    pair = b.emit(
        vector.Shuffle(extract(b, matrix, first), extract(b, matrix, first + 1), range(lanes))
    )
    register = poison(b, _scalable(lanes, matrix.type.element_type))
    return b.emit(arm_sve.DupQLane(b.emit(vector.ScalableInsert(pair, register, 0)), 0))


def _with_sve(b: Builder, product: _Product, acc: Value) -> Value:
    """A register has 2x2 blocks of sums, so two rows are interleaved in pairs of lanes."""
    (rows, columns), element, rhs = acc.type.shape, acc.type.element_type, product.rhs
    lefts = [_repeated_rows(b, product.lhs, i) for i in range(0, rows, 2)]
    flat = _scalable(columns * rhs.type.shape[1], rhs.type.element_type)
    rights = _registers(b, b.emit(vector.ShapeCast(rhs, type=flat)))
    starts = []
    for i in range(0, rows, 2):
        pair = [extract(b, acc, i), extract(b, acc, i + 1)]
        upper, lower = pair if product.is_swapped else [_bitcast(b, row, I64) for row in pair]
        blocks = b.emit(vector.Interleave(upper, lower))
        starts.append(_registers(b, blocks if product.is_swapped else _bitcast(b, blocks, element)))
    sums = [
        [product.accumulate(b, start, left, right) for start, right in zip(row, rights)]
        for row, left in zip(starts, lefts)
    ]
    result = poison(b, acc.type)
    for i, registers in enumerate(sums):
        blocks = poison(b, _scalable(2 * columns, element))
        for j, register in enumerate(registers):
            blocks = b.emit(vector.ScalableInsert(register, blocks, 4 * j))
        halves = b.insert(
            vector.Deinterleave(blocks if product.is_swapped else _bitcast(b, blocks, I64))
        ).results
        upper, lower = (
            halves if product.is_swapped else [_bitcast(b, row, element) for row in halves]
        )
        result = insert(b, lower, insert(b, upper, result, 2 * i), 2 * i + 1)
    return result
