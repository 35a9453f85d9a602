"""Older forms of memref ops."""

from __future__ import annotations

from pyopt.compat.upgrades import create, now_called, older_form, op_parsers, rewrites
from pyopt.compat.upgrades.bufferization import tensor_like
from pyopt.compat.upgrades.reshapes import upgrade_expansions
from pyopt.ir import UNIT, Operation
from pyopt.rewrite import Rewriter
from pyopt.syntax import Parser

upgrade_expansions("memref")


@op_parsers.on("memref.tensor_store")
def parse_tensor_store(p: Parser, name: str) -> Operation:
    """`%t, %m : memref<4xf32>`"""
    refs, attrs, buffer = p.operands(count=2), p.optional_attribute_dict(), p.colon_type()
    return create(name, p.resolve_all(refs, [tensor_like(p, buffer), buffer]), (), attrs)


@rewrites.on("memref.tensor_store")
def materialize_stored_tensor(op: Operation, rw: Rewriter) -> str:
    name, attrs = "bufferization.materialize_in_destination", {**op.attr_table, "writable": UNIT}
    rw.replace(op, create(name, op.operands, op.types, attrs))
    return now_called("memref.tensor_store", name)


@rewrites.on("memref.assume_alignment")
def add_aligned_result(op: Operation, rw: Rewriter) -> str | None:
    if op.results or len(op.uses) != 1:
        return None
    op.append_results(op.operand_types)
    return older_form(op)
