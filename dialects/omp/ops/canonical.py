"""Loops that count from 0, and the transformations that refer to them by handles."""

from __future__ import annotations

from pyopt.define import Op, operand, optional, region, result, variadic
from pyopt.define.types import exactly
from pyopt.dialects.omp.clauses import OwnType, int_like
from pyopt.hints import Sequence
from pyopt.interfaces.concurrency import Concurrent
from pyopt.ir import ISOLATED, Operation, Region, Use, Value


class LoopHandleType(OwnType, name="omp.cli"):
    """Stands for a canonical loop."""


LOOP_HANDLE = LoopHandleType()
_HANDLE = exactly(LOOP_HANDLE, "Type for representing a reference to a canonical loop")


def _makes_the_loop(use: Use) -> bool:
    op = use.op
    return use.index < len(op.generatees) if isinstance(op, Tile) else isinstance(op, CanonicalLoop)


class NewCli(Op, name="omp.new_cli"):
    """A handle, which one op gives its loop and at most one transforms."""

    result: Value = result(_HANDLE)
    syntax = "attr-dict"

    def verify(self) -> None:
        makers = sum(map(_makes_the_loop, self.result.uses))
        takers = len(self.result.uses) - makers
        if makers > 1:
            raise self.error("CLI must have at most one generator")
        if takers > 1:
            raise self.error("CLI must have at most one consumer")
        if takers and not makers:
            raise self.error("CLI has no generator")

    def result_names(self) -> list[str]:
        for use in filter(_makes_the_loop, self.result.uses):
            if isinstance(use.op, Tile):
                is_inner, depth = divmod(use.index, max(len(use.op.applyees), 1))
                return [f"{'intratile' if is_inner else 'grid'}{depth + 1}"]
            return [f"canonloop{_place(use.op)}"]
        return ["cli"]


class CanonicalLoop(Concurrent, name="omp.canonical_loop"):
    """Runs its region for each number from 0 up to `trip_count`."""

    trip_count: Value = operand(int_like, name="tripCount")
    cli: Value | None = optional(_HANDLE)
    region: Region = region(min_blocks=1)

    def verify(self) -> None:
        if self.region.entry.argument_types != [self.trip_count.type]:
            raise self.error("Region argument must be the same type as the trip count")

    def argument_names(self, region: Region) -> list[str]:
        return [f"iv{_place(self)}"]


def _place(op: Operation) -> str:
    """A suffix that tells loops apart: `_s1` for the second in a region, `_d1` for a nested one."""
    parent, region = op.parent_op, op.block.region
    assert parent is not None
    siblings = [each for each in region.ops if each.regions]
    suffix = f"_s{siblings.index(op)}" if len(siblings) > 1 else ""
    if parent.has_trait(ISOLATED) or parent.parent is None:
        return suffix
    if suffix or not isinstance(parent, CanonicalLoop) or not isinstance(op, CanonicalLoop):
        return _place(parent) + f"_r{region.index}" * (len(parent.regions) > 1) + suffix
    outer = _place(parent)
    stem, _, depth = outer.rpartition("_d")
    return f"{stem}_d{int(depth) + 1}" if depth.isdigit() else f"{outer}_d1"


class Tile(Op, name="omp.tile"):
    """Tiles a nest of loops, giving the loops over the tiles and then those within one."""

    generatees: Sequence[Value] = variadic(_HANDLE, default=())
    applyees: Sequence[Value] = variadic(_HANDLE, default=())
    sizes: Sequence[Value] = variadic(int_like, default=())
    syntax = """custom<handles>($generatees, $applyees)
        (`sizes` `(` $sizes^ `:` type($sizes) `)`)? attr-dict"""

    def verify(self) -> None:
        if not self.applyees:
            raise self.error("must apply to at least one loop")
        if len(self.sizes) != len(self.applyees):
            raise self.error("there must be one tile size for each applyee")
        if len(self.generatees) not in (0, 2 * len(self.applyees)):
            raise self.error("expecting two times the number of generatees than applyees")
        loops = [use.op for handle in self.applyees for use in handle.uses if _makes_the_loop(use)]
        for outer, inner in zip(loops[:-1], loops[1:]):  # noqa: RUF007
            if not isinstance(outer, CanonicalLoop) or not isinstance(inner, CanonicalLoop):
                continue
            if inner.parent_op is not outer:
                raise self.error("tiled loop nest must be nested within each other")
            if len(outer.region.ops) != 2:
                raise self.error("tiled loop nest must be perfectly nested")
            if loops[0].encloses(inner.trip_count.block.parent_op):
                raise self.error("tiled loop nest must be rectangular")


class UnrollHeuristic(Op, name="omp.unroll_heuristic"):
    """Leaves it to the compiler how far to unroll a loop."""

    applyee: Value = operand(_HANDLE)
    syntax = "`(` $applyee `)` attr-dict"
