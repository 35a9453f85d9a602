"""--convert-arith-to-emitc. Signed overflow is undefined in C, so what may wrap is unsigned."""

from __future__ import annotations

from pyopt.dialects import arith, emitc
from pyopt.hints import Any
from pyopt.ir import I1, FloatType, IntegerType, Operation, Type, Value, bool_attr
from pyopt.passes.convert.emitc.base import SIZE, LowerToC, cast, constant
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()


class ConvertArithToEmitC(LowerToC, name="convert-arith-to-emitc"):
    """Turn arithmetic into C operators."""

    lowerings = lowerings
    illegal = ("arith",)


def _with_sign(type: Type, is_unsigned: bool) -> Type:
    if isinstance(type, emitc.PointerWide) and (type is SIZE) != is_unsigned:
        return SIZE if is_unsigned else emitc.PointerDifferenceType()
    if isinstance(type, IntegerType) and (type.signedness == "u") != is_unsigned:
        return IntegerType(type.width, "u" if is_unsigned else "s")
    return type


def _is_scalar(op: Operation) -> bool:
    return all(type.element_type is type for type in op.operand_types + op.types)


def _operands(op: Operation, new: Converter, is_unsigned: bool) -> list[Value]:
    return [cast(new, value, _with_sign(value.type, is_unsigned)) for value in new.all(op.operands)]


@lowerings.on(arith.Constant)
def lower_constant(op: arith.Constant, new: Converter) -> Replacement:
    return emitc.Constant(op.value, type=new.type(op.type))


_DIRECT: dict[type[Operation], Any] = {
    arith.AddF: emitc.Add,
    arith.SubF: emitc.Sub,
    arith.MulF: emitc.Mul,
    arith.DivF: emitc.Div,
    arith.NegF: emitc.UnaryMinus,
    arith.DivSI: emitc.Div,
    arith.RemSI: emitc.Rem,
    arith.ExtF: emitc.Cast,
    arith.TruncF: emitc.Cast,
    arith.Select: emitc.Conditional,
}


@lowerings.on(*_DIRECT)
def lower_directly(op: Operation, new: Converter) -> Replacement:
    result = new.type(op.type)
    if op.attr("roundingmode") or (not _is_scalar(op) and not isinstance(op, arith.FloatBinary)):
        return None
    if isinstance(op, arith.DivSI | arith.RemSI) and result is SIZE and not _are_sizes(op):
        signed = _operands(op, new, is_unsigned=False)
        return cast(new, new.emit(_DIRECT[type(op)](*signed, type=signed[0].type)), result)
    direct: Operation = _DIRECT[type(op)](*new.all(op.operands), type=result)
    return direct


def _are_sizes(op: Operation) -> bool:
    """Whether no operand can be negative, so that `size_t` divides rightly."""
    return all(
        value.const >= 0 if isinstance(value.const, int) else _is_dim(value)
        for value in op.operands
    )


def _is_dim(value: Value) -> bool:
    return value.producer is not None and value.producer.name in ("memref.dim", "tensor.dim")


_UNSIGNED: dict[type[Operation], Any] = {
    arith.AddI: emitc.Add,
    arith.SubI: emitc.Sub,
    arith.MulI: emitc.Mul,
    arith.DivUI: emitc.Div,
    arith.RemUI: emitc.Rem,
    arith.AndI: emitc.BitwiseAnd,
    arith.OrI: emitc.BitwiseOr,
    arith.XOrI: emitc.BitwiseXor,
}


@lowerings.on(*_UNSIGNED)
def lower_wrapping(op: Operation, new: Converter) -> Replacement:
    result, kind = new.type(op.type), _UNSIGNED[type(op)]
    is_bitwise = isinstance(op, arith.AndI | arith.OrI | arith.XOrI)
    if not _is_scalar(op) or (result is I1 and not is_bitwise):
        return None
    cannot_wrap = result is I1 or (isinstance(op, arith.WrappingBinary) and "nsw" in op.overflow)
    operands = new.all(op.operands) if cannot_wrap else _operands(op, new, is_unsigned=True)
    return cast(new, new.emit(kind(*operands, type=operands[0].type)), result)


