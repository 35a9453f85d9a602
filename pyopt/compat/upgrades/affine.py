"""Older forms of affine ops."""

from __future__ import annotations

from pyopt.compat.upgrades import older_form, predates_properties, rewrites
from pyopt.ir import DYNAMIC, I64, AffineMapAttr, DenseArrayAttr, Operation
from pyopt.ir.fields import OPERAND_SEGMENTS, sizes_attribute
from pyopt.rewrite import Rewriter


@rewrites.on("affine.for")
def rename_bounds(op: Operation, rw: Rewriter) -> str | None:
    counts: list[int] = []
    for side in ("lower", "upper"):
        bound = op.attr(f"{side}_bound")
        if not isinstance(bound, AffineMapAttr) or op.attr(f"{side}BoundMap"):
            return None
        op.set_attr(f"{side}_bound", None)
        op.set_attr(f"{side}BoundMap", bound)
        counts.append(bound.value.num_inputs)
    op.set_attr(OPERAND_SEGMENTS, sizes_attribute([*counts, len(op.results)]))
    return older_form(op)


@rewrites.on("affine.delinearize_index")
def add_static_basis(op: Operation, rw: Rewriter) -> str | None:
    if op.attr("static_basis") or not predates_properties(op):
        return None
    op.set_attr("static_basis", DenseArrayAttr([DYNAMIC] * (len(op.uses) - 1), I64))
    return older_form(op)
