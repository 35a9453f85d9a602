"""Intrinsics on vectors and on matrices kept in vectors."""

from __future__ import annotations

from pyopt.define import (
    Same,
    attribute,
    attrs,
    flag,
    operand,
    optional,
    optional_attribute,
    result,
    variadic,
)
from pyopt.define.types import i1, signless_integer
from pyopt.dialects.llvm import constraints, enums
from pyopt.dialects.llvm.constraints import compatible, floating, pointer, vector, vector_of
from pyopt.dialects.llvm.intrinsics.base import CALL_SYNTAX, Intrinsic
from pyopt.dialects.llvm.types import is_scalable
from pyopt.hints import Sequence
from pyopt.ir import PURE, DictionaryAttr, Type, Value, VectorType

_MASK = vector_of(i1)
_POINTERS = vector_of(pointer)
_VECTOR = Same(vector)
_MAX_BITS = 2**17


class VectorReduction(Intrinsic, traits=PURE):
    """Combines the elements of a vector, which is the last operand."""

    result: Value = result(compatible, name="res")
    overloads = "0"

    def infer_types(self) -> list[Type]:
        return [self.operands[-1].type.element_type]

    def verify_types(self) -> None:
        if any(type.element_type is not self.type.element_type for type in self.operand_types):
            raise self.error("requires the same element type for all operands and results")


class _IntegerReduction(VectorReduction):
    input: Value = operand(vector_of(signless_integer), name="in")


class _FloatReduction(VectorReduction):
    input: Value = operand(vector_of(floating), name="in")
    fastmath: frozenset[str] = attribute(
        enums.fastmath, name="fastmathFlags", default=enums.NO_FLAGS
    )
    syntax = CALL_SYNTAX


class _OrderedReduction(VectorReduction):
    start_value: Value = operand(floating)
    input: Value = operand(vector_of(floating))
    fastmath: frozenset[str] = attribute(
        enums.fastmath, name="fastmathFlags", default=enums.NO_FLAGS
    )
    overloads = "1"


class VectorReduceAdd(_IntegerReduction, name="llvm.intr.vector.reduce.add"):
    """The sum of the elements."""


class VectorReduceMul(_IntegerReduction, name="llvm.intr.vector.reduce.mul"):
    """The product of the elements."""


class VectorReduceAnd(_IntegerReduction, name="llvm.intr.vector.reduce.and"):
    """The bits set in all elements."""


class VectorReduceOr(_IntegerReduction, name="llvm.intr.vector.reduce.or"):
    """The bits set in any element."""


class VectorReduceXor(_IntegerReduction, name="llvm.intr.vector.reduce.xor"):
    """The bits set in an odd number of elements."""


class VectorReduceSMax(_IntegerReduction, name="llvm.intr.vector.reduce.smax"):
    """The greatest signed element."""


class VectorReduceSMin(_IntegerReduction, name="llvm.intr.vector.reduce.smin"):
    """The least signed element."""


class VectorReduceUMax(_IntegerReduction, name="llvm.intr.vector.reduce.umax"):
    """The greatest unsigned element."""


class VectorReduceUMin(_IntegerReduction, name="llvm.intr.vector.reduce.umin"):
    """The least unsigned element."""


class VectorReduceFMax(_FloatReduction, name="llvm.intr.vector.reduce.fmax"):
    """The `maxnum` of the elements."""


class VectorReduceFMin(_FloatReduction, name="llvm.intr.vector.reduce.fmin"):
    """The `minnum` of the elements."""


class VectorReduceFMaximum(_FloatReduction, name="llvm.intr.vector.reduce.fmaximum"):
    """The `maximum` of the elements."""


class VectorReduceFMinimum(_FloatReduction, name="llvm.intr.vector.reduce.fminimum"):
    """The `minimum` of the elements."""


class VectorReduceFAdd(_OrderedReduction, name="llvm.intr.vector.reduce.fadd"):
    """Adds the elements to a start value, in order unless `reassoc` is set."""


class VectorReduceFMul(_OrderedReduction, name="llvm.intr.vector.reduce.fmul"):
    """Multiplies a start value by the elements, in order unless `reassoc` is set."""


