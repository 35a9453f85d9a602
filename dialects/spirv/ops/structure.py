"""Modules, functions, global variables and entry points."""

from __future__ import annotations

from pyopt.define import (
    attribute,
    attrs,
    optional_attribute,
    optional_result,
    region,
    result,
    variadic,
)
from pyopt.dialects.spirv import enums, types
from pyopt.dialects.spirv.attributes import LinkageAttr, RequirementsAttr, i32_array, references
from pyopt.dialects.spirv.ops.base import InFunction, InModule, Instruction
from pyopt.dialects.spirv.ops.constants import Specialization
from pyopt.dialects.spirv.ops.control import Return, ReturnValue
from pyopt.hints import Sequence
from pyopt.interfaces import functions
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    ISOLATED,
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    PURE,
    SINGLE_BLOCK,
    SYMBOL_TABLE,
    Block,
    DictionaryAttr,
    FunctionType,
    Region,
    SymbolTables,
    Type,
    Value,
    pure,
)

_SCOPE = ISOLATED | SYMBOL_TABLE | NO_TERMINATOR | SINGLE_BLOCK | NO_REGION_ARGUMENTS
_linkage = LinkageAttr.constraint("linkage attributes")
_MODEL_NEEDS = {
    "Physical32": ["Addresses"],
    "Physical64": ["Addresses"],
    "PhysicalStorageBuffer64": [
        "SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer",
        "PhysicalStorageBufferAddresses",
    ],
    "Logical": [],
    "OpenCL": ["Kernel"],
    "Vulkan": ["SPV_KHR_vulkan_memory_model", "VulkanMemoryModel"],
}
_MODE_NEEDS = {
    "LocalSize": [],
    "SubgroupSize": ["v1.1", "SubgroupDispatch"],
    **{mode: ["Kernel"] for mode in ("LocalSizeHint", "VecTypeHint", "ContractionOff")},
    **{
        mode: ["SPV_KHR_float_controls", mode]
        for mode in ("DenormPreserve", "DenormFlushToZero", "SignedZeroInfNanPreserve")
    },
}


class Module(Symbol, Instruction, name="spirv.module", traits=_SCOPE):
    """What becomes one SPIR-V binary."""

    addressing_model: str = attribute(enums.addressing_model)
    memory_model: str = attribute(enums.memory_model)
    requirements: RequirementsAttr | None = optional_attribute(
        RequirementsAttr.constraint("version-capability-extension attribute"), name="vce_triple"
    )
    sym_name: str | None = optional_attribute(attrs.string)
    region: Region = region(blocks=1)

    @property
    def body(self) -> Block:
        return self.region.entry

    def needs(self) -> list[str]:
        models = (self.addressing_model, self.memory_model)
        return [need for model in models for need in _MODEL_NEEDS.get(model, ["Shader"])]

    def verify_regions(self) -> None:
        symbols = SymbolTables().table(self)
        for op in self.body.ops:
            if op.dialect_name != "spirv":
                raise op.plain_error("'spirv.module' can only contain spirv.* ops")
            if isinstance(op, EntryPoint | ExecutionMode):
                if not isinstance(symbols.get(op.function), Func):
                    raise op.plain_error(f"function '{op.function}' not found in 'spirv.module'")
                for name in op.interface if isinstance(op, EntryPoint) else ():
                    if not isinstance(symbols.get(name), GlobalVariable):
                        raise op.plain_error(
                            f"expected spirv.GlobalVariable symbol reference instead of'@{name}'"
                        )
            elif isinstance(op, Func):
                linkage = op.linkage_attributes
                if op.is_declaration and not (linkage and linkage.linkage_type == "Import"):
                    raise op.plain_error(
                        "'spirv.module' cannot contain external functions without 'Import' "
                        "linkage_attributes (LinkageAttributes)"
                    )
                for nested in op.body.ops:
                    if nested.dialect_name != "spirv":
                        raise nested.plain_error(
                            "functions in 'spirv.module' can only contain spirv.* ops"
                        )


