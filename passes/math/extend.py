"""--math-extend-to-supported-types."""

from __future__ import annotations

from pyopt.dialects import math
from pyopt.ir import F32, F64, Operation, Type
from pyopt.pipeline import Pass, option
from pyopt.transforms.numbers.widening import float_type_named, widen_floats


class MathExtendToSupportedTypes(Pass, name="math-extend-to-supported-types"):
    """Compute math ops on narrow floats in a wider type."""

    extra_types: list[str] = option(default=(), help="Types to leave alone, besides f32 and f64.")
    target_type: str = option(default="f32", help="The type to compute in.")

    def run(self, op: Operation) -> None:
        wide = float_type_named(self.target_type, "target", op)
        supported = {F32, F64, *[float_type_named(name, "source", op) for name in self.extra_types]}

        def is_unsupported(type: Type) -> bool:
            return type not in supported and type.width < wide.width

        widen_floats(op, is_unsupported, wide, ["math"], [math.Fma])
