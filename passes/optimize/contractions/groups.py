"""The instructions that add two or four products of small integers to each lane of 32 bits."""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.dialects import arith, llvm, vector
from pyopt.ir import I8, I16, I32, Value, VectorType
from pyopt.passes.optimize.contractions.axes import Array, Place
from pyopt.passes.optimize.contractions.formulas import Formula
from pyopt.passes.optimize.contractions.nest import Nest


@dataclass(frozen=True)
class Groups:
    """Multiplies `data` by `weights` along the last loop of a nest, which is one group long."""

    nest: Nest
    data: Array
    weights: Array
    size: int

    @staticmethod
    def of(nest: Nest, lhs: Formula, rhs: Formula) -> Groups | None:
        """If the operands lie as --group-integer-products leaves them for this target."""
        data, weights, target = nest.array_of(lhs), nest.array_of(rhs), nest.target
        *outer, last = nest.reductions
        size = I32.width // data.element.width
        layout = last.size, last.strides[data], last.strides[weights]
        if not outer or layout != (size, 1, 1) or nest.parallel[-1].strides[weights] != size:
            return None
        if nest.output.element is not I32 or data.element is not weights.element:
            return None
        if data.element is I8 and target.byte_dot:
            cast = arith.ExtSI if target.byte_dot.is_signed else arith.ExtUI
        elif data.element is I16 and target.has_pair_dot:
            cast = arith.ExtSI
        else:
            return None
        is_matched = _is_cast(lhs, cast) and _is_cast(rhs, arith.ExtSI)
        return Groups(nest, data, weights, size) if is_matched else None

    @property
    def _type(self) -> VectorType:
        return VectorType([self.nest.vector.shape[0] * self.size], self.data.element)

    def row(self, place: Place) -> Value:
        """A group of the data, in every lane."""
        e = self.nest.e
        group = e.load(
            VectorType([self.size], self.data.element), self.data.buffer, [place[self.data]]
        )
        word = e(vector.Extract.at(e(vector.BitCast(group, type=VectorType([1], I32))), [0]))
        return e(vector.BitCast(e.splat(word, self.nest.vector), type=self._type))

    def columns(self, place: Place) -> Value:
        return self.nest.e.load(self._type, self.weights.buffer, [place[self.weights]])

    def multiply_add(self, lhs: Value, rhs: Value, total: Value) -> Value:
        e, dot = self.nest.e, self.nest.target.byte_dot
        if dot and self.data.element is I8:
            return e(llvm.CallIntrinsic(dot.intrinsic, [total, lhs, rhs], type=total.type))
        # LLVM knows this for pmaddwd.
        wide = self._type.with_element_type(I32)
        products = e(arith.MulI(e(arith.ExtSI(lhs, type=wide)), e(arith.ExtSI(rhs, type=wide))))
        even, odd = (
            e(vector.Shuffle(products, products, range(n, wide.shape[0], 2))) for n in (0, 1)
        )
        return e(arith.AddI(total, e(arith.AddI(even, odd))))


def _is_cast(factor: Formula, kind: type[arith.Cast]) -> bool:
    cast = factor.result.producer
    return isinstance(cast, kind) and cast.operands == factor.elements
