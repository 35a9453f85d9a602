"""The flags and enumerations of the arith dialect, some of which other dialects use too."""

from __future__ import annotations

from pyopt.define.enums import Enum, Flags
from pyopt.ir import I32

NO_FLAGS: frozenset[str] = frozenset()

_FAST = "reassoc nnan ninf nsz arcp contract afn"
FASTMATH = Flags("::mlir::arith::FastMathFlags", _FAST, {"fast": _FAST}, separator=",")
OVERFLOW = Flags("::mlir::arith::IntegerOverflowFlags", "nsw nuw")
INT_PREDICATE = Enum("CmpIPredicate", "eq ne slt sle sgt sge ult ule ugt uge")
FLOAT_PREDICATE = Enum(
    "CmpFPredicate", "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"
)
ROUNDING_MODE = Enum("RoundingMode", "to_nearest_even downward upward toward_zero to_nearest_away")
ATOMIC_RMW_KIND = Enum(
    "AtomicRMWKind",
    "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu "
    "mulf muli ori xori",
)

fastmath_flags = FASTMATH.as_attribute("arith.fastmath", "Floating point fast math flags")
overflow_flags = OVERFLOW.as_attribute("arith.overflow", "Integer overflow arith flags")
rounding_mode = ROUNDING_MODE.as_integer("roundingmode", I32, "Floating point rounding mode")

FASTMATH_SYNTAX = "(`fastmath` `` $fastmath^)?"
ROUNDING_SYNTAX = "($roundingmode^)?"
OVERFLOW_SYNTAX = "(`overflow` `` $overflow^)?"
