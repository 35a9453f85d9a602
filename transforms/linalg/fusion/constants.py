"""Fuses operands whose elements are known into the ops that read them."""

from __future__ import annotations

from math import prod

from pyopt.dialects import arith, linalg
from pyopt.ir import (
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    fused,
)
from pyopt.ir.elements import element_size
from pyopt.rewrite import Replacement, Rewriter
from pyopt.transforms.linalg.accesses import accesses_of, assemble, bound_loops


def inline_fills(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """The body uses the value that an input is filled with, rather than its elements."""
    changed = None
    for use in op.input_uses:
        fill = use.value.producer
        if isinstance(fill, linalg.Fill) and op.reads(use):
            rw.replace_uses(op.argument_of(use), fill.value)
            changed = op
    return changed


def _uniform_element(constant: Attribute | None) -> Attribute | None:
    if isinstance(constant, DenseElementsAttr) and constant.is_splat:
        is_number = isinstance(constant.type.element_type, IntegerType | FloatType)
        return constant.element_attr(0) if is_number else None
    return constant if isinstance(constant, IntegerAttr | FloatAttr) else None


def inline_splat(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """A constant scalar or splat input becomes a constant that the body uses."""
    for use in op.input_uses:
        element = _uniform_element(use.value.constant)
        if element is None or element.type is not op.argument_of(use).type or not op.is_on_tensors:
            continue
        inputs, inits = accesses_of(op)
        constant = inputs.pop(use.index)
        if not bound_loops(inputs + inits, op.num_loops):
            return None
        with rw.located(use.value.location):
            rw.replace_uses(constant.argument, arith.constant(rw, element))
        with rw.located(fused([op.location, use.value.location])):
            return assemble(rw, op, inputs, inits, op.iterators)
    return None


def transpose_constant(op: linalg.Structured, rw: Rewriter) -> Replacement:
    """An op that only permutes the dimensions of a constant is a constant."""
    if len(op.uses) != 2 or op.num_inputs != 1 or not op.results:
        return None
    source = op.uses[0].value
    constant = source.constant
    if not isinstance(constant, DenseElementsAttr) or not source.has_one_use:
        return None
    if op.body.first is not op.body.last or op.yielded != op.body.arguments[:1]:
        return None
    is_numeric = isinstance(op.type.element_type, IntegerType | FloatType)
    if not (is_numeric and op.type.has_static_shape and all(m.is_permutation for m in op.maps)):
        return None
    if constant.is_splat:
        return arith.Constant(constant.reshaped(op.type))
    size, shape = element_size(op.type.element_type), source.type.shape
    read, written = [map.dim_positions for map in op.maps]
    offsets = [0]
    for dim in map(read.index, written):
        stride = size * prod(shape[dim + 1 :])
        offsets = [base + index * stride for base in offsets for index in range(shape[dim])]
    data = b"".join([constant.data[offset : offset + size] for offset in offsets])
    return arith.Constant(DenseElementsAttr(op.type, data))
