"""--convert-func-to-llvm."""

from __future__ import annotations

from pyopt.dialects import func, llvm
from pyopt.dialects.llvm.sizes import Sizes, sizes_at
from pyopt.hints import Sequence
from pyopt.interfaces import functions
from pyopt.ir import (
    I8,
    Attribute,
    BaseMemRefType,
    IntegerAttr,
    MemRefType,
    Operation,
    Region,
    Type,
    TypeAttr,
    UnrankedMemRefType,
    Value,
)
from pyopt.ir.dominance import depth_first_blocks
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.passes.convert.llvm.base import LowerDescriptorsToLLVM
from pyopt.passes.convert.llvm.c_interface import EMIT_C_INTERFACE, add_c_interface
from pyopt.passes.convert.llvm.combined import lower_dialects
from pyopt.passes.convert.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    RANK,
    RANKED,
    Descriptor,
    ranked_descriptor_size,
    unpack_descriptor,
)
from pyopt.passes.convert.llvm.emit import pack_struct
from pyopt.passes.convert.llvm.runtime import call, call_external, declare_function
from pyopt.passes.convert.llvm.types import LLVMTypes, llvm_types
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.syntax import versions

lowerings = PatternSet()

_BARE_POINTERS = "llvm.bareptr"
_BY_POINTER = ("llvm.byval", "llvm.byref")
_HOLD_TYPES = (*_BY_POINTER, "llvm.sret", "llvm.inalloca")


def _has_bare_pointers(function: Operation | None, new: Converter) -> bool:
    return llvm_types(new).bare_pointers or bool(function and function.attr(_BARE_POINTERS))


@lowerings.on(func.Func)
def lower_function(op: func.Func, new: Converter) -> Replacement:
    types, bare = llvm_types(new), _has_bare_pointers(op, new)
    argument_attrs = [_converted_attrs(attrs, new) for attrs in op.argument_attrs()]
    groups: list[list[Type]] = []
    pointees: dict[int, Type] = {}  # of the arguments that become pointers to their values
    for index, (type, attrs) in enumerate(zip(op.argument_types, argument_attrs)):
        group = types.argument_types(type, bare)
        if group is None:
            return None
        holder = next((attrs[name] for name in _BY_POINTER if name in attrs), None)
        if isinstance(holder, TypeAttr) and [t.__class__ for t in group] != [llvm.PointerType]:
            group, pointees[index] = [llvm.PTR], holder.value
        groups.append(group)
    result = types.packed_results(op.result_types, bare)
    if result is None:
        return None

    attrs = op.discardable_attrs
    varargs = attrs.pop("func.varargs", None)
    is_variadic = isinstance(varargs, IntegerAttr) and bool(varargs.value)
    signature = llvm.FunctionType(
        result, tuple([t for group in groups for t in group]), is_variadic
    )
    function = new.insert(llvm.Func(op.sym_name, signature, attrs=_function_attrs(op, attrs)))
    function.set_argument_attrs(
        [
            attrs if len(group) == 1 else {}
            for attrs, group in zip(argument_attrs, groups)
            for _ in group
        ]
    )
    if len(op.result_types) == 1:
        function.set_result_attrs(op.result_attrs())
    module = nearest_symbol_table(op)
    if module is not None:
        types.symbols.table(module).record(function)

    _erase_unreachable_calls(op.body, new)
    function.body.take_blocks(op.body)
    if not function.is_declaration:
        _convert_body(function, groups, pointees, new)
    if EMIT_C_INTERFACE in attrs and not bare:
        if is_variadic:
            raise op.plain_error("C interface for variadic functions is not supported yet.")
        add_c_interface(op, function, attrs, types)
    return []


def _erase_unreachable_calls(body: Region, new: Converter) -> None:
    """Only reachable ops are converted, and no call or return of func is valid in an llvm.func."""
    if body.first is not body.last:
        reachable = set(depth_first_blocks(body))
        unreachable = [block for block in body.blocks if block not in reachable]
        if any(op.dialect_name == "func" for block in unreachable for op in block.walk()):
            for block in unreachable:
                new.erase_block(block)


def _converted_attrs(attrs: dict[str, Attribute], new: Converter) -> dict[str, Attribute]:
    return {
        name: TypeAttr(new.type(value.value))
        if name in _HOLD_TYPES and isinstance(value, TypeAttr)
        else value
        for name, value in attrs.items()
    }


def _function_attrs(op: func.Func, attrs: dict[str, Attribute]) -> dict[str, Attribute]:
    """Takes from `attrs` those that llvm.func spells differently, and returns all that it gets."""
    own: dict[str, Attribute] = {}
    if (linkage := attrs.pop("llvm.linkage", None)) is not None:
        if not llvm.Func.op_definition.layout.by_attribute_name["linkage"].constraint.accepts(
            linkage
        ):
            raise op.plain_error("Contains llvm.linkage attribute not of type LLVM::LinkageAttr")
        own["linkage"] = linkage
    if attrs.pop("llvm.readnone", None) is not None:
        own["memory_effects"] = llvm.MemoryEffectsAttr(*["none"] * 6)
    if (visibility := op.attr("sym_visibility")) is not None and op.visibility != "public":
        attrs["sym_visibility"] = visibility
    return attrs | own


