"""--convert-vector-to-gpu."""

from __future__ import annotations

from pyopt.ir import CompileError, Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import apply_greedily
from pyopt.transforms.gpu.matrices import convert_to_matrices, preparations


class ConvertVectorToGpu(Pass, name="convert-vector-to-gpu"):
    """Multiply vectors as the matrices of a subgroup."""

    display_name = "ConvertVectorToGPU"
    use_nvgpu: bool = option(default=False, help="Refused: pyopt has no nvgpu dialect.")

    def run(self, op: Operation) -> None:
        if self.use_nvgpu:
            raise CompileError(op.location, "use-nvgpu is not supported: there is no nvgpu dialect")
        apply_greedily(op, preparations)
        convert_to_matrices(op)