class VScale(Intrinsic, name="llvm.intr.vscale"):
    """The factor by which the sizes of scalable vectors are multiplied."""

    result: Value = result(compatible, name="res")
    overloads = "r"


class StepVector(Intrinsic, name="llvm.intr.stepvector", traits=PURE):
    """The vector 0, 1, 2, ..."""

    result: Value = result(vector_of(signless_integer), name="res")
    overloads = "r"
    syntax = "attr-dict `:` type($result)"


class GetActiveLaneMask(Intrinsic, name="llvm.intr.get.active.lane.mask", traits=PURE):
    """The mask of the lanes i with base + i < n."""

    base: Value = operand(signless_integer)
    n: Value = operand(signless_integer)
    result: Value = result(compatible, name="res")
    overloads = "r 0"
    syntax = "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($result)"


def _verify_subvector(op: Intrinsic, part: Type, whole: Type, action: str) -> None:
    if any(type.num_elements * type.element_type.width > _MAX_BITS for type in (part, whole)):
        raise op.error("failed to verify that vectors are not bigger than 2^17 bits.")
    if is_scalable(part) and not is_scalable(whole):
        raise op.error(f"failed to verify that it is not {action} fixed-length vectors.")


class VectorInsert(Intrinsic, name="llvm.intr.vector.insert", traits=PURE):
    """`dstvec` with `srcvec` in place of its elements from `pos` on."""

    dstvec: Value = operand(_VECTOR)
    srcvec: Value = operand(vector)
    pos: int = attribute(attrs.i64)
    result: Value = result(_VECTOR, name="res")
    overloads = "r 1"
    syntax = "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($result)"

    def verify(self) -> None:
        _verify_subvector(self, self.srcvec.type, self.type, "inserting scalable into")


class VectorExtract(Intrinsic, name="llvm.intr.vector.extract", traits=PURE):
    """The elements of `srcvec` from `pos` on."""

    srcvec: Value = operand(vector)
    pos: int = attribute(attrs.i64)
    result: Value = result(vector, name="res")
    overloads = "r 0"
    syntax = "$srcvec `[` $pos `]` attr-dict `:` type($result) `from` type($srcvec)"

    def verify(self) -> None:
        _verify_subvector(self, self.type, self.srcvec.type, "extracting scalable from")


_HALF = Same(vector, "failed to verify that all of {vec1, vec2} have same type")


class VectorInterleave2(Intrinsic, name="llvm.intr.vector.interleave2", traits=PURE):
    """The elements of two vectors in turn."""

    vec1: Value = operand(_HALF)
    vec2: Value = operand(_HALF)
    result: Value = result(compatible, name="res")
    overloads = "r"

    def infer_types(self) -> list[Type]:
        half = self.vec1.vector_type
        return [half.with_shape([2 * half.num_elements])]

    def verify(self) -> None:
        if self.types != self.infer_types():
            raise self.error("failed to verify that result has twice as many elements as 'vec1'")


class VectorDeinterleave2(Intrinsic, name="llvm.intr.vector.deinterleave2", traits=PURE):
    """A struct of the even elements and the odd ones."""

    vec: Value = operand(vector)
    result: Value = result(compatible, name="res")
    overloads = "0"


class MaskedLoad(Intrinsic, name="llvm.intr.masked.load"):
    """Loads the lanes that `mask` selects. The others are those of `pass_thru`, or poison."""

    data: Value = operand(pointer)
    mask: Value = operand(_MASK)
    pass_thru: Value | None = optional(vector)
    alignment: int = attribute(attrs.i32, kw_only=True)
    nontemporal: bool = flag()
    result: Value = result(vector, name="res")
    overloads = "r 0"
    syntax = "operands attr-dict `:` functional-type(operands, results)"


class MaskedStore(Intrinsic, name="llvm.intr.masked.store"):
    """Stores the lanes that `mask` selects."""

    value: Value = operand(vector)
    data: Value = operand(pointer)
    mask: Value = operand(_MASK)
    alignment: int = attribute(attrs.i32, kw_only=True)
    overloads = "0 1"
    syntax = """$value `,` $data `,` $mask attr-dict `:`
        type($value) `,` type($mask) `into` qualified(type($data))"""


