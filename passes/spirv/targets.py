"""--spirv-attach-target."""

from __future__ import annotations

from pyopt.define.enums import Enum
from pyopt.dialects import spirv
from pyopt.dialects.spirv import enums
from pyopt.hints import Any
from pyopt.ir import Operation, current_context
from pyopt.ir.diagnostics import own_warning
from pyopt.passes.convert.gpu.targets import AttachTarget
from pyopt.pipeline import option

_NO_ID = 0x7FFFFFFF


def _case(enum: Enum, name: str, help: str) -> Any:
    return option(default="Unknown", name=name, choices=tuple(enum.cases), help=help)


class AttachSPIRVTarget(AttachTarget, name="spirv-attach-target"):
    """Have each gpu.module compiled to SPIR-V."""

    display_name = "GpuSPIRVAttachTarget"
    ver: str = option(default="v1.0", choices=tuple(enums.VERSIONS), help="The version.")
    caps: list[str] = option(default=(), help="The capabilities.")
    exts: list[str] = option(default=(), help="The extensions.")
    api: str = _case(enums.CLIENT_API, "client_api", "The interface that runs the kernels.")
    vendor: str = _case(enums.VENDOR, "vendor", "The device's maker.")
    device_type: str = _case(enums.DEVICE_TYPE, "device_type", "The kind of device.")
    device_id: int = option(
        default=_NO_ID, name="device_id", minimum=0, help="The device's number."
    )

    def target(self) -> spirv.TargetEnvAttr:
        capabilities = [name for name in self.caps if name in enums.CAPABILITY.cases]
        extensions = [name for name in self.exts if name in enums.EXTENSION.cases]
        offered = spirv.RequirementsAttr(self.ver, capabilities, extensions)
        id = None if self.device_id == _NO_ID else self.device_id
        limits = spirv.ResourceLimitsAttr()
        return spirv.TargetEnvAttr(offered, limits, self.api, self.vendor, self.device_type, id)

    def run(self, op: Operation) -> None:
        offered = self.target().offered
        for name in (*self.caps, *self.exts):
            if name not in (*offered.capabilities, *offered.extensions):
                current_context().report(
                    own_warning(op.location, f"'{name}' is unknown, and left out")
                )
        super().run(op)
