"""The scf ops that run a region at most once, and the terminator that most regions share."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    flag,
    operand,
    region,
    regions,
    results,
    variadic,
)
from pyopt.define.types import any_type, i1, index
from pyopt.hints import Sequence
from pyopt.interfaces.branches import Constants
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import (
    NO_REGION_ARGUMENTS,
    PURE,
    RECURSIVE_EFFECTS,
    RECURSIVELY_SPECULATABLE,
    RETURN_LIKE,
    TERMINATOR,
    Block,
    Region,
    Value,
)


class Yield(Op, name="scf.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Ends a region and hands values to the op that holds it."""

    values: Sequence[Value] = variadic(any_type, default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
    parents = ("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")


class ExecuteRegion(RegionBranch, name="scf.execute_region", traits=RECURSIVE_EFFECTS):
    """Runs its region, which may have several blocks, once."""

    no_inline: bool = flag()
    outputs: Sequence[Value] = results(any_type)
    region: Region = region()

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        return [self.region if source is None else None]

    def verify(self) -> None:
        if self.region.is_empty:
            raise self.error("region needs to have at least one block")
        if self.region.arguments:
            raise self.error("region cannot have any arguments")


class Choice(RegionBranch, traits=RECURSIVE_EFFECTS):
    """An op that runs the one of its regions that its operand selects."""

    implicit_terminator = "scf.yield"

    def region_for(self, selector: int) -> Region:
        raise NotImplementedError

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        if source is not None:
            return [None]
        return [None if region.is_empty else region for region in self.regions]

    def entry_targets(self, const: Constants) -> Sequence[Region | None]:
        selector = const(self.uses[0].value)
        if selector is None:
            return self.targets(None)
        chosen = self.region_for(selector)
        return [None if chosen.is_empty else chosen]

    def target_inputs(self, target: Region | None) -> Sequence[Value]:
        return self.results if target is None else ()

    def is_conditional(self, region: Region) -> bool:
        return True


class If(Choice, name="scf.if", traits=RECURSIVELY_SPECULATABLE | NO_REGION_ARGUMENTS):
    """Runs one of two regions. Without results, the second may be empty."""

    condition: Value = operand(i1)
    outputs: Sequence[Value] = results(any_type)
    then_region: Region = region(name="thenRegion", blocks=1)
    else_region: Region = region(name="elseRegion", max_blocks=1)

    def after_construction(self) -> None:
        self._add_block(self.then_region)
        if self.results:
            self.add_else()

    def add_else(self) -> Block:
        """Gives an op without results, which starts with none, an else block."""
        return self._add_block(self.else_region)

    def _add_block(self, region: Region) -> Block:
        block = region.add_block()
        if not self.results:
            block.append(Yield())
            block.terminator.location = self.location
        return block

    @property
    def then_block(self) -> Block:
        return self.then_region.entry

    @property
    def else_block(self) -> Block:
        return self.else_region.entry

    @property
    def has_else(self) -> bool:
        return not self.else_region.is_empty

    def region_for(self, selector: int) -> Region:
        return self.then_region if selector else self.else_region

    def verify(self) -> None:
        if self.results and not self.has_else:
            raise self.error("must have an else block if defining values")


class IndexSwitch(Choice, name="scf.index_switch"):
    """Runs the region of the case that equals an index, or else the default region."""

    arg: Value = operand(index)
    cases: Sequence[int] = attribute(attrs.dense_i64_array)
    outputs: Sequence[Value] = results(any_type)
    default_region: Region = region(name="defaultRegion", blocks=1)
    case_regions: Sequence[Region] = regions(name="caseRegions", blocks=1)

    def region_for(self, selector: int) -> Region:
        cases = self.cases
        return self.regions[cases.index(selector) + 1 if selector in cases else 0]

    def verify(self) -> None:
        if len(self.cases) != len(self.case_regions):
            raise self.error(
                f"has {len(self.case_regions)} case regions but {len(self.cases)} case values"
            )
        seen = set()
        for case in self.cases:
            if case in seen:
                raise self.error(f"has duplicate case value: {case}")
            seen.add(case)
        self._verify_yield(self.default_region, "default region")
        for number, case_region in enumerate(self.case_regions):
            self._verify_yield(case_region, f"case region #{number}")

    def _verify_yield(self, region: Region, name: str) -> None:
        last = region.entry.terminator
        if not isinstance(last, Yield):
            raise self.error(f"expected region to end with scf.yield, but got {last.name}")
        if len(last.uses) != len(self.results):
            raise self.error(
                f"expected each region to return {len(self.results)} values, but {name} returns "
                f"{len(last.uses)}"
            ).note("see yield operation here", last.location)
        for result, type in zip(self.results, last.operand_types):
            if type is not result.type:
                raise self.error(
                    f"expected result #{result.index} of each region to be '{result.type}'"
                ).note(f"{name} returns '{type}' here", last.location)
