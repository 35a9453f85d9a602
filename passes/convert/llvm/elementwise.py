"""Lowering of ops that work element by element, on vectors of any rank."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import arith, llvm
from pyopt.dialects.llvm import enums
from pyopt.hints import Callable, Sequence
from pyopt.ir import Attribute, FloatType, Operation, Type, Value, create_operation
from pyopt.passes.convert.llvm.emit import empty_aggregate
from pyopt.rewrite import Builder, Converter, Replacement
from pyopt.rewrite.folding import constant_attr
from pyopt.rewrite.patterns import Pattern
from pyopt.transforms.numbers.newer import expand_rounding_mode
from pyopt.transforms.vector.limits import piece_positions


def unrolled(
    b: Builder,
    type: Type,
    operands: Sequence[Value],
    build: Callable[[Type, Sequence[Value]], Value],
) -> Value:
    """A value of the llvm type `type`, from `build(type, operands)`.

    An n-D vector has become nested arrays of 1-D vectors, so `build` runs for each of those.
    """
    if not isinstance(operands[0].type, llvm.ArrayType):
        return build(type, operands)
    result, counts = empty_aggregate(b, type), []
    while isinstance(type, llvm.ArrayType):
        counts.append(type.size)
        type = type.element
    for position in piece_positions(counts, b.location):
        rows = [b.emit(llvm.ExtractValue(operand, position)) for operand in operands]
        result = b.emit(llvm.InsertValue(result, build(type, rows), position))
    return result


def fastmath_attrs(flags: object) -> dict[str, Attribute]:
    return {"fastmathFlags": enums.fastmath.to_attribute(flags)}


def carried_attrs(op: Operation) -> dict[str, Attribute]:
    """The attributes of `op`, with its flags as the llvm dialect spells them."""
    attrs = dict(op.attr_table)
    attrs.pop("roundingmode", None)  # which is to nearest
    if "overflowFlags" in attrs and isinstance(op, (arith.WrappingBinary, arith.TruncI)):
        attrs["overflowFlags"] = enums.overflow.to_attribute(op.overflow)
    elif "fastmath" in attrs and not isinstance(op, arith.Cast):
        attrs |= fastmath_attrs(arith.fastmath_flags.to_value(attrs.pop("fastmath")))
    return attrs


def has_emulated_floats(op: Operation) -> bool:
    """Whether `op` has floats that LLVM lacks. They become integers, fit only to be moved."""
    for value in op.uses[0].value, op.results[0]:
        element = value.type.element_type
        if isinstance(element, FloatType) and element.width <= 8:
            return True
    return False


def lower_as(kind: type[Op], op: Operation, new: Converter, attrs: dict[str, Attribute]) -> Value:
    """Makes the llvm op `kind`, which has the same operands as `op`."""

    def build(type: Type, operands: Sequence[Value]) -> Value:
        return new.emit(create_operation(kind.op_definition, operands, (type,), attrs))

    return unrolled(new, new.type(op.type), new.all(op.operands), build)


def lower_one_to_one(kind: type[Op], op: Operation, new: Converter) -> Value:
    """As `lower_as`, for a pattern that goes by nothing but the types and attributes of `op`."""
    value = lower_as(kind, op, new, carried_attrs(op))
    if isinstance(value.producer, kind):  # and not unrolled
        new.always(op, value.producer)
    return value


def splat_constant(b: Builder, number: int | float, type: Type) -> Value:
    """`number` as a scalar, or filling a 1-D vector."""
    value = constant_attr(number, type)
    assert value is not None
    return b.emit(llvm.Constant(value, type=type))


def on_bits(kind: type[Op]) -> Pattern:
    """The lowering to `kind` of an op that does not care what its operands' bits stand for."""

    def lower_bit_op(op: Operation, new: Converter) -> Replacement:
        return lower_one_to_one(kind, op, new)

    return lower_bit_op


def on_numbers(kind: type[Op]) -> Pattern:
    """The lowering to `kind` of any other op, unless its floats have become integers."""

    def lower_number_op(op: Operation, new: Converter) -> Replacement:
        if has_emulated_floats(op):
            return None
        is_directed = arith.other_rounding(op) is not None
        return expand_rounding_mode(op, new) if is_directed else lower_one_to_one(kind, op, new)

    return lower_number_op
