"""Barriers, and ops in which the threads of a group exchange values."""

from __future__ import annotations

from pyopt.define import Same, attribute, operand, optional, result
from pyopt.dialects.spirv import enums, types
from pyopt.dialects.spirv.ops.base import Instruction, instruction
from pyopt.ir import PURE, Value

_VALUE = Same(types.scalars)
_MASK = types.vector_of(types.integer, 4)
_BALLOT = ("v1.3", "GroupNonUniformBallot")
_VOTE = ("v1.3", "GroupNonUniformVote")
_SHUFFLE = ("v1.3", "GroupNonUniformShuffle")
_RELATIVE = ("v1.3", "GroupNonUniformShuffleRelative")
_PRODUCTS = ("SPV_KHR_uniform_group_instructions", "GroupUniformArithmeticKHR")
_SPLIT = ("SPV_INTEL_split_barrier", "SplitBarrierINTEL")


class Barrier(Instruction):
    """Half of a barrier: a thread says that it has arrived, and later waits for the others."""

    execution_scope: str = attribute(enums.scope)
    memory_scope: str = attribute(enums.scope)
    memory_semantics: frozenset[str] = attribute(enums.memory_semantics)
    syntax = "$execution_scope $memory_scope $memory_semantics attr-dict"


class ControlBarrier(Barrier, name="spirv.ControlBarrier"):
    """Waits for the other threads of a group."""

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


def _verify_cluster(op: Collective, cluster_size: Value) -> None:
    if not isinstance(size := cluster_size.const, int):
        raise op.error("cluster size operand must come from a constant op")
    if size < 1 or size & (size - 1):
        raise op.error("cluster size operand must be a power of two")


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
        if self.cluster_size is not None:
            _verify_cluster(self, self.cluster_size)
        elif self.group_operation == "ClusteredReduce":
            raise self.error(
                "cluster size operand must be provided for 'ClusteredReduce' group operation"
            )

    def needs(self) -> list[str]:
        kind = "Arithmetic" if self.cluster_size is None else "Clustered"
        return ["v1.3", f"GroupNonUniform{kind}"]


class Exchange(Collective, traits=PURE):
    """The value of another thread."""

    value: Value = operand(_VALUE)
    thread: Value = operand(types.integer, name="id")
    result: Value = result(_VALUE)
    syntax = "$execution_scope operands attr-dict `:` type($value) `,` type($thread)"


class QuadSwap(Exchange, name="spirv.GroupNonUniformQuadSwap"):
    """The value of the neighbour across, above or diagonally, in a square of four threads."""

    syntax = "$execution_scope $value $thread attr-dict `:` type($value) `,` type($thread)"
    opcode = 366
    always_needs = ("v1.3", "GroupNonUniformQuad")


class Rotate(Exchange, name="spirv.GroupNonUniformRotateKHR"):
    """The value of the thread so many further on, in a ring."""

    cluster_size: Value | None = optional(types.integer)
    syntax = """$execution_scope $value `,` $thread (`,` `cluster_size` `(` $cluster_size^ `)`)?
        attr-dict `:` type($value) `,` type($thread) (`,` type($cluster_size)^)? `->`
        type($result)"""
    opcode = 4431
    always_needs = ("v1.3", "GroupNonUniformRotateKHR")

    def verify(self) -> None:
        if self.cluster_size is not None:
            _verify_cluster(self, self.cluster_size)


class Elect(Collective, name="spirv.GroupNonUniformElect"):
    """Whether this is the first active thread."""

    result: Value = result(types.boolean)
    syntax = "$execution_scope attr-dict `:` type($result)"
    opcode = 333
    always_needs = ("v1.3", "GroupNonUniform")


class Vote(Collective):
    """Whether a condition holds in all active threads, or in any."""

    predicate: Value = operand(types.boolean)
    result: Value = result(types.boolean)
    syntax = "$execution_scope $predicate attr-dict `:` type($result)"


class Ballot(Vote, name="spirv.GroupNonUniformBallot"):
    """A bit for each thread, which is set if its condition holds."""

    result: Value = result(_MASK)
    opcode = 339
    always_needs = _BALLOT


class SubgroupBallot(Instruction, name="spirv.KHR.SubgroupBallot"):
    """A bit for each thread of the subgroup, which is set if its condition holds."""

    predicate: Value = operand(types.boolean)
    result: Value = result(_MASK)
    syntax = "$predicate attr-dict `:` type($result)"
    opcode = 4421
    always_needs = ("SPV_KHR_shader_ballot", "SubgroupBallotKHR")


class AllEqual(Collective, name="spirv.GroupNonUniformAllEqual"):
    """Whether all active threads have the same value."""

    value: Value = operand(types.scalars)
    result: Value = result(types.boolean)
    syntax = "$execution_scope $value attr-dict `:` type($value) `,` type($result)"
    opcode = 336
    always_needs = _VOTE


