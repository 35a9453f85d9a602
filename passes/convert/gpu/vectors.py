"""--convert-vector-to-gpu."""

from __future__ import annotations

from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import apply_greedily
from pyopt.transforms.gpu.matrices.groups import convert_to_matrices
from pyopt.transforms.gpu.matrices.preparation import preparations
from pyopt.transforms.gpu.matrices.subgroups import SubgroupForm
from pyopt.transforms.gpu.matrices.warps import WarpForm


class ConvertVectorToGpu(Pass, name="convert-vector-to-gpu"):
    """Multiply vectors as the matrices of a subgroup."""

    display_name = "ConvertVectorToGPU"
    use_nvgpu: bool = option(default=False, help="Make ops of nvgpu, on the vectors of each lane.")

    def run(self, op: Operation) -> None:
        form = WarpForm() if self.use_nvgpu else SubgroupForm()
        apply_greedily(op, preparations(form))
        convert_to_matrices(op, form)
