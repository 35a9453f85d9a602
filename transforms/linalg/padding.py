"""Reusing the border of a `tensor.pad` in another."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.ir import Value
from pyopt.rewrite import Builder


def padding_value(b: Builder, pad: tensor.Pad) -> Value:
    """The `uniform_value` of `pad`, available outside its body."""
    value = pad.uniform_value
    assert value is not None
    constant = value.producer
    return b.clone(constant).result if constant and pad.encloses(constant) else value
