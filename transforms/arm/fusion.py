"""Fuses chains of outer products of extended factors into SME's widening products."""

from __future__ import annotations

from pyopt.dialects import arith, arm_sme, vector
from pyopt.hints import Any, Sequence
from pyopt.ir import Value
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import extract

product_fusions = PatternSet()

_EXTENSIONS = (arith.ExtF, arith.ExtSI, arith.ExtUI)
_FUSED = {
    (arith.ExtF, arith.ExtF, 2): (arm_sme.FMopa2Way, arm_sme.FMops2Way),
    (arith.ExtSI, arith.ExtSI, 2): (arm_sme.SMopa2Way, arm_sme.SMops2Way),
    (arith.ExtUI, arith.ExtUI, 2): (arm_sme.UMopa2Way, arm_sme.UMops2Way),
    (arith.ExtSI, arith.ExtSI, 4): (arm_sme.SMopa4Way, arm_sme.SMops4Way),
    (arith.ExtUI, arith.ExtUI, 4): (arm_sme.UMopa4Way, arm_sme.UMops4Way),
    (arith.ExtSI, arith.ExtUI, 4): (arm_sme.SuMopa4Way, arm_sme.SuMops4Way),
    (arith.ExtUI, arith.ExtSI, 4): (arm_sme.UsMopa4Way, arm_sme.UsMops4Way),
}


def _narrow(factor: Value) -> Value:
    return factor.producer.operands[0] if isinstance(factor.producer, _EXTENSIONS) else factor


def _form(op: arm_sme.OuterProduct) -> list[object]:
    """What must agree along a chain."""
    factors = [(each.producer.__class__, _narrow(each).type) for each in (op.lhs, op.rhs)]
    return [op.kind, op.lhs_mask is None, *factors]


def _interleave(b: Builder, values: Sequence[Value]) -> Value:
    if len(values) == 1:
        return values[0]
    return b.emit(vector.Interleave(_interleave(b, values[::2]), _interleave(b, values[1::2])))


@product_fusions.on(arm_sme.OuterProduct)
def fuse_products(op: arm_sme.OuterProduct, rw: Rewriter) -> Replacement:
    narrow, wide = _narrow(op.lhs).type.element_type, op.type.element_type
    count = wide.width // narrow.width
    key: Any = (op.lhs.producer.__class__, op.rhs.producer.__class__, count)
    if key not in _FUSED or _narrow(op.rhs).type.element_type is not narrow:
        return None
    fused = _FUSED[key][op.kind == "sub"]
    if fused.widenings.get(narrow) is not wide:
        return None
    chain = [op]
    while len(chain) < count:
        earlier = chain[0].acc.producer if chain[0].acc else None
        if not isinstance(earlier, arm_sme.OuterProduct) or not earlier.result.has_one_use:
            return None
        if _form(earlier) != _form(op):
            return None
        chain.insert(0, earlier)
    lhs = _interleave(rw, [_narrow(link.lhs) for link in chain])
    rhs = _interleave(rw, [_narrow(link.rhs) for link in chain])
    rows = columns = None
    if op.lhs_mask:
        rows = _interleave(rw, [link.lhs_mask for link in chain if link.lhs_mask])
        columns = _interleave(rw, [link.rhs_mask for link in chain if link.rhs_mask])
    return fused(lhs, rhs, rows, columns, chain[0].acc, type=op.type)


@product_fusions.on(vector.Extract, vector.ScalableExtract)
def extend_after_extracting(
    op: vector.Extract | vector.ScalableExtract, rw: Rewriter
) -> Replacement:
    """extract(extend(x))  ->  extend(extract(x)), which a product can absorb."""
    extension = op.source.producer
    if not isinstance(extension, _EXTENSIONS) or not op.type.shape:
        return None
    source = _narrow(op.source)
    if isinstance(op, vector.ScalableExtract):
        type = op.result.vector_type.with_element_type(source.type.element_type)
        part = rw.emit(vector.ScalableExtract(source, op.pos, type=type))
    elif sum(op.result.vector_type.scalable) == 1:
        part = extract(rw, source, *op.position)
    else:
        return None
    return extension.__class__(part, type=op.type)
