"""--convert-elementwise-to-linalg."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import (
    Target,
    convert,
)
from pyopt.transforms.linalg.elementwise import elementwise_lowerings, maps_over_tensors


class ConvertElementwiseToLinalg(
    Pass,
    name="convert-elementwise-to-linalg",
    consumes="elementwise-on-tensors",
    produces="linalg tensor",
):
    """Turn elementwise ops on tensors into linalg.generic."""

    display_name = "ConvertElementwiseToLinalgPass"

    def run(self, op: Operation) -> None:
        target = Target().legal_if(lambda op: not maps_over_tensors(op), Operation)
        convert(op, elementwise_lowerings, target)
