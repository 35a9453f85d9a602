"""What front ends note on modules, functions and atomics."""

from __future__ import annotations

from pyopt.define.enums import Enum, Flags
from pyopt.define.terms import ATTRIBUTE, BOOLEAN, INTEGER, Codec, DialectAttribute, parameter
from pyopt.ir import Attribute

_STRUCT = "`<` struct(params) `>`"


def _in_parentheses(name: str, enum: Enum) -> Codec:
    """An enumeration that is an attribute of its own, and is written without that one's name."""
    constraint = enum.as_attribute(name, name, "`(` $value `)`")
    assert constraint.parse is not None
    assert constraint.print is not None
    return Codec(constraint.parse, constraint.print)


_DEVICES = _in_parentheses(
    "omp.device_type", Enum("::mlir::omp::DeclareTargetDeviceType", "any host nohost")
)
_CAPTURES = _in_parentheses(
    "omp.capture_clause", Enum("::mlir::omp::DeclareTargetCaptureClause", "none to link enter")
)
_REQUIREMENTS = Flags(
    "::mlir::omp::ClauseRequires",
    "reverse_offload unified_address unified_shared_memory dynamic_allocators",
    separator="|",
)


class RequiresAttr(DialectAttribute, name="omp.clause_requires"):
    """What a program needs of its devices."""

    value: frozenset[str] = parameter(_REQUIREMENTS)
    syntax = "$value"


class VersionAttr(DialectAttribute, name="omp.version"):
    """The version of OpenMP, times ten."""

    version: int = parameter(INTEGER)
    syntax = _STRUCT


class DeclareTargetAttr(DialectAttribute, name="omp.declaretarget"):
    """Which devices have a function or a global."""

    device_type: Attribute | None = parameter(_DEVICES, default=None)
    capture_clause: Attribute | None = parameter(_CAPTURES, default=None)
    automap: Attribute | None = parameter(ATTRIBUTE, default=None)
    syntax = _STRUCT


class FlagsAttr(DialectAttribute, name="omp.flags"):
    """What the runtime on a device may assume."""

    debug_kind: int = parameter(INTEGER, default=0)
    assume_teams_oversubscription: bool = parameter(BOOLEAN, default=False)
    assume_threads_oversubscription: bool = parameter(BOOLEAN, default=False)
    assume_no_thread_state: bool = parameter(BOOLEAN, default=False)
    assume_no_nested_parallelism: bool = parameter(BOOLEAN, default=False)
    no_gpu_lib: bool = parameter(BOOLEAN, default=False)
    openmp_device_version: int = parameter(INTEGER, default=50)
    syntax = _STRUCT


class AtomicControlAttr(DialectAttribute, name="omp.atomic_control"):
    """What a GPU may assume of an atomic update."""

    ignore_denormal_mode: bool = parameter(BOOLEAN, default=False)
    fine_grained_memory: bool = parameter(BOOLEAN, default=False)
    remote_memory: bool = parameter(BOOLEAN, default=False)
    syntax = _STRUCT
