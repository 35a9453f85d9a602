"""--convert-nvgpu-to-nvvm."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import llvm, nvgpu, nvvm
from pyopt.hints import Iterator
from pyopt.ir import F16, F32, F64, I32, I64, Operation, Type, Value, VectorType
from pyopt.passes.convert.gpu.base import for_device, word
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.passes.convert.llvm.elementwise import splat_constant
from pyopt.passes.convert.llvm.emit import empty_aggregate, pack_struct
from pyopt.passes.convert.llvm.memref.base import element_address
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.passes.convert.structure import require_retyped_scf, scf_retypings
from pyopt.rewrite import Converter, PatternSet, Replacement, Target, convert

lowerings = PatternSet()

_FACTORS = {"i4": "s4", "i8": "s8", "f32": "tf32"}  # as PTX names them, if otherwise


def _row_type(matrix: Value) -> Type:
    return VectorType(matrix.type.shape[1:], matrix.type.element_type)


def _registers(new: Converter, matrix: Value, is_sum: bool) -> Iterator[Value]:
    element = matrix.type.element_type
    for number in range(matrix.type.shape[0]):
        row = new.emit(llvm.ExtractValue(new[matrix], (number,)))
        if element is F16:
            yield row
        elif is_sum or element is F64:
            for lane in range(row.type.shape[0]):
                yield new.emit(llvm.ExtractElement(row, splat_constant(new, lane, I64)))
        else:
            yield new.emit(llvm.Bitcast(row, type=I32))


def _sum_rows(new: Converter, registers: Value, matrix: Value) -> Iterator[Value]:
    for number in range(matrix.type.shape[0]):
        if matrix.type.element_type is F16:
            yield new.emit(llvm.ExtractValue(registers, (number,)))
            continue
        row = empty_aggregate(new, _row_type(matrix))
        pair = [new.emit(llvm.ExtractValue(registers, (2 * number + lane,))) for lane in (0, 1)]
        for lane, value in enumerate(pair):
            row = new.emit(llvm.InsertElement(row, value, word(new, lane)))
        yield row


@lowerings.on(nvgpu.Product)
def lower_product(op: nvgpu.Product, new: Converter) -> Replacement:
    element, sum = op.a.type.element_type, op.c.type.element_type
    if (element is F32 and not op.is_tf32) or op.type is not op.c.type:
        return None
    if sum not in (F16, F32, F64, I32):
        return None
    new.all(op.operands)
    a, b, c = [[*_registers(new, op.operands[n], n == 2)] for n in range(3)]
    factor = _FACTORS.get(str(element), str(element))
    type = llvm.StructType(tuple([register.type for register in c]))
    if isinstance(op, nvgpu.SparseMma):
        product = _sparse_product(op, new, [a, b, c], factor, type)
    else:
        product = nvvm.Mma(
            *(a, b, c, nvvm.ShapeAttr(*op.sizes), factor, factor),
            layout_a="row",
            layout_b="col",
            overflow="satfinite" if sum is I32 else None,
            type=type,
        )
    return pack_struct(new, new.type(op.type), [*_sum_rows(new, new.emit(product), op.result)])


def _sparse_product(
    op: nvgpu.SparseMma, new: Converter, lists: list[list[Value]], factor: str, type: Type
) -> Operation:
    sums, (m, n, k) = lists[-1], op.sizes
    inputs = [register for each in lists for register in each]
    inputs.append(new.emit(llvm.Bitcast(new[op.metadata], type=I32)))
    numbers = iter(range(len(sums) + len(inputs)))
    groups = ["{" + ",".join([f"${next(numbers)}" for _ in each]) + "}" for each in (sums, *lists)]
    sum = nvvm.element_in(sums[0].type, is_sum=True)
    types = f"{'satfinite.' * (sum == 's32')}{sum}.{factor}.{factor}.{sum}"
    text = f"mma.sp.sync.aligned.m{m}n{n}k{k}.row.col.{types} {','.join(groups)},${next(numbers)}"
    return llvm.InlineAsm(
        inputs,
        f"{text},0x{op.selector};",
        ",".join(["=r"] * len(sums) + ["r"] * len(inputs)),
        has_side_effects=True,
        asm_dialect="att",
        types=[type],
    )


@lowerings.on(nvgpu.LoadMatrix)
def lower_matrix_load(op: nvgpu.LoadMatrix, new: Converter) -> Replacement:
    if op.tiles not in (1, 2, 4) or len(op.indices) != op.source.type.rank:
        return None
    address, layout = element_address(new, op.source, op.indices), "col" if op.transpose else "row"
    type = I32 if op.tiles == 1 else nvvm.packed([I32] * op.tiles)
    shape = nvvm.TileShapeAttr(8, 8)
    words = new.emit(nvvm.LoadTiles(address, layout, shape, "b16", op.tiles, type=type))

    def row(number: int) -> Value:
        bits = words if type is I32 else new.emit(llvm.ExtractValue(words, (number,)))
        return new.emit(llvm.Bitcast(bits, type=new.type(_row_type(op.result))))

    return pack_struct(new, new.type(op.type), map(row, range(op.tiles)))


@lowerings.on(nvgpu.Copy)
def lower_copy(op: nvgpu.Copy, new: Converter) -> Replacement:
    target = element_address(new, op.target, op.target_indices)
    source = element_address(new, op.source, op.source_indices)
    if source.type is not llvm.PointerType(1):
        source = new.emit(llvm.AddrSpaceCast(source, type=llvm.PointerType(1)))
    available = None
    if op.available:
        three, width = word(new, 3), word(new, op.source.type.element_type.width)
        bits = new.emit(llvm.Mul(width, _as_word(new, op.available)))
        available = new.emit(llvm.LShr(bits, three))
    cache = "cg" if op.bypasses_cache else "ca"
    new.insert(nvvm.CopyAsync(target, source, op.bytes, cache, available))
    return word(new, 0)


@lowerings.on(nvgpu.CreateGroup)
def lower_group(op: nvgpu.CreateGroup, new: Converter) -> Replacement:
    new.insert(nvvm.CommitCopies())
    return word(new, 0)


@lowerings.on(nvgpu.Wait)
def lower_wait(op: nvgpu.Wait, new: Converter) -> Replacement:
    return nvvm.WaitForCopies(op.groups or 0)


@lowerings.on(nvgpu.StoreBox)
def lower_box_store(op: nvgpu.StoreBox, new: Converter) -> Replacement:
    source = element_address(new, op.source, [])
    coordinates = [_as_word(new, value) for value in op.coordinates]
    return nvvm.BoxStore(new[op.descriptor], source, coordinates, predicate=op.predicate)


def _as_word(new: Converter, index: Value) -> Value:
    return new[index] if new[index].type is I32 else new.emit(llvm.Trunc(new[index], type=I32))


def add_nvgpu_types(types: LLVMTypes) -> None:
    types.own_rules[nvgpu.TokenType] = lambda token: I32  # which nothing reads
    types.own_rules[nvgpu.TensorMapType] = lambda map: llvm.PTR


class ConvertNVGPUToNVVM(LowerToLLVM, name="convert-nvgpu-to-nvvm"):
    """Lower products in a warp and asynchronous copies to NVIDIA's instructions."""

    display_name = "ConvertNVGPUToNVVMPass"

    def run(self, op: Operation) -> None:
        types = for_device(self.types(op))
        add_nvgpu_types(types)
        target = Target().legal("arith", "llvm", "memref", "nvvm", "vector", UnrealizedCast)
        require_retyped_scf(target, types)
        convert(op, lowerings | scf_retypings, target, types)
