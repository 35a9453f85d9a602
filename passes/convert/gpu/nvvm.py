"""--convert-gpu-to-nvvm."""

from __future__ import annotations

from pyopt.dialects import cf, gpu, llvm, math, nvvm
from pyopt.dialects.nvvm.discardable import KERNEL
from pyopt.interfaces.functions import Function
from pyopt.ir import BF16, F16, F32, F64, I1, I32, UNIT, Attribute, Operation
from pyopt.passes.convert.gpu import functions, matrices, printing
from pyopt.passes.convert.gpu.base import LowerKernels, read_axis, read_register, word
from pyopt.passes.convert.gpu.library import COMMON, call_library, lower_to_call
from pyopt.passes.convert.llvm.base import options_of
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement, Target

lowerings = PatternSet()
lowerings.add(gpu.Printf, printing.print_with_cuda)
lowerings.add(cf.Assert, printing.assert_with_cuda)

_WARP = 32
_REGISTERS: dict[type[Operation], tuple[str, str]] = {
    gpu.ThreadId: ("tid", "block"),
    gpu.BlockDim: ("ntid", "block"),
    gpu.BlockId: ("ctaid", "grid"),
    gpu.GridDim: ("nctaid", "grid"),
    gpu.ClusterId: ("clusterid", ""),
    gpu.ClusterDim: ("nclusterid", ""),
    gpu.ClusterBlockId: ("cluster.ctaid", "cluster"),
    gpu.ClusterDimBlocks: ("cluster.nctaid", "cluster"),
}
_FUNCTIONS = {f"math.{name}": name for name in (*COMMON, "copysign", "fma", "round", "sqrt")} | {
    "arith.maxnumf": "fmax",
    "arith.minnumf": "fmin",
    "arith.remf": "fmod",
    "math.absf": "fabs",
    "math.fpowi": "powi",
    "math.powf": "pow",
    "math.roundeven": "rint",
}
_APPROXIMATED = ("cos", "exp", "log", "log10", "log2", "pow", "sin", "tan")
_TESTS = {  # for f32 and for f64
    "math.isfinite": ("finitef", "isfinited"),
    "math.isinf": ("isinff", "isinfd"),
    "math.isnan": ("isnanf", "isnand"),
}
_REDUCTIONS = {"add": "add", "minsi": "min", "maxsi": "max", "and": "and", "or": "or", "xor": "xor"}


@lowerings.on(gpu.Func)
def lower_kernel(op: gpu.Func, new: Converter) -> Replacement:
    attrs: dict[str, Attribute] = {KERNEL: UNIT}
    for name, known in (("maxntid", "known_block_size"), ("cluster_dim", "known_cluster_size")):
        if (size := op.attr(known)) is not None:
            attrs[f"nvvm.{name}"] = size
    return functions.lower_function(op, new, attrs)


@lowerings.on(gpu.DynamicSharedMemory)
def lower_dynamic_memory(op: gpu.DynamicSharedMemory, new: Converter) -> Replacement:
    return functions.lower_dynamic_memory(op, new, alignment=16)


@lowerings.on(*_REGISTERS)
def lower_position(op: gpu.AxisQuery, new: Converter) -> Replacement:
    register, level = _REGISTERS[type(op)]
    return read_axis(op, new, nvvm.REGISTER + register, level)


@lowerings.on(gpu.LaneId)
def lower_lane_id(op: gpu.LaneId, new: Converter) -> Replacement:
    return read_register(new, f"{nvvm.REGISTER}laneid", 0, op.upper_bound or _WARP)


@lowerings.on(gpu.Barrier)
def lower_barrier(op: gpu.Barrier, new: Converter) -> Replacement:
    return nvvm.Barrier0()


