"""Lowerings of the matrices of a subgroup to NVIDIA's."""

from __future__ import annotations

from pyopt.dialects import gpu, llvm, nvvm
from pyopt.hints import Sequence
from pyopt.ir import I32, FloatAttr, Type, Value, VectorType
from pyopt.passes.convert.gpu.base import word
from pyopt.passes.convert.gpu.fragments import element_of, product_sizes, role_of
from pyopt.passes.convert.llvm.emit import empty_aggregate, index_constant, pack_struct
from pyopt.passes.convert.llvm.memref.base import element_address
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()

_ARITHMETIC = {"addf": llvm.FAdd, "mulf": llvm.FMul, "divf": llvm.FDiv}


def _matrix(value: Value) -> gpu.MatrixType:
    assert isinstance(value.type, gpu.MatrixType)
    return value.type


def _layout(is_transposed: bool) -> str:
    return "col" if is_transposed else "row"


def _register(new: Converter, matrix: Value, number: int) -> Value:
    if not isinstance(new[matrix].type, llvm.StructType):
        return new[matrix]
    return new.emit(llvm.ExtractValue(new[matrix], (number,)))


def _register_types(type: Type) -> Sequence[Type]:
    return type.fields if isinstance(type, llvm.StructType) else [type]


def _registers(new: Converter, matrix: Value) -> list[Value]:
    return [_register(new, matrix, n) for n in range(len(_register_types(new[matrix].type)))]


@lowerings.on(gpu.MatrixLoad)
def lower_matrix_load(op: gpu.MatrixLoad, new: Converter) -> Replacement:
    type = _matrix(op.result)
    if (sizes := product_sizes(type)) is None:
        return None
    address, lead = element_address(new, op.memref, op.indices), index_constant(new, op.lead, I32)
    kind = (_layout(op.transpose), element_of(type), role_of(type))
    return nvvm.WmmaLoad(*sizes, address, lead, *kind, type=new.type(type))


@lowerings.on(gpu.MatrixStore)
def lower_matrix_store(op: gpu.MatrixStore, new: Converter) -> Replacement:
    type = _matrix(op.src)
    if (sizes := product_sizes(type)) is None:
        return None
    values = _registers(new, op.src)
    address, lead = element_address(new, op.memref, op.indices), index_constant(new, op.lead, I32)
    return nvvm.WmmaStore(*sizes, address, values, lead, _layout(op.transpose), element_of(type))


@lowerings.on(gpu.MatrixCompute)
def lower_matrix_product(op: gpu.MatrixCompute, new: Converter) -> Replacement:
    a, b, c = map(_matrix, op.operands)
    if (sizes := product_sizes(a)) is None or element_of(a) != element_of(b):
        return None
    values = [register for matrix in op.operands for register in _registers(new, matrix)]
    layouts = (_layout(op.a_transpose), _layout(op.b_transpose))
    return nvvm.WmmaProduct(
        *sizes, values, *layouts, element_of(a), element_of(c), type=new.type(c)
    )


@lowerings.on(gpu.MatrixConstant)
def lower_matrix_constant(op: gpu.MatrixConstant, new: Converter) -> Replacement:
    type, value = new.type(op.type), new[op.value]
    registers = _register_types(type)
    if registers[0].element_type is not value.type:
        return None
    if isinstance(registers[0], VectorType):
        pair = empty_aggregate(new, registers[0])
        for lane in range(2):
            pair = new.emit(llvm.InsertElement(pair, value, word(new, lane)))
        value = pair
    return pack_struct(new, type, [value] * len(registers))


@lowerings.on(gpu.MatrixElementwise)
def lower_matrix_elementwise(op: gpu.MatrixElementwise, new: Converter) -> Replacement:
    type = new.type(op.type)
    is_known = op.kind in (*_ARITHMETIC, "maxf", "minf") and len(op.args) == 2
    if not is_known or not isinstance(type, llvm.StructType) or type.fields[0] is I32:
        return None
    result = empty_aggregate(new, type)
    for number in range(len(type.fields)):
        lhs, rhs = [_register(new, matrix, number) for matrix in op.args]
        result = new.emit(llvm.InsertValue(result, _combine(op.kind, lhs, rhs, new), (number,)))
    return result


def _combine(kind: str, lhs: Value, rhs: Value, new: Converter) -> Value:
    if kind in _ARITHMETIC:
        return new.emit(_ARITHMETIC[kind](lhs, rhs))
    is_first = new.emit(llvm.FCmp("ogt" if kind == "maxf" else "olt", lhs, rhs))
    chosen = new.emit(llvm.Select(is_first, lhs, rhs))
    has_nan = new.emit(llvm.FCmp("uno", lhs, rhs))
    nan = llvm.Constant(FloatAttr(float("nan"), lhs.type.element_type), type=lhs.type)
    return new.emit(llvm.Select(has_nan, new.emit(nan), chosen))
