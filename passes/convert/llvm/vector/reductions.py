"""Arithmetic on one row: reductions, masked or not, and fused multiply-adds."""

from __future__ import annotations

from pyopt.dialects import arith, llvm, vector
from pyopt.dialects.arith.reductions import vector_kind
from pyopt.hints import Any
from pyopt.ir import I32, FloatType, Type, Value
from pyopt.passes.convert.llvm.base import options_of
from pyopt.passes.convert.llvm.elementwise import splat_constant
from pyopt.passes.convert.llvm.vector.base import ConvertVectorToLLVM, lowerings
from pyopt.rewrite import Converter, Replacement

# For each kind, its intrinsic and the op that joins the accumulator to the result, if one does.
_ON_INTEGERS: dict[str, tuple[Any, Any]] = {
    "add": (llvm.VectorReduceAdd, llvm.Add),
    "mul": (llvm.VectorReduceMul, llvm.Mul),
    "and": (llvm.VectorReduceAnd, llvm.And),
    "or": (llvm.VectorReduceOr, llvm.Or),
    "xor": (llvm.VectorReduceXor, llvm.XOr),
    "minui": (llvm.VectorReduceUMin, None),
    "minsi": (llvm.VectorReduceSMin, None),
    "maxui": (llvm.VectorReduceUMax, None),
    "maxsi": (llvm.VectorReduceSMax, None),
}
_ON_FLOATS: dict[str, tuple[Any, Any]] = {
    "add": (llvm.VectorReduceFAdd, None),
    "mul": (llvm.VectorReduceFMul, None),
    "minnumf": (llvm.VectorReduceFMin, llvm.MinNum),
    "maxnumf": (llvm.VectorReduceFMax, llvm.MaxNum),
    "minimumf": (llvm.VectorReduceFMinimum, llvm.Minimum),
    "maximumf": (llvm.VectorReduceFMaximum, llvm.Maximum),
}
_KEPT_IF = {"minui": "ule", "minsi": "sle", "maxui": "uge", "maxsi": "sge"}


def _neutral(new: Converter, kind: str, type: Type) -> Value:
    """The constant that changes nothing that it is combined with."""
    number = vector_kind(kind, type).neutral(type, keeps_zero_sign=False)
    if kind in ("minnumf", "maxnumf"):  # either NaN will do, and here MLIR takes the other
        number = -number
    return splat_constant(new, number, type)


def _has_arithmetic(op: vector.Reduction, new: Converter) -> bool:
    """Not so for the floats that LLVM lacks, which have become integers."""
    return isinstance(op.type, FloatType) == isinstance(new.type(op.type), FloatType)


@lowerings.on(vector.Reduction)
def lower_reduction(op: vector.Reduction, new: Converter) -> Replacement:
    if op.masking_op is not None or not _has_arithmetic(op, new):
        return None
    row, acc = new[op.vector], op.acc and new[op.acc]
    if isinstance(op.type, FloatType):
        any_order = options_of(new, ConvertVectorToLLVM).reassociate_fp_reductions
        flags = op.fastmath | {"reassoc"} if any_order else op.fastmath
        return _reduce_floats(new, op.kind, row, acc, flags)
    reduce, join = _ON_INTEGERS[op.kind]
    total = new.emit(reduce(row))
    if acc is None:
        return total
    if join is None:
        return llvm.Select(new.emit(llvm.ICmp(_KEPT_IF[op.kind], acc, total)), acc, total)
    return new.emit(join(acc, total))


def _reduce_floats(
    new: Converter, kind: str, row: Value, acc: Value | None, flags: frozenset[str]
) -> Value:
    reduce, join = _ON_FLOATS[kind]
    if join is None:
        return new.emit(reduce(acc or _neutral(new, kind, row.type.element_type), row, flags))
    total = new.emit(reduce(row, flags))
    return total if acc is None else new.emit(join(total, acc))


@lowerings.on(vector.Mask)
def lower_masked_reduction(masking: vector.Mask, new: Converter) -> Replacement:
    op = masking.masked_op
    if not isinstance(op, vector.Reduction) or not _has_arithmetic(op, new):
        return None
    row, acc, mask = new[op.vector], op.acc and new[op.acc], new[masking.mask]
    if op.kind in ("minimumf", "maximumf"):  # which have no predicated form
        row = new.emit(llvm.Select(mask, row, _neutral(new, op.kind, row.type)))
        return _reduce_floats(new, op.kind, row, acc, op.fastmath)
    start = acc or _neutral(new, op.kind, row.type.element_type)
    length = splat_constant(new, row.type.shape[0], I32)
    if row.vector_type.is_scalable:
        scale = new.emit(arith.IndexCast(new.emit(vector.VectorScale()), type=I32))
        length = new.emit(arith.MulI(length, scale))
    reduce, _ = (_ON_FLOATS if isinstance(op.type, FloatType) else _ON_INTEGERS)[op.kind]
    name = reduce.op_definition.name.removeprefix("llvm.intr.vector.")
    return llvm.predicated(name, [start, row, mask, length], start.type)


@lowerings.on(vector.FMA)
def lower_fma(op: vector.FMA, new: Converter) -> Replacement:
    if op.type.rank > 1 or new.type(op.type.element_type) is not op.type.element_type:
        return None
    return llvm.FMulAdd(new[op.lhs], new[op.rhs], new[op.acc])
