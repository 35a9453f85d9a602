"""--convert-gpu-to-rocdl and --convert-math-to-rocdl."""

from __future__ import annotations

from math import prod

from pyopt.dialects import gpu, llvm, rocdl
from pyopt.dialects.rocdl.discardable import FLAT_SIZE, KERNEL, REQUIRED_SIZE
from pyopt.dialects.rocdl.ops.conversions import Median
from pyopt.hints import Callable
from pyopt.ir import (
    BF16,
    F16,
    F32,
    F64,
    I32,
    UNIT,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerType,
    Operation,
    StringAttr,
    Value,
    VectorType,
)
from pyopt.passes.convert.gpu import functions, printing
from pyopt.passes.convert.gpu.base import LowerKernels, as_index, read_axis, read_register, word
from pyopt.passes.convert.gpu.library import COMMON, lower_to_call
from pyopt.passes.convert.llvm.base import LowerToLLVM, options_of
from pyopt.passes.convert.llvm.elementwise import unrolled
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement, Target

lowerings = PatternSet()
math_calls = PatternSet()

_PRIVATE = 5
_LAYOUT = (
    "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-"
    "p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-"
    "v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
)
_REGISTERS: dict[type[Operation], tuple[str, str]] = {
    gpu.ThreadId: ("workitem.id", "block"),
    gpu.BlockDim: ("workgroup.dim", "block"),
    gpu.BlockId: ("workgroup.id", "grid"),
    gpu.GridDim: ("grid.dim", "grid"),
}
_FUNCTIONS = {f"math.{name}": name for name in COMMON} | {
    "arith.remf": "fmod",
    "math.fpowi": "pown",
    "math.powf": "pow",
}
_OTHER_LANE: dict[str, Callable[[Value, Value], Operation]] = {
    "up": llvm.Sub,
    "down": llvm.Add,
    "xor": llvm.XOr,
}


class ForChipset(LowerToLLVM):
    chipset: str = option(default="gfx000", help="The chip that the code will run on.")

    @property
    def generation(self) -> int:
        """9 for gfx90a, and 11 for gfx1100."""
        return int(self.chipset[3:-2])

    def run(self, op: Operation) -> None:
        if not self.chipset.startswith("gfx") or not self.chipset[3:-2].isdecimal():
            raise op.plain_error(f"Invalid chipset name: {self.chipset}")
        super().run(op)


@lowerings.on(gpu.Func)
def lower_kernel(op: gpu.Func, new: Converter) -> Replacement:
    attrs: dict[str, Attribute] = {KERNEL: UNIT}
    if isinstance(size := op.attr("known_block_size"), DenseArrayAttr):
        threads = prod(size.values)
        attrs |= {REQUIRED_SIZE: size, FLAT_SIZE: StringAttr(f"{threads},{threads}")}
    return functions.lower_function(op, new, attrs, _PRIVATE)


@lowerings.on(gpu.DynamicSharedMemory)
def lower_dynamic_memory(op: gpu.DynamicSharedMemory, new: Converter) -> Replacement:
    return functions.lower_dynamic_memory(op, new, alignment=None)


@lowerings.on(*_REGISTERS)
def lower_position(op: gpu.AxisQuery, new: Converter) -> Replacement:
    register, level = _REGISTERS[type(op)]
    return read_axis(op, new, f"rocdl.{register}", level)


def _lane_id(new: Converter) -> Value:
    lane, everyone = word(new, 0), word(new, -1)
    for kind, end in ((rocdl.CountLowLanes, 32), (rocdl.CountHighLanes, 64)):
        promises = {"llvm.noundef": UNIT, "llvm.range": llvm.ConstantRangeAttr(32, 0, end)}
        lane = new.emit(kind(everyone, lane, res_attrs=[DictionaryAttr(promises)]))
    return lane


@lowerings.on(gpu.LaneId)
def lower_lane_id(op: gpu.LaneId, new: Converter) -> Replacement:
    return as_index(new, _lane_id(new))


@lowerings.on(gpu.SubgroupSize)
def lower_subgroup_size(op: gpu.SubgroupSize, new: Converter) -> Replacement:
    least = 64 if options_of(new, ConvertGpuToROCDL).generation < 10 else 32
    return read_register(new, "rocdl.wavefrontsize", least, op.upper_bound and op.upper_bound + 1)


