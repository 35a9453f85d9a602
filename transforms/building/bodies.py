"""Builds a copy of what a region computes."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.ir import Region, Value
from pyopt.rewrite import Builder


def apply_body(
    b: Builder, body: Region, arguments: Sequence[Value], outer: dict[Value, Value] | None = None
) -> list[Value]:
    """Returns what the copy yields. `outer` replaces values from outside the region."""
    mapping = (outer or {}) | dict(zip(body.arguments, arguments))
    for op in body.entry.ops_without_terminator:
        b.clone(op, mapping)
    return [mapping.get(value, value) for value in body.entry.terminator.operands]
