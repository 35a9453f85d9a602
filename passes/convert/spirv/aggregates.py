"""--convert-complex-to-spirv and --convert-tensor-to-spirv."""

from __future__ import annotations

from pyopt.dialects import complex, spirv, tensor
from pyopt.ir import DenseElementsAttr, Operation
from pyopt.passes.convert.spirv import arith
from pyopt.passes.convert.spirv.base import (
    Emulating,
    LowerToSpirv,
    constant,
    emit,
    extract,
    fold,
    insert,
    types_of,
)
from pyopt.rewrite import Converter, PatternSet, Replacement

pairs = PatternSet()
tables = PatternSet()

_MOST_BITS = 64 * 8  # of a tensor that is copied to a variable to be indexed


class ConvertComplexToSPIRVPass(LowerToSpirv, name="convert-complex-to-spirv"):
    """Turn complex numbers into vectors of SPIR-V, leaving their arithmetic."""

    lowerings = pairs


class ConvertTensorToSPIRVPass(Emulating, name="convert-tensor-to-spirv"):
    """Turn reads of small tensors, and arithmetic, into SPIR-V."""

    lowerings = tables | arith.lowerings


@pairs.on(complex.Constant)
def lower_constant(op: Operation, new: Converter) -> Replacement:
    type, parts = new.type(op.type), getattr(op.attr("value"), "items", ())
    value = DenseElementsAttr.from_values(type, [part.scalar for part in parts])
    return emit(new, spirv.Constant, value, type=type)


@pairs.on(complex.Create)
def lower_create(op: Operation, new: Converter) -> Replacement:
    return emit(new, spirv.CompositeConstruct, new.all(op.operands), type=new.type(op.type))


@pairs.on(complex.Re, complex.Im)
def lower_part(op: Operation, new: Converter) -> Replacement:
    return extract(new, new[op.operands[0]], int(isinstance(op, complex.Im)))


@tables.on(tensor.Extract)
def lower_extract(op: tensor.Extract, new: Converter) -> Replacement:
    (array, *indices), type = new.all(op.operands), op.operands[0].type
    new.require(spirv.is_scalar(op.type) and type.num_elements * op.type.width <= _MOST_BITS)
    variable = emit(new, spirv.Variable, "Function", type=spirv.PointerType(array.type, "Function"))
    insert(new, spirv.Store, variable, array)
    index_type, stride = types_of(new).index, type.num_elements
    position = constant(new, 0, index_type)
    for index, size in zip(indices, type.shape):
        stride //= size
        step = fold(new, spirv.IMul, index, constant(new, stride, index_type))
        position = fold(new, spirv.IAdd, step, position)
    return emit(new, spirv.Load, emit(new, spirv.AccessChain, variable, [position]))
