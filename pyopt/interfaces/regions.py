"""Control flow into, between and out of an op's regions."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import Sequence
from pyopt.interfaces.branches import Branch, Constants
from pyopt.ir import RETURN_LIKE, Operation, Region, Use, Value
from pyopt.ir.purity import pure


class RegionBranch(Op):
    """An op that passes control among its regions. As a source or target, None is the op itself."""

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        """Where control may go from the end of `source`."""
        raise NotImplementedError

    def entry_targets(self, const: Constants) -> Sequence[Region | None]:
        """Where control may go first, given those operands that are constant."""
        return self.targets(None)

    def entry_uses(self, target: Region | None) -> Sequence[Use]:
        """The operands that are passed to `target` when control goes there first."""
        return ()

    def target_inputs(self, target: Region | None) -> Sequence[Value]:
        """The values that receive what is passed to `target`."""
        return self.results if target is None else target.arguments

    def is_conditional(self, region: Region) -> bool:
        """Whether `region` runs at most once, and perhaps not at all."""
        return False

    def edges(self) -> list[tuple[Operation, Sequence[Use], Region | None]]:
        """Every way that control passes: the op that passes it, what it passes, and where to."""
        found: list[tuple[Operation, Sequence[Use], Region | None]] = []
        for target in self.targets(None):
            found.append((self, self.entry_uses(target), target))
        for region in self.regions:
            for block in region.blocks:
                last = block.last
                if last is not None and is_region_exit(last):
                    for target in self.targets(region):
                        found.append((last, forwarded_uses(last, target), target))
        return found

    @pure
    def verify_regions(self) -> None:
        for source, uses, target in self.edges():
            inputs = self.target_inputs(target)
            passed = [use.value.type for use in uses]
            if passed == [value.type for value in inputs]:
                continue
            edge = (
                "along control flow edge from "
                f"{'parent' if source is self else f'Operation {source.name}'} to "
                f"{'parent' if target is None else f'Region #{target.index}'}"
            )
            if len(passed) != len(inputs):
                raise self.error(
                    f"{edge}: region branch point has {len(passed)} operands, but region "
                    f"successor needs {len(inputs)} inputs"
                ).note("region branch point", source.location)
            index = next(i for i, type in enumerate(passed) if type is not inputs[i].type)
            raise self.error(
                f"{edge}: successor operand type #{index} '{passed[index]}' should match "
                f"successor input type #{index} '{inputs[index].type}'"
            ).note("region branch point", source.location)


class RegionExit(Op):
    """A terminator of such a region that, unlike a RETURN_LIKE one, passes only some operands."""

    def exit_uses(self, target: Region | None) -> Sequence[Use]:
        raise NotImplementedError

    def exit_targets(self, const: Constants) -> Sequence[Region | None] | None:
        """Where control may go, if constant operands narrow that down."""
        return None


def is_region_exit(op: Operation) -> bool:
    """Whether `op` is a terminator that is known to hand operands to where its parent goes next."""
    return bool(op.definition.traits & RETURN_LIKE) or isinstance(op, RegionExit)


def forwarded_uses(terminator: Operation, target: Region | None) -> Sequence[Use]:
    return terminator.exit_uses(target) if isinstance(terminator, RegionExit) else terminator.uses


def passed_values(op: Operation) -> list[tuple[Use, Value]]:
    """Each operand that `op` hands to a block argument or to a result of a `RegionBranch`."""
    if op.successors and isinstance(op, Branch):
        edges = enumerate(op.successors)
        return [pair for n, block in edges for pair in zip(op.successor_uses(n), block.arguments)]
    if isinstance(op, RegionBranch):
        targets = op.targets(None)
        return [pair for to in targets for pair in zip(op.entry_uses(to), op.target_inputs(to))]
    if is_region_exit(op) and isinstance(parent := op.parent_op, RegionBranch):
        return [
            pair
            for to in parent.targets(op.block.region)
            for pair in zip(forwarded_uses(op, to), parent.target_inputs(to))
        ]
    return []
