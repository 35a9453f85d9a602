"""Ops whose result is another way to look at the memory of an operand."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import Sequence
from pyopt.ir import Value


class View(Op):
    """An op whose first result aliases `view_source`."""

    @property
    def view_source(self) -> Value:
        return self.uses[0].value


class Selection(Op):
    """An op whose result is one of `choices`."""

    @property
    def choices(self) -> Sequence[Value]:
        raise NotImplementedError


class DistinctViews(Op):
    """An op whose results alias the operands at the same positions, and do not overlap."""


class GlobalBuffer(Op):
    """An op whose result is the memory of a symbol."""

    global_name: str


class Inspection(Op):
    """An op that keeps neither the contents nor the address of the buffers that it is given."""


def viewed_buffer(value: Value) -> Value:
    """The value that `value` is a view of, through any number of views."""
    while isinstance(value.producer, View) and value.index == 0:
        value = value.producer.view_source
    return value
