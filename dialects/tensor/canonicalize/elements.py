"""Patterns that read an element from where it was made."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.tensor.ops import Cast, Extract, Generate
from pyopt.ir.effects import is_dead_if_unused
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(Extract)
def extract_before_cast(op: Extract, rw: Rewriter) -> Replacement:
    """extract(cast(x))  ->  extract(x)"""
    cast = op.tensor.producer
    if not isinstance(cast, Cast) or not cast.source.type.has_rank:
        return None
    return Extract(cast.source, op.indices)


@patterns.on(Extract)
def extract_before_index_cast(op: Extract, rw: Rewriter) -> Replacement:
    """extract(index_cast(x))  ->  index_cast(extract(x))"""
    cast = op.tensor.producer
    if cast is None or cast.name != "arith.index_cast":
        return None
    return arith.IndexCast(rw.emit(Extract(cast.operands[0], op.indices)), type=op.type)


@patterns.on(Extract)
def compute_generated_element(op: Extract, rw: Rewriter) -> Replacement:
    """extract(generate(f), indices)  ->  f(indices)"""
    generate = op.tensor.producer
    if not isinstance(generate, Generate) or not is_dead_if_unused(generate):
        return None
    body = generate.body.entry
    mapping = dict(zip(body.arguments, op.indices))
    for nested in body.ops_without_terminator:
        rw.clone(nested, mapping)
    (element,) = body.terminator.operands
    return mapping.get(element, element)
