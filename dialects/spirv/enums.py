"""The enumerations of SPIR-V, with the numbers that its binary form gives them."""

from __future__ import annotations

from pyopt.define import AttrConstraint
from pyopt.define.enums import Enum, Flags
from pyopt.dialects.spirv.capabilities import CAPABILITY_NUMBERS, EXTENSION_NAMES


def _numbered(text: str) -> dict[str, int]:
    """Names that count up from 0, or from the number of the last `name=number`."""
    cases, number = {}, -1
    for word in text.split():
        name, _, given = word.partition("=")
        number = cases[name] = int(given) if given else number + 1
    return cases


def _enum(name: str, cases: str) -> Enum:
    return Enum(f"::mlir::spirv::{name}", _numbered(cases))


def _flags(name: str, cases: str) -> Flags:
    bits = {case: 1 << bit for case, bit in _numbered(cases).items()}
    return Flags(f"::mlir::spirv::{name}", bits, separator="|", none="None")


def _attribute(enum: Enum, mnemonic: str) -> AttrConstraint:
    return enum.as_attribute(f"spirv.{mnemonic}", f"valid SPIR-V {enum.name.rpartition(':')[2]}")


VERSIONS = [f"v1.{minor}" for minor in range(7)]
CAPABILITY = Enum("capability", CAPABILITY_NUMBERS)
EXTENSION = Enum("extension", " ".join(EXTENSION_NAMES))
CLIENT_API = _enum("ClientAPI", "Metal OpenCL Vulkan WebGPU Unknown")
VENDOR = _enum(
    "Vendor", "AMD Apple ARM Broadcom Imagination Intel NVIDIA Qualcomm SwiftShader Unknown"
)
DEVICE_TYPE = _enum("DeviceType", "CPU DiscreteGPU IntegratedGPU Other Unknown")
ADDRESSING_MODEL = _enum(
    "AddressingModel", "Logical Physical32 Physical64 PhysicalStorageBuffer64=5348"
)
MEMORY_MODEL = _enum("MemoryModel", "Simple GLSL450 OpenCL Vulkan")
EXECUTION_MODEL = _enum(
    "ExecutionModel",
    "Vertex TessellationControl TessellationEvaluation Geometry Fragment GLCompute Kernel",
)
EXECUTION_MODE = _enum(
    "ExecutionMode",
    """OriginUpperLeft=7 OriginLowerLeft LocalSize=17 LocalSizeHint VecTypeHint=30 ContractionOff
    Initializer=33 Finalizer SubgroupSize SubgroupsPerWorkgroup DenormPreserve=4459
    DenormFlushToZero SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ
    SharedLocalMemorySizeINTEL=5618""",
)
STORAGE_CLASS = _enum(
    "StorageClass",
    """UniformConstant Input Uniform Output Workgroup CrossWorkgroup Private Function Generic
    PushConstant AtomicCounter Image StorageBuffer PhysicalStorageBuffer=5349
    CodeSectionINTEL=5605 DeviceOnlyINTEL=5936 HostOnlyINTEL""",
)
SCOPE = _enum("Scope", "CrossDevice Device Workgroup Subgroup Invocation QueueFamily ShaderCallKHR")
GROUP_OPERATION = _enum("GroupOperation", "Reduce InclusiveScan ExclusiveScan ClusteredReduce")
LINKAGE_TYPE = _enum("LinkageType", "Export Import LinkOnceODR")
ROUNDING_MODE = _enum("FPRoundingMode", "RTE RTZ RTP RTN")
BUILT_IN = _enum(
    "BuiltIn",
    """NumWorkgroups=24 WorkgroupSize WorkgroupId LocalInvocationId GlobalInvocationId
    LocalInvocationIndex WorkDim GlobalSize EnqueuedWorkgroupSize GlobalOffset GlobalLinearId
    SubgroupSize=36 SubgroupMaxSize NumSubgroups NumEnqueuedSubgroups SubgroupId
    SubgroupLocalInvocationId""",
)
MATRIX_USE = _enum("CooperativeMatrixUseKHR", "MatrixA MatrixB MatrixAcc")
MATRIX_LAYOUT = _enum("CooperativeMatrixLayoutKHR", "RowMajor ColumnMajor")
MATRIX_OPERANDS = _flags(
    "CooperativeMatrixOperandsKHR", "ASigned BSigned CSigned ResultSigned AccSat"
)
PACKED_FORMAT = _enum("PackedVectorFormat", "PackedVectorFormat4x8Bit")
FUNCTION_CONTROL = _flags("FunctionControl", "Inline DontInline Pure Const OptNoneINTEL=16")
LOOP_CONTROL = _flags("LoopControl", "Unroll DontUnroll DependencyInfinite")
SELECTION_CONTROL = _flags("SelectionControl", "Flatten DontFlatten")
MEMORY_ACCESS = _flags("MemoryAccess", "Volatile Aligned Nontemporal NonPrivatePointer=5")
MEMORY_SEMANTICS = _flags(
    "MemorySemantics",
    """Acquire=1 Release AcquireRelease SequentiallyConsistent UniformMemory=6 SubgroupMemory
    WorkgroupMemory CrossWorkgroupMemory AtomicCounterMemory ImageMemory OutputMemory
    MakeAvailable MakeVisible Volatile""",
)

addressing_model = _attribute(ADDRESSING_MODEL, "addressing_model")
memory_model = _attribute(MEMORY_MODEL, "memory_model")
execution_model = _attribute(EXECUTION_MODEL, "execution_model")
execution_mode = _attribute(EXECUTION_MODE, "execution_mode")
storage_class = _attribute(STORAGE_CLASS, "storage_class")
scope = _attribute(SCOPE, "scope")
group_operation = _attribute(GROUP_OPERATION, "group_operation")
linkage_type = _attribute(LINKAGE_TYPE, "linkage_type")
rounding_mode = _attribute(ROUNDING_MODE, "fp_rounding_mode")
matrix_layout = _attribute(MATRIX_LAYOUT, "coop_matrix_layout_khr")
matrix_operands = _attribute(MATRIX_OPERANDS, "cooperative_matrix_operands_khr")
packed_format = _attribute(PACKED_FORMAT, "packed_vector_format")
function_control = _attribute(FUNCTION_CONTROL, "function_control")
loop_control = _attribute(LOOP_CONTROL, "loop_control")
selection_control = _attribute(SELECTION_CONTROL, "selection_control")
memory_access = _attribute(MEMORY_ACCESS, "memory_access")
memory_semantics = _attribute(MEMORY_SEMANTICS, "memory_semantics")
