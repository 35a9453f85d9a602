"""Matrices that a subgroup holds, for its matrix unit."""

from __future__ import annotations

from pyopt.define import (
    Derived,
    Op,
    Same,
    TypeConstraint,
    attribute,
    attrs,
    flag,
    operand,
    result,
    variadic,
)
from pyopt.define.enums import Enum
from pyopt.define.types import any_of, container_of, exactly, f32, f64, i8, i32, index
from pyopt.dialects.gpu.ops.groups import number
from pyopt.dialects.gpu.types import MatrixType
from pyopt.hints import Sequence
from pyopt.ir import F16, PURE, READ, WRITE, IntegerType, MemRefType, Value, VectorType
from pyopt.ir.effects import Effect

_F16 = exactly(F16, "16-bit float")
_SI8 = exactly(IntegerType(8, "s"), "8-bit signed integer")
_UI8 = exactly(IntegerType(8, "u"), "8-bit unsigned integer")
_STORED = any_of(i8, i32, _F16, f32, f64)
_ROW = TypeConstraint(
    f"vector of {_STORED.summary} values of ranks 1",
    lambda type: type.rank == 1 and _STORED.accepts(type.element_type),
    VectorType,
)
_BUFFER = container_of(MemRefType, "memref", any_of(_STORED, _ROW))
_KIND = Enum(
    "::mlir::gpu::MMAElementwiseOp",
    "addf mulf subf maxf minf divf addi muli subi divs divu negatef negates extf",
).as_attribute("gpu.mma_element_wise", "elementwise operation to apply to mma matrix", "$value")


def _matrix(summary: str, element: TypeConstraint | None = None) -> TypeConstraint:
    """It has no `kind`, so that formats write the type in full."""
    return TypeConstraint(
        summary,
        lambda t: isinstance(t, MatrixType) and (element is None or element.accepts(t.element)),
    )


def _matrix_of(*elements: TypeConstraint) -> TypeConstraint:
    return _matrix(f"gpu.mma_matrix of {any_of(*elements).summary} values", any_of(*elements))


def _element_of(source: str, constraint: TypeConstraint) -> Derived:
    summary = "value type matches element type of mma_matrix"
    return Derived(constraint, source, lambda type: getattr(type, "element", type), summary)


def matrix_type(value: Value) -> MatrixType:
    assert isinstance(value.type, MatrixType)
    return value.type


def _verify_rows(op: Op, buffer: Value, role: str) -> None:
    layout = buffer.memref_type.strides_and_offset()
    if layout is None or any(stride != 1 for stride in layout[0][-1:]):
        raise op.plain_error(f"expected {role} memref most minor dim must have unit stride")


_MATRIX = _matrix("MMAMatrix type")
_FACTOR = _matrix_of(_SI8, _UI8, _F16, f32, f64)
_SUM = Same(_matrix_of(i32, _F16, f32, f64))


class MatrixLoad(Op, name="gpu.subgroup_mma_load_matrix"):
    """Reads a matrix whose rows, or with `transpose` columns, are `lead` elements apart."""

    memref: Value = operand(_BUFFER, name="srcMemref")
    indices: Sequence[Value] = variadic(index)
    lead: int = attribute(attrs.index, name="leadDimension")
    transpose: bool = flag()
    result: Value = result(_MATRIX, name="res")
    syntax = "$memref `[` $indices `]` attr-dict `:` type($memref) `->` type($result)"

    def effects(self) -> list[Effect]:
        return [Effect(READ), Effect(READ, self.memref)]

    def verify_types(self) -> None:
        _verify_rows(self, self.memref, "source")


class MatrixStore(Op, name="gpu.subgroup_mma_store_matrix"):
    """The reverse of `gpu.subgroup_mma_load_matrix`."""

    src: Value = operand(_matrix_of(_SI8, _UI8, i32, _F16, f32, f64))
    memref: Value = operand(_BUFFER, name="dstMemref")
    indices: Sequence[Value] = variadic(index)
    lead: int = attribute(attrs.index, name="leadDimension")
    transpose: bool = flag()
    syntax = "$src `,` $memref `[` $indices `]` attr-dict `:` type($src) `,` type($memref)"

    def effects(self) -> list[Effect]:
        return [Effect(WRITE), Effect(WRITE, self.memref)]

    def verify_types(self) -> None:
        _verify_rows(self, self.memref, "destination")
        if matrix_type(self.src).role != "COp":
            raise self.plain_error(
                "expected the operand matrix being stored to have 'COp' operand type"
            )


class MatrixCompute(Op, name="gpu.subgroup_mma_compute", traits=PURE):
    """a * b + c."""

    a: Value = operand(_FACTOR, name="opA")
    b: Value = operand(_FACTOR, name="opB")
    c: Value = operand(_SUM, name="opC")
    a_transpose: bool = flag()
    b_transpose: bool = flag()
    result: Value = result(_SUM, name="res")
    syntax = "$a `,` $b `,` $c attr-dict `:` type($a) `,` type($b) `->` type($result)"

    def verify_types(self) -> None:
        a, b, c = map(matrix_type, self.operands)
        if (a.role, b.role, c.role) != ("AOp", "BOp", "COp"):
            raise self.plain_error("operands must be in the order AOp, BOp, COp")
        if a.sizes[1] != b.sizes[0] or c.sizes != (a.sizes[0], b.sizes[1]):
            raise self.plain_error("operand shapes do not satisfy matmul constraints")


class MatrixConstant(Op, name="gpu.subgroup_mma_constant_matrix", traits=PURE):
    """A matrix filled with one value."""

    value: Value = operand(_element_of("result", any_of(_SI8, _UI8, i32, _F16, f32)))
    result: Value = result(_MATRIX, name="res")
    syntax = "$value attr-dict `:` type($result)"


class MatrixExtract(Op, name="gpu.subgroup_mma_extract_thread_local", traits=PURE):
    """One of the elements that this thread holds."""

    matrix: Value = operand(_MATRIX)
    indices: Sequence[Value] = variadic(index)
    result: Value = result(_element_of("matrix", number), name="res")
    syntax = "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($result)"


class MatrixInsert(Op, name="gpu.subgroup_mma_insert_thread_local", traits=PURE):
    """Replaces one of the elements that this thread holds."""

    value: Value = operand(_element_of("matrix", number))
    matrix: Value = operand(_MATRIX)
    indices: Sequence[Value] = variadic(index)
    result: Value = result(_MATRIX, name="res")
    syntax = """$value `,` $matrix `[` $indices `]` attr-dict
        `:` type($value) `,` type($matrix) `->` type($result)"""


class MatrixElementwise(Op, name="gpu.subgroup_mma_elementwise", traits=PURE):
    """Arithmetic on each element."""

    args: Sequence[Value] = variadic(_MATRIX)
    kind: str = attribute(_KIND, name="opType")
    result: Value = result(_MATRIX, name="res")
    syntax = "$kind $args attr-dict `:` functional-type($args, $result)"
