"""--linalg-decompose-softmax."""

from __future__ import annotations

from math import inf

from pyopt.dialects import arith, linalg, math, memref
from pyopt.dialects.linalg.ops.structured import iterators_of
from pyopt.hints import Callable, Sequence
from pyopt.ir import AffineMap, FloatType, MemRefType, Operation, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder
from pyopt.transforms.building.emitter import Emitter


class DecomposeSoftmax(
    Pass,
    name="linalg-decompose-softmax",
    consumes="linalg.softmax",
    produces="arith linalg math memref",
):
    """Spell out linalg.softmax on buffers as generic ops."""

    def run(self, op: Operation) -> None:
        for softmax in op.find(linalg.Softmax):
            decompose_softmax(softmax)


def decompose_softmax(op: linalg.Softmax) -> None:
    on_buffers = all(isinstance(type, MemRefType) for type in op.operand_types)
    if on_buffers and isinstance(op.input.type.element_type, FloatType):
        _decompose(Emitter(Builder(op)), op)
        op.erase()


def _decompose(e: Emitter, op: linalg.Softmax) -> None:
    x, out, element = op.input, op.output, op.input.type.element_type
    whole = AffineMap.identity(x.type.rank)
    reduced = whole.drop_result(op.dimension)

    def filled(number: float) -> Value:
        buffer = e.allocate(element, [e.size(x, dim) for dim in reduced.dim_positions])
        e.b.insert(linalg.Fill([e.constant(number, element)], [buffer]))
        return buffer

    def generic(inputs: Sequence[Value], init: Value, body: Callable[..., Operation]) -> None:
        maps = [whole if value in (x, out) else reduced for value in [*inputs, init]]
        new = e.b.insert(linalg.Generic(inputs, [init], maps, iterators_of(maps[-1])))
        with e.b.at_end(new.body):
            e.b.insert(linalg.Yield([e(body(*new.body.arguments))]))

    largest = filled(-inf)
    generic([x], largest, arith.MaximumF)
    generic([x, largest], out, lambda a, b, _: math.Exp(e(arith.SubF(a, b))))
    total = filled(0.0)
    generic([out], total, arith.AddF)
    generic([total], out, lambda divisor, a: arith.DivF(a, divisor))
    for buffer in largest, total:
        e.b.insert(memref.Dealloc(buffer))
