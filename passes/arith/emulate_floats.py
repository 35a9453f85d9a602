"""--arith-emulate-unsupported-floats."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.transforms.numbers.widening import float_type_named, widen_floats


class ArithEmulateUnsupportedFloats(Pass, name="arith-emulate-unsupported-floats"):
    """Do the arithmetic of some float types in a wider one."""

    source_types: list[str] = option(
        default=(), help="The types that the target cannot compute in."
    )
    target_type: str = option(default="f32", help="The type to compute in instead.")

    def run(self, op: Operation) -> None:
        wide = float_type_named(self.target_type, "target", op)
        narrow = {float_type_named(name, "source", op) for name in self.source_types}
        if wide in narrow:
            raise op.plain_error("target type cannot be an unsupported source type")
        subjects = (
            *("arith", vector.Contraction, vector.FMA, vector.MultiDimReduction),
            *(vector.OuterProduct, vector.Reduction, vector.Scan),
        )
        exempt = (
            arith.Bitcast,
            arith.Constant,
            arith.ExtF,
            arith.FloatRounding,
            arith.FlushDenormals,
            arith.Select,
        )
        widen_floats(op, narrow.__contains__, wide, subjects, exempt)
