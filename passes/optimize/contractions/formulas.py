"""The parts of a structured op's body, and how to compute them on vectors."""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.dialects import arith, linalg, math, vector
from pyopt.dialects.linalg.indexing import is_array
from pyopt.hints import Callable
from pyopt.ir import F32, F64, I1, INDEX, FloatType, Operation, Type, Value, VectorType
from pyopt.ir.effects import is_pure
from pyopt.passes.optimize.approximations import APPROXIMATED
from pyopt.passes.optimize.lanewise import LANE_TYPES, has_vector_form
from pyopt.transforms.building.emitter import Emitter
from pyopt.transforms.vector.widening import Widener

ELEMENTS = LANE_TYPES - {I1, INDEX}
"""The types that lie in a vector as they do in a buffer."""
_OPS_IN_FUNCTION = 20


def has_vector_body(op: linalg.Structured) -> bool:
    """Whether the body can run on vectors, even with lanes that hold nothing of meaning."""
    types = [argument.type for argument in op.body.arguments]
    return all(type in ELEMENTS for type in types) and all(
        is_pure(step) and has_vector_form(step) for step in op.body.ops_without_terminator
    )


class Formula:
    """The ops in the body of `op` that compute `result`, and the `elements` that they read.

    The first of those is of the largest array.
    """

    def __init__(self, op: linalg.Structured, result: Value) -> None:
        self.result = result
        needed = {result}
        self._steps: list[Operation] = []
        for step in reversed(list(op.body.ops_without_terminator)):
            if not needed.isdisjoint(step.results):
                self._steps.append(step)
                needed.update(step.operands)
        self._steps.reverse()
        used = [pair for pair in zip(op.body.arguments, op.operands) if pair[0] in needed]
        self.elements = [argument for argument, operand in used if is_array(operand.type)]
        self.elements.sort(key=lambda element: -len(op.maps[element.index].used_dims))
        self._scalars = dict(used)

    @property
    def cost(self) -> int:
        """Roughly how many instructions it takes."""
        return sum(_OPS_IN_FUNCTION if type(step) in APPROXIMATED else 1 for step in self._steps)

    def emit(self, e: Emitter, like: VectorType, read: Callable[[Value], Value]) -> Value:
        """The result for the vectors that `read` gives for the elements."""
        w = Widener(e.b, vector.dims_of(like))
        w.values = self._scalars | {element: read(element) for element in self.elements}
        w.run(self._steps)
        return w.spread(w[self.result])


@dataclass(frozen=True)
class Product:
    """A body that adds a product to its total, or subtracts one.

    Each factor reads one array, and maybe smaller ones that go with it, such as its scales.
    """

    factors: tuple[Formula, Formula]
    is_subtracted: bool

    @staticmethod
    def of(op: linalg.Structured) -> Product | None:
        total, update = op.body.arguments[-1], op.yielded[0].producer
        if any(map(arith.other_rounding, op.body.ops)):
            return None
        match update:
            case math.Fma(lhs, rhs, addend) if addend is total:
                pass
            case arith.AddF(x, y) | arith.AddI(x, y) | arith.SubF(x, y) | arith.SubI(x, y):
                if y is total and isinstance(update, arith.AddF | arith.AddI):
                    x, y = y, x
                if x is not total or not isinstance(y.producer, arith.MulF | arith.MulI):
                    return None
                lhs, rhs = y.producer.operands
            case _:
                return None
        factors = Formula(op, lhs), Formula(op, rhs)
        read = [*factors[0].elements, *factors[1].elements, total]
        if len(set(read)) < len(read) or not all(_has_one_array(op, x) for x in factors):
            return None
        return Product(factors, isinstance(update, arith.SubF | arith.SubI))

    @property
    def is_plain(self) -> bool:
        """Whether the elements are multiplied as they are."""
        return all(factor.result in factor.elements for factor in self.factors)

    def join(self, e: Emitter, total: Value, products: Value) -> Value:
        """`total` updated with a sum of products."""
        if is_float(total.type):
            return e((arith.SubF if self.is_subtracted else arith.AddF)(total, products))
        return e((arith.SubI if self.is_subtracted else arith.AddI)(total, products))


def _has_one_array(op: linalg.Structured, factor: Formula) -> bool:
    loops = [set(op.maps[element.index].used_dims) for element in factor.elements]
    return bool(loops) and all(smaller < loops[0] for smaller in loops[1:])


def empty_sum(e: Emitter, type: VectorType) -> Value:
    return e.constant(-0.0 if is_float(type) else 0, type)


def multiply_add(e: Emitter, lhs: Value, rhs: Value, total: Value, has_fma: bool) -> Value:
    if not is_float(total.type):
        return e(arith.AddI(total, e(arith.MulI(lhs, rhs))))
    if has_fma and total.type.element_type in (F32, F64):  # otherwise it is a call for each lane
        return e(vector.FMA(lhs, rhs, total))
    return e(arith.AddF(total, e(arith.MulF(lhs, rhs))))


def is_float(type: Type) -> bool:
    return isinstance(type.element_type, FloatType)
