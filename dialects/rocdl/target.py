"""The attribute that has a `gpu.module` compiled for an AMD chip."""

from __future__ import annotations

from pyopt.define.terms import ATTRIBUTE, INTEGER, STRING, parameter
from pyopt.dialects import gpu
from pyopt.ir import Attribute


class TargetAttr(gpu.CompilerTarget, name="rocdl.target"):
    """A chip, and how to compile for it. `link` lists files of bitcode."""

    level: int = parameter(INTEGER, name="O", default=2)
    triple: str = parameter(STRING, default="amdgcn-amd-amdhsa")
    chip: str = parameter(STRING, default="gfx900")
    features: str = parameter(STRING, default="")
    abi: str = parameter(STRING, default="600")
    flags: Attribute | None = parameter(ATTRIBUTE, default=None)
    link: Attribute | None = parameter(ATTRIBUTE, default=None)

    def problem(self) -> str | None:
        if self.abi not in ("400", "500", "600"):
            return "Invalid ABI version, it must be `400`, `500` or '600'."
        return super().problem()
