"""What the lowerings of kernels for NVIDIA and AMD have in common."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import func, gpu, llvm
from pyopt.dialects.gpu.ranges import known_size
from pyopt.dialects.llvm.sizes import Sizes, sizes_at
from pyopt.hints import ClassVar
from pyopt.ir import I32, UNIT, Attribute, Operation, Value, create_operation
from pyopt.ir.dialect import find_dialect, find_op
from pyopt.passes.convert.gpu.fragments import fragment_type
from pyopt.passes.convert.llvm.base import LowerDescriptorsToLLVM
from pyopt.passes.convert.llvm.c_interface import EMIT_C_INTERFACE
from pyopt.passes.convert.llvm.combined import lowerings_of, with_by_products
from pyopt.passes.convert.llvm.elementwise import splat_constant
from pyopt.passes.convert.llvm.types import LLVMTypes, llvm_types
from pyopt.pipeline import option
from pyopt.rewrite import Builder, Converter, PatternSet, Target, apply_greedily, convert
from pyopt.transforms.gpu.rewrites import rewrites
from pyopt.transforms.vector.rows import unroll_from_elements

SHARED = 3  # the address space of workgroup memory

_LARGEST = 2**31 - 1

from_elements_unrollings = PatternSet()
from_elements_unrollings.add("vector.from_elements", unroll_from_elements)


def for_device(types: LLVMTypes, private_space: int = 0) -> LLVMTypes:
    """Has `types` also convert the address spaces and the matrices of the gpu dialect."""
    types.spaces |= {gpu.GLOBAL: 1, gpu.WORKGROUP: SHARED, gpu.PRIVATE: private_space}
    types.own_rules[gpu.MatrixType] = fragment_type
    return types


class LowerKernels(LowerDescriptorsToLLVM):
    """Lowers all that a `gpu.module` holds, with `lowerings` before those of other dialects."""

    anchor = "gpu.module"
    dialect: ClassVar[str]
    private_space: ClassVar[int] = 0
    library_ops: ClassVar[str]
    """The intrinsics that the back end cannot compile, for want of a C library."""

    allowed_dialects: list[str] = option(default=(), help="Of other dialects, lower only these.")
    use_bare_ptr_memref_call_conv: bool = option(
        default=False, help="Pass a memref, which must be static, as one pointer."
    )

    def sizes(self, op: Operation) -> Sizes:
        return sizes_at(op, ["llvm.data_layout"])

    def types(self, op: Operation) -> LLVMTypes:
        bare = self.use_bare_ptr_memref_call_conv
        return for_device(LLVMTypes(self.index_width(op), self.sizes(op), bare), self.private_space)

    def restrict(self, target: Target) -> None:
        target.legal(self.dialect, gpu.Module, gpu.Yield)
        target.illegal("gpu", func.Func, llvm.FRem)
        target.illegal(*[f"llvm.intr.{name}" for name in self.library_ops.split()])

    def other_dialects(self, op: Operation) -> set[str]:
        for name in self.allowed_dialects:
            if find_dialect(name) is None:
                raise op.plain_error(f"dialect not loaded: {name}")
        present = {nested.dialect_name for nested in op.walk()}
        return set(self.allowed_dialects) or with_by_products(present)

    def run(self, op: Operation) -> None:
        for function in op.regions[0].ops:
            if isinstance(function, func.Func):
                function.set_attr(EMIT_C_INTERFACE, UNIT)
        apply_greedily(op, rewrites | from_elements_unrollings)
        target = Target().legal("llvm", UnrealizedCast)
        self.restrict(target)
        lowerings = self.lowerings | lowerings_of(self.other_dialects(op))
        convert(op, lowerings, target, self.types(op), options=self)


def word(b: Builder, number: int) -> Value:
    return splat_constant(b, number, I32)


def as_index(new: Converter, value: Value) -> Value:
    return llvm.resize_integer(new, value, llvm_types(new).index, is_signed=True)


def read_register(new: Converter, name: str, least: int, end: int | None) -> Value:
    """An index from the op `name`, which is at least `least` and, if that is known, below `end`."""
    definition = find_op(name)
    assert definition is not None
    attrs: dict[str, Attribute] = {}
    if end is not None and least < end <= _LARGEST + 1:
        attrs["range"] = llvm.ConstantRangeAttr(32, least, min(end, _LARGEST))
    return as_index(new, new.emit(create_operation(definition, (), [I32], attrs)))


def read_axis(op: gpu.AxisQuery, new: Converter, stem: str, level: str) -> Value:
    """An id or a size at the `level` of the "block", "grid" or "cluster", or at none."""
    least = int("_dim" in op.name)
    size = op.upper_bound or (known_size(op, level) if level else None)
    return read_register(new, f"{stem}.{op.dimension}", least, size and size + least)