@lowerings.on(gpu.Barrier)
def lower_barrier(op: gpu.Barrier, new: Converter) -> Replacement:
    return rocdl.Barrier()


@lowerings.on(gpu.SubgroupBroadcast)
def lower_broadcast(op: gpu.SubgroupBroadcast, new: Converter) -> Replacement:
    value = new[op.src]
    return rocdl.ReadFirstLane(value) if op.lane is None else rocdl.ReadLane(value, new[op.lane])


@lowerings.on(gpu.Shuffle)
def lower_shuffle(op: gpu.Shuffle, new: Converter) -> Replacement:
    value, offset, width = new.all(op.operands)
    if isinstance(value.type, VectorType) or value.type.width > 32:
        return None
    lane, zero = _lane_id(new), word(new, 0)
    group_bits = new.emit(llvm.Sub(zero, width))
    end = new.emit(llvm.And(new.emit(llvm.Add(lane, width)), group_bits))
    other = offset if op.mode == "idx" else new.emit(_OTHER_LANE[op.mode](lane, offset))
    if op.mode == "up" and op.valid.is_used:  # MLIR takes a lane before the first for a valid one
        valid = new.emit(llvm.ICmp("sge", other, new.emit(llvm.And(lane, group_bits))))
    else:
        valid = new.emit(llvm.ICmp("slt", other, end))
    address = new.emit(llvm.Shl(new.emit(llvm.Select(valid, other, lane)), word(new, 2)))
    bits = IntegerType(value.type.width)
    sent = llvm.resize_integer(new, llvm.reinterpret(new, value, bits), I32, is_signed=False)
    received = llvm.resize_integer(
        new, new.emit(rocdl.Permute(address, sent)), bits, is_signed=False
    )
    return [llvm.reinterpret(new, received, value.type), valid]


@lowerings.on(gpu.Printf)
def lower_printf(op: gpu.Printf, new: Converter) -> Replacement:
    runtime = options_of(new, ConvertGpuToROCDL).runtime
    if runtime == "unknown":
        return None
    return (printing.print_with_hip if runtime == "HIP" else printing.print_with_opencl)(op, new)


@math_calls.on(*_FUNCTIONS)
def call_ocml(op: Operation, new: Converter) -> Replacement:
    element = op.type.element_type
    if element not in (F16, BF16, F32, F64):
        return None
    computed = F32 if element is BF16 else element
    if element is F32 and op.name in ("math.exp", "math.log"):  # which LLVM compiles well
        return None
    return lower_to_call(op, new, f"__ocml_{_FUNCTIONS[op.name]}_{computed}", element is BF16)


@math_calls.on("math.clampf")
def lower_clamp(op: Operation, new: Converter) -> Replacement:
    new.require(op.type.element_type in (F16, F32) and options_of(new, ForChipset).generation >= 9)
    return unrolled(
        new, new.type(op.type), new.all(op.operands), lambda _, row: new.emit(Median(*row))
    )


class ConvertMathToROCDL(ForChipset, name="convert-math-to-rocdl"):
    """Turn math into calls of ROCm's library."""

    anchor = "builtin.module"
    lowerings = math_calls

    def restrict(self, target: Target) -> None:
        target.legal("rocdl")


class ConvertGpuToROCDL(ForChipset, LowerKernels, name="convert-gpu-to-rocdl"):
    """Lower a gpu.module for AMD's chips."""

    display_name = "ConvertGpuOpsToROCDLOps"
    dialect = "rocdl"
    private_space = _PRIVATE
    lowerings = lowerings | math_calls | functions.lowerings
    library_ops = "cos exp2 ceil floor log10 log2 pow sin"
    runtime: str = option(
        default="unknown", choices=("unknown", "HIP", "OpenCL"), help="Whose printf to call."
    )

    def restrict(self, target: Target) -> None:
        super().restrict(target)
        target.legal_if(lambda op: op.type.element_type is F32, llvm.Exp, llvm.Log)

    def run(self, op: Operation) -> None:
        if op.attr("llvm.data_layout") is None:
            op.set_attr("llvm.data_layout", StringAttr(_LAYOUT))
        super().run(op)
