"""Makes undefined behaviour show, so that a pass is not blamed for exploiting it."""

from __future__ import annotations

from pyopt.dialects import arith, cf, linalg, memref, ub, vector
from pyopt.hints import Iterator
from pyopt.ir import (
    INDEX,
    BaseTensorType,
    FloatType,
    IntegerType,
    Operation,
    ShapedType,
    Type,
    Value,
    VectorType,
)
from pyopt.pipeline import Instrument, Pass
from pyopt.rewrite import Builder

_FILLER = 77  # for memory that is not initialised, and for poison
_SHIFTS = (arith.ShLI, arith.ShRUI, arith.ShRSI)
_UNSIGNED_DIVISIONS = (arith.DivUI, arith.UnsignedDivision)
_SIGNED_DIVISIONS = (arith.DivSI, arith.SignedDivision)
_WIDENINGS = {"nsw": arith.ExtSI, "nuw": arith.ExtUI}


class Guards(Instrument):
    """Adds assertions to a module, and to the memory accesses that its lowering produces."""

    def __init__(self, module: Operation) -> None:
        self._guarded: set[Operation] = set()
        # Arithmetic is guarded only now: lowerings may compute poison and then not select it.
        for op in module.walk():
            b = Builder(op)
            if not any(isinstance(type, BaseTensorType) for type in op.types):
                for condition in _requirements(b, op):
                    _require(b, condition)
            if isinstance(op, ub.Poison) and _is_number(op.type):
                op.replace_uses([arith.constant(b, _FILLER, op.type)])
        self._guard_memory(module)

    def after_pass(self, step: Pass, op: Operation) -> None:
        self._guard_memory(op)

    def _guard_memory(self, root: Operation) -> None:
        for op in root.walk():
            if op in self._guarded:
                continue
            self._guarded.add(op)
            b = Builder(op)
            if isinstance(op, memref.Load | memref.Store):
                for dimension, index in enumerate(op.indices):
                    extent = b.emit(memref.Dim(op.memref, arith.index(b, dimension)))
                    _require(b, b.emit(arith.CmpI("ult", index, extent)))
            elif isinstance(op, memref.Alloc | memref.Alloca) and _is_number(op.type.element_type):
                b.after(op)
                filler = arith.constant(b, _FILLER, op.type.element_type)
                b.insert(linalg.Fill([filler], [op.result]))


def _is_number(type: Type) -> bool:
    return type is INDEX or isinstance(type, FloatType) or type is IntegerType(type.width)


def _require(b: Builder, condition: Value) -> None:
    type = condition.type
    if isinstance(type, VectorType):
        if type.rank != 1:
            return
        condition = b.emit(vector.Reduction("and", condition, type=type.element_type))
    b.insert(cf.Assert(condition, "undefined behaviour"))


def _requirements(b: Builder, op: Operation) -> Iterator[Value]:
    """The conditions under which the result of `op` is defined."""

    def compare(predicate: str, value: Value, bound: Value | int) -> Value:
        other = bound if isinstance(bound, Value) else arith.constant(b, bound, value.type)
        return b.emit(arith.CmpI(predicate, value, other))

    if isinstance(op, _SHIFTS):
        yield compare("ult", op.rhs, _element(op.type).width)
    if isinstance(op, _UNSIGNED_DIVISIONS + _SIGNED_DIVISIONS):
        yield compare("ne", op.rhs, 0)
    if isinstance(op, arith.DivUI | arith.DivSI) and op.exact:
        yield compare("eq", b.emit(arith.MulI(b.emit(op.clone()), op.rhs)), op.lhs)
    if isinstance(op, arith.ShRUI | arith.ShRSI) and op.exact:
        yield compare("eq", b.emit(arith.ShLI(b.emit(op.clone()), op.rhs)), op.lhs)
    if isinstance(op, arith.WrappingBinary) and _element(op.type) is not INDEX:
        wide = _like(op.type, IntegerType(2 * _element(op.type).width))
        for flag in sorted(op.overflow):
            wrapped = b.insert(type(op)(op.lhs, op.rhs)).result
            lhs, rhs, narrow = (
                b.emit(_WIDENINGS[flag](value, type=wide)) for value in (op.lhs, op.rhs, wrapped)
            )
            yield compare("eq", b.emit(type(op)(lhs, rhs)), narrow)
    if isinstance(op, arith.TruncI):
        for flag in sorted(op.overflow):
            narrow = b.emit(arith.TruncI(op.input, type=op.type))
            yield compare("eq", b.emit(_WIDENINGS[flag](narrow, type=op.input.type)), op.input)
    if isinstance(op, arith.FloatToInt):
        is_signed = isinstance(op, arith.FPToSI)
        limit = 2.0 ** min(_element(op.type).width - is_signed, 1000)
        for predicate, bound in (("oge", -limit) if is_signed else ("ogt", -1.0), ("olt", limit)):
            yield b.emit(arith.CmpF(predicate, op.input, arith.constant(b, bound, op.input.type)))


def _element(type: Type) -> Type:
    return type.element_type if isinstance(type, ShapedType) else type


def _like(type: Type, element: Type) -> Type:
    return type.with_element_type(element) if isinstance(type, ShapedType) else element