def _verify_addresses(op: Intrinsic, label: str, addresses: Value, data: Type) -> None:
    assert isinstance(data, VectorType)
    due = data.with_element_type(addresses.type.element_type)
    if addresses.type is not due:
        raise op.error(f"expected operand {label} type to be '{due}'")


class MaskedGather(Intrinsic, name="llvm.intr.masked.gather"):
    """As `masked.load`, with an address for each lane."""

    ptrs: Value = operand(_POINTERS)
    mask: Value = operand(_MASK)
    pass_thru: Sequence[Value] = variadic(vector, default=())
    alignment: int = attribute(attrs.i32, kw_only=True)
    result: Value = result(vector, name="res")
    overloads = "r 0"
    syntax = "operands attr-dict `:` functional-type(operands, results)"

    def verify(self) -> None:
        _verify_addresses(self, "#1", self.ptrs, self.type)


class MaskedScatter(Intrinsic, name="llvm.intr.masked.scatter"):
    """As `masked.store`, with an address for each lane."""

    value: Value = operand(vector)
    ptrs: Value = operand(_POINTERS)
    mask: Value = operand(_MASK)
    alignment: int = attribute(attrs.i32, kw_only=True)
    overloads = "0 1"
    syntax = """$value `,` $ptrs `,` $mask attr-dict `:`
        type($value) `,` type($mask) `into` type($ptrs)"""

    def verify(self) -> None:
        _verify_addresses(self, "#2", self.ptrs, self.value.type)


class MaskedExpandLoad(Intrinsic, name="llvm.intr.masked.expandload"):
    """Loads consecutive elements into the lanes that `mask` selects."""

    ptr: Value = operand(pointer)
    mask: Value = operand(_MASK)
    passthru: Value = operand(vector)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    result: Value = result(compatible, name="res")
    overloads = "r"


class MaskedCompressStore(Intrinsic, name="llvm.intr.masked.compressstore"):
    """Stores the lanes that `mask` selects as consecutive elements."""

    value: Value = operand(vector)
    ptr: Value = operand(pointer)
    mask: Value = operand(_MASK)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    overloads = "0"


class MatrixColumnMajorLoad(Intrinsic, name="llvm.intr.matrix.column.major.load"):
    """Loads a matrix whose columns start `stride` elements apart."""

    data: Value = operand(pointer)
    stride: Value = operand(signless_integer)
    is_volatile: bool = attribute(constraints.bit, name="isVolatile")
    rows: int = attribute(attrs.i32)
    columns: int = attribute(attrs.i32)
    result: Value = result(vector, name="res")
    overloads = "r 1"
    syntax = """$data `,` `<` `stride` `=` $stride `>` attr-dict `:`
        type($result) `from` qualified(type($data)) `stride` type($stride)"""


class MatrixColumnMajorStore(Intrinsic, name="llvm.intr.matrix.column.major.store"):
    """Stores a matrix whose columns start `stride` elements apart."""

    matrix: Value = operand(vector)
    data: Value = operand(pointer)
    stride: Value = operand(signless_integer)
    is_volatile: bool = attribute(constraints.bit, name="isVolatile")
    rows: int = attribute(attrs.i32)
    columns: int = attribute(attrs.i32)
    overloads = "0 2"
    syntax = """$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict `:`
        type($matrix) `to` qualified(type($data)) `stride` type($stride)"""


class MatrixMultiply(Intrinsic, name="llvm.intr.matrix.multiply"):
    """The product of two matrices."""

    lhs: Value = operand(vector)
    rhs: Value = operand(vector)
    lhs_rows: int = attribute(attrs.i32)
    lhs_columns: int = attribute(attrs.i32)
    rhs_columns: int = attribute(attrs.i32)
    result: Value = result(vector, name="res")
    overloads = "r 0 1"
    syntax = "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($result)"


class MatrixTranspose(Intrinsic, name="llvm.intr.matrix.transpose"):
    """The transpose of a matrix."""

    matrix: Value = operand(vector)
    rows: int = attribute(attrs.i32)
    columns: int = attribute(attrs.i32)
    result: Value = result(vector, name="res")
    overloads = "r"
    syntax = "$matrix attr-dict `:` type($matrix) `into` type($result)"
