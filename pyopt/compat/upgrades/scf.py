"""Older forms of scf ops."""

from __future__ import annotations

from pyopt.compat.upgrades import (
    now_called,
    op_parsers,
    parse_as,
    rename,
    rewrites,
    written_attributes,
)
from pyopt.dialects import scf
from pyopt.ir import DYNAMIC, I64, DenseArrayAttr, Operation, create_operation
from pyopt.ir.definition import definition_named
from pyopt.ir.fields import OPERAND_SEGMENTS, sizes_attribute
from pyopt.rewrite import Rewriter
from pyopt.syntax import Parser

# Stands for the `scf.reduce` that had one operand and was no terminator, until its loop is read.
_ONE_REDUCTION = "scf.reduce_one"

rename("scf.foreach_thread.perform_concurrently", "scf.forall.in_parallel")
op_parsers["scf.foreach_thread"] = lambda p, _: parse_as(p, "scf.forall")


@rewrites.on("scf.foreach_thread")
def add_forall_bounds(op: Operation, rw: Rewriter) -> str:
    rank, attrs = len(op.uses) - len(op.results), written_attributes(op)
    attrs[OPERAND_SEGMENTS] = sizes_attribute([0, rank, 0, len(op.results)])
    for name, number in (("LowerBound", 0), ("UpperBound", DYNAMIC), ("Step", 1)):
        attrs[f"static{name}"] = DenseArrayAttr([number] * rank, I64)
    forall = definition_named("scf.forall")
    rw.replace(op, create_operation(forall, op.operands, op.types, attrs, regions=op.regions))
    return now_called("scf.foreach_thread", "scf.forall")


@op_parsers.on("scf.reduce")
def parse_one_reduction(p: Parser, name: str) -> Operation:
    """`(%x) : f32 { ... }`"""
    operands = p.resolve_all(p.operands("()", count=1), p.colon_type())
    return create_operation(definition_named(_ONE_REDUCTION), operands, regions=[p.region()])


@rewrites.on("scf.parallel")
def gather_reductions(op: Operation, rw: Rewriter) -> str | None:
    body = op.regions[0].first if op.regions else None
    last = body.last if body else None
    if body is None or not isinstance(last, scf.Yield | scf.Reduce) or last.uses:
        return None
    parts = [nested for nested in body.ops[:-1] if nested.name == _ONE_REDUCTION]
    if isinstance(last, scf.Yield):  # the generic form has no syntax to tell the two apart by
        parts = [nested for nested in body.ops if nested.name in (_ONE_REDUCTION, "scf.reduce")]
    elif not parts:
        return None
    values = [value for part in parts for value in part.operands]
    regions = [region for part in parts for region in part.regions]
    rw.before(last)
    rw.insert(create_operation(definition_named("scf.reduce"), values, regions=regions))
    for old in (*parts, last):
        old.erase()
    return "'scf.parallel' now ends with one 'scf.reduce' for all of its reductions"
