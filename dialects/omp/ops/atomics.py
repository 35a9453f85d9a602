"""Accesses that no other thread can see half done."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional_attribute, region
from pyopt.define.types import any_type
from pyopt.dialects.omp.attributes import AtomicControlAttr
from pyopt.dialects.omp.clauses import Construct, WithHint, memory_order, variable
from pyopt.hints import ClassVar
from pyopt.ir import READ, RECURSIVE_EFFECTS, WRITE, Region, Type, Value

_control = AtomicControlAttr.constraint("atomic control attribute")


class Atomic(WithHint, Construct):
    """An atomic access, relaxed unless it has a `memory_order`."""

    memory_order: str | None = optional_attribute(memory_order)
    clauses: ClassVar[str] = "hint memory_order"
    access: ClassVar[str] = ""
    unfit_order: ClassVar[str] = ""

    def verify_types(self) -> None:
        if self.unfit_order and self.memory_order in ("acq_rel", self.unfit_order):
            raise self.plain_error(
                f"memory-order must not be acq_rel or {self.unfit_order} for atomic {self.access}"
            )


class AtomicRead(Atomic, name="omp.atomic.read"):
    """Reads `x` atomically, and stores it in `v`."""

    x: Value = operand(variable, kw_only=True)
    v: Value = operand(variable, kw_only=True)
    element_type: Type = attribute(attrs.any_type, kw_only=True)
    access = "reads"
    unfit_order = "release"

    def verify(self) -> None:
        if self.x is self.v:
            raise self.plain_error(
                "read and write must not be to the same location for atomic reads"
            )


class AtomicWrite(Atomic, name="omp.atomic.write"):
    """Stores `expr` in `x` atomically."""

    x: Value = operand(variable, kw_only=True)
    expr: Value = operand(any_type, kw_only=True)
    access = "writes"
    unfit_order = "acquire"


class AtomicUpdate(Atomic, name="omp.atomic.update", traits=RECURSIVE_EFFECTS):
    """Replaces the value in `x` by what the region makes of it."""

    x: Value = operand(variable, effects=READ | WRITE, kw_only=True)
    atomic_control: AtomicControlAttr | None = optional_attribute(_control)
    region: Region = region(blocks=1)
    implicit_terminator = "omp.yield"
    access = "updates"
    unfit_order = "acquire"

    def verify_regions(self) -> None:
        body = self.region.entry
        if len(body.arguments) != 1:
            raise self.plain_error("the region must accept exactly one argument")
        if len(body.terminator.uses) != 1:
            raise self.plain_error("only updated value must be returned")
        if body.terminator.operand_types != body.argument_types:
            raise self.plain_error("input and yielded value must have the same type")


class AtomicCapture(Atomic, name="omp.atomic.capture", traits=RECURSIVE_EFFECTS):
    """Changes a variable, and reads it before or after that, in one atomic step."""

    region: Region = region(blocks=1)
    implicit_terminator = "omp.terminator"

    def verify_regions(self) -> None:
        if len(self.region.ops) != 3:
            raise self.plain_error(
                "expected three operations in atomic.capture region (one terminator, and two "
                "atomic ops)"
            )
        first, second, _ = self.region.ops
        match first, second:
            case (AtomicUpdate(), AtomicRead()) | (AtomicRead(), AtomicUpdate() | AtomicWrite()):
                if first.operands[0] is not second.operands[0]:
                    raise first.plain_error("captured variable must be the updated one")
            case _:
                raise first.plain_error("invalid sequence of operations in the capture region")
