"""Variables, addresses, loads, stores and atomics."""

from __future__ import annotations

from pyopt.define import (
    Derived,
    attribute,
    attrs,
    operand,
    optional,
    optional_attribute,
    result,
    variadic,
)
from pyopt.define.types import any_type
from pyopt.dialects.spirv import enums, types
from pyopt.dialects.spirv.ops.base import Instruction, instruction
from pyopt.hints import Sequence
from pyopt.ir import PURE, Type, Value

_POINTEE = Derived(
    types.scalar,
    "pointer",
    lambda type: getattr(type, "pointee", type),
    "type matches pointee type of `pointer`",
)


class Variable(Instruction, name="spirv.Variable"):
    """Memory that belongs to one call of a function."""

    storage_class: str = attribute(enums.storage_class)
    initializer: Value | None = optional(any_type)
    result: Value = result(types.pointer, name="pointer")
    opcode = 59

    def verify_types(self) -> None:
        if self.storage_class != "Function":
            raise self.error(
                "can only be used to model function-level variables. Use spirv.GlobalVariable for "
                "module-level variables."
            )
        if types.pointer_of(self.type).storage != "Function":
            raise self.error("storage class must match result pointer's storage class")


class Chain(Instruction, traits=PURE):
    base: Value = operand(types.pointer, name="base_ptr")

    @property
    def path(self) -> Sequence[Value]:
        """The indices that go into what `base` points to."""
        return self.operands[1:]

    def infer_types(self) -> list[Type]:
        pointer = types.pointer_of(self.base.type)
        type = pointer.pointee
        for index in self.path:
            if not types.is_composite(type):
                raise self.error(f"cannot extract from non-composite type '{type}' with index 0")
            member = index.const if isinstance(type, types.StructType) else 0
            if not isinstance(member, int):
                raise self.error(
                    "index must be an integer spirv.Constant to access element of spirv.struct"
                )
            if not 0 <= member < (types.member_count(type) or 1):
                raise self.error(f"index {member} out of bounds for '{type}'")
            type = types.member_type(type, member)
        return [types.PointerType(type, pointer.storage)]

    def verify(self) -> None:
        if (due := self.infer_types()[0]) is not self.type:
            raise self.error(f"invalid result type: expected '{due}', but provided '{self.type}'")


class AccessChain(Chain, name="spirv.AccessChain"):
    """The address of a member."""

    indices: Sequence[Value] = variadic(types.integer)
    result: Value = result(types.pointer, name="component_ptr")
    syntax = (
        "$base `[` $indices `]` attr-dict `:` type($base) `,` type($indices) `->` type($result)"
    )
    opcode = 65


class PointerChain(Chain):
    """The address of a member of what lies some elements past a pointer."""

    element: Value = operand(types.integer)
    indices: Sequence[Value] = variadic(types.integer, default=())
    result: Value = result(types.pointer)
    syntax = """$base `[` $element ($indices^)? `]` attr-dict `:` type($base) `,` type($element)
        (`,` type($indices)^)? `->` type($result)"""

    @property
    def path(self) -> Sequence[Value]:
        return self.indices


PtrAccessChain = instruction(
    PointerChain,
    "PtrAccessChain",
    67,
    "Addresses PhysicalStorageBufferAddresses VariablePointers VariablePointersStorageBuffer",
)
InBoundsPtrAccessChain = instruction(PointerChain, "InBoundsPtrAccessChain", 70, "Addresses")


class Access(Instruction):
    pointer: Value = operand(types.pointer, name="ptr")

    def verify_types(self) -> None:
        if [*self.operand_types, *self.types][1] is not types.pointer_of(self.pointer.type).pointee:
            raise self.error("mismatch in result type and pointer type")
        access = self.attr("memory_access")
        is_aligned = "Aligned" in getattr(access, "value", ())
        if is_aligned and self.attr("alignment") is None:
            raise self.error("missing alignment value")
        if not is_aligned and self.attr("alignment") is not None:
            how = "with non-aligned" if access else "without aligned"
            raise self.error(f"invalid alignment specification {how} memory access specification")


class Load(Access, name="spirv.Load"):
    """Reads through a pointer."""

    memory_access: frozenset[str] | None = optional_attribute(enums.memory_access)
    alignment: int | None = optional_attribute(attrs.i32)
    result: Value = result(types.any_value, name="value")
    opcode = 61

    def infer_types(self) -> list[Type]:
        return [types.pointer_of(self.pointer.type).pointee]


class Store(Access, name="spirv.Store"):
    """Writes through a pointer."""

    value: Value = operand(types.any_value)
    memory_access: frozenset[str] | None = optional_attribute(enums.memory_access)
    alignment: int | None = optional_attribute(attrs.i32)
    opcode = 62


class BaseAtomic(Instruction):
    pointer: Value = operand(types.pointer)
    memory_scope: str = attribute(enums.scope)
    result: Value = result(_POINTEE)


class AtomicStep(BaseAtomic):
    """Changes what is in memory by one, in one step, and gives what was there."""

    semantics: frozenset[str] = attribute(enums.memory_semantics)
    syntax = "$memory_scope $semantics operands attr-dict `:` type($pointer)"


class Atomic(AtomicStep):
    """Combines a value with what is in memory, in one step, and gives what was there."""

    value: Value = operand(_POINTEE)


class CompareExchange(BaseAtomic):
    """Stores `value` if memory holds `comparator`, in one step, and gives what was there."""

    equal_semantics: frozenset[str] = attribute(enums.memory_semantics)
    unequal_semantics: frozenset[str] = attribute(enums.memory_semantics)
    value: Value = operand(_POINTEE)
    comparator: Value = operand(_POINTEE)
    syntax = """$memory_scope $equal_semantics $unequal_semantics operands attr-dict `:`
        type($pointer)"""


class Printf(Instruction):
    """OpenCL's `printf`."""

    format: Value = operand(types.pointer)
    arguments: Sequence[Value] = variadic(types.any_value, default=())
    result: Value = result(types.integer)
    syntax = """$format ($arguments^)? attr-dict `:` type($format) (`,` type($arguments)^)? `->`
        type($result)"""


CLPrintf = instruction(Printf, "CL.printf", 184)
AtomicIIncrement = instruction(AtomicStep, "AtomicIIncrement", 232)
AtomicIDecrement = instruction(AtomicStep, "AtomicIDecrement", 233)
AtomicCompareExchange = instruction(CompareExchange, "AtomicCompareExchange", 230)
AtomicCompareExchangeWeak = instruction(CompareExchange, "AtomicCompareExchangeWeak", 231, "Kernel")
AtomicExchange = instruction(Atomic, "AtomicExchange", 229)
AtomicIAdd = instruction(Atomic, "AtomicIAdd", 234)
AtomicISub = instruction(Atomic, "AtomicISub", 235)
AtomicSMin = instruction(Atomic, "AtomicSMin", 236)
AtomicUMin = instruction(Atomic, "AtomicUMin", 237)
AtomicSMax = instruction(Atomic, "AtomicSMax", 238)
AtomicUMax = instruction(Atomic, "AtomicUMax", 239)
AtomicAnd = instruction(Atomic, "AtomicAnd", 240)
AtomicOr = instruction(Atomic, "AtomicOr", 241)
AtomicXor = instruction(Atomic, "AtomicXor", 242)
EXTAtomicFAdd = instruction(
    Atomic,
    "EXT.AtomicFAdd",
    6035,
    "SPV_EXT_shader_atomic_float_add",
    "AtomicFloat16AddEXT AtomicFloat32AddEXT AtomicFloat64AddEXT",
)