def _convert_body(
    function: llvm.Func, groups: list[list[Type]], pointees: dict[int, Type], new: Converter
) -> None:
    entry = function.body.entry
    old_arguments = entry.arguments
    new.convert_block(entry, groups)
    with new.at_start(entry):
        for index, pointee in pointees.items():
            pointer = entry.arguments[sum(map(len, groups[:index]))]
            new.replace_uses(old_arguments[index], new.emit(llvm.Load(pointer, type=pointee)))


@lowerings.on(func.Constant)
def lower_constant(op: func.Constant, new: Converter) -> Replacement:
    return llvm.AddressOf(op.value, type=new.type(op.type), attrs=op.discardable_attrs)


@lowerings.on(func.Call, func.CallIndirect)
def lower_call(op: functions.Call, new: Converter) -> Replacement:
    types = llvm_types(new)
    bare = _has_bare_pointers(op.resolve(types.symbols), new)
    packed = types.packed_results(op.types, bare)
    if packed is None or (bare and _has_unranked(op.call_arguments)):
        return None
    arguments: list[Value] = []
    for value in op.call_arguments:
        if not isinstance(value.type, BaseMemRefType):
            arguments.append(new[value])
        elif bare:
            arguments.append(Descriptor(new, new[value]).get(ALIGNED))
        else:
            arguments += unpack_descriptor(new, new[value])
    target = op.call_target
    lowered = call(
        new, new[target] if isinstance(target, Value) else target.root, arguments, packed
    )
    for name, attribute in op.attrs.items():
        lowered.set_attr(name, attribute)

    results = list(lowered.results)
    if len(op.results) > 1:
        results = [new.emit(llvm.ExtractValue(lowered.result, (r.index,))) for r in op.results]
    for index, type in enumerate(op.types):
        if bare and isinstance(type, MemRefType):
            results[index] = Descriptor.of_pointer(new, new.type(type), type, results[index]).value
        elif isinstance(type, UnrankedMemRefType):
            results[index] = _move_unranked(results[index], type, new, to_heap=False)
    return results


@lowerings.on(func.Return)
def lower_return(op: func.Return, new: Converter) -> Replacement:
    bare = _has_bare_pointers(op.enclosing(llvm.Func), new)
    packed = llvm_types(new).packed_results(op.operand_types, bare)
    if packed is None:
        return None
    values = new.all(op.values)
    for index, type in enumerate(op.operand_types):
        if bare and isinstance(type, MemRefType):
            values[index] = Descriptor(new, values[index]).get(ALLOCATED)
        elif isinstance(type, UnrankedMemRefType):
            values[index] = _move_unranked(values[index], type, new, to_heap=True)
    if len(values) > 1:
        values = [pack_struct(new, packed, values)]
    return llvm.Return.create(values, attrs=op.attrs)


def _has_unranked(values: Sequence[Value]) -> bool:
    return any(isinstance(value.type, UnrankedMemRefType) for value in values)


def _move_unranked(value: Value, type: Type, new: Converter, to_heap: bool) -> Value:
    """An unranked memref points into the stack, so it crosses a return through the heap."""
    size = ranked_descriptor_size(new, value, llvm_types(new).pointer_bytes(type))
    if to_heap:
        memory = call_external(new, "malloc", [size], llvm.PTR).result
    else:
        declare_function(new, "free", [llvm.PTR])
        memory = new.emit(llvm.Alloca(size, elem_type=I8, type=llvm.PTR))
    source = Descriptor(new, value)
    ranked = source.get(RANKED)
    new.insert(llvm.Memcpy(memory, ranked, size, False))
    if not to_heap:
        call(new, "free", [ranked])
    moved = Descriptor.empty(new, value.type)
    moved.set(source.get(RANK), RANK)
    moved.set(memory, RANKED)
    return moved.value


class ConvertFuncToLLVM(
    LowerDescriptorsToLLVM, name="convert-func-to-llvm", consumes="func", produces="llvm"
):
    """Lower functions and calls.

    Lowers functions and calls, passing each memref as the fields of its descriptor.
    """

    display_name = "ConvertFuncToLLVMPass"
    lowerings = lowerings
    use_bare_ptr_memref_call_conv: bool = option(
        default=False, help="Pass a memref, which must be static, as one pointer."
    )

    def sizes(self, op: Operation) -> Sizes:
        return sizes_at(op) if self.follows_layout else sizes_at(op, ["llvm.data_layout"])

    def types(self, op: Operation) -> LLVMTypes:
        return LLVMTypes(self.index_width(op), self.sizes(op), self.use_bare_ptr_memref_call_conv)

    def run(self, op: Operation) -> None:
        if versions.func_lowering_includes_arith_and_cf():
            lower_dialects(op, {"func", "arith", "cf"}, self)
        else:
            super().run(op)