class Func(functions.Function, Instruction, InModule, name="spirv.func"):
    """A function with at most one result."""

    sym_name: str = attribute(attrs.string)
    function_type: FunctionType = attribute(attrs.function_type)
    function_control: frozenset[str] = attribute(enums.function_control)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    linkage_attributes: LinkageAttr | None = optional_attribute(_linkage)
    body: Region = region()
    has_linkage = True

    def needs(self) -> list[str]:
        return ["Linkage"] if self.linkage_attributes else []

    def verify_regions(self) -> None:
        due = list(self.result_types)
        if len(due) > 1:
            raise self.error("cannot have more than one result")
        for op in self.walk():
            if isinstance(op, Return) and due:
                raise op.error("cannot be used in functions returning value")
            if isinstance(op, ReturnValue) and not due:
                raise op.error("returns 1 value but enclosing function requires 0 results")
            if isinstance(op, ReturnValue) and op.operand_types != due:
                raise op.error(
                    f" return value's type ('{op.value.type}') mismatch with function's result "
                    f"type ('{due[0]}')"
                )


class FunctionCall(functions.Call, Instruction, InFunction, name="spirv.FunctionCall"):
    """Calls a function."""

    callee: str = attribute(attrs.flat_symbol_ref)
    arguments: Sequence[Value] = variadic(types.any_value, default=())
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    output: Value | None = optional_result(types.any_value, name="return_value")
    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)"
    opcode = 57

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if not isinstance(symbols.lookup(self, self.callee), Func):
            raise self.error(f"callee function '{self.callee}' not found in nearest symbol table")
        functions.verify_call(self, self.callee, symbols, Func)


class GlobalVariable(Symbol, InModule, name="spirv.GlobalVariable"):
    """Memory that outlives a call: a bound buffer, a built-in value or what a group shares."""

    pointer_type: Type = attribute(attrs.any_type, name="type")
    sym_name: str = attribute(attrs.string)
    initializer: str | None = optional_attribute(attrs.flat_symbol_ref)
    slot: int | None = optional_attribute(attrs.i32, name="location")
    binding: int | None = optional_attribute(attrs.i32)
    descriptor_set: int | None = optional_attribute(attrs.i32)
    built_in: str | None = optional_attribute(attrs.string)
    linkage_attributes: LinkageAttr | None = optional_attribute(_linkage)

    def verify_types(self) -> None:
        if not isinstance(self.pointer_type, types.PointerType):
            raise self.error("result must be of a !spv.ptr type")
        if self.pointer_type.storage in ("Generic", "Function"):
            raise self.error(f"storage class cannot be '{self.pointer_type.storage}'")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if self.initializer and not isinstance(
            symbols.lookup(self, self.initializer), Specialization
        ):
            raise self.error(
                "initializer must be result of a spirv.SpecConstant or "
                "spirv.SpecConstantCompositeOp op"
            )


class AddressOf(InFunction, name="spirv.mlir.addressof", traits=PURE):
    """The address of a global variable."""

    variable: str = attribute(attrs.flat_symbol_ref)
    result: Value = result(types.pointer, name="pointer")
    syntax = "$variable attr-dict `:` type($result)"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        variable = symbols.lookup(self, self.variable)
        if not isinstance(variable, GlobalVariable):
            raise self.error("expected spirv.GlobalVariable symbol")
        if variable.pointer_type is not self.type:
            raise self.error("result type mismatch with the referenced global variable's type")

    @pure
    def result_names(self) -> Sequence[str | None]:
        return [f"{self.variable}_addr"]


class EntryPoint(Instruction, InModule, name="spirv.EntryPoint"):
    """Lets the host launch a function, and lists the variables through which it is fed."""

    execution_model: str = attribute(enums.execution_model)
    function: str = attribute(attrs.flat_symbol_ref, name="fn")
    interface: Sequence[str] = attribute(references)

    def needs(self) -> list[str]:
        return ["Kernel" if self.execution_model == "Kernel" else "Shader"]


class ExecutionMode(Instruction, InModule, name="spirv.ExecutionMode"):
    """Says how an entry point runs."""

    function: str = attribute(attrs.flat_symbol_ref, name="fn")
    execution_mode: str = attribute(enums.execution_mode)
    values: Sequence[int] = attribute(i32_array)

    def needs(self) -> list[str]:
        return _MODE_NEEDS.get(self.execution_mode, [])
