"""Transposes 4x8 and 8x8 matrices of f32 with shuffles that are each one AVX2 instruction."""

from __future__ import annotations

from pyopt.dialects import llvm, vector
from pyopt.hints import Sequence
from pyopt.ir import F32, Value
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import extract, fill_rows, flatten, reshape, zeros
from pyopt.transforms.vector.transposes import matrix_shape

by_avx2 = PatternSet()

_SINGLES = [0, 8, 1, 9, 4, 12, 5, 13], [2, 10, 3, 11, 6, 14, 7, 15]
_PAIRS = [0, 1, 8, 9, 4, 5, 12, 13], [2, 3, 10, 11, 6, 7, 14, 15]
_CROSSED_PAIRS = [2, 3, 8, 9, 6, 7, 12, 13]
_HALVES = [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]


@by_avx2.on(vector.Transpose, benefit=10)
def shuffle_with_avx2(op: vector.Transpose, rw: Rewriter) -> Replacement:
    shape = matrix_shape(op)
    if shape is None or shape not in ([4, 8], [8, 8]) or op.type.element_type is not F32:
        return None
    matrix = reshape(rw, flatten(rw, op.vector), [(size, False) for size in shape])
    rows = [extract(rw, matrix, i) for i in range(shape[0])]
    rows = [_mix(rw, pair, mask) for pair in zip(rows[::2], rows[1::2]) for mask in _SINGLES]
    pairs = [(rows[i], rows[i + 2]) for i in range(len(rows)) if not i & 2]
    if len(rows) == 4:
        rows = [_mix(rw, pair, mask) for pair in pairs for mask in _PAIRS]
        pairs = list(zip(rows[::2], rows[1::2]))
    else:
        crossed = [_mix(rw, pair, _CROSSED_PAIRS) for pair in pairs]
        rows = [
            _blend(rw, row, other, lanes)
            for pair, other in zip(pairs, crossed)
            for row, lanes in zip(pair, (0xCC, 0x33))
        ]
        pairs = list(zip(rows[:4], rows[4:]))
    rows = [_mix(rw, pair, mask) for mask in _HALVES for pair in pairs]
    result = fill_rows(rw, zeros(rw, matrix.type), rows.__getitem__)
    return vector.ShapeCast(flatten(rw, result), type=op.type)


def _mix(b: Builder, pair: tuple[Value, Value], mask: Sequence[int]) -> Value:
    return b.emit(vector.Shuffle(*pair, mask))


def _blend(b: Builder, first: Value, second: Value, lanes: int) -> Value:
    """In assembly, since LLVM would merge it with its neighbours into slower shuffles."""
    text = f"vblendps $0, $1, $2, {lanes:#x}"
    return b.emit(
        llvm.InlineAsm([first, second], text, "=x,x,x", asm_dialect="intel", types=[first.type])
    )
