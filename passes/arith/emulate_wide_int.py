"""--arith-emulate-wide-int and --memref-emulate-wide-int."""

from __future__ import annotations

from pyopt.dialects import func, memref, vector
from pyopt.hints import ClassVar
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Target, convert
from pyopt.rewrite.retyping import retype
from pyopt.transforms.numbers.wide_integers import HalvedTypes, emulations

_IGNORE_ELEMENTS = (
    *(memref.Alloc, memref.Alloca, memref.Cast, memref.Copy, memref.Dealloc, memref.Dim),
    *(memref.Load, memref.Store, memref.SubView),
)


class ArithEmulateWideInt(Pass, name="arith-emulate-wide-int"):
    """Compute on integers of twice the supported width by their halves."""

    in_memrefs: ClassVar[bool] = False
    widest_int_supported: int = option(default=32, help="The width of a half, and of an index.")

    def run(self, op: Operation) -> None:
        widest = self.widest_int_supported
        if widest < 2 or widest.bit_count() != 1:
            raise op.plain_error(
                f"widest-int-supported must be a power of two above 1, not {widest}"
            )
        types, retypings = HalvedTypes(widest, self.in_memrefs), PatternSet()
        retyped = _IGNORE_ELEMENTS if self.in_memrefs else (func.Func, func.Call, func.Return)
        retypings.on(vector.Print, *retyped)(retype)
        subjects = ("memref", "vector") if self.in_memrefs else (vector.Print, *retyped)
        target = Target().legal("vector").legal_if(types.is_legal, "arith", *subjects)
        convert(op, emulations | retypings, target, types)


class MemRefEmulateWideInt(ArithEmulateWideInt, name="memref-emulate-wide-int"):
    """As --arith-emulate-wide-int, also in memrefs, but not across functions."""

    in_memrefs = True
