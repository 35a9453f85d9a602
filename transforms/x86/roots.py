"""Reciprocal square roots from AVX's estimate."""

from __future__ import annotations

from math import inf

from pyopt.dialects import math, vector, x86vector
from pyopt.ir import F32, Value, VectorType
from pyopt.rewrite import Builder
from pyopt.transforms.building.terms import Term
from pyopt.transforms.building.vectors import extract, insert, positions, zeros

_LANES = 8
_LEAST_NORMAL = 2.0**-126


def rsqrt(x: Term) -> Term | None:
    """One step of Newton's method, except where that would make a NaN of a right estimate."""
    type = x.value.type
    if not isinstance(type, VectorType) or type.is_scalable or not type.rank:
        return None
    if type.shape[-1] % _LANES:
        return None
    infinity, three_halves, minus_half, least = x.constants(inf, 1.5, -0.5, _LEAST_NORMAL)
    halved = x * minus_half
    is_extreme = x.test("olt", least) | x.test("oeq", infinity)
    estimate = x.of(_estimate(x.b, x.value))
    refined = estimate * estimate.apply(math.Fma, halved * estimate, three_halves)
    return is_extreme.select(estimate, refined)


def _estimate(b: Builder, value: Value) -> Value:
    """The instruction, on a register's worth of `value` at a time."""
    type, (*outer, width) = value.type, value.type.shape
    if type.shape == (_LANES,):
        return b.emit(x86vector.Rsqrt(value))
    if width != _LANES:
        outer.append(width // _LANES)
        value = b.emit(vector.ShapeCast(value, type=VectorType((*outer, _LANES), F32)))
    rows = {at: b.emit(x86vector.Rsqrt(extract(b, value, *at))) for at in positions(outer)}
    result = zeros(b, value.type)
    for at, row in rows.items():
        result = insert(b, row, result, *at)
    return b.emit(vector.ShapeCast(result, type=type))
