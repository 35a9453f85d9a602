"""Turns casts to and from integers of odd widths into shuffles and shifts of wider ones."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.ir import I8, DenseElementsAttr, IntegerType, Type, Value, VectorType
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import transpose
from pyopt.transforms.vector.limits import limit_pieces

narrow_type_rewrites = PatternSet()


def _width(value: Value) -> int:
    return value.type.element_type.width


def _is_in_bytes(value: Value) -> bool:
    return (
        isinstance(value.type, VectorType) and not value.type.is_scalable and not _width(value) % 8
    )


def _apply(b: Builder, kind: type[arith.IntBinary], value: Value, number: int) -> Value:
    return b.emit(kind(value, arith.constant(b, number, value.type)))


def _cast(b: Builder, kind: type[arith.Cast], value: Value, type: Type) -> Value:
    return value if value.type is type else b.emit(kind(value, type=type))


def _can_regroup(cast: vector.BitCast, holder: Value) -> bool:
    """Whether an element of `holder`, whose low bits `cast` takes, can hold one of its results."""
    is_integer = all(isinstance(v.type.element_type, IntegerType) for v in (holder, cast.result))
    return is_integer and cast.type.rank == 1 and _width(cast.result) <= _width(holder)


def _regrouped(b: Builder, cast: vector.BitCast, holder: Value) -> Value:
    """The elements of `cast`, each in the low bits of an element like those of `holder`."""
    old, new = _width(cast.source), _width(cast.result)
    limit_pieces(cast.type.num_elements, cast.location)
    # For each element of the result, the lanes that it has bits of, and which bits.
    runs = [
        [
            (lane, max(start - lane * old, 0), min(start + new - lane * old, old))
            for lane in range(start // old, (start + new - 1) // old + 1)
        ]
        for start in range(0, cast.type.num_elements * new, new)
    ]
    total = None
    for step in range(max(map(len, runs))):
        parts = [run[step] if step < len(run) else (0, 0, 0) for run in runs]
        value = b.emit(vector.Shuffle(holder, holder, [lane for lane, _, _ in parts]))
        for kind, numbers in (
            (arith.AndI, [(1 << high) - (1 << low) for _, low, high in parts]),
            (arith.ShRUI, [low for _, low, _ in parts]),
            (arith.ShLI, [sum(high - low for _, low, high in run[:step]) for run in runs]),
        ):
            constant = arith.constant(b, DenseElementsAttr.from_values(value.type, numbers))
            value = b.emit(kind(value, constant))
        total = value if total is None else b.emit(arith.OrI(total, value))
    assert total is not None
    return total


@narrow_type_rewrites.on(vector.BitCast)
def pack_truncated_bits(op: vector.BitCast, rw: Rewriter) -> Replacement:
    """bitcast(trunci(x))  ->  shuffles and shifts of x"""
    truncation = op.source.producer
    if not isinstance(truncation, arith.TruncI) or not _is_in_bytes(op.result):
        return None
    if not _can_regroup(op, truncation.input):
        return None
    return _cast(rw, arith.TruncI, _regrouped(rw, op, truncation.input), op.type)


@narrow_type_rewrites.on(arith.ExtUI, arith.ExtSI)
def unpack_extended_bits(op: arith.ExtUI | arith.ExtSI, rw: Rewriter) -> Replacement:
    """ext(bitcast(x))  ->  shuffles and shifts of x"""
    cast = op.input.producer
    if not isinstance(cast, vector.BitCast) or not _is_in_bytes(op.result):
        return None
    if not _can_regroup(cast, cast.source):
        return None
    value = _regrouped(rw, cast, cast.source)
    if isinstance(op, arith.ExtSI) and (spare := _width(value) - _width(op.input)):
        value = _apply(rw, arith.ShRSI, _apply(rw, arith.ShLI, value, spare), spare)
    return _cast(
        rw, arith.TruncI if _width(op.result) <= _width(value) else type(op), value, op.type
    )


def _fills_bytes(value: Value, *widths: int) -> bool:
    return _width(value) in widths and value.type.rank > 0 and not vector.row_bits(value.type) % 8


@narrow_type_rewrites.on(arith.ExtSI, arith.SIToFP, arith.ExtUI, arith.UIToFP, benefit=2)
def extend_through_bytes(op: arith.Cast, rw: Rewriter) -> Replacement:
    """Takes each field out of all bytes at once, and interleaves the fields."""
    if not _is_in_bytes(op.result) or not _fills_bytes(op.input, 2, 4):
        return None
    width, (*shape, length) = _width(op.input), op.type.shape
    packed = rw.emit(vector.BitCast(op.input, type=VectorType([*shape, length * width // 8], I8)))

    def field(low: int) -> Value:
        above = 8 - width - low
        if isinstance(op, arith.ExtSI | arith.SIToFP):
            value = _apply(rw, arith.ShLI, packed, above) if above else packed
            return _apply(rw, arith.ShRSI, value, 8 - width)
        value = _apply(rw, arith.ShRUI, packed, low) if low else packed
        return _apply(rw, arith.AndI, value, (1 << width) - 1) if above else value

    fields = [field(low) for low in range(0, 8, width)]
    while half := len(fields) // 2:
        fields = [rw.emit(vector.Interleave(*pair)) for pair in zip(fields, fields[half:])]
    return _cast(rw, type(op), fields[0], op.type)


@narrow_type_rewrites.on(arith.TruncI, benefit=2)
def truncate_through_bytes(op: arith.TruncI, rw: Rewriter) -> Replacement:
    """Joins the even and the odd elements as the halves of bytes."""
    if not _is_in_bytes(op.input) or not _fills_bytes(op.result, 4):
        return None
    narrow = _cast(rw, arith.TruncI, op.input, op.type.with_element_type(I8))
    even, odd = rw.insert(vector.Deinterleave(narrow)).results
    low, high = _apply(rw, arith.AndI, even, 0x0F), _apply(rw, arith.ShLI, odd, 4)
    return vector.BitCast(rw.emit(arith.OrI(low, high)), type=op.type)


@narrow_type_rewrites.on(vector.Transpose)
def transpose_as_bytes(op: vector.Transpose, rw: Rewriter) -> Replacement:
    if _width(op.result) >= 8 or op.type.element_type is not IntegerType(_width(op.result)):
        return None
    wide = _cast(rw, arith.ExtSI, op.vector, op.vector.type.with_element_type(I8))
    return arith.TruncI(transpose(rw, wide, op.permutation), type=op.type)