class BallotFind(Collective):
    """The first or last thread whose bit is set in a ballot."""

    value: Value = operand(_MASK)
    result: Value = result(types.integer)
    syntax = AllEqual.syntax


class BallotBitCount(Collective, name="spirv.GroupNonUniformBallotBitCount"):
    """How many bits are set in a ballot, or in its part up to this thread."""

    group_operation: str = attribute(enums.group_operation)
    value: Value = operand(_MASK)
    result: Value = result(types.integer)
    syntax = """$execution_scope $group_operation $value attr-dict `:` type($value) `->`
        type($result)"""
    opcode = 342
    always_needs = _BALLOT


INTELControlBarrierArrive = instruction(Barrier, "INTEL.ControlBarrierArrive", 6142, *_SPLIT)
INTELControlBarrierWait = instruction(Barrier, "INTEL.ControlBarrierWait", 6143, *_SPLIT)
GroupNonUniformAll = instruction(Vote, "GroupNonUniformAll", 334, *_VOTE)
GroupNonUniformAny = instruction(Vote, "GroupNonUniformAny", 335, *_VOTE)
GroupNonUniformBallotFindLSB = instruction(
    BallotFind, "GroupNonUniformBallotFindLSB", 343, *_BALLOT
)
GroupNonUniformBallotFindMSB = instruction(
    BallotFind, "GroupNonUniformBallotFindMSB", 344, *_BALLOT
)
GroupIAdd = instruction(GroupReduction, "GroupIAdd", 264, "Groups")
GroupFAdd = instruction(GroupReduction, "GroupFAdd", 265, "Groups")
GroupFMin = instruction(GroupReduction, "GroupFMin", 266, "Groups")
GroupUMin = instruction(GroupReduction, "GroupUMin", 267, "Groups")
GroupSMin = instruction(GroupReduction, "GroupSMin", 268, "Groups")
GroupFMax = instruction(GroupReduction, "GroupFMax", 269, "Groups")
GroupUMax = instruction(GroupReduction, "GroupUMax", 270, "Groups")
GroupSMax = instruction(GroupReduction, "GroupSMax", 271, "Groups")
KHRGroupIMul = instruction(GroupReduction, "KHR.GroupIMul", 6401, *_PRODUCTS)
KHRGroupFMul = instruction(GroupReduction, "KHR.GroupFMul", 6402, *_PRODUCTS)
GroupNonUniformIAdd = instruction(NonUniformReduction, "GroupNonUniformIAdd", 349)
GroupNonUniformFAdd = instruction(NonUniformReduction, "GroupNonUniformFAdd", 350)
GroupNonUniformIMul = instruction(NonUniformReduction, "GroupNonUniformIMul", 351)
GroupNonUniformFMul = instruction(NonUniformReduction, "GroupNonUniformFMul", 352)
GroupNonUniformSMin = instruction(NonUniformReduction, "GroupNonUniformSMin", 353)
GroupNonUniformUMin = instruction(NonUniformReduction, "GroupNonUniformUMin", 354)
GroupNonUniformFMin = instruction(NonUniformReduction, "GroupNonUniformFMin", 355)
GroupNonUniformSMax = instruction(NonUniformReduction, "GroupNonUniformSMax", 356)
GroupNonUniformUMax = instruction(NonUniformReduction, "GroupNonUniformUMax", 357)
GroupNonUniformFMax = instruction(NonUniformReduction, "GroupNonUniformFMax", 358)
GroupNonUniformBitwiseAnd = instruction(NonUniformReduction, "GroupNonUniformBitwiseAnd", 359)
GroupNonUniformBitwiseOr = instruction(NonUniformReduction, "GroupNonUniformBitwiseOr", 360)
GroupNonUniformBitwiseXor = instruction(NonUniformReduction, "GroupNonUniformBitwiseXor", 361)
GroupNonUniformLogicalAnd = instruction(NonUniformReduction, "GroupNonUniformLogicalAnd", 362)
GroupNonUniformLogicalOr = instruction(NonUniformReduction, "GroupNonUniformLogicalOr", 363)
GroupNonUniformLogicalXor = instruction(NonUniformReduction, "GroupNonUniformLogicalXor", 364)
GroupNonUniformShuffle = instruction(Exchange, "GroupNonUniformShuffle", 345, *_SHUFFLE)
GroupNonUniformShuffleXor = instruction(Exchange, "GroupNonUniformShuffleXor", 346, *_SHUFFLE)
GroupNonUniformShuffleUp = instruction(Exchange, "GroupNonUniformShuffleUp", 347, *_RELATIVE)
GroupNonUniformShuffleDown = instruction(Exchange, "GroupNonUniformShuffleDown", 348, *_RELATIVE)
GroupNonUniformBroadcast = instruction(Exchange, "GroupNonUniformBroadcast", 337, *_BALLOT)
GroupBroadcast = instruction(Exchange, "GroupBroadcast", 263, "Groups")
