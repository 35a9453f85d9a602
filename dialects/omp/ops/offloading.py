"""Running code on another device, and moving data there."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    flag,
    operand,
    optional,
    optional_attribute,
    region,
    result,
    variadic,
)
from pyopt.define.types import any_integer, any_type, i64
from pyopt.dialects.omp.clauses import (
    Construct,
    WithAllocate,
    WithDepend,
    WithIf,
    WithInReduction,
    WithNowait,
    WithPrivate,
    int_like,
    variable,
)
from pyopt.dialects.omp.ops.maps import MapInfo, Offloading, WithMaps
from pyopt.hints import Sequence
from pyopt.ir import ISOLATED, Region, Type, Value


class _WithDevice(Op):
    device: Value | None = optional(any_integer)


class _WithHostValues(Op):
    has_device_addr_vars: Sequence[Value] = variadic(variable, default=())
    host_eval_vars: Sequence[Value] = variadic(any_type, default=())


class _WithDevicePointers(Op):
    is_device_ptr_vars: Sequence[Value] = variadic(variable, default=())


class Target(
    WithPrivate,
    WithNowait,
    WithMaps,
    _WithDevicePointers,
    WithInReduction,
    WithIf,
    _WithHostValues,
    _WithDevice,
    WithDepend,
    WithAllocate,
    Construct,
    name="omp.target",
    traits=ISOLATED,
):
    """Runs its region on a device."""

    bare: bool = flag()
    thread_limit: Value | None = optional(any_integer)
    private_maps: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    region: Region = region()
    clauses = "allocate ompx_bare depend device if is_device_ptr nowait thread_limit"
    bindings = "has_device_addr host_eval in_reduction map private"
    unfit_flags = ("del",)
    fit_flags = "to, from, tofrom and alloc"

    def verify(self) -> None:
        if self.private_maps and len(self.private_maps) != len(self.private_vars):
            raise self.plain_error(
                "sizes of `private` operand range and `private_maps` attribute mismatch"
            )


class TargetData(WithMaps, WithIf, _WithDevice, Construct, name="omp.target_data"):
    """Keeps data on a device while its region runs on the host."""

    use_device_addr_vars: Sequence[Value] = variadic(variable, default=())
    use_device_ptr_vars: Sequence[Value] = variadic(variable, default=())
    region: Region = region()
    clauses = "device if map_entries"
    bindings = "use_device_addr use_device_ptr"
    unfit_flags = ("del",)
    fit_flags = "to, from, tofrom and alloc"

    def verify(self) -> None:
        if not self.map_vars and not self.bound_values:
            raise self.plain_error(
                "At least one of map, use_device_ptr_vars, or use_device_addr_vars operand must be "
                "present"
            )


class _Transfer(WithNowait, WithMaps, WithIf, _WithDevice, WithDepend, Construct):
    clauses = "depend device if map_entries nowait"


class TargetEnterData(_Transfer, name="omp.target_enter_data"):
    """Puts data on a device."""

    unfit_flags = ("from", "del")
    fit_flags = "to and alloc"


class TargetExitData(_Transfer, name="omp.target_exit_data"):
    """Takes data off a device."""

    unfit_flags = ("to",)
    fit_flags = "from, release and delete"


class TargetUpdate(_Transfer, name="omp.target_update"):
    """Copies data that is on a device already, one way or the other."""

    def verify(self) -> None:
        for info in [value.producer for value in self.map_vars]:
            assert isinstance(info, MapInfo)
            ways = info.map_type & {"to", "from"}
            if not ways or "del" in info.map_type:
                raise self.plain_error(
                    "at least one of to or from map types must be specified, other map types are "
                    "not permitted"
                )
            if len(ways) > 1:
                raise self.plain_error("either to or from map types can be specified, not both")


class TargetAllocMem(Offloading, name="omp.target_allocmem"):
    """The address of new memory on a device."""

    device: Value = operand(any_integer)
    in_type: Type = attribute(attrs.any_type)
    typeparams: Sequence[Value] = variadic(int_like, default=())
    shape: Sequence[Value] = variadic(int_like, default=())
    uniq_name: str | None = optional_attribute(attrs.string)
    bindc_name: str | None = optional_attribute(attrs.string)
    result: Value = result(i64)


class TargetFreeMem(Offloading, name="omp.target_freemem"):
    """Frees what `omp.target_allocmem` gave."""

    device: Value = operand(any_integer)
    heapref: Value = operand(i64)
    syntax = "$device `,` $heapref attr-dict `:` type($device) `,` type($heapref)"
