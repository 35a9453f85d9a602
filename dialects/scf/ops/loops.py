"""The sequential loops of the scf dialect."""

from __future__ import annotations

from pyopt.define import Same, flag, operand, region, results, variadic
from pyopt.define.types import any_type, i1, signless_integer_or_index
from pyopt.dialects import arith
from pyopt.dialects.scf.ops.conditionals import Yield
from pyopt.hints import Sequence
from pyopt.interfaces.branches import Constants
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.regions import RegionBranch, RegionExit
from pyopt.ir import (
    ALLOCATION_SCOPE,
    PURE,
    RECURSIVE_EFFECTS,
    RECURSIVELY_SPECULATABLE,
    SINGLE_BLOCK,
    TERMINATOR,
    Block,
    Region,
    Type,
    Use,
    Value,
)

_Bound = Same(signless_integer_or_index)


class CountedLoop(Loop):
    """A loop whose bounds may be computed by arith."""

    def span(self, lower: Mixed, upper: Mixed) -> Mixed | None:
        if isinstance(upper, Value) and isinstance(sum := upper.producer, arith.AddI):
            is_exact = ("nuw" if self.has_unsigned_bounds else "nsw") in sum.overflow
            if is_exact and sum.lhs is lower:
                return sum.rhs
        return super().span(lower, upper)


class For(
    RegionBranch,
    CountedLoop,
    name="scf.for",
    traits=RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE | ALLOCATION_SCOPE,
):
    """Counts from a lower bound to just below an upper one, carrying values along."""

    lower_bound: Value = operand(_Bound, name="lowerBound")
    upper_bound: Value = operand(_Bound, name="upperBound")
    step: Value = operand(_Bound)
    init_args: Sequence[Value] = variadic(any_type, default=())
    unsigned_cmp: bool = flag(name="unsignedCmp")
    outputs: Sequence[Value] = results(any_type)
    region: Region = region(blocks=1)
    implicit_terminator = "scf.yield"

    def infer_types(self) -> list[Type]:
        return self.operand_types[3:]

    def after_construction(self) -> None:
        body = self.region.add_block(self.operand_types[2:])
        if not self.results:
            body.append(Yield())

    def is_speculatable(self) -> bool:
        return self.step.const == 1  # with another step, it may never end

    @property
    def body(self) -> Block:
        return self.regions[0].entry

    @property
    def induction_variable(self) -> Value:
        return self.body.arguments[0]

    @property
    def induction_variables(self) -> Sequence[Value]:
        return self.body.arguments[:1]

    @property
    def bounds(self) -> Sequence[tuple[Value, Value, Value]]:
        return [(self.lower_bound, self.upper_bound, self.step)]

    @property
    def has_unsigned_bounds(self) -> bool:
        return self.unsigned_cmp

    @property
    def init_uses(self) -> Sequence[Use]:
        return self.uses[3:]

    @property
    def carried_arguments(self) -> Sequence[Value]:
        return self.body.arguments[1:]

    @property
    def yielded_uses(self) -> Sequence[Use]:
        return self.body.terminator.uses

    @property
    def loop_results(self) -> Sequence[Value]:
        return self.results

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        return [self.regions[0], None]

    def entry_uses(self, target: Region | None) -> Sequence[Use]:
        return self.uses[3:]

    def target_inputs(self, target: Region | None) -> Sequence[Value]:
        return self.results if target is None else target.arguments[1:]

    def verify_types(self) -> None:
        if len(self.uses) - 3 != len(self.results):
            raise self.error("mismatch in number of loop-carried values and defined values")

    def verify_regions(self) -> None:
        if self.body.argument_types[:1] != [self.step.type]:
            raise self.error("expected induction variable to be same type as bounds and step")


class Condition(RegionExit, name="scf.condition", traits=PURE | TERMINATOR):
    """Passes values on to the second region of a `While` if true, and to its results if not."""

    condition: Value = operand(i1)
    args: Sequence[Value] = variadic(any_type, default=())
    syntax = "`(` $condition `)` attr-dict ($args^ `:` type($args))?"
    parents = ("scf.while",)

    def exit_uses(self, target: Region | None) -> Sequence[Use]:
        return self.uses[1:]

    def exit_targets(self, const: Constants) -> Sequence[Region | None] | None:
        condition = const(self.condition)
        if condition is None:
            return None
        return [self.block.region.op.regions[1] if condition else None]


class While(Loop, RegionBranch, name="scf.while", traits=RECURSIVE_EFFECTS | SINGLE_BLOCK):
    """Runs `before`, and then `after` and `before` again for as long as `before` says so."""

    inits: Sequence[Value] = variadic(any_type, default=())
    outputs: Sequence[Value] = results(any_type)
    before: Region = region(blocks=1)
    after: Region = region(blocks=1)

    def after_construction(self) -> None:
        self.before.add_block(self.operand_types)
        self.after.add_block(self.types)

    @property
    def condition_op(self) -> Condition:
        terminator = self.before.entry.terminator
        assert isinstance(terminator, Condition)
        return terminator

    @property
    def init_uses(self) -> Sequence[Use]:
        return self.uses

    @property
    def carried_arguments(self) -> Sequence[Value]:
        return self.before.arguments

    @property
    def yielded_uses(self) -> Sequence[Use]:
        return self.after.entry.terminator.uses

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        return [None, self.after] if source is self.before else [self.before]

    def entry_uses(self, target: Region | None) -> Sequence[Use]:
        return self.uses

    def verify(self) -> None:
        for name, block, due in (
            ("before", self.before.entry, "scf.condition"),
            ("after", self.after.entry, "scf.yield"),
        ):
            if block.terminator.name != due:
                raise self.error(f"expects the '{name}' region to terminate with '{due}'").note(
                    "terminator here", block.terminator.location
                )