@lowerings.on(arith.ShLI, arith.ShRSI, arith.ShRUI)
def lower_shift(op: Operation, new: Converter) -> Replacement:
    """Shifting by the width or more is undefined in C, but only poison in MLIR."""
    result = new.type(op.type)
    if not _is_scalar(op) or result is I1:
        return None
    value, amount = new.all(op.operands)
    value = cast(new, value, _with_sign(result, not isinstance(op, arith.ShRSI)))
    amount = cast(new, amount, _with_sign(result, True))
    if result is SIZE:
        eight = constant(new, 8, SIZE)
        size = new.emit(emitc.CallOpaque("sizeof", [eight], types=[SIZE]))
        width = new.emit(emitc.Mul(eight, size, type=SIZE))
    else:
        width = constant(new, result.width, amount.type)
    fits = new.emit(emitc.Cmp("lt", amount, width, type=I1))
    inputs = [value, amount, fits, constant(new, 0, value.type)]
    choice = new.insert(emitc.Expression(inputs, type=value.type))
    with new.guard():
        value, amount, fits, zero = new.add_block(choice.body, choice.operand_types).arguments
        shift = emitc.BitwiseLeftShift if isinstance(op, arith.ShLI) else emitc.BitwiseRightShift
        shifted = new.emit(shift(value, amount, type=value.type))
        new.insert(emitc.Yield(new.emit(emitc.Conditional(fits, shifted, zero))))
    return cast(new, choice.result, result)


@lowerings.on(arith.CmpI)
def lower_cmpi(op: arith.CmpI, new: Converter) -> Replacement:
    if not _is_scalar(op):
        return None
    lhs, rhs = _operands(op, new, is_unsigned=op.predicate[0] == "u")
    if op.lhs.type is I1 and op.predicate[0] == "s":  # true is -1
        lhs, rhs = rhs, lhs
    return emitc.Cmp(op.predicate[-2:], lhs, rhs, type=I1)


@lowerings.on(arith.CmpF)
def lower_cmpf(op: arith.CmpF, new: Converter) -> Replacement:
    predicate, operands = op.predicate, new.all(op.operands)
    if not isinstance(op.lhs.type, FloatType):
        return None
    if predicate in ("true", "false"):
        return emitc.Constant(bool_attr(predicate == "true"), type=I1)
    test, join = ("eq", emitc.LogicalAnd) if predicate[0] == "o" else ("ne", emitc.LogicalOr)
    is_plain = predicate not in ("ord", "uno")
    order = new.emit(emitc.Cmp(predicate[1:], *operands, type=I1)) if is_plain else None
    kinds = join(*[new.emit(emitc.Cmp(test, value, value, type=I1)) for value in operands])
    return kinds if order is None else join(new.emit(kinds), order)


@lowerings.on(arith.TruncI, arith.ExtSI, arith.ExtUI, arith.IndexCast, arith.IndexCastUI)
def lower_resize(op: Operation, new: Converter) -> Replacement:
    (value,), result = new.all(op.operands), new.type(op.type)
    is_unsigned = isinstance(op, arith.TruncI | arith.ExtUI | arith.IndexCastUI)
    if not _is_scalar(op) or (value.type is I1 and not is_unsigned):
        return None
    if result is I1:  # C would compare with zero
        bit = emitc.BitwiseAnd(value, constant(new, 1, value.type), type=value.type)
        return emitc.Cast(new.emit(bit), type=I1)
    value = cast(new, value, _with_sign(value.type, is_unsigned))
    return cast(new, new.emit(emitc.Cast(value, type=_with_sign(result, is_unsigned))), result)


@lowerings.on(arith.FPToSI, arith.FPToUI)
def lower_to_integer(op: Operation, new: Converter) -> Replacement:
    result = new.type(op.type)
    if not _is_scalar(op) or result is I1:
        return None
    exact = _with_sign(result, isinstance(op, arith.FPToUI))
    return cast(new, new.emit(emitc.Cast(new[op.operands[0]], type=exact)), result)


@lowerings.on(arith.SIToFP, arith.UIToFP)
def lower_to_float(op: Operation, new: Converter) -> Replacement:
    result, is_unsigned = new.type(op.type), isinstance(op, arith.UIToFP)
    if not _is_scalar(op):
        return None
    (value,) = _operands(op, new, is_unsigned)
    if value.type is I1:  # true is -1
        value = new.emit(emitc.UnaryMinus(value, type=IntegerType(32)))
    return emitc.Cast(value, type=result)
