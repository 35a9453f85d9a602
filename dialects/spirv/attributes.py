"""The attributes that describe a SPIR-V target and the interface of a kernel."""

from __future__ import annotations

from pyopt.define import attrs
from pyopt.define.terms import (
    ATTRIBUTE,
    INTEGER,
    STRING,
    Codec,
    DialectAttribute,
    list_of,
    parameter,
)
from pyopt.dialects import gpu
from pyopt.dialects.spirv import enums
from pyopt.hints import Self, Sequence
from pyopt.ir import Attribute, Operation, declare_dialect
from pyopt.syntax import AttributeParser, AttributePrinter

TARGET_ENV = "spirv.target_env"
ENTRY_POINT_ABI = "spirv.entry_point_abi"
INTERFACE_ABI = "spirv.interface_var_abi"

_SIZES = list_of(INTEGER, "[]")
_LINKAGE = Codec(
    lambda p: enums.linkage_type.to_value(enums.linkage_type.parse(p)),  # type: ignore[misc]
    lambda p, value: p.write(f"<{value}>"),
)


def _parse_version(p: AttributeParser) -> str:
    start, version = p.start, p.keyword()
    if version not in enums.VERSIONS:
        raise p.error(f"unknown version: {version}", start)
    return version


class RequirementsAttr(DialectAttribute, name="spirv.vce"):
    """A version, capabilities and extensions."""

    version: str = parameter(Codec(_parse_version, lambda p, version: p.write(version)))
    capabilities: Sequence[str] = parameter(list_of(enums.CAPABILITY, "[]"))
    extensions: Sequence[str] = parameter(list_of(enums.EXTENSION, "[]"))
    syntax = "`<` $version `,` $capabilities `,` $extensions `>`"


class ResourceLimitsAttr(DialectAttribute, name="spirv.resource_limits"):
    """How much a device has of what kernels use."""

    max_compute_shared_memory_size: int = parameter(INTEGER, default=16384)
    max_compute_workgroup_invocations: int = parameter(INTEGER, default=128)
    max_compute_workgroup_size: Attribute | None = parameter(ATTRIBUTE, default=None)
    subgroup_size: int = parameter(INTEGER, default=32)
    min_subgroup_size: int | None = parameter(INTEGER, default=None)
    max_subgroup_size: int | None = parameter(INTEGER, default=None)
    cooperative_matrix_properties_khr: Attribute | None = parameter(ATTRIBUTE, default=None)
    cooperative_matrix_properties_nv: Attribute | None = parameter(ATTRIBUTE, default=None)
    syntax = "`<` struct(params) `>`"


class TargetEnvAttr(gpu.TargetAttr, name="spirv.target_env"):
    """What a device offers, and which one it is."""

    offered: RequirementsAttr = parameter(ATTRIBUTE)
    limits: ResourceLimitsAttr = parameter(ATTRIBUTE)
    api: str = parameter(enums.CLIENT_API, default="Unknown")
    vendor: str = parameter(enums.VENDOR, default="Unknown")
    device_type: str = parameter(enums.DEVICE_TYPE, default="Unknown")
    device_id: int | None = parameter(INTEGER, default=None)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        start, offered = p.start, p.attribute()
        p.expect(",")
        api = vendor = device_type = "Unknown"
        device_id = None
        if p.accept("api"):
            p.expect("=")
            api = str(enums.CLIENT_API.parse(p))
            p.expect(",")
        if p.word:
            vendor = str(enums.VENDOR.parse(p))
            if p.accept(":"):
                device_type = str(enums.DEVICE_TYPE.parse(p))
                device_id = p.integer() if p.accept(":") else None
            p.expect(",")
        limits = p.attribute()
        if not isinstance(offered, RequirementsAttr) or not isinstance(limits, ResourceLimitsAttr):
            raise p.error("invalid kind of attribute specified", start)
        p.expect(">")
        return cls(offered, limits, api, vendor, device_type, device_id)

    def print_body(self, p: AttributePrinter) -> None:
        p.write("<")
        p.attribute(self.offered)
        p.write("" if self.api == "Unknown" else f", api={self.api}")
        if self.vendor != "Unknown":
            p.write(f", {self.vendor}")
            if self.device_type != "Unknown":
                p.write(f":{self.device_type}")
                p.write("" if self.device_id is None else f":{self.device_id}")
        p.write(", ")
        p.attribute(self.limits)
        p.write(">")


class EntryPointAttr(DialectAttribute, name="spirv.entry_point_abi"):
    """Marks a kernel, and says how it is launched."""

    workgroup_size: Sequence[int] | None = parameter(_SIZES, default=None)
    subgroup_size: int | None = parameter(INTEGER, default=None)
    target_width: int | None = parameter(INTEGER, default=None)
    syntax = "`<` struct(params) `>`"


class InterfaceAttr(DialectAttribute, name="spirv.interface_var_abi"):
    """Where an argument of a kernel is bound. A scalar also says in which storage class."""

    descriptor_set: int = parameter(INTEGER)
    binding: int = parameter(INTEGER)
    storage: str | None = parameter(enums.STORAGE_CLASS, default=None)
    syntax = "`<` `(` $descriptor_set `,` $binding `)` (`,` $storage^)? `>`"


class LinkageAttr(DialectAttribute, name="spirv.linkage_attributes"):
    """The name under which a symbol is imported or exported."""

    linkage_name: str = parameter(STRING)
    linkage_type: str = parameter(_LINKAGE)
    syntax = "`<` struct(params) `>`"


i32_array = attrs.array_of(attrs.i32, "32-bit integer array attribute")
references = attrs.array_of(attrs.flat_symbol_ref, "symbol ref array attribute")


def _verify_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name == ENTRY_POINT_ABI:
        if not isinstance(value, EntryPointAttr):
            raise op.plain_error(f"'{name}' attribute must be an entry point ABI attribute")
    elif name != TARGET_ENV:
        raise op.plain_error(f"found unsupported '{name}' attribute on operation")
    elif not isinstance(value, TargetEnvAttr):
        raise op.plain_error(f"'{name}' must be a spirv::TargetEnvAttr")


declare_dialect("spirv").verify_op_attribute = _verify_op_attribute
