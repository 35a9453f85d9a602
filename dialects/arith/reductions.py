"""The kinds of reduction: the op that combines two values, its names, and its neutral operand."""

from __future__ import annotations

from math import inf, nan

from pyopt.dialects import arith
from pyopt.hints import Callable
from pyopt.ir import INDEX, FloatType, Operation, Type


class ReductionKind:
    """An associative and commutative op, up to the rounding of floats."""

    def __init__(
        self,
        name: str,
        vector_name: str,
        combine: type[arith.IntBinary | arith.FloatBinary],
        neutral: int | float | Callable[[int], int],
    ) -> None:
        self.name = name
        """As `memref.atomic_rmw` and `affine.parallel` call it."""
        self.vector_name = vector_name
        """As the vector dialect calls it, where integers and floats may share a name."""
        self.combine = combine
        self._neutral = neutral

    @property
    def is_on_floats(self) -> bool:
        return issubclass(self.combine, arith.FloatBinary)

    @property
    def is_idempotent(self) -> bool:
        """Whether a value may be taken in more than once."""
        return self.vector_name not in ("add", "mul", "xor")

    def neutral(self, type: Type, keeps_zero_sign: bool = True) -> int | float:
        """The number that changes no element of `type` that it is combined with.

        For sums of floats that is -0.0. MLIR starts them at 0.0, which loses the sign of a zero.
        """
        if callable(self._neutral):
            element = type.element_type
            return self._neutral(64 if element is INDEX else element.width)
        return self._neutral if keeps_zero_sign else self._neutral or 0


_KINDS = (
    ReductionKind("addf", "add", arith.AddF, -0.0),
    ReductionKind("mulf", "mul", arith.MulF, 1.0),
    ReductionKind("maximumf", "maximumf", arith.MaximumF, -inf),
    ReductionKind("minimumf", "minimumf", arith.MinimumF, inf),
    ReductionKind("maxnumf", "maxnumf", arith.MaxNumF, -nan),
    ReductionKind("minnumf", "minnumf", arith.MinNumF, nan),
    ReductionKind("addi", "add", arith.AddI, 0),
    ReductionKind("muli", "mul", arith.MulI, 1),
    ReductionKind("andi", "and", arith.AndI, -1),
    ReductionKind("ori", "or", arith.OrI, 0),
    ReductionKind("xori", "xor", arith.XOrI, 0),
    ReductionKind("maxs", "maxsi", arith.MaxSI, lambda width: -(1 << (width - 1))),
    ReductionKind("mins", "minsi", arith.MinSI, lambda width: (1 << (width - 1)) - 1),
    ReductionKind("maxu", "maxui", arith.MaxUI, 0),
    ReductionKind("minu", "minui", arith.MinUI, -1),
)
_BY_NAME = {kind.name: kind for kind in _KINDS}
_BY_VECTOR_NAME = {(kind.vector_name, kind.is_on_floats): kind for kind in _KINDS}
_BY_OP: dict[type[Operation], ReductionKind] = {kind.combine: kind for kind in _KINDS}


def atomic_kind(name: str) -> ReductionKind | None:
    """The kind that `memref.atomic_rmw` and `affine.parallel` call `name`; None for "assign"."""
    return _BY_NAME.get(name)


def vector_kind(name: str, type: Type) -> ReductionKind:
    """The kind that the vector dialect calls `name`, on the elements of `type`."""
    return _BY_VECTOR_NAME[name, isinstance(type.element_type, FloatType)]


def kind_of(op: Operation | None) -> ReductionKind | None:
    """The kind of reduction whose step `op` could be."""
    return None if op is None or arith.other_rounding(op) else _BY_OP.get(type(op))


def kind_of_class(cls: type[Operation]) -> ReductionKind | None:
    return _BY_OP.get(cls)
