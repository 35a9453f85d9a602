"""What types and ops need of a device, and what a target offers.

A feature is a version, a capability or an extension. A need is a string of features, any one of
which will do.
"""

from __future__ import annotations

from pyopt.dialects.spirv.attributes import (
    TARGET_ENV,
    RequirementsAttr,
    ResourceLimitsAttr,
    TargetEnvAttr,
)
from pyopt.dialects.spirv.capabilities import ABSORBED, IMPLIED
from pyopt.dialects.spirv.enums import VERSIONS
from pyopt.dialects.spirv.ops.base import Instruction
from pyopt.dialects.spirv.ops.matrices import MATRIX_NEEDS
from pyopt.dialects.spirv.ops.structure import GlobalVariable
from pyopt.dialects.spirv.types import (
    MatrixType,
    PointerType,
    RuntimeArrayType,
    is_scalar,
    is_valid,
    is_vector,
)
from pyopt.hints import Iterable
from pyopt.ir import BF16, SYMBOL_TABLE, IntegerType, Operation, Type

_STORAGE_NEEDS = {
    "StorageBuffer": ["SPV_KHR_storage_buffer_storage_class SPV_KHR_variable_pointers", "Shader"],
    "PhysicalStorageBuffer": [
        "SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer",
        "PhysicalStorageBufferAddresses",
    ],
    "Generic": ["GenericPointer"],
    **{storage: ["Shader"] for storage in ("Uniform", "Output", "Private", "PushConstant")},
}
_NARROW_STORAGE = {
    ("PushConstant", 8): "StoragePushConstant8",
    ("PushConstant", 16): "StoragePushConstant16",
    ("StorageBuffer", 8): "StorageBuffer8BitAccess",
    ("StorageBuffer", 16): "StorageBuffer16BitAccess",
    ("Uniform", 8): "UniformAndStorageBuffer8BitAccess",
    ("Uniform", 16): "StorageUniform16",
    ("Input", 16): "StorageInputOutput16",
    ("Output", 16): "StorageInputOutput16",
}


def type_needs(type: Type, storage: str = "") -> list[str]:
    if isinstance(type, PointerType):
        return type_needs(type.pointee, type.storage) + _STORAGE_NEEDS.get(type.storage, [])
    if not is_scalar(type):
        own = ["Shader"] if isinstance(type, RuntimeArrayType) else []
        own += ["Vector16"] if is_vector(type) and type.num_elements > 4 else []
        parts = [part for part in type.parts() if isinstance(part, Type)]
        last = MATRIX_NEEDS if isinstance(type, MatrixType) else ()
        return [*own, *[need for part in parts for need in type_needs(part, storage)], *last]
    needs = ["SPV_KHR_bfloat16"] if type is BF16 else []
    if (storage, type.width) in _NARROW_STORAGE:
        return [*needs, f"SPV_KHR_{type.width}bit_storage", _NARROW_STORAGE[storage, type.width]]
    if type is BF16:
        return [*needs, "BFloat16TypeKHR"]
    kind = "Int" if isinstance(type, IntegerType) else "Float"
    return [] if type.width in (1, 32) else [f"{kind}{type.width}"]


def op_needs(op: Operation) -> list[str]:
    types = op.operand_types + op.types
    types += [op.pointer_type] if isinstance(op, GlobalVariable) else []
    own = op.needs() if isinstance(op, Instruction) else []
    return own + [need for type in types for need in type_needs(type)]


def with_implied(capabilities: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(capabilities))
    for capability in found:
        found += [implied for implied in IMPLIED[capability] if implied not in found]
    return found


class Environment:
    """The features of a target, with all that they imply."""

    def __init__(self, target: TargetEnvAttr) -> None:
        self.target = target
        offered = target.offered
        versions = VERSIONS[: VERSIONS.index(offered.version) + 1]
        absorbed = [f"SPV_{name}" for v in versions for name in ABSORBED.get(v, "").split()]
        self._features = {
            *versions,
            *with_implied(offered.capabilities),
            *offered.extensions,
            *absorbed,
        }

    def choice(self, need: str) -> str | None:
        """The first feature that the target has and that meets `need`."""
        return next((feature for feature in need.split() if feature in self._features), None)

    def first_of(self, *capabilities: str) -> str | None:
        """Which of these the target lists first."""
        return next((c for c in self.target.offered.capabilities if c in capabilities), None)

    def has(self, *needs: str) -> bool:
        return all(map(self.choice, needs))

    def allows(self, op: Operation) -> bool:
        return all(map(is_valid, op.operand_types + op.types)) and self.has(*op_needs(op))


def find_target(op: Operation) -> TargetEnvAttr | None:
    for scope in (op, *op.ancestors):
        target = scope.attr(TARGET_ENV)
        if scope.has_trait(SYMBOL_TABLE) and isinstance(target, TargetEnvAttr):
            return target
    return None


def environment_of(op: Operation) -> Environment:
    """That of the nearest target around `op`, or else the least that runs shaders."""
    least = TargetEnvAttr(RequirementsAttr("v1.0", ["Shader"], []), ResourceLimitsAttr())
    return Environment(find_target(op) or least)
