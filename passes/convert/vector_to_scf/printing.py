"""Lowers the printing of a vector to loops that print scalars and punctuation."""

from __future__ import annotations

from pyopt.dialects import arith, scf, vector
from pyopt.ir import IntegerType, Value, VectorType
from pyopt.rewrite import Builder, Replacement, Rewriter
from pyopt.transforms.building.vectors import extract, flatten, length_of


def lower_print(op: vector.Print, rw: Rewriter) -> Replacement:
    if op.source is None or not isinstance(op.source.type, VectorType):
        return None
    dims = vector.dims_of(op.source.type) or [vector.UNIT_DIM]
    if len(dims) > 1 and op.source.type.is_scalable:
        return None
    value = _with_standard_width(rw, op.source)
    if value.type.rank != 1:  # only the last dimension can be indexed by a value
        value = flatten(rw, value)
    with rw.guard():
        positions = [_enter_loop(rw, dim) for dim in dims]
        number, stride = None, 1
        for position, (size, _) in reversed(list(zip(positions, dims))):
            term = rw.emit(arith.MulI(arith.index(rw, stride), position))
            number = term if number is None else rw.emit(arith.AddI(number, term))
            stride *= size
        assert number is not None
        rw.insert(vector.Print(extract(rw, value, number), "no_punctuation"))
    return vector.Print(punctuation=op.punctuation)


def _with_standard_width(b: Builder, value: Value) -> Value:
    """Widens integers to a power of two bytes; LLVM's targets mishandle vectors of other ones."""
    type, element = value.type, value.type.element_type
    if not isinstance(element, IntegerType):
        return value

    def cast(value: Value, width: int, signedness: str = "") -> Value:
        return b.emit(
            vector.BitCast(value, type=type.with_element_type(IntegerType(width, signedness)))
        )

    width = 1 << (max(element.width, 8) - 1).bit_length()
    value = cast(value, element.width)
    if width != element.width:
        extend = arith.ExtUI if element.width == 1 or element.signedness == "u" else arith.ExtSI
        value = b.emit(extend(value, type=type.with_element_type(IntegerType(width))))
    return cast(value, width, element.signedness)


def _enter_loop(b: Builder, dim: vector.Dim) -> Value:
    """Builds a loop that prints brackets and commas, and moves to where an item is printed."""
    start = arith.index(b, 0)
    end, step = length_of(b, dim), arith.index(b, 1)
    last = b.emit(arith.SubI(end, step))
    b.insert(vector.Print(punctuation="open"))
    loop = b.insert(scf.For(start, end, step))
    b.insert(vector.Print(punctuation="close"))
    (position,) = loop.body.arguments
    b.at_start(loop.body)
    if_more = b.insert(scf.If(b.emit(arith.CmpI("ult", position, last))))
    b.at_start(if_more.then_block)
    b.insert(vector.Print(punctuation="comma"))
    b.at_start(loop.body)
    return position
