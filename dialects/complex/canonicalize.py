"""The canonicalization patterns of the complex dialect."""

from __future__ import annotations

from pyopt.dialects import arith, complex
from pyopt.ir import ComplexType, Operation
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(complex.Bitcast, arith.Bitcast)
def merge_bitcasts(op: Operation, rw: Rewriter) -> Replacement:
    """bitcast(bitcast(x))  ->  bitcast(x), where either is complex"""
    inner = op.operands[0].producer
    if not isinstance(inner, (complex.Bitcast, arith.Bitcast)):
        return None
    if isinstance(op, arith.Bitcast) and isinstance(inner, arith.Bitcast):
        return None
    source = inner.operands[0]
    complex_ends = isinstance(source.type, ComplexType) + isinstance(op.type, ComplexType)
    if complex_ends == 0:
        return arith.Bitcast(source, type=op.type)
    return (
        complex.Bitcast(source, type=op.type)
        if complex_ends == 1 or source.type is op.type
        else None
    )


@patterns.on(complex.Re, complex.Im)
def negate_part(op: complex.Measure, rw: Rewriter) -> Replacement:
    """re(-create(a, b))  ->  -a"""
    negation = op.complex.producer
    pair = negation.complex.producer if isinstance(negation, complex.Neg) else None
    if not isinstance(pair, complex.Create):
        return None
    return arith.NegF(pair.real if isinstance(op, complex.Re) else pair.imaginary)