@lowerings.on(gpu.Shuffle)
def lower_shuffle(op: gpu.Shuffle, new: Converter) -> Replacement:
    value, offset, width = new.all(op.operands)
    if value.type not in (I32, F32):
        return None
    one, everyone, lanes = word(new, 1), word(new, -1), word(new, _WARP)
    idle = new.emit(llvm.Sub(lanes, width))
    mask = new.emit(llvm.LShr(everyone, idle))
    clamp = idle if op.mode == "up" else new.emit(llvm.Sub(width, one))
    kind, is_asked = "bfly" if op.mode == "xor" else op.mode, op.valid.is_used
    type = llvm.StructType((value.type, I1)) if is_asked else value.type
    shuffled = new.emit(nvvm.Shuffle(mask, value, offset, clamp, kind, is_asked, type=type))
    if not is_asked:
        return [shuffled, op.valid]
    return [new.emit(llvm.ExtractValue(shuffled, (position,))) for position in (0, 1)]


@lowerings.on(gpu.SubgroupReduce)
def lower_subgroup_reduce(op: gpu.SubgroupReduce, new: Converter) -> Replacement:
    is_whole = op.uniform and op.cluster_size is None and op.type is I32
    if not is_whole or op.op not in _REDUCTIONS or not options_of(new, ConvertGpuToNVVM).has_redux:
        return None
    return nvvm.Redux(new[op.value], _REDUCTIONS[op.op], word(new, -1))


def _is_approximate(op: Operation) -> bool:
    return "afn" in getattr(op, "fastmath", ())


@lowerings.on(*_FUNCTIONS, *_TESTS)
def call_libdevice(op: Operation, new: Converter) -> Replacement:
    element = op.operand_types[0].element_type
    if element not in (F16, BF16, F32, F64):
        return None
    if op.name in _TESTS:
        name = _TESTS[op.name][element is F64]
    elif element is F64:
        name = _FUNCTIONS[op.name]
    else:
        is_fast = _is_approximate(op) and _FUNCTIONS[op.name] in _APPROXIMATED
        name = f"{'fast_' * is_fast}{_FUNCTIONS[op.name]}f"
    return lower_to_call(op, new, f"__nv_{name}", widens=element.width == 16)


@lowerings.on(math.AbsI)
def call_abs(op: math.AbsI, new: Converter) -> Replacement:
    return lower_to_call(op, new, "__nv_abs", False) if op.type.element_type is I32 else None


@lowerings.on(math.Sincos)
def call_sincos(op: math.Sincos, new: Converter) -> Replacement:
    angle, function = new[op.operand], op.enclosing(Function)
    if function is None or angle.type not in (F16, BF16, F32, F64):
        return None
    wide = new.emit(llvm.FPExt(angle, type=F32)) if angle.type.width == 16 else angle
    name = "sincos" if wide.type is F64 else f"{'fast_' * _is_approximate(op)}sincosf"
    with new.at_start(function.regions[0].entry):
        one = word(new, 1)
        slots = [new.emit(llvm.Alloca(one, wide.type, type=llvm.PTR)) for _ in op.results]
    call_library(op, new, f"__nv_{name}", [wide, *slots], llvm.VOID)
    values = [new.emit(llvm.Load(slot, type=wide.type)) for slot in slots]
    return values if wide is angle else [new.emit(llvm.FPTrunc(v, type=angle.type)) for v in values]


class ConvertGpuToNVVM(LowerKernels, name="convert-gpu-to-nvvm"):
    """Lower a gpu.module for NVIDIA's chips."""

    display_name = "ConvertGpuOpsToNVVMOps"
    dialect = "nvvm"
    lowerings = lowerings | functions.lowerings | matrices.lowerings
    library_ops = "copysign cos exp exp2 fabs ceil floor log log10 log2 pow roundeven round sin"
    has_redux: bool = option(default=False, help="Reduce over a warp with sm_80's instruction.")
    allow_pattern_rollback: bool = option(default=True, help="Has no effect.")

    def restrict(self, target: Target) -> None:
        super().restrict(target)
        target.illegal(cf.Assert, llvm.Sincos, llvm.Sqrt)

    def other_dialects(self, op: Operation) -> set[str]:
        return super().other_dialects(op) - {"math"}
