"""Barriers, and ops in which the threads of a group exchange values."""

from __future__ import annotations

from pyopt.define import Same, attribute, operand, optional, result
from pyopt.dialects.spirv import enums, types
from pyopt.dialects.spirv.ops.base import Instruction, declare
from pyopt.ir import PURE, Value

_VALUE = Same(types.scalars)


class ControlBarrier(Instruction, name="spirv.ControlBarrier"):
    """Waits for the other threads of a group."""

    execution_scope: str = attribute(enums.scope)
    memory_scope: str = attribute(enums.scope)
    memory_semantics: frozenset[str] = attribute(enums.memory_semantics)
    syntax = "$execution_scope `,` $memory_scope `,` $memory_semantics attr-dict"
    opcode = 224


class MemoryBarrier(Instruction, name="spirv.MemoryBarrier"):
    """Orders accesses of memory."""

    memory_scope: str = attribute(enums.scope)
    memory_semantics: frozenset[str] = attribute(enums.memory_semantics)
    syntax = "$memory_scope `,` $memory_semantics attr-dict"
    opcode = 225


class Collective(Instruction):
    execution_scope: str = attribute(enums.scope)

    def verify_types(self) -> None:
        if self.execution_scope not in ("Workgroup", "Subgroup"):
            raise self.error("execution scope must be 'Workgroup' or 'Subgroup'")


class GroupReduction(Collective, traits=PURE):
    """Reduces or scans over a group, all of whose threads take part."""

    group_operation: str = attribute(enums.group_operation)
    value: Value = operand(_VALUE, name="x")
    result: Value = result(_VALUE)
    syntax = "$execution_scope $group_operation $value attr-dict `:` type($value)"


class NonUniformReduction(Collective):
    """Reduces or scans over the active threads of a group."""

    group_operation: str = attribute(enums.group_operation)
    value: Value = operand(_VALUE)
    cluster_size: Value | None = optional(types.integer)
    result: Value = result(_VALUE)
    syntax = """$execution_scope $group_operation $value (`cluster_size` `` `(` $cluster_size^ `)`)?
        attr-dict `:` type($value) (`,` type($cluster_size)^)? `->` type($result)"""

    def verify(self) -> None:
        if self.cluster_size is None:
            if self.group_operation == "ClusteredReduce":
                raise self.error(
                    "cluster size operand must be provided for 'ClusteredReduce' group operation"
                )
        elif not isinstance(size := self.cluster_size.const, int):
            raise self.error("cluster size operand must come from a constant op")
        elif size < 1 or size & (size - 1):
            raise self.error("cluster size operand must be a power of two")

    def needs(self) -> list[str]:
        kind = "Arithmetic" if self.cluster_size is None else "Clustered"
        return ["v1.3", f"GroupNonUniform{kind}"]


class Exchange(Collective, traits=PURE):
    """The value of another thread."""

    value: Value = operand(_VALUE)
    thread: Value = operand(types.integer, name="id")
    result: Value = result(_VALUE)
    syntax = "$execution_scope operands attr-dict `:` type($value) `,` type($thread)"
    always_needs = ("v1.3",)


declare(
    GroupReduction,
    """GroupIAdd=264 GroupFAdd=265 GroupFMin=266 GroupUMin=267 GroupSMin=268 GroupFMax=269
    GroupUMax=270 GroupSMax=271""",
    "Groups",
)
declare(
    GroupReduction,
    "KHR.GroupIMul=6401 KHR.GroupFMul=6402",
    "SPV_KHR_uniform_group_instructions",
    "GroupUniformArithmeticKHR",
)
declare(
    NonUniformReduction,
    """GroupNonUniformIAdd=349 GroupNonUniformFAdd=350 GroupNonUniformIMul=351
    GroupNonUniformFMul=352 GroupNonUniformSMin=353 GroupNonUniformUMin=354 GroupNonUniformFMin=355
    GroupNonUniformSMax=356 GroupNonUniformUMax=357 GroupNonUniformFMax=358
    GroupNonUniformBitwiseAnd=359 GroupNonUniformBitwiseOr=360 GroupNonUniformBitwiseXor=361""",
)
declare(
    Exchange, "GroupNonUniformShuffle=345 GroupNonUniformShuffleXor=346", "GroupNonUniformShuffle"
)
declare(
    Exchange,
    "GroupNonUniformShuffleUp=347 GroupNonUniformShuffleDown=348",
    "GroupNonUniformShuffleRelative",
)
