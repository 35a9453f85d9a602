"""--convert-elementwise-to-linalg."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import (
    Target,
    convert,
)
from pyopt.transforms.linalg.elementwise import elementwise_lowerings, maps_over_tensors


class ConvertElementwiseToLinalg(Pass):
    """Puts the scalar form of each elementwise op on ranked tensors in a `linalg.generic`."""

    display_name = "ConvertElementwiseToLinalgPass"

    def run(self, op: Operation) -> None:
        target = Target().legal_if(lambda op: not maps_over_tensors(op), Operation)
        convert(op, elementwise_lowerings, target)
