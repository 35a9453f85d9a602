"""Puts the scalar form of an elementwise op on tensors in a `linalg.generic`."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.ir import (
    ELEMENTWISE,
    I1,
    AffineMap,
    Operation,
    ShapedType,
    TensorType,
    Type,
    Value,
    create_operation,
)
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement

elementwise_lowerings = PatternSet()


def maps_over_tensors(op: Operation) -> bool:
    if not op.has_trait(ELEMENTWISE):
        return False
    if op.name == "arith.select" and op.operand_types[0] is I1 and not op.type.has_static_shape:
        return False  # it may choose between tensors of different sizes, as an scf.if did
    shaped = [type for type in op.operand_types if isinstance(type, ShapedType)]
    return bool(shaped) and all(isinstance(type, TensorType) for type in shaped + op.types)


def _destination(b: Builder, tensors: list[Value], type: Type) -> Value:
    """An init for a result of `type`. Only its shape matters, so an operand will do."""
    for value in tensors:
        if value.type is type:
            return value
    empty = b.emit(tensor.Empty.of(tensor.mixed_sizes(b, tensors[0]), type.element_type))
    return tensor.cast_to(b, empty, type)


@elementwise_lowerings.on(Operation)
def lower_elementwise(op: Operation, new: Converter) -> Replacement:
    inputs = new.all(op.operands)
    tensors = [value for value in inputs if isinstance(value.type, TensorType)]
    inits = [_destination(new, tensors, type) for type in op.types]
    identity = AffineMap.identity(op.type.rank)
    maps = [identity.major_submap(value.type.rank) for value in inputs + inits]
    generic = new.insert(linalg.Generic(inputs, inits, maps, [linalg.PARALLEL] * op.type.rank))
    with new.at_end(generic.body):
        elements = generic.body.arguments[: len(inputs)]
        types = [type.element_type for type in op.types]
        scalar = new.insert(create_operation(op.definition, elements, types, op.attrs))
        new.insert(linalg.Yield(scalar.results))
    return generic
