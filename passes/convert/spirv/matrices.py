"""The matrices of a subgroup, as SPIR-V's cooperative ones."""

from __future__ import annotations

from pyopt.dialects import gpu, spirv
from pyopt.ir import I32, IntegerType, Value
from pyopt.passes.convert.spirv.base import Kind, constant, emit, extract, insert, types_of
from pyopt.passes.convert.spirv.memref import address
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()

_SIGNED_BYTE = IntegerType(8, "s")
_ARITHMETIC: dict[str, Kind] = {
    "addf": spirv.FAdd,
    "subf": spirv.FSub,
    "mulf": spirv.FMul,
    "divf": spirv.FDiv,
    "negatef": spirv.FNegate,
    "extf": spirv.FConvert,
    "addi": spirv.IAdd,
    "subi": spirv.ISub,
    "muli": spirv.IMul,
    "divs": spirv.SDiv,
    "divu": spirv.UDiv,
    "negates": spirv.SNegate,
}


@lowerings.on(gpu.MatrixLoad, gpu.MatrixStore)
def lower_access(op: gpu.MatrixLoad | gpu.MatrixStore, new: Converter) -> Replacement:
    pointer, bits = address(new, op.memref, op.indices), types_of(new).stored_bits
    new.require(bits(spirv.pointer_of(pointer.type).pointee) == bits(op.memref.type.element_type))
    how = "ColumnMajor" if op.transpose else "RowMajor", constant(new, op.lead, I32)
    if isinstance(op, gpu.MatrixLoad):
        return emit(new, spirv.MatrixLoad, pointer, *how, type=new.type(op.type))
    return insert(new, spirv.MatrixStore, pointer, new[op.src], *how)


@lowerings.on(gpu.MatrixCompute)
def lower_compute(op: gpu.MatrixCompute, new: Converter) -> Replacement:
    elements = {"ASigned": gpu.matrix_type(op.a).element, "BSigned": gpu.matrix_type(op.b).element}
    flags = frozenset([flag for flag, element in elements.items() if element is _SIGNED_BYTE])
    return emit(new, spirv.MatrixMulAdd, new[op.a], new[op.b], new[op.c], flags or None)


@lowerings.on(gpu.MatrixConstant)
def lower_constant(op: gpu.MatrixConstant, new: Converter) -> Replacement:
    return emit(new, spirv.CompositeConstruct, [new[op.value]], type=new.type(op.type))


@lowerings.on(gpu.MatrixExtract, gpu.MatrixInsert)
def lower_element(op: gpu.MatrixExtract | gpu.MatrixInsert, new: Converter) -> Replacement:
    if len(op.indices) != 1 or not isinstance(position := op.indices[0].const, int):
        return None
    if isinstance(op, gpu.MatrixExtract):
        return extract(new, new[op.matrix], position)
    return emit(new, spirv.CompositeInsert, new[op.value], new[op.matrix], [position])


def _repeated(matrix: Value) -> Value | None:
    made = matrix.producer
    return made.operands[0] if isinstance(made, spirv.CompositeConstruct) else None


@lowerings.on(gpu.MatrixElementwise)
def lower_elementwise(op: gpu.MatrixElementwise, new: Converter) -> Replacement:
    values, is_unary = new.all(op.args), op.kind in ("negatef", "negates", "extf")
    new.require(op.kind in _ARITHMETIC and len(values) == (1 if is_unary else 2))
    if op.kind == "extf":
        return emit(new, _ARITHMETIC[op.kind], *values, type=new.type(op.type))
    new.require(all(value.type is op.type for value in op.args))
    for factor, matrix in zip(values, reversed(values)) if op.kind == "mulf" else ():
        if scalar := _repeated(factor):
            return emit(new, spirv.MatrixTimesScalar, matrix, scalar)
    return emit(new, _ARITHMETIC[op.kind], *values)
