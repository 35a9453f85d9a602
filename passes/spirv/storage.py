"""--map-memref-spirv-storage-class."""

from __future__ import annotations

from pyopt.dialects import gpu, spirv
from pyopt.hints import Any
from pyopt.ir import BaseMemRefType, IntegerAttr, MemRefType, Operation, UnrankedMemRefType
from pyopt.ir.term import Term, replace_terms
from pyopt.pipeline import Pass, option

# By the number of the memory space.
_SHARED = {1: "Generic", 3: "Workgroup", 5: "Private", 6: "Function"}
_CLASSES = {
    "vulkan": {
        **_SHARED,
        **{0: "StorageBuffer", 4: "Uniform", 7: "PushConstant", 8: "UniformConstant"},
        **{9: "Input", 10: "Output", 11: "PhysicalStorageBuffer"},
    },
    "opencl": {**_SHARED, 0: "CrossWorkgroup", 4: "UniformConstant", 7: "Image"},
}
_GPU_SPACES = {"global": 0, "workgroup": 3, "private": 6}


class MapMemRefStorageClass(Pass, name="map-memref-spirv-storage-class"):
    """Turn the memory spaces of buffers into storage classes of SPIR-V."""

    client_api: str = option(
        default="vulkan", choices=("vulkan", "opencl"), help="Whose, if no target says."
    )

    def run(self, op: Operation) -> None:
        api = self.client_api
        if spirv.find_target(op):
            environment = spirv.environment_of(op)
            api = "opencl" if environment.has("Kernel") else "vulkan"
        assign_storage_classes(op, api)


def assign_storage_classes(root: Operation, api: str) -> None:
    def assigned(term: Term) -> Term | None:
        if not isinstance(term, BaseMemRefType):
            return None
        space = term.memory_space
        if space is not None and spirv.enums.storage_class.accepts(space):
            return None
        number = 0 if space is None else space.value if isinstance(space, IntegerAttr) else -1
        number = _GPU_SPACES[space.value] if isinstance(space, gpu.AddressSpaceAttr) else number
        if number not in _CLASSES[api]:
            raise op.error(f"failed to legalize memory space '{space}'")
        space = spirv.enums.storage_class.to_attribute(_CLASSES[api][number])
        if isinstance(term, MemRefType):
            return MemRefType(term.shape, replaced(term.element_type), term.layout, space)
        return UnrankedMemRefType(replaced(term.element_type), space)

    def replaced(term: Term) -> Any:
        return replace_terms(term, assigned)

    for op in root.walk():
        blocks = [block for region in op.regions for block in region.blocks]
        for value in [*op.results, *[argument for block in blocks for argument in block.arguments]]:
            value.type = replaced(value.type)
        for name, attribute in op.attrs.items():
            op.set_attr(name, replaced(attribute))
