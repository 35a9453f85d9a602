"""The traits of ODS that are no more than a check, as families of ops."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, BaseTensorType, FloatType, ShapedType, Type, VectorType
from pyopt.ir.invariants import shapes_are_compatible
from pyopt.tablegen.support import alike, broadcast_shape


class SameOperandsAndResultType(Op):
    """Unlike a `Same` variable, this lets a size be known in one type and dynamic in another."""

    def verify_types(self) -> None:
        types = [*self.operand_types, *self.types]
        if len({type.element_type for type in types}) > 1 or not shapes_are_compatible(types):
            raise self.error("requires the same type for all operands and results")

    def infer_types(self) -> Sequence[Type]:
        return self.operand_types[:1] * len(self.definition.layout.results)


class SameOperandsElementType(Op):
    def verify_types(self) -> None:
        if not alike("element_type", self.operands):
            raise self.error("requires the same element type for all operands")


class SameOperandsAndResultElementType(Op):
    def verify_types(self) -> None:
        if not alike("element_type", self.operands, list(self.results)):
            raise self.error("requires the same element type for all operands and results")


class SameOperandsShape(Op):
    def verify_types(self) -> None:
        if not shapes_are_compatible(self.operand_types):
            raise self.error("requires the same shape for all operands")


class SameOperandsAndResultRank(Op):
    def verify_types(self) -> None:
        inputs, outputs = _ranks(self.operand_types), _ranks(self.types)
        if len(inputs) > 1:
            raise self.error("operands don't have matching ranks")
        if len(inputs | outputs) > 1:
            raise self.error("result type has different rank than operands")


class ResultsAreFloatLike(Op):
    def verify_types(self) -> None:
        if not all(isinstance(type.element_type, FloatType) for type in self.types):
            raise self.error("requires a floating point type")


class ResultsBroadcastableShape(Op):
    def verify_types(self) -> None:
        types = [*self.operand_types, *self.types]
        if all(any(isinstance(t, kind) for t in types) for kind in (BaseTensorType, VectorType)):
            raise self.plain_error("cannot broadcast vector with tensor")
        shape = broadcast_shape(self.operand_types)
        if shape is None:
            raise self.error("operands don't have broadcast-compatible shapes")
        for type in self.types if _ranks(self.operand_types) else ():
            trailing = type.shape[max(type.rank - len(shape), 0) :]
            if _ranks([type]) and not _are_compatible(trailing, shape):
                raise self.error(
                    f"result type '{_spelled(type.shape)}' not broadcast compatible with "
                    f"broadcasted operands's shapes '{_spelled(shape)}'"
                )


def _ranks(types: Sequence[Type]) -> set[int]:
    return {type.rank for type in types if isinstance(type, ShapedType) and type.has_rank}


def _are_compatible(first: Sequence[int], second: Sequence[int]) -> bool:
    agree = all(a == b or DYNAMIC in (a, b) for a, b in zip(first, second))
    return agree and len(first) == len(second)


def _spelled(shape: Sequence[int]) -> str:
    return "x".join(["?" if size == DYNAMIC else str(size) for size in shape])
