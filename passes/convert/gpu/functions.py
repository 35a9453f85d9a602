"""Lowerings of kernels and their memory."""

from __future__ import annotations

from math import prod

from pyopt.dialects import gpu, llvm
from pyopt.dialects.gpu.ops.kernels import WORKGROUP_COUNT
from pyopt.hints import Sequence
from pyopt.ir import (
    I8,
    I64,
    Attribute,
    DictionaryAttr,
    IntegerAttr,
    Operation,
    Type,
    Value,
    current_context,
)
from pyopt.ir.diagnostics import Diagnostic
from pyopt.ir.functions import ARGUMENT_ATTRS
from pyopt.passes.convert.gpu.base import SHARED
from pyopt.passes.convert.llvm.descriptors import Descriptor
from pyopt.passes.convert.llvm.elementwise import splat_constant
from pyopt.passes.convert.llvm.func import lower_return
from pyopt.passes.convert.llvm.memref.allocation import RowMajor
from pyopt.passes.convert.llvm.memref.base import size_of
from pyopt.passes.convert.llvm.runtime import add_symbol
from pyopt.passes.convert.llvm.types import llvm_types
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()
lowerings.add(gpu.Return, lower_return)

_DROPPED = (
    "sym_name",
    "function_type",
    "workgroup_attrib_attrs",
    "private_attrib_attrs",
    ARGUMENT_ATTRS,
    WORKGROUP_COUNT,
)
_OF_ANY = ("llvm.returned", "llvm.noundef", "llvm.inreg")
_OF_POINTERS = """noalias nocapture nofree align readonly writeonly readnone nonnull dereferenceable
    dereferenceable_or_null workgroup_attribution"""


def lower_function(
    op: gpu.Func, new: Converter, kernel_attrs: dict[str, Attribute], stack_space: int = 0
) -> Replacement:
    """`kernel_attrs` are added if it is a kernel. Private buffers go into `stack_space`."""
    types = llvm_types(new)
    groups = [types.argument_types(type, types.bare_pointers) or [] for type in op.argument_types]
    result = types.packed_results(op.result_types, types.bare_pointers)
    shared, private = op.workgroup_buffers, op.private_buffers
    if not all(groups) or result is None:
        return None
    if not all(Descriptor.is_static(v.type) and types.convert(v.type) for v in shared + private):
        return None

    variables = [_shared_variable(op, number, new) for number in range(len(shared))]
    attrs = {
        f"gpu.{name}" if name.startswith("known_") else name: value
        for name, value in op.attr_table.items()
        if name not in _DROPPED
    }
    signature = llvm.FunctionType(result, tuple([type for group in groups for type in group]))
    function = llvm.Func(
        op.symbol, signature, attrs=attrs | kernel_attrs if op.is_kernel else attrs
    )
    new.insert(function)
    types.symbols.table(op.block.region.op).record(function)
    function.set_argument_attrs(
        [
            each
            for given, group in zip(op.argument_attrs(), groups)
            for each in _spread(op, given, group)
        ]
    )
    function.body.take_blocks(op.body)
    with new.at_start(function.body.entry):
        for buffer, variable in zip(shared, variables):
            address = new.emit(llvm.AddressOf(variable.sym_name, type=llvm.PointerType(SHARED)))
            _bind(buffer, new.emit(llvm.gep(address, variable.global_type, [0, 0])), new)
        for number, buffer in enumerate(private):
            count = splat_constant(new, prod(buffer.type.shape), I64)
            element, pointer = new.type(buffer.type.element_type), llvm.PointerType(stack_space)
            alignment = _alignment(op.private_attrib_attrs, number)
            _bind(buffer, new.emit(llvm.Alloca(count, element, alignment, type=pointer)), new)
    new.convert_block(function.body.entry, groups + [[]] * len(shared + private))
    return []


def _bind(buffer: Value, address: Value, new: Converter) -> None:
    descriptor = Descriptor.of_pointer(new, new.type(buffer.type), buffer.memref_type, address)
    new.replace_uses(buffer, descriptor.value)


def _alignment(attrs: Sequence[DictionaryAttr] | None, number: int) -> int | None:
    given = attrs[number].entries.get("llvm.align") if attrs and number < len(attrs) else None
    return given.value if isinstance(given, IntegerAttr) else None


def _shared_variable(op: gpu.Func, number: int, new: Converter) -> llvm.Global:
    type = op.workgroup_buffers[number].type
    variable = llvm.Global(
        llvm.ArrayType(new.type(type.element_type), prod(type.shape)),
        f"__wg_{op.symbol}_{number}",
        "internal",
        alignment=_alignment(op.workgroup_attrib_attrs, number),
        addr_space=SHARED,
    )
    return new.insert(variable)


def _spread(
    op: Operation, attrs: dict[str, Attribute], group: list[Type]
) -> list[dict[str, Attribute]]:
    """The attributes of the parameters that stand for one argument."""
    if len(group) > 1 and attrs.pop("llvm.noalias", None) is not None:
        warning = Diagnostic("warning", op.location, "Cannot copy noalias with non-bare pointers.")
        current_context().report(warning)
    of_pointers = [f"llvm.{name}" for name in _OF_POINTERS.split()]
    return [
        {
            name: value
            for name, value in attrs.items()
            if name in _OF_ANY or (name in of_pointers and isinstance(type, llvm.PointerType))
        }
        for type in group
    ]


def lower_dynamic_memory(
    op: gpu.DynamicSharedMemory, new: Converter, alignment: int | None
) -> Replacement:
    """All of a module's uses share one array of no size, which the launch extends."""
    empty, module = llvm.ArrayType(I8, 0), op.enclosing(gpu.Module)
    if module is None:
        return None
    names = [
        variable.sym_name
        for variable in module.body.ops
        if isinstance(variable, llvm.Global)
        and (variable.global_type, variable.addr_space) == (empty, SHARED)
        and variable.alignment == alignment
    ]
    name = names[0] if names else free_name(module, "__dynamic_shmem__")
    if not names:
        add_symbol(
            new, llvm.Global(empty, name, "internal", alignment=alignment, addr_space=SHARED)
        )
    address = new.emit(llvm.AddressOf(name, type=llvm.PointerType(SHARED)))
    start = new.emit(llvm.gep(address, I8, [0]))
    layout = RowMajor(new, op.result.memref_type.with_shape([0]))
    size_of(new, I8, layout.count)  # unused, as in MLIR
    return layout.descriptor(start, start)


def free_name(module: gpu.Module, stem: str) -> str:
    """`stem` and the least number that no symbol of `module` has after it."""
    taken = {getattr(op, "sym_name", "") for op in module.body.ops}
    return next(name for n in range(len(taken) + 1) if (name := f"{stem}{n}") not in taken)
