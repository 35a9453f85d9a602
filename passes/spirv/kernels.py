"""--gpu-lower-to-spirv: from gpu.launch to one finished spirv.module."""

from __future__ import annotations

from pyopt.dialects import gpu, memref, spirv
from pyopt.ir import MemRefType, Operation, StringAttr, SymbolRefAttr, SymbolTable
from pyopt.ir.symbols import rename_references, symbol_name
from pyopt.pipeline import Pass

# --spirv-update-vce asks only for the part of this that a module uses.
_CAPABILITIES = """Shader Int8 Int16 Int64 Float16 Float64 StorageBuffer8BitAccess
    StorageBuffer16BitAccess AtomicFloat32AddEXT GroupNonUniformArithmetic GroupNonUniformClustered
    GroupNonUniformShuffle GroupNonUniformShuffleRelative"""
_VULKAN = spirv.RequirementsAttr(
    "v1.3", _CAPABILITIES.split(), ["SPV_KHR_8bit_storage", "SPV_EXT_shader_atomic_float_add"]
)
_OUTLINE = "gpu-share-allocations,gpu-launch-sink-index-computations,gpu-kernel-outlining"
_SIMPLIFY = """convert-linalg-to-loops,fold-memref-alias-ops,lower-affine,arith-expand,
    canonicalize,cse"""
_FINISH = "spirv-lower-abi-attrs,spirv-update-vce"


class LowerKernelsToSpirv(Pass, name="gpu-lower-to-spirv"):
    """Outline all kernels into one spirv.module, for Vulkan unless a target is given."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        self.run_pipeline(_OUTLINE, op)
        kernels = _gather(op)
        target = next(
            (t for t in kernels.targets or () if isinstance(t, spirv.TargetEnvAttr)), None
        )
        vulkan = spirv.TargetEnvAttr(_VULKAN, spirv.ResourceLimitsAttr())
        kernels.set_attr(spirv.TARGET_ENV, target or spirv.find_target(kernels) or vulkan)
        environment = spirv.environment_of(kernels)
        is_shader = not environment.has("Kernel")
        for kernel in kernels.find(gpu.Func):
            if kernel.is_kernel and kernel.attr(spirv.ENTRY_POINT_ABI) is None:
                if is_shader and kernel.known_block_size is None:
                    raise kernel.error("needs a constant block size to become a shader")
                sizes = kernel.known_block_size if is_shader else None
                kernel.set_attr(spirv.ENTRY_POINT_ABI, spirv.EntryPointAttr(sizes))
        self.run_pipeline(_SIMPLIFY, kernels)
        _make_stack_private(kernels)
        earlier = op.find(spirv.Module)
        is_wide = not is_shader and environment.has("Int64")
        self.run_pipeline(f"convert-gpu-to-spirv{{use-64bit-index={str(is_wide).lower()}}}", op)
        (module,) = [module for module in op.find(spirv.Module) if module not in earlier]
        self.run_pipeline(_FINISH, module)
        if is_shader:
            _check_shader(module)


def _gather(root: Operation) -> gpu.Module:
    """Moves what is in every gpu.module into the first."""
    modules = root.find(gpu.Module)
    if not modules:
        raise root.plain_error("there is no gpu.launch or gpu.module to compile")
    first, table = modules[0], SymbolTable(modules[0])
    for module in modules[1:]:
        names = {name: name for op in module.body.ops if (name := symbol_name(op))}
        for name in names:
            while table.get(names[name]) or list(names.values()).count(names[name]) > 1:
                names[name] += "_"
        rename_references(module, names)
        for op in module.body.ops:
            module.body.remove(op)
            first.body.append(op)
            if old := symbol_name(op):
                op.set_attr("sym_name", StringAttr(names[old]))
        table = SymbolTable(first)
        for launch in root.find(gpu.LaunchFunc):
            if launch.kernel.root == module.sym_name:
                launch.kernel = SymbolRefAttr(first.sym_name, [names[launch.kernel.leaf]])
        module.erase()
    return first


def _make_stack_private(kernels: gpu.Module) -> None:
    """With no memory space, a buffer would be taken for one that the host has bound."""
    for alloca in kernels.find(memref.Alloca):
        buffer, type = alloca.result, alloca.result.memref_type
        is_direct = all(isinstance(user, memref.Load | memref.Store) for user in buffer.users)
        if type.memory_space is None and is_direct:
            buffer.type = MemRefType(type.shape, type.element_type, type.layout, gpu.PRIVATE)


def _check_shader(module: spirv.Module) -> None:
    """The conversions make some instructions that only OpenCL allows."""
    for op in module.walk():
        if isinstance(op, spirv.Collective) and op.execution_scope == "Workgroup":
            raise op.plain_error("Vulkan cannot reduce over a whole workgroup")
        if isinstance(op, spirv.Bitcast) and spirv.pointer.accepts(op.type):
            raise op.plain_error("Vulkan cannot move a vector to or from a buffer of scalars")
