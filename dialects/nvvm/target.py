"""The attribute that has a `gpu.module` compiled for an NVIDIA chip."""

from __future__ import annotations

from pyopt.define.terms import ATTRIBUTE, BOOLEAN, INTEGER, STRING, parameter
from pyopt.dialects import gpu
from pyopt.dialects.nvvm.ops.base import Instruction
from pyopt.ir import Attribute, Operation


class TargetAttr(gpu.CompilerTarget, name="nvvm.target"):
    """A chip, and how to compile for it. `link` lists files of bitcode."""

    level: int = parameter(INTEGER, name="O", default=2)
    triple: str = parameter(STRING, default="nvptx64-nvidia-cuda")
    chip: str = parameter(STRING, default="sm_50")
    features: str = parameter(STRING, default="")
    flags: Attribute | None = parameter(ATTRIBUTE, default=None)
    link: Attribute | None = parameter(ATTRIBUTE, default=None)
    checks_ops: bool = parameter(BOOLEAN, name="verifyTarget", default=True)

    def verify_module(self, module: Operation) -> None:
        if not self.checks_ops:
            return
        name = self.chip.removeprefix("sm_")
        digits = name.rstrip("af")
        version = int(digits) if digits.isdecimal() else 0
        if version < 20:
            raise module.plain_error("Minimum NVVM target SM version is sm_20")
        for op in module.find(Instruction):
            if not op.runs_on(version, name.removeprefix(digits)):
                raise op.error(f"is not supported on {self.chip}")
