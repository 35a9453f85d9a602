"""Older forms of linalg ops."""

from __future__ import annotations

from pyopt.compat.upgrades import (
    now_called,
    older_form,
    op_parsers,
    rewrites,
    written_attributes,
)
from pyopt.define import attrs as constraints
from pyopt.dialects import linalg
from pyopt.dialects.linalg.indexing import array_shape, scalar_type
from pyopt.dialects.linalg.ops.named import CAST_KIND, signature_maps
from pyopt.dialects.linalg.scalars import ARITIES, Scalars, UnsupportedTypeError
from pyopt.ir import AffineMap, Attribute, Operation, Value, create_operation
from pyopt.ir.definition import definition_named
from pyopt.ir.fields import OPERAND_SEGMENTS
from pyopt.rewrite import Rewriter
from pyopt.syntax import Parser

_UNSIGNED = CAST_KIND.to_attribute("cast_unsigned")

# What each variant is now, and its signature.
_MATMULS = {
    "linalg.matmul_unsigned": (linalg.Matmul, "mnk: mk kn -> mn"),
    "linalg.matmul_transpose_a": (linalg.Matmul, "mnk: km kn -> mn"),
    "linalg.matmul_transpose_b": (linalg.Matmul, "mnk: mk nk -> mn"),
    "linalg.batch_matmul_transpose_a": (linalg.BatchMatmul, "bmnk: bkm bkn -> bmn"),
    "linalg.batch_matmul_transpose_b": (linalg.BatchMatmul, "bmnk: bmk bnk -> bmn"),
}
_DEFAULT_FUNCTIONS = {"linalg.elemwise_unary": "exp", "linalg.elemwise_binary": "add"}


@op_parsers.on(*_MATMULS, *_DEFAULT_FUNCTIONS)
def parse_named(p: Parser, name: str) -> Operation:
    """`attr-dict ins(...) outs(...) -> types`"""

    def group(keyword: str) -> list[Value]:
        p.expect(keyword)
        p.expect("(")
        values = p.typed_operands()
        p.expect(")")
        return values

    attrs, operands = p.optional_attribute_dict(), group("ins") + group("outs")
    attrs |= p.optional_attribute_dict()
    return create_operation(definition_named(name), operands, p.optional_arrow_types(), attrs)


def _parts(op: Operation, arity: int) -> tuple[list[Value], list[Value], dict[str, Attribute]]:
    """The inputs, the output and the attributes that today's op does not imply."""
    if len(op.uses) != arity + 1:
        raise op.error(f"expected {arity + 1} operands, but found {len(op.uses)}")
    attrs = written_attributes(op)
    for implied in (OPERAND_SEGMENTS, linalg.MEMOIZED_MAPS):
        attrs.pop(implied, None)
    return op.operands[:-1], op.operands[-1:], attrs


def _replace(op: Operation, rw: Rewriter, new: Operation) -> str:
    if op.types != new.types:
        raise op.error("expected a result for each tensor output, and of its type")
    message = now_called(op.name, new.name)
    rw.replace(op, new)
    return message


@rewrites.on(*_MATMULS)
def state_matmul_maps(op: Operation, rw: Rewriter) -> str:
    kind, signature = _MATMULS[op.name]
    inputs, outputs, attrs = _parts(op, 2)
    attrs["indexing_maps"] = constraints.affine_map_array.to_attribute(signature_maps(signature))
    if op.name == "linalg.matmul_unsigned":
        attrs["cast"] = _UNSIGNED
    try:
        new = kind(inputs, outputs, attrs=attrs)
    except UnsupportedTypeError as problem:
        raise op.error(str(problem)) from None
    return _replace(op, rw, new)


@rewrites.on(*_DEFAULT_FUNCTIONS)
def generalize_elementwise(op: Operation, rw: Rewriter) -> str:
    """Unlike linalg.elementwise, these cast their inputs to the output's element type."""
    function = _DEFAULT_FUNCTIONS[op.name]
    inputs, outputs, attrs = _parts(op, ARITIES[function])
    chosen = getattr(attrs.pop("fun", None), "value", function)
    if ARITIES.get(chosen) != len(inputs):
        raise op.error(f"cannot apply '{chosen}' to {len(inputs)} inputs")
    is_unsigned = attrs.pop("cast", None) is _UNSIGNED
    identity = AffineMap.identity(len(array_shape(outputs[0].type)))
    maps = [identity if array_shape(t) else identity.with_results(()) for t in op.operand_types]
    new = linalg.Generic(inputs, outputs, maps, [linalg.PARALLEL] * identity.num_dims, attrs=attrs)
    body = new.regions[0].entry
    s, (*elements, out) = Scalars(body, is_unsigned), body.arguments
    try:
        body.append(linalg.Yield([s.apply(chosen, *[s.cast(x, out.type) for x in elements])]))
    except UnsupportedTypeError as problem:
        raise op.error(str(problem)) from None
    return _replace(op, rw, new)


@rewrites.on("linalg.map")
def add_init_argument(op: Operation, rw: Rewriter) -> str | None:
    body = op.regions[0].first if op.regions else None
    if body is None or len(body.arguments) != len(op.uses) - 1:
        return None
    body.add_argument(scalar_type(op.operand_types[-1]), op.location)
    return older_form(op)
