"""--convert-vector-to-amx."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import apply_greedily
from pyopt.transforms.x86.tiles import by_tiles


class ConvertVectorToAMX(Pass, name="convert-vector-to-amx"):
    """Turn contractions of packed i8, f16 or bf16 matrices that fit in tiles into tile products."""

    def run(self, op: Operation) -> None:
        apply_greedily(op, by_tiles)
