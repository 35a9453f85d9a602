"""`expand_shape` before it had an `output_shape`, on tensors and on memrefs."""

from __future__ import annotations

from math import prod

from pyopt.compat.upgrades import create, op_parsers, rewrites
from pyopt.dialects import arith
from pyopt.ir import (
    DYNAMIC,
    I64,
    INDEX,
    ArrayAttr,
    DenseArrayAttr,
    IntegerAttr,
    MemRefType,
    Operation,
    TensorType,
    Value,
)
from pyopt.rewrite import Rewriter
from pyopt.syntax import Parser


def upgrade_expansions(dialect: str) -> None:
    op_parsers[f"{dialect}.expand_shape"] = _parse_expansion
    rewrites[f"{dialect}.expand_shape"] = _add_output_shape


def _parse_expansion(p: Parser, name: str) -> Operation:
    """`%x [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>`"""
    ref, attrs = p.operand(), {"reassociation": p.attribute()}
    attrs |= p.optional_attribute_dict()
    source = p.resolve(ref, p.colon_type())
    p.expect("into")
    return create(name, [source], [p.type()], attrs)


def _add_output_shape(op: Operation, rw: Rewriter) -> str | None:
    """A group's one dynamic size is the size of the source, divided by the group's other sizes."""
    groups = op.attr("reassociation")
    if op.attr("static_output_shape") or len(op.uses) != 1 or len(op.results) != 1:
        return None
    if not isinstance(op.type, TensorType | MemRefType) or not isinstance(groups, ArrayAttr):
        return None
    source, shape = op.operands[0], op.type.shape
    sizes: list[Value] = []
    for dim, group in enumerate(groups.items):
        members = group.items if isinstance(group, ArrayAttr) else ()
        dims = [member.value for member in members if isinstance(member, IntegerAttr)]
        parts = [size for index, size in enumerate(shape) if index in dims]
        if parts.count(DYNAMIC) > 1:
            raise op.error("needs an 'output_shape': a group has several dynamic sizes")
        if DYNAMIC in parts:
            whole = rw.emit(
                create(f"{op.dialect_name}.dim", [source, arith.index(rw, dim)], [INDEX])
            )
            known = prod(size for size in parts if size != DYNAMIC)
            sizes.append(
                rw.emit(arith.DivSI(whole, arith.index(rw, known))) if known > 1 else whole
            )
    op.append_operands(sizes)
    op.set_attr("static_output_shape", DenseArrayAttr(shape, I64))
    return f"this is an older syntax of '{op.name}'"
