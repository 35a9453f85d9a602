"""Where a thread is, and what the threads of a wave or a workgroup do together."""

from __future__ import annotations

from pyopt.define import (
    Op,
    Same,
    TypeConstraint,
    attribute,
    attrs,
    operand,
    optional_attribute,
    result,
)
from pyopt.define.types import i1, i32
from pyopt.dialects import llvm
from pyopt.dialects.llvm.constraints import bit, compatible
from pyopt.dialects.llvm.intrinsics.devices import Register, declare_ops, pointer_into
from pyopt.hints import Sequence
from pyopt.ir import I16, I32, PURE, DictionaryAttr, Value

SHARED = pointer_into(3)

_I16 = attrs.integer(I16)
_READ = Same(compatible)
_PAIR = TypeConstraint("a pair of i32", lambda type: type.fields == (I32, I32), llvm.StructType)
_TWO_OPERANDS = "$a `,` $b attr-dict `:` `(` type($a) `,` type($b) `)` `->` type($result)"


class Instruction(llvm.Intrinsic):
    """An op that is a call of one of the intrinsics of LLVM's AMDGPU back end."""

    @property
    def llvm_name(self) -> str:
        return self.name.replace("rocdl", "llvm.amdgcn").replace("_", ".")


class Position(Instruction, Register):
    """An id that the hardware knows."""


class Size(Register):
    """A size that ROCm's library reads from the launch."""


declare_ops(
    Position,
    "rocdl.",
    """workitem.id.x workitem.id.y workitem.id.z workgroup.id.x workgroup.id.y workgroup.id.z
    wavefrontsize""",
    "The id of the thread or the workgroup, or the number of lanes.",
)
declare_ops(
    Size,
    "rocdl.",
    "workgroup.dim.x workgroup.dim.y workgroup.dim.z grid.dim.x grid.dim.y grid.dim.z",
    "The number of threads in a workgroup, or of workgroups in the grid.",
)


class Barrier(Op, name="rocdl.barrier"):
    """Waits for all threads of the workgroup, whose writes are then visible to each other."""

    syntax = "attr-dict"


class CountLanes(Instruction, traits=PURE):
    """`b` plus the number of bits in `a` that belong to lower lanes."""

    a: Value = operand(i32, name="in0")
    b: Value = operand(i32, name="in1")
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    result: Value = result(i32, name="res")
    syntax = _TWO_OPERANDS


class CountLowLanes(CountLanes, name="rocdl.mbcnt.lo"):
    """Counts among the first 32 lanes."""


class CountHighLanes(CountLanes, name="rocdl.mbcnt.hi"):
    """Counts among the other lanes."""


class Permute(Instruction, name="rocdl.ds_bpermute"):
    """The `b` of the lane whose id is a quarter of `a`."""

    a: Value = operand(i32, name="index")
    b: Value = operand(i32, name="src")
    result: Value = result(i32, name="res")
    syntax = _TWO_OPERANDS


class ReadLane(Instruction, name="rocdl.readlane"):
    """The `a` of lane `b`."""

    a: Value = operand(_READ, name="src0")
    b: Value = operand(i32, name="src1")
    result: Value = result(_READ, name="res")
    syntax = _TWO_OPERANDS


class ReadFirstLane(Instruction, name="rocdl.readfirstlane"):
    """The value of the first active lane."""

    value: Value = operand(_READ, name="src")
    result: Value = result(_READ, name="res")
    syntax = "$value attr-dict `:` type($result)"


declare_ops(
    Instruction,
    "rocdl.",
    "permlane16.swap permlane32.swap",
    "Swaps rows of lanes between two values.",
    old=operand(i32),
    src=operand(i32),
    fi=attribute(bit),
    boundControl=attribute(bit),
    result=result(_PAIR, name="res"),
    syntax="""attr-dict $old `,` $src `,` $fi `,` $boundControl
        `:` `(` type($old) `,` type($src) `)` `->` type($result)""",
)


def _declare(names: str, doc: str, syntax: str, **field: object) -> None:
    declare_ops(Instruction, "rocdl.", names, doc, syntax=syntax, **field)


_declare("s.barrier", "A barrier that orders no memory.", "attr-dict")
_declare("s.waitcnt", "Waits for counters.", "attr-dict $bitfield", bitfield=attribute(attrs.i32))
_declare("s.sleep", "Pauses the wave.", "attr-dict $count", count=attribute(attrs.i32))
_declare("s.nop", "Idles for some cycles.", "attr-dict $count", count=attribute(_I16))
_declare(
    "s.wait.dscnt s.wait.loadcnt s.wait.storecnt s.wait.expcnt s.wait.asynccnt s.wait.tensorcnt",
    "Waits until at most `count` operations of a kind are under way.",
    "$count attr-dict",
    count=attribute(_I16),
)
_declare(
    "iglp.opt", "Chooses a way to schedule.", "$variant attr-dict", variant=attribute(attrs.i32)
)

_BY_ID = "`id` `=` $id attr-dict"
_BY_ADDRESS = "attr-dict `:` qualified(type($ptr))"
_RESULT = " `->` type($result)"

_declare("s.barrier.signal", "Arrives at a barrier.", _BY_ID, id=attribute(attrs.i32))
_declare(
    "s.barrier.wait s.barrier.leave", "Waits at or leaves a barrier.", _BY_ID, id=attribute(_I16)
)
_declare(
    "s.barrier.signal.isfirst",
    "Arrives at a barrier, and tells whether no other wave had.",
    _BY_ID + _RESULT,
    id=attribute(attrs.i32),
    result=result(i1, name="res"),
)
_declare(
    "s.get.barrier.state",
    "The state of a barrier.",
    _BY_ID + _RESULT,
    id=attribute(attrs.i32),
    result=result(i32, name="res"),
)
_declare(
    "s.barrier.init s.barrier.signal.var",
    "Sets up or arrives at a named barrier.",
    f"$ptr `member_cnt` `=` $memberCnt {_BY_ADDRESS}",
    ptr=operand(SHARED),
    memberCnt=attribute(attrs.i32),
)
_declare("s.barrier.join", "Joins a named barrier.", f"$ptr {_BY_ADDRESS}", ptr=operand(SHARED))
_declare(
    "s.get.named.barrier.state",
    "The state of a named barrier.",
    f"$ptr {_BY_ADDRESS}{_RESULT}",
    ptr=operand(SHARED),
    result=result(i32, name="res"),
)
